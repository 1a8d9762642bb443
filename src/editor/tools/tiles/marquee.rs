//! The tile tool's gestures that take cells up: to paint with, to select, or to move.

use super::kit::{Kit, Material};
use super::target::PaintedLayer;
use crate::analysis::tiles::terrains::Terrains;
use crate::editor::notices::{Notice, Result};
use crate::editor::selection::Selection;
use crate::editor::things::cells;
use crate::editor::tools::gesture::{Aftermath, Gesture, Stroke, ToolContext};
use crate::editor::tools::level_view::LevelView;
use crate::geometry::{Rect, Size};
use crate::picture::{Place, Sketch};

/// The most cells of a stamp.
const MOST_PICKED: i64 = 256 * 256;

pub struct PickCells {
    target: PaintedLayer,
    terrains: Terrains,
    cells: Rect,
}

impl PickCells {
    pub(super) fn new(target: PaintedLayer, terrains: Terrains) -> Self {
        Self { target, terrains, cells: Rect::default() }
    }

    /// One cell of a terrain stands for the terrain.
    fn material(&self) -> Option<Material> {
        let block = self.target.layer.rows.read(self.cells);
        let (_, first) = block.iter().next()?;
        let terrain = self.terrains.name_of(first).filter(|_| self.cells.area() == 1 && !self.terrains.is_fixed(first));
        Some(terrain.map_or_else(|| Material::stamp(block), |name| Material::Terrain(name.into())))
    }
}

impl Kit {
    /// What a right-click takes in hand.
    pub fn picked_at(&self, level: &LevelView, place: Place) -> Option<Material> {
        let target = PaintedLayer::of(level, self)?;
        let terrains = Terrains::of(level.sprites().or_placeholder(&target.layer.tileset));
        PickCells { cells: Rect::at(target.cell_at(place), Size::UNIT), target, terrains }.material()
    }
}

impl Gesture for PickCells {
    fn begins_at_once(&self) -> bool {
        true
    }

    fn drag(&mut self, _: &mut ToolContext, stroke: Stroke) -> Result {
        self.cells = self.target.spanned(stroke);
        Ok(())
    }

    fn finish(&mut self, _: &mut ToolContext) -> Result<Aftermath> {
        if self.cells.area() > MOST_PICKED {
            return Err(Notice::info("That is too large for a stamp. Select the cells, and copy them."));
        }
        let nothing = || Aftermath::News(format!("The layer {} has no cell there.", self.target.layer.name));
        Ok(self.material().map_or_else(nothing, Aftermath::Picked))
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        self.target.outline(self.cells, sketch);
    }

    fn hint(&self) -> &'static str {
        "Let go to take these cells as a stamp."
    }
}

pub(super) fn select_or_move(target: PaintedLayer, selection: &Selection, stroke: Stroke) -> Box<dyn Gesture> {
    match selection.cells.filter(|area| area.contains(stroke.from.floor())) {
        Some(area) => Box::new(MoveCells { area, size: target.size }),
        None => Box::new(SelectCells { target, cells: Rect::default() }),
    }
}

struct SelectCells {
    target: PaintedLayer,
    cells: Rect,
}

impl Gesture for SelectCells {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        self.cells = self.target.spanned(stroke);
        let area = self.target.layer.pixels_of(self.cells, self.target.size);
        let level = context.level;
        let is_inside = |id: &_| {
            level.get().thing(*id).is_some_and(|thing| area.contains(level.sprites().frame_of(thing).centre()))
        };
        context.selection.things = level.things_in(area).filter(is_inside).collect();
        context.selection.cells = Some(area);
        Ok(())
    }

    fn click(&mut self, context: &mut ToolContext, _: Stroke) -> Result {
        context.selection.pick([]);
        Ok(())
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        self.target.outline(self.cells, sketch);
    }

    fn hint(&self) -> &'static str {
        "Hidden and locked layers are left out."
    }
}

struct MoveCells {
    /// Where they were at the press.
    area: Rect,
    size: Size,
}

impl Gesture for MoveCells {
    fn drag(&mut self, ToolContext { level, selection, edit, .. }: &mut ToolContext, stroke: Stroke) -> Result {
        let by = cells::in_whole_cells(stroke.offset(), self.size);
        if selection.cells != Some(self.area + by) {
            edit.name("Move cells")
                .redraft_level(|draft| cells::shift(draft, level.sprites(), self.area, &selection.things, by))?;
            selection.cells = Some(self.area + by);
        }
        Ok(())
    }

    fn hint(&self) -> &'static str {
        "Esc cancels."
    }
}
