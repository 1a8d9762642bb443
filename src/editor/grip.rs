//! The handles that resize a rectangle.

use super::input::Cursor;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::Color;
use crate::picture::{Area, Pos, Sketch};

/// On the screen: how far outside a rectangle its handles lie, and how near one must be pressed.
const OUTSET: f32 = 3.0;
const REACH: f32 = 5.0;
pub const HANDLE: f32 = 6.0;

/// The edges of a rectangle that a handle moves: one, or two at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grip {
    pub across: Option<Side>,
    pub down: Option<Side>,
}

impl Grip {
    /// An edge can be taken anywhere along it. Inside a thin rectangle there is none, so that it can still be moved.
    pub fn at(area: Area, pos: Pos) -> Option<Self> {
        let near = |at: f32, [low, high]: [f32; 2], sides: [Side; 2]| {
            let inward = if high - low > 4.0 * REACH { REACH - OUTSET } else { -0.5 };
            let past = [low - at, at - high];
            sides
                .into_iter()
                .zip(past)
                .find(|(_, past)| (-inward..=OUTSET + REACH).contains(past))
                .map(|(side, _)| side)
        };
        let across = near(pos.x, [area.min.x, area.max.x], [Side::Left, Side::Right]);
        let down = near(pos.y, [area.min.y, area.max.y], [Side::Top, Side::Bottom]);
        (area.grown(OUTSET + REACH).contains(pos) && across.or(down).is_some()).then_some(Self { across, down })
    }

    pub fn cursor(self) -> Cursor {
        match (self.across, self.down) {
            (Some(across), Some(down)) if across.outward() == down.outward() => Cursor::ResizeFalling,
            (Some(_), Some(_)) => Cursor::ResizeRising,
            (Some(_), None) => Cursor::ResizeAcross,
            _ => Cursor::ResizeDown,
        }
    }

    /// `rect` with these edges moved by `by`. It never gets thinner than a pixel.
    pub fn pull(self, rect: Rect, by: Point) -> Rect {
        self.across.into_iter().chain(self.down).fold(rect, |rect, side| {
            let length = (rect.size().on(side.axis()) + by.on(side.axis()) * side.outward()).max(1);
            rect.with_edge(side, rect.edge(side.opposite()) + length * side.outward())
        })
    }

    pub fn draw_all(sketch: &mut Sketch, area: Area, color: Color) {
        let size = area.size();
        let area = area.grown(OUTSET);
        let corners = [area.min, area.max, Pos::new(area.min.x, area.max.y), Pos::new(area.max.x, area.min.y)];
        let has_room = |side: &Side| 3.0 * HANDLE < if side.axis() == Axis::X { size.y } else { size.x };
        let middles = Side::ALL.into_iter().filter(has_room).map(|side| area.middle_of(side));
        for at in corners.into_iter().chain(middles) {
            sketch.dot(at, HANDLE, color);
        }
    }
}
