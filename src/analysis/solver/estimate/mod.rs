//! An estimate of where the player can be, which holds every place that it can really get to.
//!
//! It plays all attempts at once, a tick at a time, for a player that is a little abler than the real one: it steers
//! with no inertia, may cut any jump to any speed, and finds every moving thing wherever it is wanted. It knows walls,
//! ceilings, harm that cannot be avoided, and doors. So whatever it does not reach cannot be reached.
//!
//! `src/tests/estimate.rs` holds it against the real tick.

mod flood;
mod phases;
mod powers;
mod space;
mod spans;
mod stride;
mod survey;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::flood::{Flood, Halt, Sight};
pub use self::phases::Phases;
pub use self::powers::Powers;
pub use self::space::Space;
use self::survey::Survey;
pub use self::survey::{Happening, Help};
use crate::game::{Stage, State, ThingState};
use crate::geometry::{Point, Rect};
use crate::model::ThingId;

/// How many spaces are kept for use again.
const MOST_SPACES: usize = 64;

/// All that may happen from some state on. What is not here cannot.
#[derive(Clone, Debug, Default)]
pub struct Prospect {
    pub may_reach_goal: bool,
    pub may_lose: bool,
    pub exits: BTreeSet<ThingId>,
    pub checkpoints: BTreeSet<ThingId>,
    pub pickups: BTreeSet<ThingId>,
    /// The doors that may be touched, and stay shut.
    pub shut_doors: BTreeSet<ThingId>,
    /// The last places that were found to give help.
    pub footing: Rect,
    /// Whether the goal may be touched, with enough pickups or not.
    pub touches_goal: bool,
}

impl Prospect {
    pub fn may_win(&self) -> bool {
        self.may_reach_goal || !self.exits.is_empty()
    }

    /// `lacking` is how many more pickups the goal needs.
    fn note(&mut self, sight: Sight, lacking: usize) {
        match sight {
            Sight::Footing(places) => self.footing = places,
            Sight::Of(Happening::Goal) => self.touches_goal = true,
            Sight::Of(Happening::Loss) => self.may_lose = true,
            Sight::Of(Happening::Exit(exit)) => self.exits.extend([exit]),
            Sight::Of(Happening::Checkpoint(zone)) => self.checkpoints.extend([zone]),
            Sight::Of(Happening::Pickup(pickup)) => self.pickups.extend([pickup]),
            Sight::Of(Happening::Knock(door)) => self.shut_doors.extend([door]),
            Sight::Of(Happening::Stomp | Happening::Jostle { .. }) => {}
        }
        self.may_reach_goal = self.touches_goal && self.pickups.len() >= lacking;
    }
}

/// The platforms that are gone for good, and the locks that may be open.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Changes {
    gone: Vec<ThingId>,
    opened: BTreeSet<String>,
}

pub struct Estimator<'a> {
    pub stage: &'a Stage,
    pub powers: Powers,
    pub phases: Option<Phases>,
    /// Is asked often, and ends the work with no estimate.
    stop: &'a dyn Fn() -> bool,
    spaces: RefCell<FxHashMap<Changes, Option<Rc<Space>>>>,
}

impl<'a> Estimator<'a> {
    pub fn new(stage: &'a Stage, stop: &'a dyn Fn() -> bool) -> Self {
        let powers = Powers::of(stage);
        Self { stage, phases: Phases::new(&powers), powers, stop, spaces: RefCell::default() }
    }

    /// The level without some platforms, which are in order. `None` if it is too large.
    pub fn space(&self, gone: Vec<ThingId>) -> Option<Rc<Space>> {
        self.space_after(Changes { gone, opened: BTreeSet::new() })
    }

    fn space_after(&self, changes: Changes) -> Option<Rc<Space>> {
        let mut spaces = self.spaces.borrow_mut();
        if spaces.len() > MOST_SPACES {
            spaces.clear();
        }
        let make = |Changes { gone, opened }: &Changes| {
            Space::new(self.stage, Survey::new(self.stage, &self.powers, gone, opened, self.stop)?, self.stop)
                .map(Rc::new)
        };
        spaces.entry(changes).or_insert_with_key(make).clone()
    }

    /// What may happen from `state`, which must be at rest or standing. It is not whole if `is_enough` ended it, and
    /// `None` if there is no estimate.
    pub fn prospect(&self, state: &State, is_enough: &dyn Fn(&Prospect) -> bool) -> Option<Prospect> {
        self.flood(state, is_enough, |prospect, _| prospect)
    }

    /// The whole prospect, and which of `places` are in the estimate.
    #[cfg(test)]
    pub fn judge(&self, state: &State, places: &[Point]) -> Option<(Prospect, Vec<bool>)> {
        let held = |flood: &Flood| places.iter().map(|&at| flood.holds(at)).collect();
        self.flood(state, &|_| false, |prospect, flood| (prospect, held(flood)))
    }

    fn flood<T>(
        &self,
        state: &State,
        is_enough: &dyn Fn(&Prospect) -> bool,
        result: impl FnOnce(Prospect, &Flood) -> T,
    ) -> Option<T> {
        let stage = self.stage;
        let start = self.start(state)?;
        let lacking = stage.level.needs().saturating_sub(state.pickups) as usize;
        let mut opened = BTreeSet::new();
        // Each key that may be fetched makes its doors uncertain, and the flood begins again.
        loop {
            let space = self.space_after(Changes { gone: gone_for_good(state), opened: opened.clone() })?;
            let mut flood = Flood::new(stage, &self.powers, self.phases.as_ref()?, &space, start);
            let mut prospect = Prospect { may_lose: self.powers.scroll.is_some(), ..Prospect::default() };
            let mut watch = |sight| {
                if !matches!(sight, Sight::Of(Happening::Pickup(pickup)) if state.is_gone(pickup)) {
                    prospect.note(sight, lacking);
                }
                is_enough(&prospect)
            };
            let ending = flood.run(&mut watch, self.stop);
            let keys = prospect.pickups.iter().filter_map(|&pickup| stage.level.thing(pickup)?.key());
            let more: Vec<_> = keys.filter(|key| !opened.contains(*key) && !stage.doors(key).is_empty()).collect();
            match ending {
                Break(Halt::GaveUp) => return None,
                Continue(()) if !more.is_empty() => opened.extend(more.into_iter().map(String::from)),
                Break(Halt::Enough) | Continue(()) => return Some(result(prospect, &flood)),
            }
        }
    }

    /// `None` where the first tick would drag the player in, from outside the level or a scrolling view.
    fn start(&self, state: &State) -> Option<Point> {
        let stage = self.stage;
        let at = if state.tick == 0 { stage.freed_among(state.player.at, &state.things) } else { state.player.at };
        let settings = stage.level.settings();
        let room = 0..=settings.size.w - stage.player.size.w;
        let in_view = state.view..=state.view + settings.view.w - stage.player.size.w;
        (room.contains(&at.x) && (self.powers.scroll.is_none() || in_view.contains(&at.x))).then_some(at)
    }
}

/// The platforms that are broken or opened, in order.
pub fn gone_for_good(state: &State) -> Vec<ThingId> {
    let gone = state.things.iter().filter(|(_, what)| matches!(what, ThingState::Broken | ThingState::Opened));
    gone.map(|(id, _)| id).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Origin};
    use crate::model::{Buttons, Outcome, Project};

    /// The roof stops any jump that is made before the dash, so only this order wins.
    ///
    /// ```text
    /// ########## G
    ///   @
    /// ######
    /// ```
    #[test]
    fn a_dash_off_a_ledge_may_end_in_a_coyote_jump() {
        let project = Project::from_files([
            (
                "sprites/hero.ron",
                "Sprite(version: 2, size: (16, 16),
                boxes: [(kind: Feet, x: 0, y: 12, w: 16, h: 4), (kind: Head, x: 4, y: 0, w: 8, h: 4),
                    (kind: Left, x: 0, y: 4, w: 4, h: 8), (kind: Right, x: 12, y: 4, w: 4, h: 8)],
                movement: (run: 2, accel: 2, jump: 6, coyote: 6, dash: (speed: 8, ticks: 10)))",
            ),
            (
                "levels/a.ron",
                r#"Level(version: 2, size: (400, 300), player: (sprite: "hero", x: 100, y: 184),
                goal: (x: 240, y: 150, w: 10, h: 10),
                platforms: [(x: 0, y: 200, w: 200, h: 100, kind: Solid), (x: 0, y: 0, w: 236, h: 184, kind: Solid)])"#,
            ),
        ])
        .unwrap();
        let stage = Stage::new(project.level("a").unwrap(), project.sprites());
        let inputs = [&[Buttons::RIGHT; 30][..], &[Buttons::DASH; 10], &[Buttons::JUMP; 20]].concat();
        assert_eq!(Game::on(stage.clone(), &Origin::Start).play(inputs), Outcome::Won);
        let prospect = Estimator::new(&stage, &|| false).prospect(&Origin::Start.state(&stage), &|_| false);
        assert!(prospect.unwrap().may_win());
    }
}
