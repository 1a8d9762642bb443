//! Inserts a span into the middle of a level, or cuts one out.

use super::gesture::{Aftermath, Behavior, Gesture, Stroke, ToolContext};
use super::level_view::LevelView;
use super::templates::Templates;
use crate::editor::notices::Result;
use crate::editor::things::cells;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{Layer, Level, Sprites, Thing};
use crate::picture::{Label, Place, Sketch, palette};

pub struct SpanTool;

impl Behavior for SpanTool {
    fn hint(&self, _: &Templates) -> &'static str {
        "Drag right or down to insert space into the level, and left or up to cut some out."
    }

    fn press(&self, _: &mut ToolContext, _: Stroke) -> Box<dyn Gesture> {
        Box::new(Cut { axis: Axis::X, from: 0, length: 0 })
    }
}

/// At `from` along `axis`, `length` pixels are inserted; if it is negative, so many before `from` are removed.
#[derive(Clone, Copy)]
struct Cut {
    axis: Axis,
    from: i32,
    length: i32,
}

impl Cut {
    /// Where something that was at `at` is afterward. What was in a removed span goes to its edge.
    fn moved(self, at: i32) -> i32 {
        if at >= self.from { at + self.length } else { at.min(self.from + self.length.min(0)) }
    }

    /// How far something that was at `at` goes.
    fn offset(self, at: i32) -> Point {
        self.axis.offset(self.moved(at) - at)
    }

    fn removes(self, thing: &Thing, sprites: &Sprites) -> bool {
        let frame = sprites.frame_of(thing);
        let is_inside = self.from + self.length <= frame.start(self.axis) && frame.end(self.axis) <= self.from;
        is_inside && thing.layer().is_list() && !thing.is_backdrop()
    }

    /// A platform across the cut is stretched or shortened.
    fn shift(self, thing: &mut Thing, sprites: &Sprites) {
        let axis = self.axis;
        let frame = sprites.frame_of(thing);
        let home = thing.at;
        thing.at += self.offset(if thing.rect().is_some() { frame.start(axis) } else { frame.centre().on(axis) });
        if thing.rect().is_some() && thing.layer() != Layer::Goal {
            // An end that is just on the cut stays before it.
            let is_on_cut = frame.end(axis) == self.from && self.length > 0;
            let end = if is_on_cut { self.from } else { self.moved(frame.end(axis)) };
            let far_side = if axis == Axis::X { Side::Right } else { Side::Bottom };
            thing.set_rect(Rect::at(thing.at, frame.size()).with_edge(far_side, end.max(thing.at.on(axis) + 1)));
        }
        let moved_point = |offset: Point| home + offset + self.offset((home + offset).on(axis)) - thing.at;
        thing.set_path(thing.path().map(|path| path.rerouted(path.points().map(moved_point))));
    }

    fn apply(self, level: &mut Level, sprites: &Sprites) {
        let removed: Vec<_> =
            level.things().filter(|(_, thing)| self.removes(thing, sprites)).map(|(id, _)| id).collect();
        level.remove(removed);
        let placed: Vec<_> = level.things().filter(|(_, thing)| !thing.is_backdrop()).map(|(id, _)| id).collect();
        level.change(placed, |thing| self.shift(thing, sprites));
        let size = &mut level.settings_mut().size;
        let side = if self.axis == Axis::X { &mut size.w } else { &mut size.h };
        *side = (self.moved(*side) - self.moved(0).min(0)).max(1);
        cells::splice(level, sprites, self.axis, self.from, self.length);
    }
}

impl Gesture for Cut {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let level = context.level;
        // Cells can only be cut between.
        let snapped = |end: Place| match cells::first_cell(level.get(), level.sprites()) {
            Some(cell) => cell.corner() + cells::in_whole_cells(end.round() - cell.corner(), cell.size()),
            None => level.snapped(end),
        };
        let [from, to] = [stroke.from, stroke.to].map(snapped);
        self.axis = if (to.x - from.x).abs() >= (to.y - from.y).abs() { Axis::X } else { Axis::Y };
        self.from = from.on(self.axis).clamp(0, context.level.get().bounds().end(self.axis));
        self.length = to.on(self.axis).max(0) - self.from;
        Ok(())
    }

    fn finish(&mut self, context: &mut ToolContext) -> Result<Aftermath> {
        let step = if self.length > 0 { "Insert a span" } else { "Remove a span" };
        context.edit.name(step).change_level(|level| self.apply(level, context.level.sprites()))?;
        // An arrival goes as the start does, by the middle of the player.
        let middle = context.level.sprites().frame_of(context.level.get().start()).size().on(self.axis) / 2;
        context.edit.move_arrivals(|at| at + self.offset(at.on(self.axis) + middle))?;
        Ok(Aftermath::Quiet)
    }

    fn draw(&self, level: &LevelView, sketch: &mut Sketch) {
        let Self { axis, from, length } = *self;
        let across = axis.other().offset(level.get().bounds().end(axis.other()));
        let area = sketch.view.area_of(Rect::spanning(axis.offset(from), axis.offset(from + length) + across));
        let (color, verb) = if length > 0 { (palette::GOOD, "insert") } else { (palette::BAD, "remove") };
        sketch.fill(area, color.faded(0.2));
        sketch.outline(area, 1.0, color);
        let anchor = area.intersection(sketch.view.area).unwrap_or(area).centre();
        sketch.label(Label::new(anchor, Side::Top, format!("{verb} {} px", length.abs()), color));
    }
}
