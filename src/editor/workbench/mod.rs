//! The sprite editor: one sprite enlarged, with boxes to drag and evidence to tune them by.

mod brush;
mod drawing;
mod edits;
mod frames;
mod pointer;
mod state;
mod tileset;

pub use brush::SheetBrush;
pub use edits::SpriteEdit;
pub use state::{Workbench, describe_job};
pub use tileset::TilesetEdit;
