//! The attempts that are no longer on the timeline.

use crate::game::{Attempt, Fate};
use crate::model::{Name, Outcome};

/// A shorter attempt that did not end is not worth listing.
const LEAST_TICKS: u32 = 20;
const MOST_KEPT: usize = 200;

#[derive(Clone, Debug)]
pub struct Earlier {
    pub number: u32,
    level: Option<Name>,
    pub attempt: Attempt,
    /// How it came out when it was played.
    pub fate: Fate,
}

#[derive(Default)]
pub(super) struct EarlierAttempts(Vec<Earlier>);

pub(super) fn is_worth_listing(fate: Fate) -> bool {
    fate.outcome != Outcome::Running || fate.tick >= LEAST_TICKS
}

impl EarlierAttempts {
    pub fn add(&mut self, level: Option<Name>, attempt: Attempt, fate: Fate) {
        let number = self.0.last().map_or(1, |last| last.number + 1);
        self.0.push(Earlier { number, level, attempt, fate });
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
    }

    /// Those at one level, the newest first.
    pub fn at(&self, level: Option<&Name>) -> impl Iterator<Item = &Earlier> {
        self.0.iter().rev().filter(move |earlier| earlier.level.as_ref() == level)
    }
}
