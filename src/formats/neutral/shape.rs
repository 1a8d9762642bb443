//! Outlines, and rectangles that may be turned.

use crate::geometry::{Place, Rect, Size};
use crate::model::Flip;

#[derive(Clone, Debug, PartialEq)]
pub struct Contour {
    pub points: Vec<Place>,
    /// A polygon, and not a line.
    pub is_closed: bool,
    /// Of a tile's collision shape that has a name, a class or properties: its place in the file's labels.
    pub labels: Option<usize>,
}

impl Contour {
    pub fn polygon(points: Vec<Place>) -> Self {
        Self { points, is_closed: true, labels: None }
    }

    pub fn of(rect: Rect) -> Self {
        Self::polygon(Quad::from(rect).corners().into())
    }

    pub fn map(&self, change: impl Fn(Place) -> Place) -> Self {
        Self { points: self.points.iter().copied().map(change).collect(), ..*self }
    }

    pub fn is_on_whole_pixels(&self) -> bool {
        self.points.iter().all(|&point| Place::from(point.round()) == point)
    }

    pub fn bounds(&self) -> Rect {
        bounds(self.points.iter().copied())
    }
}

/// The size is rounded apart from the corner, so that copies of one object all come out alike.
pub(super) fn bounds(points: impl Iterator<Item = Place> + Clone) -> Rect {
    let least = points.clone().reduce(|a, b| Place::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
    let most = points.reduce(|a, b| Place::new(a.x.max(b.x), a.y.max(b.y))).unwrap_or_default();
    let size = (most - least).round();
    Rect::at(least.round(), Size::new(size.x, size.y))
}

/// Where a rectangle lies once it is moved, scaled, flipped and turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Where its top-left corner went.
    pub origin: Place,
    pub across: Place,
    pub down: Place,
}

impl Quad {
    pub fn upright(origin: Place, size: Place) -> Self {
        Self { origin, across: Place::new(size.x, 0.0), down: Place::new(0.0, size.y) }
    }

    /// The point at these shares of its width and height.
    pub fn at(self, share: Place) -> Place {
        self.origin + self.across * share.x + self.down * share.y
    }

    /// The inverse of [`Self::at`].
    pub fn share_of(self, point: Place) -> Place {
        let cross = |a: Place, b: Place| a.x * b.y - a.y * b.x;
        let offset = point - self.origin;
        Place::new(cross(offset, self.down), cross(self.across, offset)) * (1.0 / cross(self.across, self.down))
    }

    pub fn corners(self) -> [Place; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| self.at(Place::new(x, y)))
    }

    pub fn bounds(self) -> Rect {
        bounds(self.corners().into_iter())
    }

    pub fn is_upright(self) -> bool {
        self.across.y == 0.0 && self.down.x == 0.0
    }

    /// How it is mirrored, if it is upright.
    pub fn flip(self) -> Flip {
        if self.is_upright() { Flip::new(self.across.x < 0.0, self.down.y < 0.0) } else { Flip::None }
    }

    /// The same area, with what it holds mirrored: about the diagonal first, as Tiled does.
    pub fn flipped(mut self, horizontally: bool, vertically: bool, diagonally: bool) -> Self {
        if horizontally {
            self.origin = self.origin + self.across;
            self.across = self.across * -1.0;
        }
        if vertically {
            self.origin = self.origin + self.down;
            self.down = self.down * -1.0;
        }
        if diagonally { Self { across: self.down, down: self.across, ..self } } else { self }
    }

    /// Turned clockwise about `pivot`.
    pub fn turned(self, pivot: Place, degrees: f64) -> Self {
        // Rounded, so that a quarter turn is exact.
        let (sin, cos) = degrees.to_radians().sin_cos();
        let [sin, cos] = [sin, cos].map(|value| (value * 1e12).round() / 1e12);
        let turn = |p: Place| Place::new(p.x * cos - p.y * sin, p.x * sin + p.y * cos);
        Self { origin: pivot + turn(self.origin - pivot), across: turn(self.across), down: turn(self.down) }
    }

    pub fn moved(self, by: Place) -> Self {
        Self { origin: self.origin + by, ..self }
    }
}

impl From<Rect> for Quad {
    fn from(rect: Rect) -> Self {
        Self::upright(rect.corner().into(), rect.size().into())
    }
}
