//! How a trace's places and times are read.

use crate::model::limits;

/// Places that are as near as this are the same.
pub(super) const STILL: f64 = 0.2;
/// How far off the ground a player may be, and still be on it.
pub(super) const GROUND: f64 = 1.0;

pub(super) fn seconds(ticks: f64) -> f64 {
    ticks / f64::from(limits::TICKS_PER_SECOND)
}
