//! Inserts a span into the middle of a level, or cuts one out.

use super::{Gesture, Stroke};
use crate::editor::Editor;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{Layer, Level, Patch, Sprites, Thing};
use crate::picture::{Label, Sketch, palette};

#[derive(Default)]
pub(super) struct Span(Option<Cut>);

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

    /// A platform across the cut is stretched or shortened. A thing wholly inside a removed span goes with it.
    fn apply_to(self, thing: &Thing, sprites: &Sprites) -> Option<Thing> {
        let (axis, frame, mut after) = (self.axis, sprites.frame_of(thing), thing.clone());
        let is_inside = self.from + self.length <= frame.start(axis) && frame.end(axis) <= self.from;
        if thing.is_backdrop() {
            return Some(after);
        }
        if is_inside && thing.layer().is_list() {
            return None;
        }
        let shift = |at: i32| axis.offset(self.moved(at) - at);
        after.at += shift(if thing.rect().is_some() { frame.start(axis) } else { frame.centre().on(axis) });
        if thing.rect().is_some() && thing.layer() != Layer::Goal {
            // An end that is just on the cut stays before it.
            let end =
                if frame.end(axis) == self.from && self.length > 0 { self.from } else { self.moved(frame.end(axis)) };
            let far_side = if axis == Axis::X { Side::Right } else { Side::Bottom };
            after.set_rect(Rect::at(after.at, frame.size()).with_edge(far_side, end.max(after.at.on(axis) + 1)));
        }
        let moved_point = |offset: Point| thing.at + offset + shift((thing.at + offset).on(axis)) - after.at;
        after.set_path(thing.path().map(|path| path.rerouted(path.points().map(moved_point), path.loops())));
        Some(after)
    }

    fn apply(self, level: &mut Level, sprites: &Sprites) {
        let changed = level
            .things()
            .map(|(id, thing)| (id, self.apply_to(thing, sprites)))
            .filter(|(id, after)| after.as_ref() != level.thing(*id));
        level.apply(changed.collect::<Patch>());
        let size = &mut level.settings_mut().size;
        let side = if self.axis == Axis::X { &mut size.w } else { &mut size.h };
        *side = (self.moved(*side) - self.moved(0).min(0)).max(1);
    }
}

impl Gesture for Span {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        let [from, to] = [stroke.from, stroke.to].map(|end| editor.snapper(stroke.modifiers, end).point(end).at);
        let axis = if (to.x - from.x).abs() >= (to.y - from.y).abs() { Axis::X } else { Axis::Y };
        let from = from.on(axis).clamp(0, editor.level().bounds().end(axis));
        self.0 = Some(Cut { axis, from, length: to.on(axis).max(0) - from }).filter(|cut| cut.length != 0);
    }

    fn finish(&mut self, editor: &mut Editor) {
        if let Some(cut) = self.0 {
            let sprites = editor.workspace.sprites().clone();
            editor.edit_level(if cut.length > 0 { "Insert a span" } else { "Remove a span" }, |level| {
                cut.apply(level, &sprites)
            });
        }
    }

    fn draw(&self, editor: &Editor, sketch: &mut Sketch) {
        let Some(Cut { axis, from, length }) = self.0 else { return };
        let across = axis.other().offset(editor.level().bounds().end(axis.other()));
        let area = sketch.view.area_of(Rect::spanning(axis.offset(from), axis.offset(from + length) + across));
        let (color, verb) = if length > 0 { (palette::GOOD, "insert") } else { (palette::BAD, "remove") };
        sketch.fill(area, color.faded(0.2));
        sketch.outline(area, 1.0, color);
        let anchor = area.intersection(sketch.view.area).unwrap_or(area).centre();
        sketch.label(Label::new(anchor, Side::Top, format!("{verb} {} px", length.abs()), color));
    }
}
