//! The tile tool, and its strokes: with the brush, a rectangle, a line, a fill or the eraser.

use super::kit::Paint;
use super::marquee;
use super::{Kit, TileMode};
use crate::analysis::tiles::regions;
use crate::analysis::tiles::terrains::Lack;
use crate::editor::input::{Cursor, Modifiers};
use crate::editor::notices::{Notice, Result};
use crate::editor::selection::Selection;
use crate::editor::tools::gesture::{Aftermath, Behavior, Gesture, Refusal, Stroke, ToolContext};
use crate::editor::tools::level_view::LevelView;
use crate::editor::tools::templates::Templates;
use crate::geometry::{Point, Rect, Side, Size};
use crate::model::tiles::{Cells, TileLayer};
use crate::model::{Level, capitalised, limits};
use crate::picture::{Area, Label, Place, Sketch, palette};

/// A fill is previewed only where so few cells are in sight.
const MOST_PREVIEWED: i64 = 20_000;

/// The layer that is painted, as the canvas has it.
#[derive(Clone)]
pub(super) struct PaintedLayer {
    pub layer: TileLayer,
    /// Its place in the level's list, if it is there yet.
    number: Option<usize>,
    pub size: Size,
    /// The level's own columns and rows.
    pub room: Rect,
    shift: Place,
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
    fn refusal(&self) -> Option<String> {
        let state =
            [(self.layer.locked, "locked"), (self.layer.hidden, "hidden")].into_iter().find(|&(is_so, _)| is_so)?;
        Some(format!("The layer {} is {}.", self.layer.name, state.1))
    }

    fn put_in(&self, level: &mut Level, rows: Cells) {
        let painted = TileLayer { rows, ..self.layer.clone() };
        match self.number.filter(|&at| at < level.tiles().len()) {
            Some(at) => level.tiles_mut()[at] = painted,
            None if painted.rows.count() > 0 => level.tiles_mut().push(painted),
            None => {}
        }
    }

    /// What a fill from `at` covers, of the cells in `within`.
    fn flooded(&self, at: Point, within: Rect, paint: &Paint) -> Vec<Rect> {
        let first = self.layer.rows.get(at);
        regions::flood(&self.layer.rows, at, within, |cell| cell == first || paint.terrains.are_alike(cell, first))
    }
}

/// With Alt any of them picks, and with Shift one that paints erases.
fn mode_with(kit: &Kit, modifiers: Modifiers) -> (TileMode, bool) {
    (if modifiers.alt { TileMode::Picker } else { kit.mode }, modifiers.shift || kit.mode == TileMode::Eraser)
}

pub struct TileTool;

impl Behavior for TileTool {
    fn hint(&self, templates: &Templates) -> &'static str {
        match templates.tiles.mode {
            _ if templates.tiles.tileset.is_none() => "The project has no tileset. Drop a PNG of one on the window.",
            TileMode::Brush => {
                "Drag to paint, and with Shift to erase. Right-click picks; Alt-drag picks a stamp. X and Y flip it."
            }
            TileMode::Rectangle => "Drag to paint a rectangle, and with Shift to erase one.",
            TileMode::Line => "Drag to paint a line, and with Shift to erase one.",
            TileMode::Fill => "Click to fill all the cells that are alike and joined, and with Shift to erase them.",
            TileMode::Eraser => "Drag to erase. With a terrain in hand, what is left is mended.",
            TileMode::Picker => "Click a cell to take it or its terrain, or drag to take a stamp.",
            TileMode::Select => "Drag to select cells, with the things on them. Then drag, copy or delete them.",
        }
    }

    fn press(&self, context: &mut ToolContext, stroke: Stroke) -> Box<dyn Gesture> {
        let kit = &context.templates.tiles;
        let Some(target) = PaintedLayer::of(context.level, kit) else {
            return Box::new(Refusal(self.hint(context.templates).into()));
        };
        let (mode, erases) = mode_with(kit, stroke.modifiers);
        let paint = Paint::new(kit, context.level.sprites().or_placeholder(&target.layer.tileset), erases);
        match (mode, target.refusal()) {
            (TileMode::Picker, _) => Box::new(marquee::PickCells::new(target, paint.terrains)),
            (TileMode::Select, _) => marquee::select_or_move(target, context.selection, stroke),
            (_, Some(why)) => Box::new(Refusal(why)),
            (_, None) => {
                let from = target.cell_at(stroke.from);
                Box::new(Painting {
                    mode,
                    paint,
                    rows: target.layer.rows.clone(),
                    target,
                    from,
                    last: None,
                    touched: Vec::new(),
                })
            }
        }
    }

    fn preview(&self, level: &LevelView, templates: &Templates, _: &Selection, place: Place, sketch: &mut Sketch) {
        let kit = &templates.tiles;
        let Some(target) = PaintedLayer::of(level, kit) else { return };
        let (mode, erases) = mode_with(kit, level.canvas.modifiers);
        let at = target.cell_at(place);
        let mut outlined = Rect::at(at, Size::UNIT);
        if !matches!(mode, TileMode::Picker | TileMode::Select) && target.refusal().is_none() {
            let paint = Paint::new(kit, level.sprites().or_placeholder(&target.layer.tileset), erases);
            let seen = target
                .layer
                .cells_under(sketch.view.visible() + -target.shift.round(), target.size)
                .intersection(target.room);
            let areas = match seen.filter(|seen| mode == TileMode::Fill && seen.area() <= MOST_PREVIEWED) {
                Some(seen) => target.flooded(at, seen, &paint),
                None => {
                    outlined = paint.footprint(at);
                    vec![outlined]
                }
            };
            draw_effect(level, &target, &paint, (&areas, outlined.corner()), sketch);
        }
        let can_paint = target.room.overlaps(outlined) && target.refusal().is_none();
        sketch.outline(
            target.area_of(outlined, sketch),
            1.0,
            if can_paint && !erases { palette::ACCENT } else { palette::BAD },
        );
    }

    fn cursor(&self, level: &LevelView, selection: &Selection, place: Place) -> Cursor {
        let is_on_selection = selection.cells.is_some_and(|area| area.contains(place.floor()));
        if is_on_selection && !level.canvas.modifiers.alt { Cursor::Move } else { Cursor::Crosshair }
    }
}

/// Shows the cells that painting some areas would change.
fn draw_effect(
    level: &LevelView,
    target: &PaintedLayer,
    paint: &Paint,
    (areas, anchor): (&[Rect], Point),
    sketch: &mut Sketch,
) {
    let Some(around) = Rect::around(areas.iter().copied()).map(|all| all.grown(1)) else { return };
    let mut after = target.layer.rows.clone();
    paint.apply(&mut after, areas, anchor, target.room);
    let before = target.layer.rows.read(around);
    let mut changed = after.read(around);
    for (at, _) in before.iter().filter(|&(at, cell)| cell == after.get(at)) {
        changed.run_mut(at, 1).fill(Default::default());
    }
    let mut ghost = TileLayer { rows: Cells::default(), ..target.layer.clone() };
    ghost.rows.write(&changed);
    level.scene.layer_picture(&ghost, None, level.view()).draw(sketch, 0.75);
    for &area in areas.iter().filter(|_| paint.erases) {
        sketch.fill(target.area_of(area, sketch), palette::BAD.faded(0.3));
    }
}

struct Painting {
    mode: TileMode,
    paint: Paint,
    /// As it was at the press.
    target: PaintedLayer,
    /// As they are now.
    rows: Cells,
    from: Point,
    last: Option<Point>,
    /// The areas that have been painted.
    touched: Vec<Rect>,
}

impl Painting {
    /// The areas for the pointer's move to `to`.
    fn areas(&self, stroke: Stroke, to: Point) -> Result<Vec<Rect>> {
        let Self { target, paint, from, .. } = self;
        let along = |start| {
            regions::line(start, to).map(|at| paint.footprint(at)).filter(|area| area.overlaps(target.room)).collect()
        };
        let whole = if self.mode == TileMode::Fill {
            target.room
        } else {
            target.spanned(stroke).intersection(target.room).unwrap_or_default()
        };
        match self.mode {
            TileMode::Rectangle | TileMode::Fill if whole.area() > limits::CELLS as i64 => {
                Err(Notice::info(format!("That takes in more than the {} cells that a level can have.", limits::CELLS)))
            }
            TileMode::Rectangle => Ok(vec![whole]),
            TileMode::Fill => Ok(target.flooded(*from, whole, paint)),
            TileMode::Line => Ok(along(*from)),
            _ => Ok(along(self.last.unwrap_or(*from))),
        }
    }
}

impl Gesture for Painting {
    fn begins_at_once(&self) -> bool {
        true
    }

    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let to = self.target.cell_at(stroke.to);
        if self.last.is_some_and(|last| last == to || self.mode == TileMode::Fill) {
            return Ok(());
        }
        let areas = self.areas(stroke, to)?;
        if matches!(self.mode, TileMode::Rectangle | TileMode::Line) {
            self.rows = self.target.layer.rows.clone();
            self.touched.clear();
        }
        let anchor = if self.mode == TileMode::Rectangle {
            self.target.spanned(stroke)
        } else {
            self.paint.footprint(self.from)
        };
        self.paint.apply(&mut self.rows, &areas, anchor.corner(), self.target.room);
        self.touched.extend(areas);
        self.last = Some(to);
        let step = if self.paint.erases { "Erase cells" } else { "Paint cells" };
        context.edit.name(step).redraft_level(|level| self.target.put_in(level, self.rows.clone()))
    }

    /// Says what a terrain still lacks a frame for, now that the stroke is whole.
    fn finish(&mut self, _: &mut ToolContext) -> Result<Aftermath> {
        let lack = self.paint.lack(&self.rows, &self.touched, self.target.room);
        let news = |lack: Lack| Aftermath::News(format!("{}, so the nearest was used.", capitalised(&lack.describe())));
        Ok(lack.map_or(Aftermath::Quiet, news))
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        match self.touched.last() {
            Some(&area) if self.mode == TileMode::Rectangle => self.target.outline(area, sketch),
            Some(&area) if self.mode != TileMode::Fill => {
                sketch.outline(self.target.area_of(area, sketch), 1.0, palette::ACCENT)
            }
            _ => {}
        }
    }

    fn hint(&self) -> &'static str {
        "Esc cancels."
    }
}
