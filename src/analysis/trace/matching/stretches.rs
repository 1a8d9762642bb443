//! Cuts a trace into stretches that begin at rest and stay on one level of ground.

use std::ops::RangeInclusive;

use super::presses;
use super::units::{GROUND, STILL, seconds};
use crate::analysis::trace::log::{Row, Trace, apart};
use crate::geometry::Place;
use crate::model::{Buttons, counted, limits};

/// Only so much is matched, which keeps it quick.
const MOST_TICKS: u32 = 60 * limits::TICKS_PER_SECOND;
const REST_TICKS: usize = 4;
/// A player that stays at one height for this long is standing on something.
const PERCH_TICKS: usize = 14;
const MOST_LAG: usize = 4;

/// A trace, tick by tick.
pub(super) struct Drill<'a> {
    rows: &'a [Row],
    pub places: Vec<Place>,
    /// What was held on the way to each of those.
    pub held: Vec<Buttons>,
    pub stretches: Vec<Stretch>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub ticks: RangeInclusive<usize>,
    /// Where the player's frame is when it stands.
    pub ground: f64,
}

impl<'a> Drill<'a> {
    pub fn of(trace: &'a Trace) -> Self {
        let ticks = trace.last().tick().min(MOST_TICKS);
        let places: Vec<_> = (0..=ticks).map(|tick| trace.place_on(tick)).collect();
        let mut notes = Vec::from_iter((ticks < trace.last().tick()).then(|| "only the first minute was used".into()));
        let held = if trace.has_buttons {
            [Buttons::NONE].into_iter().chain(trace.buttons()).take(places.len()).collect()
        } else {
            notes.push("the trace has no buttons, so they were guessed from its motion".into());
            presses::guess(&places)
        };
        let mut drill = Self { rows: &trace.rows, places, held, stretches: Vec::new(), notes };
        drill.make_up_for_lag();
        drill.cut();
        drill
    }

    /// Many games log the buttons that they have just read beside a place that does not show them yet.
    fn make_up_for_lag(&mut self) {
        let is_press = |&tick: &usize| self.held[tick].has(Buttons::JUMP) && !self.held[tick - 1].has(Buttons::JUMP);
        let is_level = |&tick: &usize| (self.places[tick - 1].y - self.places[tick.saturating_sub(3)].y).abs() < STILL;
        let lag = |tick: usize| {
            let mut after = self.places[tick..].iter().take(MOST_LAG + 1);
            after.position(|place| place.y < self.places[tick - 1].y - GROUND)
        };
        let mut lags: Vec<_> = (1..self.held.len()).filter(is_press).filter(is_level).filter_map(lag).collect();
        lags.sort_unstable();
        if let Some(&lag @ 1..) = lags.get(lags.len() / 2) {
            self.held.rotate_right(lag);
            self.held[..lag].fill(Buttons::NONE);
            self.notes.push(format!("the game answers a button {} late, which was allowed for", counted(lag, "tick")));
        }
    }

    fn cut(&mut self) {
        let last = self.places.len() - 1;
        let mut left_out = 0;
        let mut start = 0;
        while start < last {
            let ground = self.ground_under(start);
            let end = self.end_of_stretch(start, ground);
            let has_moved = self.places[start..=end].iter().any(|&place| !is_same(place, self.places[start]));
            self.stretches.extend(has_moved.then_some(Stretch { ticks: start..=end, ground }));
            let next = (end.max(start + 1)..last).find(|&tick| self.is_at_rest(tick)).unwrap_or(last);
            left_out += next - end;
            start = next;
        }
        if left_out > PERCH_TICKS {
            let seconds = seconds(left_out as f64);
            self.notes.push(format!("{seconds:.1} s were left out, where the player met a wall or left level ground"));
        }
    }

    /// A trace may begin with a drop.
    fn ground_under(&self, start: usize) -> f64 {
        let mut fall = self.places[start..].windows(2 * REST_TICKS).take_while(|_| start == 0);
        let is_landed = |next: &&[Place]| {
            next[1..].iter().all(|place| place.y < next[0].y + STILL) || next[1].y < next[0].y - STILL
        };
        fall.find(is_landed).map_or(self.places[start].y, |landed| landed[0].y)
    }

    /// At the next rest, or before the player meets anything but this ground.
    fn end_of_stretch(&self, start: usize, ground: f64) -> usize {
        let mut last_on_ground = start;
        let mut has_moved = false;
        for tick in start + 1..self.places.len() {
            let height = ground - self.places[tick].y;
            let is_perched = tick >= start + PERCH_TICKS
                && self.places[tick - PERCH_TICKS..tick]
                    .iter()
                    .all(|place| (place.y - self.places[tick].y).abs() < STILL);
            if height < -2.0 * GROUND || (height > GROUND && is_perched) {
                return last_on_ground;
            }
            if self.is_blocked(tick) {
                return tick - 1;
            }
            has_moved |= !is_same(self.places[tick], self.places[start]);
            if height <= GROUND {
                last_on_ground = tick;
                if has_moved && self.is_at_rest(tick) {
                    return tick;
                }
            }
        }
        self.places.len() - 1
    }

    fn is_at_rest(&self, tick: usize) -> bool {
        let is_idle = |past: usize| is_same(self.places[past], self.places[tick]) && self.held[past].way().x == 0;
        tick >= REST_TICKS && (tick - REST_TICKS..=tick).all(is_idle)
    }

    /// Whether the player stops dead on this tick, while it holds the way that it was going.
    fn is_blocked(&self, tick: usize) -> bool {
        let way = self.held[tick].way().x;
        let stays = |next: usize| {
            self.places.get(next).is_some_and(|place| (place.x - self.places[tick].x).abs() < STILL)
                && self.held[next].way().x == way
        };
        let speed = (self.places[tick].x - self.places[tick.saturating_sub(REST_TICKS)].x) / REST_TICKS as f64;
        // From rest, a slow start takes a while to show.
        let wait = if speed * f64::from(way) > 0.7 { REST_TICKS - 1 } else { PERCH_TICKS };
        way != 0 && !self.held[tick].has(Buttons::DOWN) && (tick + 1..=tick + wait).all(stays)
    }

    /// The stretches, with those joined that follow straight on from each other.
    pub fn unbroken(&self) -> Vec<Stretch> {
        let parts = self.stretches.chunk_by(|one, next| one.ticks.end() == next.ticks.start());
        parts
            .map(|part| Stretch { ticks: *part[0].ticks.start()..=*part[part.len() - 1].ticks.end(), ..part[0] })
            .collect()
    }

    pub fn is_in_whole_pixels(&self) -> bool {
        let first = self.rows[0].at;
        self.rows.iter().all(|row| (row.at.x - first.x).fract() == 0.0 && (row.at.y - first.y).fract() == 0.0)
    }

    pub fn rows_in(&self, stretch: &Stretch) -> &'a [Row] {
        let [start, end] = [*stretch.ticks.start(), *stretch.ticks.end()];
        let [first, past] = [start, end].map(|tick| self.rows.partition_point(|row| row.tick() as usize <= tick));
        &self.rows[first..past]
    }
}

fn is_same(a: Place, b: Place) -> bool {
    apart(a, b) < STILL
}
