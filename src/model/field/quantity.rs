//! What numbers count, and how large they may be.

use std::ops::RangeInclusive;

use crate::geometry::Subpixels;
use crate::model::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    /// As an error names it.
    pub noun: &'static str,
    pub unit: &'static str,
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
}

const fn whole(noun: &'static str, unit: &'static str, least: i64, most: i64) -> Quantity {
    Quantity { noun, unit, least: least as f64, most: most as f64, is_whole: true }
}

const fn decimal(noun: &'static str, unit: &'static str, least: f64, most: f64) -> Quantity {
    Quantity { noun, unit, least, most, is_whole: false }
}

const fn either_way(noun: &'static str, unit: &'static str, most: i64) -> Quantity {
    whole(noun, unit, -most, most)
}

const PIXELS: i64 = limits::PIXELS as i64;
const SUBPIXELS: i64 = Subpixels::PER_PIXEL as i64;

pub const COORDINATE: Quantity = either_way("a coordinate", "pixels", PIXELS);
/// A player can get further than a thing can be placed.
pub const POSITION: Quantity = either_way("a position", "pixels", 11 * PIXELS);
pub const LENGTH: Quantity = whole("a size", "pixels", 1, PIXELS);
pub const TICKS: Quantity = whole("a count of ticks", "ticks", 0, limits::TICKS as i64);
pub const DURATION: Quantity = whole("a duration", "ticks", 1, limits::TICKS as i64);
pub const FRAME: Quantity = whole("a frame", "", 0, limits::FRAMES as i64 - 1);
pub const AIR_JUMPS: Quantity = whole("a count of air jumps", "", 0, limits::AIR_JUMPS as i64);
pub const HEALTH: Quantity = whole("health", "hits", 1, limits::HEALTH as i64);
pub const HITS: Quantity = Quantity { noun: "a count of hits", least: 0.0, ..HEALTH };
pub const PICKUPS: Quantity = whole("a count of pickups", "", 0, limits::THINGS as i64);
pub const SIGN: Quantity = either_way("a direction", "", 1);
pub const GRAZES: Quantity = whole("a count of grazes", "", 0, 1 << 48);
pub const INDEX: Quantity = whole("a place in a list", "", 0, limits::THINGS as i64);
pub const SPEED: Quantity = decimal("a speed", "pixels a tick", 0.0, limits::SPEED);
/// A speed that does not round to nothing.
pub const PACE: Quantity = Quantity { noun: "the speed of something that moves", least: 0.002, ..SPEED };
/// To the right, or to the left if it is negative.
pub const VELOCITY: Quantity = Quantity { least: -limits::SPEED, ..SPEED };
pub const SHARE: Quantity = decimal("a share", "", 0.0, 1.0);
pub const WEIGHT: Quantity = decimal("a weight", "", 0.0, 1000.0);
pub const GAP: Quantity = whole("a gap", "pixels", 0, limits::IMAGE_SIDE as i64);
pub const PARALLAX: Quantity = decimal("parallax", "", 0.0, limits::PARALLAX);
pub const EXACT_SPEED: Quantity = either_way("a speed", "1/256 pixels a tick", limits::SPEED as i64 * SUBPIXELS);
pub const REMAINDER: Quantity = either_way("a remainder", "1/256 pixels", SUBPIXELS - 1);

impl Quantity {
    pub fn range(self) -> RangeInclusive<f64> {
        self.least..=self.most
    }

    /// Says why a file cannot hold `value`.
    #[inline]
    pub fn check(self, value: f64) -> Result<(), String> {
        let fits = self.range().contains(&value) && (!self.is_whole || value == value as i64 as f64);
        if fits { Ok(()) } else { Err(self.misfit(value)) }
    }

    #[cold]
    fn misfit(self, value: f64) -> String {
        let Self { noun, unit, least, most, is_whole: _ } = self;
        if value.is_nan() {
            return "NaN is not a number".into();
        }
        if !self.range().contains(&value) {
            let written = if value.abs() < 1e20 { value.to_string() } else { format!("{value:e}") };
            return format!("{written} is out of range: {noun} is from {least} to {most}");
        }
        format!("{value} is not a whole {}", unit.strip_suffix('s').unwrap_or("number"))
    }

    /// The nearest value that a file can hold.
    pub fn nearest(self, value: f64) -> f64 {
        let rounded = if self.is_whole { value.round() } else { value };
        rounded.max(self.least).min(self.most)
    }
}
