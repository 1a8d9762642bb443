//! The layer that the tile tool works on, and where its cells lie on the canvas.

use super::kit::{Kit, Paint};
use crate::analysis::tiles::regions;
use crate::editor::tools::gesture::Stroke;
use crate::editor::tools::level_view::LevelView;
use crate::geometry::{Point, Rect, Side, Size};
use crate::model::Level;
use crate::model::tiles::{Cells, TileLayer};
use crate::picture::{Area, Label, Place, Sketch, palette};

/// The layer that is painted, as the canvas has it.
#[derive(Clone)]
pub(super) struct PaintedLayer {
    pub layer: TileLayer,
    /// Its place in the level's list, if it is there yet.
    number: Option<usize>,
    pub size: Size,
    /// The level's own columns and rows.
    pub room: Rect,
    pub shift: Place,
}

impl PaintedLayer {
    pub fn of(level: &LevelView, kit: &Kit) -> Option<Self> {
        let layer = kit.target(level.get())?;
        let size = level.sprites().cell_size(&layer);
        let room = layer.cells_under(level.get().bounds(), size);
        Some(Self { shift: level.scene.shift(layer.passes_at(), level.view()), layer, number: kit.layer, size, room })
    }

    pub fn cell_at(&self, place: Place) -> Point {
        self.layer.cell_at((place - self.shift).floor(), self.size)
    }

    /// The cells from one end of a stroke to the other.
    pub fn spanned(&self, stroke: Stroke) -> Rect {
        let [from, to] = [stroke.from, stroke.to].map(|end| Rect::at(self.cell_at(end), Size::UNIT));
        from.union(to)
    }

    pub fn area_of(&self, cells: Rect, sketch: &Sketch) -> Area {
        sketch.view.area_at(self.layer.pixels_of(cells, self.size), self.shift)
    }

    /// Outlines `cells`, and tells their size.
    pub fn outline(&self, cells: Rect, sketch: &mut Sketch) {
        let area = self.area_of(cells, sketch);
        sketch.outline(area, 1.0, palette::ACCENT);
        let anchor = sketch.view.area.grown(-4.0).nearest(area.middle_of(Side::Bottom));
        sketch.label(Label::new(anchor, Side::Bottom, format!("{} × {}", cells.w, cells.h), palette::ACCENT));
    }

    /// Why it cannot be painted on.
    pub fn refusal(&self) -> Option<String> {
        let TileLayer { name, locked, hidden, .. } = &self.layer;
        let state = if *locked { "locked" } else { "hidden" };
        (*locked || *hidden).then(|| format!("The layer {name} is {state}."))
    }

    pub fn put_in(&self, level: &mut Level, rows: Cells) {
        let painted = TileLayer { rows, ..self.layer.clone() };
        match self.number.filter(|&at| at < level.tiles().len()) {
            Some(at) => level.tiles_mut()[at] = painted,
            None if painted.rows.count() > 0 => level.tiles_mut().push(painted),
            None => {}
        }
    }

    /// What a fill from `at` covers, of the cells in `within`.
    pub fn flooded(&self, at: Point, within: Rect, paint: &Paint) -> Vec<Rect> {
        let first = self.layer.rows.get(at);
        regions::flood(&self.layer.rows, at, within, |cell| cell == first || paint.terrains.are_alike(cell, first))
    }
}
