//! A trace: its rows, where its places are in a level, and what it says of each tick.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::game::{Attempt, Course, Facing, Origin, Waypoint};
use crate::geometry::Place;
use crate::model::{Buttons, Outcome, Sprite, limits};

/// A time that was rounded as it was written is on a tick if it is as near as this.
const NEARLY: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub line: u32,
    /// In ticks since the first row.
    pub time: f64,
    pub at: Place,
    /// Held since the row before.
    pub buttons: Buttons,
    pub frame: Option<u32>,
    pub facing: Option<Facing>,
    pub outcome: Outcome,
}

impl Row {
    /// The first tick that ends no earlier.
    pub fn tick(&self) -> u32 {
        (self.time - NEARLY).ceil() as u32
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// At least one, in order of time. Only the last may have an outcome.
    pub rows: Vec<Row>,
    pub has_buttons: bool,
    /// What of the file was not used.
    pub notes: Vec<String>,
}

/// The point of the player that a trace gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    /// The top-left one of its frame.
    #[default]
    Corner,
    Centre,
    /// The middle of the bottom of its Feet.
    Feet,
}

/// What a trace's numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Axes {
    pub origin: Anchor,
    /// Pixels for each of its units.
    pub scale: f64,
    pub is_y_up: bool,
}

impl Default for Axes {
    fn default() -> Self {
        Self { origin: Anchor::Corner, scale: 1.0, is_y_up: false }
    }
}

impl Trace {
    /// With each place as the corner of `player`'s frame, in a level of this `height`.
    pub fn placed(&self, axes: Axes, player: &Sprite, height: i32) -> Self {
        let soles = player.soles();
        let offset = match axes.origin {
            Anchor::Corner => Place::default(),
            Anchor::Centre => Place::centre_of(player.frame()),
            Anchor::Feet => Place::new(Place::centre_of(soles).x, soles.bottom().into()),
        };
        // A start is inside its level, so its sign tells whether y counts up from the level's bottom or from its top.
        let zero = if self.rows[0].at.y > 0.0 { height.into() } else { 0.0 };
        let most = f64::from(limits::PIXELS);
        let place = |at: Place| {
            let scaled = at * axes.scale;
            let corner = Place::new(scaled.x, if axes.is_y_up { zero - scaled.y } else { scaled.y }) - offset;
            Place::new(corner.x.clamp(-most, most), corner.y.clamp(-most, most))
        };
        let rows = self.rows.iter().map(|row| Row { at: place(row.at), ..*row }).collect();
        Self { rows, has_buttons: self.has_buttons, notes: self.notes.clone() }
    }

    pub fn last(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }

    /// The first row at or after `time`.
    pub fn row_at(&self, time: f64) -> &Row {
        &self.rows[self.index_at(time)]
    }

    fn index_at(&self, time: f64) -> usize {
        self.rows.partition_point(|row| row.time < time - NEARLY).min(self.rows.len() - 1)
    }

    /// On the straight line between the rows round `tick`.
    pub fn place_on(&self, tick: u32) -> Place {
        let time = f64::from(tick);
        let at = self.index_at(time);
        let [before, after] = [self.rows[at.saturating_sub(1)], self.rows[at]];
        if after.time <= time + NEARLY || after.time == before.time {
            return after.at;
        }
        before.at + (after.at - before.at) * ((time - before.time) / (after.time - before.time))
    }

    /// What is held in the middle of each tick, from tick 1. A tap that falls between two middles still counts.
    pub fn buttons(&self) -> Vec<Buttons> {
        let mut held: Vec<_> = (0..self.last().tick()).map(|done| self.row_at(f64::from(done) + 0.5).buttons).collect();
        for [before, row] in self.rows.array_windows() {
            if let Some(on_tick) = held.get_mut((before.time + 0.5 + NEARLY) as usize) {
                *on_tick |= row.buttons.with(before.buttons, false);
            }
        }
        held
    }

    /// The attempt as the other engine played it, in a level of this `height`.
    pub fn attempt(&self, player: &Sprite, height: i32) -> Attempt {
        let last = self.last();
        // Most games have one word for every loss.
        let has_fallen = last.outcome == Outcome::Died && last.at.y + f64::from(player.size.h) > height.into();
        let ending = if has_fallen { Outcome::Fell } else { last.outcome };
        let waypoint = |tick: u32| {
            let Row { frame, facing, .. } = *self.row_at(tick.into());
            let outcome = if tick == last.tick() { ending } else { Outcome::Running };
            Waypoint { at: self.place_on(tick).round(), frame, facing, outcome }
        };
        let course = Course::new(waypoint(0), (1..=last.tick()).map(waypoint));
        Attempt { origin: Origin::Traced(course), inputs: self.buttons().into_iter().collect() }
    }
}

/// Where a player that was at `places`, tick by tick, was at `time`. After its end it stays there.
pub fn place_in(places: &[Place], time: f64) -> Place {
    let done = (time + NEARLY) as usize;
    let [from, to] = [done, done + 1].map(|tick| places[tick.min(places.len() - 1)]);
    let share = time - done as f64;
    if share > NEARLY { from + (to - from) * share } else { from }
}

/// Along the axis where they are further apart.
pub fn apart(a: Place, b: Place) -> f64 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}
