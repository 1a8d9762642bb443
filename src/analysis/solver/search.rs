//! A best-first search over the game's states.
//!
//! A state's moves are tried one at a time, the likeliest first, so a good move is followed up before the rest are played.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::{FxHashMap, FxHashSet};

use super::guide::{Fetching, Guide};
use super::key::{Grain, StateKey, StateKeys};
use super::known::Known;
use super::moves::{self, LONGEST_WAIT, Move, MoveKind};
use crate::analysis::leeway::{self, Gauge, Rest};
use crate::game::{Facing, Footing, Game, Origin, Stage, State};
use crate::geometry::Point;
use crate::model::{Buttons, Inputs, Outcome, limits};

/// How much more the ticks still to go count than the ticks spent. It trades the quickest win for a quick answer.
const GREED: i64 = 5;
/// What each earlier state in the same square costs, in ticks.
const CROWDING: i64 = 4;
/// What each move that has been tried from a state costs.
const RETRY: i64 = 4;
/// What a change of buttons costs. It keeps wins looking like a person's.
const PRESS_COST: i64 = 2;
/// What each tick costs that a press has less than is wanted.
const TIGHTNESS: i64 = 40;
/// These bound the memory: a state that is kept takes about 500 bytes, and one that has been seen about 200.
const MOST_KEPT: usize = 100_000;
const MOST_NODES: usize = 600_000;
/// Among very many things a tick is slow, so whether to stop is asked often.
const TICKS_BETWEEN_STOPS: usize = 16;
/// A wait, or an old win that is followed, can end after any multiple of this many ticks.
const WAIT_STEP: u32 = 12;
/// The side of the squares in each of which only one wait is tried.
const WAIT_SPOT: i32 = 16;
/// The side of the squares in which crowding is counted.
const CROWD_CELL: i32 = 32;

#[derive(Clone, Copy)]
pub struct Strategy {
    pub moves: fn(&Stage) -> Vec<Move>,
    /// `None` merges nothing.
    pub grain: Option<Grain>,
    pub fetching: Fetching,
    /// The most ticks that are played.
    pub ticks: usize,
}

#[derive(Clone, Copy)]
pub enum Aim<'a> {
    Goal(&'a Guide<'a>),
    /// Go wherever the search has been least, and past any win.
    Everywhere,
}

/// On how many ticks each press must work, and on how many it had better.
#[derive(Clone, Copy, Debug)]
pub struct Slack {
    pub least: u32,
    pub wanted: u32,
}

#[derive(Debug, PartialEq)]
pub enum SearchEnd {
    Won(Inputs),
    Exhausted,
    OutOfBudget,
    /// It has played as long as it was asked to, and can go on.
    Paused,
    Stopped,
}

#[derive(Clone, Copy)]
enum Deed {
    Move(u16),
    /// The known win, after this many of its ticks.
    Follow(u32),
}

/// How a state was come to.
#[derive(Clone, Copy)]
pub struct Arrival {
    parent: u32,
    deed: Deed,
    ticks: u32,
    /// Whether there has been a jump, a dash or an attack since the last rest.
    has_pressed: bool,
}

/// A state that may be gone on from.
struct Kept {
    state: State,
    cost: i64,
    last: Buttons,
    footing: Footing,
    is_at_rest: bool,
    heading: Facing,
    /// How many of the moves have been tried or passed over.
    tried: usize,
}

struct Node {
    arrival: Arrival,
    kept: Option<Box<Kept>>,
}

pub struct Search<'a> {
    game: Game,
    keys: StateKeys<'a>,
    strategy: Strategy,
    moves: Vec<Move>,
    /// The order in which to try them, for a state that heads right and for one that heads left.
    orders: [Vec<u16>; 2],
    aim: Aim<'a>,
    slack: Option<Slack>,
    known: Option<&'a Known>,
    nodes: Vec<Node>,
    kept: usize,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    seen: FxHashSet<StateKey>,
    /// By square, and by the errands that are left, since each that is done makes the level new.
    crowds: FxHashMap<(Point, u32), i64>,
    /// Each spot that was waited at, and where a scrolling view then was.
    waited: FxHashSet<(Point, Option<i32>)>,
    /// The ticks from which the known win has been followed.
    followed: FxHashSet<u32>,
    /// Whether a state was dropped for any reason but having been seen.
    has_pruned: bool,
    played: usize,
    pub nearest: Option<Nearest>,
}

/// Where the player stood nearest to winning.
#[derive(Clone)]
pub struct Nearest {
    pub ticks_to_go: i64,
    pub state: State,
    pub arrival: Arrival,
}

/// Is shown the game after every tick.
pub type Watch<'w> = &'w mut dyn FnMut(&Game, Arrival);

impl<'a> Search<'a> {
    pub fn new(stage: &'a Stage, origin: &Origin, strategy: &Strategy, aim: Aim<'a>) -> Self {
        let moves = (strategy.moves)(stage);
        let mut search = Self {
            game: Game::on(stage.clone(), origin),
            keys: StateKeys::new(stage),
            strategy: *strategy,
            orders: [Facing::Right, Facing::Left].map(|heading| moves::in_order(&moves, heading)),
            moves,
            aim,
            slack: None,
            known: None,
            nodes: Vec::new(),
            kept: 0,
            queue: BinaryHeap::new(),
            seen: FxHashSet::default(),
            crowds: FxHashMap::default(),
            waited: FxHashSet::default(),
            followed: FxHashSet::default(),
            has_pruned: false,
            played: 0,
            nearest: None,
        };
        search.add(Arrival { parent: 0, deed: Deed::Move(0), ticks: 0, has_pressed: false }, 0, Buttons::NONE);
        search
    }

    pub fn with_slack(self, slack: Slack) -> Self {
        Self { slack: Some(slack), ..self }
    }

    /// It then follows `known` as far as that goes, and wherever it meets it again.
    pub fn knowing(self, known: Option<&'a Known>) -> Self {
        Self { known, ..self }
    }

    /// Searches for about `ticks` more.
    pub fn run(&mut self, ticks: usize, stop: &dyn Fn() -> bool, watch: Watch) -> SearchEnd {
        let pause = self.played.saturating_add(ticks);
        while self.played < self.strategy.ticks {
            if self.played >= pause {
                return SearchEnd::Paused;
            }
            let Some(Reverse((priority, id))) = self.queue.pop() else {
                return if self.has_pruned { SearchEnd::OutOfBudget } else { SearchEnd::Exhausted };
            };
            if let Break(end) = self.visit(id, priority, stop, watch) {
                return end;
            }
        }
        SearchEnd::OutOfBudget
    }

    /// Does the next thing that there is to do at a node, and queues it again if there is more.
    fn visit(&mut self, id: u32, priority: i64, stop: &dyn Fn() -> bool, watch: Watch) -> ControlFlow<SearchEnd> {
        if let Some(slack) = self.slack
            && let Some(window) = self.gauge(id, slack.wanted, stop).filter(|&window| window < slack.wanted)
        {
            let penalty = TIGHTNESS * i64::from(slack.wanted - window);
            if window >= slack.least {
                self.queue.push(Reverse((priority + penalty, id)));
            }
            return Continue(());
        }
        let node = &mut self.nodes[id as usize];
        let arrival = node.arrival;
        let Some(mut from) = node.kept.take() else { return Continue(()) };
        if from.state.outcome == Outcome::Won {
            return Break(SearchEnd::Won(self.inputs_to(arrival)));
        }
        let deed = self.next_deed(id, &mut from);
        if let Some(deed) = deed {
            self.queue.push(Reverse((priority + RETRY, id)));
            self.play(&from, Arrival { parent: id, deed, ticks: 0, ..arrival }, stop, watch)?;
        }
        // A press is measured from the states before it.
        if deed.is_some() || self.slack.is_some() {
            self.nodes[id as usize].kept = Some(from);
        } else {
            self.kept -= 1;
        }
        Continue(())
    }

    fn next_deed(&mut self, id: u32, from: &mut Kept) -> Option<Deed> {
        let meeting = self.known.and_then(|known| if id == 0 { Some(0) } else { known.meeting(&from.state.player) });
        if let Some(done) = meeting.filter(|done| !self.followed.contains(done)) {
            self.followed.insert(done);
            return Some(Deed::Follow(done));
        }
        let order = &self.orders[usize::from(from.heading == Facing::Left)];
        let can_be_made = |&at: &u16| self.moves[usize::from(at)].precondition.is_met(&from.state.player, from.footing);
        // States begin at different places in a list that has no order.
        let first = if self.moves[0].kind == MoveKind::Stroll { id as usize * 7 % order.len() } else { 0 };
        let nth = |count: usize| order[(first + count) % order.len()];
        let count = (from.tried..order.len()).find(|&count| can_be_made(&nth(count)))?;
        from.tried = count + 1;
        Some(Deed::Move(nth(count)))
    }

    /// The narrowest window of the presses that led to a rest, the first time that this is asked.
    fn gauge(&mut self, id: u32, enough: u32, stop: &dyn Fn() -> bool) -> Option<u32> {
        let Node { arrival, kept } = &self.nodes[id as usize];
        let end = kept.as_ref().filter(|kept| kept.is_at_rest && arrival.has_pressed)?;
        let mut before = self.ancestors(*arrival).filter_map(|id| Some((id, self.nodes[id as usize].kept.as_ref()?)));
        let (rest_id, rest) = before.find(|(id, kept)| kept.is_at_rest || *id == 0)?;
        let long_before = rest.state.tick.saturating_sub(Gauge::memory(&self.game.stage));
        let (first_id, first) =
            before.find(|(id, kept)| kept.state.tick <= long_before || *id == 0).unwrap_or((rest_id, rest));
        drop(before);
        let inputs = self.inputs_between(first_id, *arrival);
        self.game.restore(&first.state);
        let presses = Gauge { enough, stop }.measure(&mut self.game, inputs.each_tick(), rest.state.tick);
        self.played += (1 + presses.len() * enough as usize) * (end.state.tick - rest.state.tick + 16) as usize;
        let window = leeway::narrowest(&presses);
        if window < enough {
            // A kinder way to much the same state may yet be found.
            self.seen.remove(&self.keys.of(&end.state, self.strategy.grain));
        }
        self.nodes[id as usize].arrival.has_pressed = false;
        Some(window)
    }

    /// Does the deed of `arrival`, and queues where it leads.
    fn play(
        &mut self,
        from: &Kept,
        mut arrival: Arrival,
        stop: &dyn Fn() -> bool,
        watch: Watch,
    ) -> ControlFlow<SearchEnd> {
        let (kind, most) = match arrival.deed {
            Deed::Follow(_) => (None, u32::MAX),
            Deed::Move(at) => {
                let Move { kind, ticks, .. } = self.moves[usize::from(at)];
                (Some(kind), if kind == MoveKind::Wait { self.wait_at(&from.state, ticks) } else { ticks })
            }
        };
        if most == 0 {
            return Continue(());
        }
        self.game.restore(&from.state);
        let mut cost = from.cost;
        let mut last = from.last;
        while let Some(buttons) = self.buttons(arrival.deed, arrival.ticks).filter(|_| arrival.ticks < most) {
            if self.played.is_multiple_of(TICKS_BETWEEN_STOPS) && stop() {
                return Break(SearchEnd::Stopped);
            }
            arrival.ticks += 1;
            let is_step = arrival.ticks.is_multiple_of(WAIT_STEP);
            cost += if buttons == last { 0 } else { PRESS_COST } + i64::from(kind != Some(MoveKind::Wait) || is_step);
            last = buttons;
            let outcome = self.game.tick(buttons);
            self.played += 1;
            arrival.has_pressed |= leeway::has_press(self.game.events);
            watch(&self.game, arrival);
            match (outcome, self.aim, self.slack) {
                (Outcome::Running, ..) => {}
                (Outcome::Won, Aim::Goal(_), None) => return Break(SearchEnd::Won(self.inputs_to(arrival))),
                (Outcome::Won, Aim::Goal(_), Some(_)) => break,
                _ => return Continue(()),
            }
            if let Deed::Follow(done) = arrival.deed {
                self.followed.insert(done + arrival.ticks);
            }
            let (is_over, is_opening) = match (arrival.deed, kind) {
                (Deed::Follow(done), _) => (self.has_strayed(done + arrival.ticks), is_step),
                (_, Some(MoveKind::Wait | MoveKind::Stroll)) => (false, is_step),
                (_, Some(MoveKind::Leap)) => {
                    (moves::has_landed(&self.game, buttons), moves::is_opening(&self.game, arrival.ticks))
                }
                _ => (false, false),
            };
            if is_over {
                break;
            } else if is_opening {
                self.add(arrival, cost, last);
            }
        }
        self.add(arrival, cost, last);
        Continue(())
    }

    /// How long to wait. One wait goes through every phase, so a second from the same spot would find nothing new.
    fn wait_at(&mut self, state: &State, most: u32) -> u32 {
        let view = self.game.stage.scroll().map(|_| state.view / CROWD_CELL);
        let at = state.player.at;
        let is_new_spot = self.waited.insert((Point::new(at.x / WAIT_SPOT, at.y / WAIT_SPOT), view));
        if is_new_spot { self.keys.longest_lap_near(state).min(most) } else { 0 }
    }

    fn has_strayed(&self, done: u32) -> bool {
        !self.known.is_some_and(|known| known.is_near(done, self.game.state.player.at))
    }

    fn buttons(&self, deed: Deed, tick: u32) -> Option<Buttons> {
        match deed {
            Deed::Move(at) => Some(self.moves[usize::from(at)].buttons(tick)),
            Deed::Follow(done) => self.known?.buttons_after(done + tick).next(),
        }
    }

    /// Queues the game's present state, unless one like it has been seen.
    fn add(&mut self, arrival: Arrival, cost: i64, last: Buttons) {
        let state = &self.game.state;
        // A replay could not hold a longer attempt.
        if state.tick + LONGEST_WAIT > limits::TICKS || self.kept >= MOST_KEPT || self.nodes.len() >= MOST_NODES {
            self.has_pruned = true;
            return;
        }
        let is_new = self.seen.insert(self.keys.of(state, self.strategy.grain));
        if !is_new {
            return;
        }
        let at = state.player.at;
        let advice =
            if let Aim::Goal(guide) = self.aim { Some(guide.advise(state, self.strategy.fetching)) } else { None };
        let square = Point::new(at.x.div_euclid(CROWD_CELL), at.y.div_euclid(CROWD_CELL));
        let crowd = self.crowds.entry((square, advice.as_ref().map_or(0, |advice| advice.errands))).or_default();
        // Crowding drives the search out of a dead end that lies near the goal.
        *crowd += 1;
        let priority = CROWDING * *crowd + advice.as_ref().map_or(0, |advice| cost + GREED * advice.ticks);
        if let Some(advice) = advice.as_ref().filter(|_| state.player.grounded)
            && self.nearest.as_ref().is_none_or(|nearest| advice.ticks < nearest.ticks_to_go)
        {
            self.nearest = Some(Nearest { ticks_to_go: advice.ticks, state: state.clone(), arrival });
        }
        let kept = Kept {
            state: state.clone(),
            cost,
            last,
            footing: self.game.footing,
            is_at_rest: Rest::of(&self.game).is_some(),
            heading: advice.map_or(state.player.facing, |advice| advice.heading(at)),
            tried: 0,
        };
        self.queue.push(Reverse((priority, self.nodes.len() as u32)));
        self.nodes.push(Node { arrival, kept: Some(kept.into()) });
        self.kept += 1;
    }

    /// The nodes before `arrival`, from its parent back to the first.
    fn ancestors(&self, arrival: Arrival) -> impl Iterator<Item = u32> {
        let parent = |arrival: Arrival| (arrival.ticks > 0).then_some(arrival.parent);
        std::iter::successors(parent(arrival), move |&id| parent(self.nodes[id as usize].arrival))
    }

    pub fn inputs_to(&self, last: Arrival) -> Inputs {
        self.inputs_between(0, last)
    }

    fn inputs_between(&self, first: u32, last: Arrival) -> Inputs {
        let earlier = self.ancestors(last).take_while(|&id| id != first).map(|id| self.nodes[id as usize].arrival);
        let arrivals: Vec<_> = [last].into_iter().chain(earlier).collect();
        let buttons = |&Arrival { deed, ticks, .. }| (0..ticks).filter_map(move |tick| self.buttons(deed, tick));
        arrivals.iter().rev().flat_map(buttons).collect()
    }
}
