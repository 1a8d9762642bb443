//! The four sides of an obstacle, and the four directions that meet them.

use std::fmt;

use strum::IntoStaticStr;

use super::{Axis, Point};

/// A side of an obstacle. Landing on a platform is [`Side::Top`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// The upper edge.
    Top,
    /// The lower edge.
    Bottom,
    /// The left edge.
    Left,
    /// The right edge.
    Right,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The axis along which this side faces.
    pub(crate) fn axis(self) -> Axis {
        match self {
            Self::Top | Self::Bottom => Axis::Y,
            Self::Left | Self::Right => Axis::X,
        }
    }

    /// The sign of the way out through this side.
    pub(crate) fn outward(self) -> i32 {
        match self {
            Self::Top | Self::Left => -1,
            Self::Bottom | Self::Right => 1,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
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
