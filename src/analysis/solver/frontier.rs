//! A queue that gives the soonest step first, for a tracing in which most steps take one of a few times.
//!
//! Steps are taken in order of time, so those that come a fixed time later are queued in order already. A plain lane for
//! each such time is much quicker than one heap for all.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A time and then a step's number, in one word so that comparing takes no branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Due(u128);

impl Due {
    const NEVER: Self = Self(u128::MAX);

    /// `time` is not negative.
    pub fn new(time: i64, step: u32) -> Self {
        Self((time as u128) << 64 | u128::from(step))
    }

    pub fn time(self) -> i64 {
        (self.0 >> 64) as i64
    }

    pub fn step(self) -> u32 {
        self.0 as u32
    }
}

/// What a step's time is made of.
#[derive(Clone, Copy)]
pub enum Lane {
    Across,
    Up,
    Down,
    Deadly,
    Walled,
}

#[derive(Default)]
pub struct Frontier {
    lanes: [VecDeque<Due>; 5],
    others: BinaryHeap<Reverse<Due>>,
}

impl Frontier {
    pub fn push(&mut self, lane: Option<Lane>, due: Due) {
        match lane {
            Some(lane) => self.lanes[lane as usize].push_back(due),
            None => self.others.push(Reverse(due)),
        }
    }

    pub fn pop(&mut self) -> Option<Due> {
        let firsts = self.lanes.iter().map(|lane| lane.front().copied().unwrap_or(Due::NEVER));
        let (lane, first) = firsts.enumerate().min_by_key(|&(_, due)| due)?;
        match self.others.peek() {
            Some(&Reverse(other)) if other < first => self.others.pop().map(|Reverse(due)| due),
            _ => self.lanes[lane].pop_front(),
        }
    }
}
