//! Dragging the level's own edges.

use super::{Gesture, Stroke};
use crate::editor::{Editor, Surface};
use crate::geometry::{Axis, Rect, Side};
use crate::model::ThingId;
use crate::picture::{Area, Label, Pos, Sketch, palette};

/// A grip's length along its edge and its thickness, on the screen.
const GRIP: [f32; 2] = [36.0, 6.0];

impl Editor {
    /// A grip lies just outside the middle of what can be seen of each edge.
    fn bounds_grip(&self, side: Side) -> Option<Area> {
        let view = &self.canvas.view;
        let middle = view.area_of(self.level().bounds()).strip(side, 1.0).intersection(view.area)?.centre();
        let size = if side.axis() == Axis::X { Pos::new(GRIP[1], GRIP[0]) } else { Pos::new(GRIP[0], GRIP[1]) };
        Some(Area::around(middle + Pos::outward(side) * (GRIP[1] / 2.0), size))
    }

    pub(super) fn bounds_grip_at(&self, pos: Pos) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.bounds_grip(side).is_some_and(|grip| grip.grown(3.0).contains(pos)))
    }

    pub(super) fn draw_bounds_grips(&self, sketch: &mut Sketch) {
        let hovered = self.canvas.pointer.and_then(|pos| self.bounds_grip_at(pos));
        for (side, grip) in Side::ALL.into_iter().filter_map(|side| Some((side, self.bounds_grip(side)?))) {
            sketch.fill(grip, if hovered == Some(side) { palette::ACCENT } else { palette::FAINT.faded(0.7) });
        }
    }
}

/// The level starts at the origin, so moving its left or top edge moves everything in it. That is done on release.
pub(super) struct Bounds {
    side: Side,
    before: Rect,
    rect: Rect,
}

impl Bounds {
    pub fn new(editor: &Editor, side: Side) -> Self {
        Self { side, before: editor.level().bounds(), rect: editor.level().bounds() }
    }
}

impl Gesture for Bounds {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        let (side, axis) = (self.side, self.side.axis());
        let loose = self.before.face(side).corner() + axis.offset((stroke.to - stroke.from).round().on(axis));
        let edge = editor.snapper(stroke.modifiers, stroke.to).point(loose.into()).at.on(axis);
        let far = self.before.edge(side.opposite());
        self.rect = self.before.with_edge(side, far + ((edge - far) * side.outward()).max(1) * side.outward());
    }

    fn finish(&mut self, editor: &mut Editor) {
        let (size, shift) = (self.rect.size(), -self.rect.corner());
        editor.edit_level("Resize the level", |level| {
            level.settings_mut().size = size;
            let all: Vec<ThingId> = level.things().map(|(id, _)| id).collect();
            level.change(all, |thing| thing.at += shift);
        });
        if editor.level().bounds().size() == size {
            editor.change_view(Surface::Level, |view| view.centre = view.centre + shift.into());
        }
    }

    fn draw(&self, editor: &Editor, sketch: &mut Sketch) {
        sketch.outline(sketch.view.area_of(self.rect), 2.0, palette::ACCENT);
        if let Some(pos) = editor.canvas.pointer {
            let text = format!("level {} × {}", self.rect.w, self.rect.h);
            sketch.label(Label::new(sketch.view.area.nearest(pos), self.side.opposite(), text, palette::ACCENT));
        }
    }
}
