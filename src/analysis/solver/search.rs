//! A best-first search over the game's states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::{FxHashMap, FxHashSet};

use super::guide::Guide;
use super::key::{Grain, StateKey, StateKeys};
use super::moves::{self, LONGEST_WAIT, Move, MoveKind};
use crate::game::{Footing, Game, Origin, Part, Stage, State};
use crate::geometry::{Point, Rect};
use crate::model::{Buttons, Inputs, Outcome, ThingId, limits};

/// How much more the ticks still to go count than the ticks spent. It trades the shortest run for a quick answer.
const GREED: i64 = 3;
/// What each earlier state in the same square costs, in ticks.
const CROWDING: i64 = 10;
/// What a change of buttons costs, in ticks. It keeps runs looking like a person's.
const PRESS_COST: i64 = 2;
/// These bound the memory: a state that waits takes about 400 bytes, and one that has been seen about 200.
const MOST_WAITING: usize = 200_000;
const MOST_ARRIVALS: usize = 600_000;
/// Among very many things a tick is slow, so whether to stop is asked often.
const TICKS_BETWEEN_STOPS: usize = 16;
/// A wait can end after any multiple of this many ticks.
const WAIT_STEP: u32 = 12;
/// The side of the squares in each of which only one wait is tried.
const WAIT_SPOT: i32 = 8;
/// The side of the squares in which crowding is counted.
const CROWD_CELL: i32 = 32;

#[derive(Clone, Copy)]
pub struct Strategy {
    pub moves: fn(&Stage) -> Vec<Move>,
    /// `None` merges nothing.
    pub grain: Option<Grain>,
    /// The most states that are played through: one for each tick.
    pub states: usize,
}

#[derive(Clone, Copy)]
pub enum Aim<'a> {
    Goal(&'a Guide),
    /// Go wherever the search has been least, and past any win.
    Everywhere,
}

#[derive(Debug, PartialEq)]
pub enum SearchEnd {
    Won(Inputs),
    Exhausted,
    OutOfBudget,
    Stopped,
}

/// How a state was come to.
#[derive(Clone, Copy)]
struct Arrival {
    parent: u32,
    by_move: u16,
    ticks: u16,
}

/// A state that waits to be expanded.
struct Waiting {
    state: State,
    cost: i64,
    last: Buttons,
    footing: Footing,
}

pub struct Search<'a> {
    game: Game,
    keys: StateKeys<'a>,
    strategy: Strategy,
    moves: Vec<Move>,
    aim: Aim<'a>,
    arrivals: Vec<Arrival>,
    waiting: FxHashMap<u32, Box<Waiting>>,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    seen: FxHashSet<StateKey>,
    /// By square, and by the errands that are left, since each that is done makes the level new.
    crowds: FxHashMap<(Point, u32), i64>,
    /// Each spot that was waited at, and where a scrolling view then was.
    waited: FxHashSet<(Point, Option<i32>)>,
    /// Whether a state was dropped for any reason but having been seen.
    has_pruned: bool,
    played: usize,
    /// The platforms that were stood on.
    pub stood_on: FxHashSet<ThingId>,
    pub nearest: Option<Nearest>,
}

/// Where the player stood nearest to the goal.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub distance: i64,
    pub frame: Rect,
    pub ground: Option<Rect>,
}

impl<'a> Search<'a> {
    pub fn new(stage: &'a Stage, strategy: &Strategy, aim: Aim<'a>) -> Self {
        let mut search = Self {
            game: Game::on(stage.clone(), &Origin::Start),
            keys: StateKeys::new(stage),
            strategy: *strategy,
            moves: (strategy.moves)(stage),
            aim,
            arrivals: Vec::new(),
            waiting: FxHashMap::default(),
            queue: BinaryHeap::new(),
            seen: FxHashSet::default(),
            crowds: FxHashMap::default(),
            waited: FxHashSet::default(),
            has_pruned: false,
            played: 0,
            stood_on: FxHashSet::default(),
            nearest: None,
        };
        search.add(Arrival { parent: 0, by_move: 0, ticks: 0 }, 0, Buttons::NONE);
        search
    }

    /// Searches, showing `watch` the game after every tick.
    pub fn run(&mut self, stop: &dyn Fn() -> bool, mut watch: impl FnMut(&Game)) -> SearchEnd {
        while self.played < self.strategy.states {
            let Some(Reverse((_, parent))) = self.queue.pop() else {
                return if self.has_pruned { SearchEnd::OutOfBudget } else { SearchEnd::Exhausted };
            };
            let Some(from) = self.waiting.remove(&parent) else { continue };
            for by_move in 0..self.moves.len() as u16 {
                if let Break(end) = self.play(&from, Arrival { parent, by_move, ticks: 0 }, stop, &mut watch) {
                    return end;
                }
            }
        }
        SearchEnd::OutOfBudget
    }

    /// Makes the move of `arrival`, if it can be made, and queues where it leads.
    fn play(
        &mut self,
        from: &Waiting,
        mut arrival: Arrival,
        stop: &dyn Fn() -> bool,
        watch: &mut impl FnMut(&Game),
    ) -> ControlFlow<SearchEnd> {
        let Move { kind, ticks: mut most, precondition, .. } = self.moves[usize::from(arrival.by_move)];
        if !precondition.is_met(&from.state.player, from.footing) {
            return Continue(());
        }
        if kind == MoveKind::Wait {
            // One wait goes through every phase, so a second from the same spot would find nothing new.
            let view = self.game.stage.scroll().map(|_| from.state.view / CROWD_CELL);
            let at = from.state.player.at;
            let is_new_spot = self.waited.insert((Point::new(at.x / WAIT_SPOT, at.y / WAIT_SPOT), view));
            if !is_new_spot {
                return Continue(());
            }
            most = self.keys.longest_lap_near(&from.state).clamp(2 * WAIT_STEP, most);
        }
        self.game.restore(&from.state);
        let mut cost = from.cost;
        let mut last = from.last;
        for tick in 0..most {
            if self.played.is_multiple_of(TICKS_BETWEEN_STOPS) && stop() {
                return Break(SearchEnd::Stopped);
            }
            let buttons = self.moves[usize::from(arrival.by_move)].buttons(tick);
            let is_step = (tick + 1) % WAIT_STEP == 0;
            cost += if buttons == last { 0 } else { PRESS_COST } + i64::from(kind != MoveKind::Wait || is_step);
            last = buttons;
            arrival.ticks += 1;
            let outcome = self.game.tick(buttons);
            self.played += 1;
            watch(&self.game);
            // A leap that lands with Jump still held goes on a tick or two, so that the next can press it afresh.
            let player = &self.game.state.player;
            let has_landed =
                (player.grounded || player.climbing) && player.dashing.is_none() && !buttons.has(Buttons::JUMP);
            match (outcome, kind, self.aim) {
                (Outcome::Running, MoveKind::Leap, _) if has_landed => break,
                (Outcome::Running, MoveKind::Leap, _) if moves::is_opening(&self.game, tick) => {
                    self.add(arrival, cost, last)
                }
                (Outcome::Running, MoveKind::Wait, _) if is_step => self.add(arrival, cost, last),
                (Outcome::Running, ..) => {}
                (Outcome::Won, _, Aim::Goal(_)) => return Break(SearchEnd::Won(self.inputs_to(arrival))),
                _ => return Continue(()),
            }
        }
        self.add(arrival, cost, last);
        Continue(())
    }

    /// Queues the game's present state, unless one like it has been seen.
    fn add(&mut self, arrival: Arrival, cost: i64, last: Buttons) {
        let state = &self.game.state;
        // A replay could not hold a longer run.
        if state.tick + LONGEST_WAIT > limits::TICKS
            || self.waiting.len() >= MOST_WAITING
            || self.arrivals.len() >= MOST_ARRIVALS
        {
            self.has_pruned = true;
            return;
        }
        let is_new = self.seen.insert(self.keys.of(state, self.strategy.grain));
        if !is_new {
            return;
        }
        let id = self.arrivals.len() as u32;
        let at = state.player.at;
        let errands = if let Aim::Goal(guide) = self.aim { guide.errands(state) } else { 0 };
        let crowd = self
            .crowds
            .entry((Point::new(at.x.div_euclid(CROWD_CELL), at.y.div_euclid(CROWD_CELL)), errands))
            .or_default();
        *crowd += 1;
        // Crowding drives the search out of a dead end that lies near the goal.
        let priority = match self.aim {
            Aim::Everywhere => *crowd,
            Aim::Goal(guide) => {
                let distance = guide.ticks_to_go(&self.game.stage, state);
                if state.player.grounded && self.nearest.as_ref().is_none_or(|nearest| distance < nearest.distance) {
                    let ground = self.game.contacts().iter().find(|contact| contact.part == Part::Feet);
                    let ground = ground.map(|contact| contact.other.to());
                    self.nearest = Some(Nearest { distance, frame: state.player_rect(&self.game.stage), ground });
                }
                cost + GREED * distance + CROWDING * *crowd
            }
        };
        let under_feet = self.game.contacts().iter().filter(|contact| contact.part == Part::Feet);
        self.stood_on.extend(under_feet.map(|contact| contact.thing));
        self.arrivals.push(arrival);
        self.waiting.insert(id, Box::new(Waiting { state: state.clone(), cost, last, footing: self.game.footing }));
        self.queue.push(Reverse((priority, id)));
    }

    fn inputs_to(&self, last: Arrival) -> Inputs {
        let back = std::iter::successors(Some(last), |arrival| {
            (arrival.ticks > 0).then(|| self.arrivals[arrival.parent as usize])
        });
        let arrivals: Vec<_> = back.collect();
        let buttons = |arrival: &Arrival| {
            let made = &self.moves[usize::from(arrival.by_move)];
            (0..u32::from(arrival.ticks)).map(|tick| made.buttons(tick))
        };
        arrivals.iter().rev().flat_map(buttons).collect()
    }
}
