//! Dragging the level's own edges.

use super::gesture::{Aftermath, Gesture, Stroke, ToolContext};
use super::level_view::LevelView;
use crate::editor::notices::Result;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::picture::{Area, Label, Place, Pos, Sketch, palette};

/// Of a grip, on the screen.
const LENGTH: f32 = 36.0;
const THICKNESS: f32 = 6.0;

/// A grip lies just outside the middle of what can be seen of each edge.
fn grip(level: &LevelView, side: Side) -> Option<Area> {
    let view = level.view();
    let middle = view.area_of(level.get().bounds()).strip(side, 1.0).intersection(view.area)?.centre();
    let size = if side.axis() == Axis::X { Pos::new(THICKNESS, LENGTH) } else { Pos::new(LENGTH, THICKNESS) };
    Some(Area::around(middle + Pos::outward(side) * (THICKNESS / 2.0), size))
}

pub fn draw_grips(level: &LevelView, sketch: &mut Sketch) {
    let hovered = level.canvas.hovered_place().and_then(|place| ResizeLevel::at(level, place)).map(|it| it.side);
    for (side, grip) in Side::ALL.into_iter().filter_map(|side| Some((side, grip(level, side)?))) {
        sketch.fill(grip, if hovered == Some(side) { palette::ACCENT } else { palette::FAINT.faded(0.7) });
    }
}

/// The level starts at the origin, so moving its left or top edge moves everything in it. That is done on release.
pub struct ResizeLevel {
    pub side: Side,
    rect: Rect,
}

impl ResizeLevel {
    pub fn at(level: &LevelView, place: Place) -> Option<Self> {
        let is_hit =
            |&side: &Side| grip(level, side).is_some_and(|grip| grip.grown(3.0).contains(level.view().pos(place)));
        Some(Self { side: Side::ALL.into_iter().find(is_hit)?, rect: level.get().bounds() })
    }
}

impl Gesture for ResizeLevel {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let side = self.side;
        let axis = side.axis();
        let before = context.level.get().bounds();
        let loose = before.face(side).corner() + axis.offset(stroke.offset().on(axis));
        let edge = context.level.snapper_at(stroke.to).point(loose.into()).at.on(axis);
        let far = before.edge(side.opposite());
        self.rect = before.with_edge(side, far + ((edge - far) * side.outward()).max(1) * side.outward());
        Ok(())
    }

    fn finish(&mut self, context: &mut ToolContext) -> Result<Aftermath> {
        let shift = -self.rect.corner();
        context.edit.name("Resize the level").change_level(|level| {
            let settings = level.settings_mut();
            settings.size = self.rect.size();
            settings.world = settings.world.map(|corner| corner - shift);
            level.shift(shift);
        })?;
        if shift != Point::ZERO {
            context.edit.move_arrivals(|at| at + shift)?;
        }
        Ok(Aftermath::Shifted(shift))
    }

    fn draw(&self, level: &LevelView, sketch: &mut Sketch) {
        sketch.outline(sketch.view.area_of(self.rect), 2.0, palette::ACCENT);
        if let Some(pos) = level.canvas.pointer {
            let text = format!("level {} × {}", self.rect.w, self.rect.h);
            sketch.label(Label::new(sketch.view.area.nearest(pos), self.side.opposite(), text, palette::ACCENT));
        }
    }
}
