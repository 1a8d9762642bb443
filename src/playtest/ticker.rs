//! Turns a screen's frames, at whatever rate, into 60 ticks a second.

use crate::model::limits;

/// After a longer stall the game slows, instead of leaping ahead.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ticker {
    /// The share of a tick that has passed since the last.
    share: f64,
}

impl Ticker {
    /// How many ticks fall in the next `seconds`.
    pub fn advance(&mut self, seconds: f64, speed: f64) -> u32 {
        // A hair more, so that frames of exactly one tick never round down to none.
        self.share += seconds.clamp(0.0, LONGEST_FRAME) * speed * f64::from(limits::TICKS_PER_SECOND) + 1e-9;
        let ticks = self.share.floor();
        self.share -= ticks;
        ticks as u32
    }

    /// How far to draw things between the last two ticks.
    pub fn blend(self) -> f64 {
        self.share
    }
}
