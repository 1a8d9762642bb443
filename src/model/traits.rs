//! What a platform does besides stopping the player.

use strum::{IntoStaticStr, VariantArray};

use super::field::quantity::{DURATION, SHARE, SPEED, TICKS, VELOCITY};
use super::field::{choices, record};
use super::{Decimal, Version};
use crate::geometry::{Axis, Point, Rect, Side};

/// What a new door and a new key are called, so that they fit each other.
pub const FIRST_KEY: &str = "gold";

record! {
    /// What a platform does besides stopping the player.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Traits as "Traits" {
        /// Makes it the half of its rectangle that holds this corner.
        #[field(since(Version::SECOND), offered(Corner::BottomRight))]
        pub slope: Option<Corner> = None,
        /// The upward speed that it gives a player who stands on it.
        #[field(since(Version::SECOND), usually_to(24.0), offered(Decimal::new(12.0)))]
        pub spring: Option<Decimal> as SPEED = None,
        /// How fast it carries a player to the right, or to the left if this is negative.
        #[field(since(Version::SECOND), offered(Decimal::new(1.5)))]
        pub belt: Decimal as VELOCITY = Decimal::new(0.0),
        /// What a player's accel and brake are multiplied by on it. Ice has little.
        #[field(since(Version::SECOND), usually_to(1.0), offered(Decimal::new(0.125)))]
        pub grip: Decimal as SHARE = Decimal::new(1.0),
        /// Makes it give way under a player.
        #[field(since(Version::SECOND), offered(Crumble { back: Some(120), ..Crumble::defaults() }))]
        pub crumble: Option<Crumble> = None,
        /// A Head, a shot or an attack breaks it.
        #[field(since(Version::SECOND), offered(true))]
        pub breaks: bool = false,
        /// Makes it a door, which the pickup with this key opens.
        #[field(since(Version::SECOND), offered(String::from(FIRST_KEY)))]
        pub lock: Option<String> = None,
    }
}

record! {
    /// How a platform gives way.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Crumble as "Crumble" {
        /// How long it holds once it has been stood on.
        #[field(written, usually_to(120.0))]
        pub after: u32 as TICKS = 30,
        /// How long it is then absent. With none, it never comes back.
        #[field(usually_to(600.0), offered(120_u32))]
        pub back: Option<u32> as DURATION = None,
    }
}

impl Default for Traits {
    fn default() -> Self {
        Self::defaults()
    }
}

impl Traits {
    pub(crate) fn mirrored(&self, axis: Axis) -> Self {
        let belt = if axis == Axis::X { Decimal::new(-self.belt.get()) } else { self.belt };
        Self { slope: self.slope.map(|corner| corner.mirrored(axis)), belt, ..self.clone() }
    }
}

/// The corner of its rectangle that a slope holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants")]
pub enum Corner {
    /// Ground that rises to the right.
    BottomRight,
    /// Ground that rises to the left.
    BottomLeft,
    /// A ceiling that comes down to the right.
    TopRight,
    /// A ceiling that comes down to the left.
    TopLeft,
}

choices!(Corner);

impl Corner {
    fn new(is_right: bool, is_bottom: bool) -> Self {
        match (is_right, is_bottom) {
            (true, true) => Self::BottomRight,
            (false, true) => Self::BottomLeft,
            (true, false) => Self::TopRight,
            (false, false) => Self::TopLeft,
        }
    }

    /// Whether the slope runs the whole length of this side of its rectangle.
    pub(crate) fn has(self, side: Side) -> bool {
        match side {
            Side::Right => matches!(self, Self::BottomRight | Self::TopRight),
            Side::Bottom => matches!(self, Self::BottomRight | Self::BottomLeft),
            Side::Left | Side::Top => !self.has(side.opposite()),
        }
    }

    pub(crate) fn mirrored(self, axis: Axis) -> Self {
        Self::new(self.has(Side::Right) != (axis == Axis::X), self.has(Side::Bottom) != (axis == Axis::Y))
    }

    /// Flipped on the diagonal from the top left.
    pub(crate) fn transposed(self) -> Self {
        Self::new(self.has(Side::Bottom), self.has(Side::Right))
    }

    /// The corners of a slope in `rect`, from the one that it holds.
    pub(crate) fn triangle(self, rect: Rect) -> [Point; 3] {
        let [x, other_x] = if self.has(Side::Right) { [rect.right(), rect.x] } else { [rect.x, rect.right()] };
        let [y, other_y] = if self.has(Side::Bottom) { [rect.bottom(), rect.y] } else { [rect.y, rect.bottom()] };
        [Point::new(x, y), Point::new(other_x, y), Point::new(x, other_y)]
    }

    /// What a slope in `rect` has of the column of pixels at `x`.
    pub(crate) fn column(self, rect: Rect, x: i32) -> Rect {
        let from_thin_end = if self.has(Side::Right) { x - rect.x + 1 } else { rect.right() - x };
        let h = (from_thin_end as u64 * rect.h as u64).div_ceil(rect.w as u64) as i32;
        Rect::new(x, if self.has(Side::Bottom) { rect.bottom() - h } else { rect.y }, 1, h)
    }

    /// The columns of a slope in `rect` that lie over or under `area`.
    pub(crate) fn columns(self, rect: Rect, area: Rect) -> impl Iterator<Item = Rect> {
        (rect.x.max(area.x)..rect.right().min(area.right())).map(move |x| self.column(rect, x))
    }
}
