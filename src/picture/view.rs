//! How a level's pixels map to a screen.
//!
//! Places in the level are doubles until the view's origin is taken off, so that nothing jitters far from the origin.

use super::{Area, Pos};
use crate::geometry::{Axis, Place, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The part of the screen that it fills.
    pub area: Area,
    /// The place in the middle of that.
    pub centre: Place,
    /// Units of the screen for each pixel of the level.
    pub zoom: f64,
    /// The display's pixels for each unit of the screen. Edges are put on whole ones, so that they are crisp.
    pub density: f32,
}

impl View {
    pub const ZOOMS: std::ops::RangeInclusive<f64> = 0.000_02..=64.0;

    pub fn new(area: Area, centre: Place, zoom: f64) -> Self {
        Self { area, centre, zoom, density: 1.0 }
    }

    /// How much of the level it shows.
    pub fn extent(&self) -> Place {
        self.distance(self.area.size())
    }

    /// A distance on the screen, as one in the level.
    pub fn distance(&self, on_screen: Pos) -> Place {
        Place::new(on_screen.x.into(), on_screen.y.into()) * (1.0 / self.zoom)
    }

    pub fn place(&self, pos: Pos) -> Place {
        self.centre + self.distance(pos - self.area.centre())
    }

    pub fn pos(&self, place: impl Into<Place>) -> Pos {
        let offset = (place.into() - self.centre) * self.zoom;
        let middle = self.area.centre();
        let density = f64::from(self.density);
        let crisp =
            |offset: f64, middle: f32| (((offset + f64::from(middle)) * density + 0.5).floor() / density) as f32;
        Pos::new(crisp(offset.x, middle.x), crisp(offset.y, middle.y))
    }

    pub fn area_of(&self, rect: Rect) -> Area {
        self.area_at(rect, Place::default())
    }

    /// The area of `rect` once it is moved by `offset`.
    pub fn area_at(&self, rect: Rect, offset: Place) -> Area {
        let corner = Place::from(rect.corner()) + offset;
        Area { min: self.pos(corner), max: self.pos(corner + rect.size().into()) }
    }

    /// The pixels that it shows, and at least one more all round.
    pub fn visible(&self) -> Rect {
        Rect::spanning(self.place(self.area.min).floor(), self.place(self.area.max).floor()).grown(2)
    }

    /// A distance on the screen, as whole pixels of the level; at least one.
    pub fn pixels(&self, on_screen: f32) -> i32 {
        (f64::from(on_screen) / self.zoom).clamp(1.0, 1e7) as i32
    }

    /// The centre nearest to `wanted` that shows as little as can be of what lies outside `bounds`.
    pub fn centre_within(&self, wanted: Place, bounds: Rect) -> Place {
        let [x, y] = Axis::BOTH.map(|axis| {
            within(wanted.on(axis), [bounds.start(axis), bounds.end(axis)].map(f64::from), self.extent().on(axis) / 2.0)
        });
        Place::new(x, y)
    }

    pub fn pan(&mut self, by: Pos) {
        let most = f64::from(Rect::EVERYWHERE.right() / 4);
        let centre = self.centre - self.distance(by);
        self.centre = Place::new(centre.x.clamp(-most, most), centre.y.clamp(-most, most));
    }

    /// Sets the zoom, and keeps what is at `fixed` where it is.
    pub fn zoom_at(&mut self, fixed: Pos, zoom: f64) {
        let before = self.place(fixed);
        self.zoom = zoom.clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end());
        self.centre = self.centre + before - self.place(fixed);
    }

    /// Shows all of `rect`, with `margin` round it. From 1 up the zoom is a multiple of `step`, to keep pixels even.
    pub fn fit(&mut self, rect: Rect, margin: f32, step: f64) {
        let room = self.area.grown(-margin).size();
        let zoom = (f64::from(room.x) / f64::from(rect.w.max(1))).min(f64::from(room.y) / f64::from(rect.h.max(1)));
        let step = step / f64::from(self.density);
        let even = if zoom >= 1.0 { ((zoom / step).floor() * step).max(1.0) } else { zoom };
        self.centre = Place::centre_of(rect);
        self.zoom = even.clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end());
    }
}

/// The middle nearest to `wanted` of a span that reaches `half` each way, and stays between `low` and `high` if it can.
pub(super) fn within(wanted: f64, [low, high]: [f64; 2], half: f64) -> f64 {
    if high - low <= 2.0 * half { low.midpoint(high) } else { wanted.max(low + half).min(high - half) }
}
