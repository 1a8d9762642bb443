//! The brushes that paint over a tileset's sheet.

use crate::analysis::tiles::shapes::Mark;

/// What a drag over the sheet does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SheetBrush {
    #[default]
    Look,
    Mark(Mark),
    Terrain,
    Joins,
    Animate,
}

impl SheetBrush {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Look => {
                "Click a frame, and drag its shapes at the right. Choose a brush above to paint over the sheet."
            }
            Self::Mark(_) => "Click or drag over frames to give them this shape, fitted to their art.",
            Self::Terrain => "Drag over a terrain's block: 3×3, 4×4 (edges or corners), 12×4 or 7×7 (blob).",
            Self::Joins => {
                "Click a frame's edges and corners where the terrain goes on, or its middle to add or remove it."
            }
            Self::Animate => "Drag across frames. They then play in each cell that has the first.",
        }
    }
}
