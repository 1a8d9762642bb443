//! What has happened to a level's things in one game.

use rpds::RedBlackTreeMapSync;

use super::Stage;
use crate::geometry::Point;
use crate::model::{Condition, Layer, ThingId, ZoneKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThingState {
    Collected,
    Destroyed,
    /// A virus that has lost this much of its health.
    Wounded(u32),
    /// A platform that was broken, or has crumbled for good.
    Broken,
    /// A door whose key has been collected.
    Opened,
    /// An exit that the player began in, and has not yet left.
    Occupied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    pub thing: ThingId,
    pub condition: Condition,
    /// How many ticks it lasts after this one.
    pub ticks: u32,
}

/// A thing to which nothing has happened is not in it. Copies share the map, so one costs a pointer and the timers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThingStates {
    lasting: RedBlackTreeMapSync<ThingId, ThingState>,
    /// In the order of their things, each of which has at most one.
    timers: Vec<Timer>,
}

impl ThingStates {
    /// For a player that begins at `at`: the exits that it is in are occupied, with those that abut them.
    pub fn starting(stage: &Stage, at: Point) -> Self {
        let mut things = Self::default();
        if !stage.may_have_zones() {
            return things;
        }
        let exits_near = |area| {
            let exits = stage.all_near(Layer::Zone, area).into_iter().filter(|(_, zone)| zone.is_zone(&ZoneKind::Exit));
            exits.filter_map(|(id, exit)| Some((id, exit.rect()?)))
        };
        let frame = stage.player.frame() + at;
        let mut open: Vec<_> =
            exits_near(frame).filter(|&(_, exit)| stage.level.settings().edges.meet(frame, exit)).collect();
        while let Some((id, exit)) = open.pop() {
            if things.get(id).is_none() {
                things.set(id, ThingState::Occupied);
                open.extend(exits_near(exit).filter(|&(other, _)| things.get(other).is_none()));
            }
        }
        things
    }

    pub fn get(&self, thing: ThingId) -> Option<ThingState> {
        self.lasting.get(&thing).copied()
    }

    pub fn set(&mut self, thing: ThingId, state: ThingState) {
        self.lasting.insert_mut(thing, state);
    }

    pub fn forget(&mut self, thing: ThingId) {
        self.lasting.remove_mut(&thing);
    }

    pub fn len(&self) -> usize {
        self.lasting.size()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ThingId, ThingState)> {
        self.lasting.iter().map(|(&thing, &state)| (thing, state))
    }

    pub fn all_that_are(&self, wanted: ThingState) -> impl Iterator<Item = ThingId> {
        self.iter().filter(move |&(_, state)| state == wanted).map(|(thing, _)| thing)
    }

    /// The columns and rows of a tile layer's cells whose platforms are gone, in order.
    pub fn cells_gone(&self, layer: usize) -> Vec<Point> {
        let changed = self.iter().map(|(id, _)| id).chain(self.timers().iter().map(|timer| timer.thing));
        let gone = changed.filter_map(|id| id.cell().filter(|cell| cell.layer == layer && self.is_gone(id)));
        let mut places: Vec<_> = gone.map(|cell| cell.at).collect();
        places.sort_unstable();
        places
    }

    pub fn timers(&self) -> &[Timer] {
        &self.timers
    }

    pub fn timer(&self, thing: ThingId) -> Option<Timer> {
        self.timers.binary_search_by_key(&thing, |timer| timer.thing).ok().map(|at| self.timers[at])
    }

    /// A thing that has a timer already keeps it.
    pub fn start_timer(&mut self, new: Timer) {
        if let Err(at) = self.timers.binary_search_by_key(&new.thing, |timer| timer.thing) {
            self.timers.insert(at, new);
        }
    }

    pub fn is(&self, thing: ThingId, condition: Condition) -> bool {
        self.timer(thing).is_some_and(|timer| timer.condition == condition)
    }

    /// Counts a tick off each timer. A platform that has crumbled goes, and one that has been absent comes back.
    pub fn count_down(&mut self, stage: &Stage) {
        for at in (0..self.timers.len()).rev() {
            let Timer { thing, condition, ticks } = self.timers[at];
            if ticks > 0 {
                self.timers[at].ticks -= 1;
                continue;
            }
            let crumble = stage.thing(thing).and_then(|platform| platform.traits().crumble);
            match (condition, crumble.map(|crumble| crumble.back)) {
                (Condition::Crumbling, Some(Some(back))) => {
                    self.timers[at] = Timer { thing, condition: Condition::Absent, ticks: back - 1 }
                }
                (Condition::Crumbling, Some(None)) => {
                    self.timers.remove(at);
                    self.set(thing, ThingState::Broken);
                }
                _ => {
                    self.timers.remove(at);
                }
            }
        }
    }

    /// How much health a virus has lost.
    pub fn wounds(&self, virus: ThingId) -> u32 {
        if let Some(ThingState::Wounded(hits)) = self.get(virus) { hits } else { 0 }
    }

    /// Whether it is plain that the same things are gone in both. They may be even if it is not.
    pub fn has_same_gone(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Timer, &Timer)| (a.thing, a.condition) == (b.thing, b.condition);
        self.lasting.ptr_eq(&other.lasting)
            && self.timers.len() == other.timers.len()
            && self.timers.iter().zip(&other.timers).all(is_alike)
    }

    pub fn is_gone(&self, thing: ThingId) -> bool {
        match self.get(thing) {
            Some(ThingState::Collected | ThingState::Destroyed | ThingState::Broken | ThingState::Opened) => true,
            Some(ThingState::Wounded(_) | ThingState::Occupied) | None => self.is(thing, Condition::Absent),
        }
    }
}
