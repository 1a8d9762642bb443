//! The tile tool, and its strokes: with the brush, a rectangle, a line, a fill or the eraser.

use super::kit::{Kit, Paint, TileMode};
use super::marquee;
use super::target::PaintedLayer;
use crate::analysis::tiles::regions;
use crate::analysis::tiles::terrains::Lack;
use crate::editor::input::{Cursor, Modifiers};
use crate::editor::notices::{Notice, Result};
use crate::editor::selection::Selection;
use crate::editor::tools::gesture::{Aftermath, Behavior, Gesture, Refusal, Stroke, ToolContext};
use crate::editor::tools::level_view::LevelView;
use crate::editor::tools::templates::Templates;
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::{Cells, TileLayer};
use crate::model::{capitalised, limits};
use crate::picture::{Place, Sketch, palette};

/// A fill is previewed only where so few cells are in sight.
const MOST_PREVIEWED: i64 = 20_000;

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
            draw_effect(level, &target, &paint, &areas, outlined.corner(), sketch);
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
    areas: &[Rect],
    anchor: Point,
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
