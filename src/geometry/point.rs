//! Places, sizes and the four directions. `y` grows downward.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use super::Side;

/// A place or an offset, in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn on(self, axis: Axis) -> i32 {
        match axis {
            Axis::X => self.x,
            Axis::Y => self.y,
        }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// A width and a height, in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Size {
    pub(crate) const UNIT: Self = Self::new(1, 1);

    /// The size `w` by `h`.
    pub const fn new(w: i32, h: i32) -> Self {
        Self { w, h }
    }

    pub(crate) fn on(self, axis: Axis) -> i32 {
        Point::new(self.w, self.h).on(axis)
    }

    /// From a frame's top-left corner to the middle of its lower edge.
    pub(crate) fn bottom_centre(self) -> Point {
        Point::new(self.w / 2, self.h)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// An offset of `distance` along this axis.
    pub fn offset(self, distance: i32) -> Point {
        match self {
            Self::X => Point::new(distance, 0),
            Self::Y => Point::new(0, distance),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// The way that `amount` points along `axis`, if it points at all.
    pub fn of(axis: Axis, amount: i32) -> Option<Self> {
        match (axis, amount.signum()) {
            (_, 0) => None,
            (Axis::X, -1) => Some(Self::Left),
            (Axis::X, _) => Some(Self::Right),
            (Axis::Y, -1) => Some(Self::Up),
            (Axis::Y, _) => Some(Self::Down),
        }
    }

    pub fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Up | Self::Down => Axis::Y,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// One pixel this way.
    pub fn step(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }

    /// The side of an obstacle that something going this way meets.
    pub fn meets(self) -> Side {
        match self {
            Self::Left => Side::Right,
            Self::Right => Side::Left,
            Self::Up => Side::Bottom,
            Self::Down => Side::Top,
        }
    }
}
