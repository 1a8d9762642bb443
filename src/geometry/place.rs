//! Points between pixels, for pictures and for other engines. No rule uses them.

use std::ops::{Add, Mul, Sub};

use super::{Axis, Point, Rect, Size};

/// A place in a level or a sprite, which may lie between pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub x: f64,
    pub y: f64,
}

impl Place {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn between(from: Point, to: Point, share: f64) -> Self {
        Self::from(from) + Self::from(to - from) * share
    }

    pub fn centre_of(rect: Rect) -> Self {
        Self::from(rect.corner()) + Self::from(rect.size()) * 0.5
    }

    pub fn on(self, axis: Axis) -> f64 {
        if axis == Axis::X { self.x } else { self.y }
    }

    /// The pixel that it is in.
    pub fn floor(self) -> Point {
        let whole = |value: f64| (value.floor() as i32).clamp(Rect::EVERYWHERE.x / 2, Rect::EVERYWHERE.right() / 2);
        Point::new(whole(self.x), whole(self.y))
    }

    /// The nearest corner between pixels.
    pub fn round(self) -> Point {
        (self + Self::new(0.5, 0.5)).floor()
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl From<Size> for Place {
    fn from(size: Size) -> Self {
        Self::new(size.w.into(), size.h.into())
    }
}

impl Add for Place {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Place {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Place {
    type Output = Self;
    fn mul(self, times: f64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}
