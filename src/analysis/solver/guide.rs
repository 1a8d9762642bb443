//! Where a search heads: for any keys and pickups that it may need, and then for the goal or an exit.

use crate::game::{Stage, State};
use crate::geometry::{Axis, Rect, Subpixels};
use crate::model::{Layer, Thing, ThingId};

/// Each is looked at for every state, so only this many of each sort are.
const MOST_TARGETS: usize = 64;

#[derive(Clone, Debug)]
pub struct Guide {
    ends: Vec<Rect>,
    keys: Vec<(ThingId, Rect)>,
    /// Those that may be collected for a goal that needs some, and how many it needs.
    pickups: Vec<(ThingId, Rect)>,
    needed: u32,
    /// The ticks that it takes to cross the level, which no one errand should be guessed to exceed.
    errand: i64,
    speed: i64,
}

impl Guide {
    /// `None` if the level has neither a goal nor an exit.
    pub fn new(stage: &Stage) -> Option<Self> {
        let level = &stage.level;
        let exits = stage.exits().filter_map(|(_, exit)| exit.rect());
        let ends: Vec<_> = level.goal().into_iter().chain(exits).take(MOST_TARGETS).collect();
        let needed = level.thing(ThingId::GOAL).map_or(0, Thing::needs);
        let pickups = |is_wanted: &dyn Fn(&Thing) -> bool| {
            let wanted = level.layer(Layer::Pickup).filter(|(_, pickup)| is_wanted(pickup));
            wanted.map(|(id, pickup)| (id, stage.sprites.frame_of(pickup))).take(MOST_TARGETS).collect()
        };
        let speed = i64::from((stage.player.movement.run.fixed() + stage.scroll().unwrap_or_default()).0.max(32));
        let size = level.settings().size;
        (!ends.is_empty()).then(|| Self {
            ends,
            keys: pickups(&|pickup| pickup.key().is_some_and(|key| !stage.doors(key).is_empty())),
            pickups: pickups(&|_| needed > 0),
            needed,
            errand: (i64::from(size.w) + 2 * i64::from(size.h)) * i64::from(Subpixels::PER_PIXEL) / speed,
            speed,
        })
    }

    /// The goal or the exit that is nearest to `frame`.
    pub fn nearest_end(&self, frame: Rect) -> Rect {
        self.ends.iter().copied().min_by_key(|&end| self.ticks_between(frame, end)).unwrap_or(frame)
    }

    /// How many keys and pickups are still to be fetched.
    pub fn errands(&self, state: &State) -> u32 {
        let keys = self.keys.iter().filter(|&&(key, _)| !state.is_gone(key)).count();
        keys as u32 + self.needed.saturating_sub(state.pickups)
    }

    /// A guess at the ticks still to go.
    pub fn ticks_to_go(&self, stage: &Stage, state: &State) -> i64 {
        let frame = state.player_rect(stage);
        let pickups = if state.pickups < self.needed { &self.pickups[..] } else { &[] };
        let wanted = self.keys.iter().chain(pickups).filter(|&&(pickup, _)| !state.is_gone(pickup));
        let next = wanted.map(|&(_, target)| self.ticks_between(frame, target)).min();
        next.unwrap_or_else(|| self.ticks_between(frame, self.nearest_end(frame)))
            + i64::from(self.errands(state)) * self.errand
    }

    /// Climbing is slower than running, and falling quicker.
    fn ticks_between(&self, frame: Rect, target: Rect) -> i64 {
        let [across, down] = Axis::BOTH.map(|axis| i64::from(frame.gap_on(axis, target).max(0)));
        let vertical = if target.y < frame.y { 2 * down } else { down / 2 };
        (across + vertical) * i64::from(Subpixels::PER_PIXEL) / self.speed
    }
}
