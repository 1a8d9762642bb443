//! How hard an attempt is: how many ticks earlier or later each jump, dash and attack could come, and still come off.
//!
//! A press that has been moved comes off if the player, no more hurt and with as much done, wins or can steer to where
//! the attempt next stood.

use std::collections::VecDeque;

use crate::game::{Event, Events, Game, Origin, Part, Run, Stage, State, ThingState};
use crate::geometry::Point;
use crate::model::{Buttons, Inputs, Outcome, Pose, Thing, ThingId};

/// The furthest that a press is moved: half a second.
pub const MOST_TICKS: u32 = 30;
/// The window of a press that works wherever it is moved to.
pub const WIDEST: u32 = 2 * MOST_TICKS + 1;
/// How long the player may take to get to where the attempt stood.
const PATIENCE: u32 = 2 * MOST_TICKS;
const MOST_PRESSES: usize = 500;
/// A flight that is longer than this is not measured.
const LONGEST_FLIGHT: usize = 1200;
const PRESSES: [(Event, Buttons); 3] =
    [(Event::Jump, Buttons::JUMP), (Event::Dash, Buttons::DASH), (Event::Swing, Buttons::FIRE)];

/// Whether any of `events` comes of a press that has a leeway.
pub fn has_press(events: Events) -> bool {
    PRESSES.iter().any(|&(event, _)| events.has(event))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leeway {
    pub event: Event,
    pub tick: u32,
    /// Where the player was then, and where it next stood.
    pub at: Point,
    pub landing: Point,
    /// On how many ticks in a row the press works.
    pub window: u32,
}

impl Leeway {
    pub fn noun(self) -> &'static str {
        if self.event == Event::Swing { "attack" } else { self.event.into() }
    }
}

pub fn narrowest(presses: &[Leeway]) -> u32 {
    presses.iter().map(|press| press.window).min().unwrap_or(WIDEST)
}

/// The leeway of each press of an attempt, until it ends. `stop` is asked between presses.
pub fn measure(run: &Run, stop: &dyn Fn() -> bool) -> Vec<Leeway> {
    let mut game = run.game_at(&run.seek(0));
    game.keeps_going = false;
    Gauge { enough: WIDEST, stop }.measure(&mut game, (0..run.ticks()).map(|done| run.buttons_after(done)), 0)
}

pub fn of_inputs(stage: &Stage, origin: &Origin, inputs: &Inputs, stop: &dyn Fn() -> bool) -> Vec<Leeway> {
    Gauge { enough: WIDEST, stop }.measure(&mut Game::on(stage.clone(), origin), inputs.each_tick(), 0)
}

/// Where a flight or an attack is over, and the player can take its bearings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rest {
    Ground,
    /// On a platform that moves.
    Ride(ThingId),
    Ladder,
    Water,
    Won,
}

impl Rest {
    pub fn of(game: &Game) -> Option<Self> {
        let player = &game.state.player;
        let moves = |thing| game.stage.level.thing(thing).and_then(Thing::path).is_some();
        match game.state.outcome {
            Outcome::Won => Some(Self::Won),
            _ if game.state.is_over() || player.dashing.is_some() || player.pose == Pose::Attack => None,
            _ if player.climbing => Some(Self::Ladder),
            _ if player.grounded => {
                let ride = game.contacts().iter().find(|contact| contact.part == Part::Feet && moves(contact.thing));
                Some(ride.map_or(Self::Ground, |contact| Self::Ride(contact.thing)))
            }
            _ => game.footing.in_water.then_some(Self::Water),
        }
    }
}

pub struct Gauge<'a> {
    /// A window is measured no wider than this.
    pub enough: u32,
    pub stop: &'a dyn Fn() -> bool,
}

/// The latest ticks of an attempt, each as the state before it and its buttons.
type Past = VecDeque<(State, Buttons)>;

impl Gauge<'_> {
    /// How many ticks before a press its measure may depend on.
    pub fn memory(stage: &Stage) -> u32 {
        MOST_TICKS + stage.player.movement.buffer.min(MOST_TICKS) + 2
    }

    /// Plays `inputs`, and measures the presses that take effect after the game's tick `since`.
    pub fn measure(&self, game: &mut Game, inputs: impl Iterator<Item = Buttons>, since: u32) -> Vec<Leeway> {
        let memory = Self::memory(&game.stage) as usize;
        let first_tick = game.state.tick;
        let mut past = Past::new();
        let mut waiting = Vec::new();
        let mut measured = Vec::new();
        for buttons in inputs {
            past.push_back((game.state.clone(), buttons));
            game.tick(buttons);
            let pressed = PRESSES.into_iter().filter(|&(event, _)| game.events.has(event) && game.state.tick > since);
            waiting.extend(pressed.map(|(event, button)| (event, button, past.len() - 1)));
            if let Some(rest) = Rest::of(game).filter(|_| !waiting.is_empty()) {
                let end = game.state.clone();
                for (event, button, effect) in waiting.drain(..).take_while(|_| !(self.stop)()) {
                    // A buffered jump leaves the ground some ticks after its press.
                    let held = |at: usize| past[at].1.has(button);
                    let press = (1..=effect).rev().find(|&at| held(at) && !held(at - 1)).unwrap_or(0);
                    let press = Press { button, at: press, is_from_ground: past[effect].0.player.grounded };
                    let window = self.window(game, &Flight::new(&game.stage, &past, press, rest, &end));
                    let State { tick, player, .. } = past[effect].0;
                    let tick = tick + 1 - first_tick;
                    measured.push(Leeway { event, tick, at: player.at, landing: end.player.at, window });
                }
                game.restore(&end);
            }
            if game.state.is_over() || measured.len() >= MOST_PRESSES {
                break;
            }
            if waiting.is_empty() || past.len() > LONGEST_FLIGHT {
                waiting.clear();
                past.drain(..past.len().saturating_sub(memory));
            }
        }
        measured
    }

    fn window(&self, game: &mut Game, flight: &Flight) -> u32 {
        let mut window = 1;
        for sign in [1, -1] {
            let shifts = 1..=MOST_TICKS.min(self.enough - window) as isize;
            window += shifts.take_while(|shift| flight.comes_off(game, sign * shift)).count() as u32;
        }
        window
    }
}

#[derive(Clone, Copy)]
struct Press {
    button: Buttons,
    /// Its place in the past.
    at: usize,
    is_from_ground: bool,
}

/// From a press to the next rest.
struct Flight<'a> {
    past: &'a Past,
    press: Press,
    rest: Rest,
    end: &'a State,
    /// The things that it changed, and that the rest of the attempt may rely on.
    deeds: Vec<ThingId>,
}

impl<'a> Flight<'a> {
    fn new(stage: &Stage, past: &'a Past, press: Press, rest: Rest, end: &'a State) -> Self {
        let before = &past[press.at].0;
        let needs_pickups = stage.level.needs() > before.pickups;
        let matters = |&(thing, what): &(ThingId, ThingState)| match what {
            _ if before.things.get(thing) == Some(what) => false,
            ThingState::Collected => needs_pickups,
            ThingState::Broken => stage.thing(thing).is_some_and(|platform| platform.traits().breaks),
            ThingState::Destroyed | ThingState::Wounded(_) | ThingState::Opened => true,
            ThingState::Occupied => false,
        };
        Self { past, press, rest, end, deeds: end.things.iter().filter(matters).map(|(thing, _)| thing).collect() }
    }

    /// A press is moved alone, or with all that follows it. From a standstill only the first counts: else a jump that
    /// must leave from one pixel would seem easy, since the player could wait there for as long as it liked.
    fn comes_off(&self, game: &mut Game, shift: isize) -> bool {
        let Press { button, at, is_from_ground } = self.press;
        let Some(first) = at.checked_add_signed(shift.min(0)) else { return false };
        let held = |at: usize| self.past[at.min(self.past.len() - 1)].1;
        let lead_in = at.checked_sub(1).map_or(Buttons::NONE, held);
        let delay = shift.max(0) as usize;
        let is_under_way = !is_from_ground || (lead_in.way().x != 0 && lead_in.way().x == held(at).way().x);
        let with_the_rest = std::iter::repeat_n(lead_in, delay).chain((at..self.past.len()).map(held));

        let release = (at..self.past.len()).find(|&tick| !held(tick).has(button)).unwrap_or(self.past.len());
        let moved = at.saturating_add_signed(shift)..release.saturating_add_signed(shift);
        let is_down = |tick: usize| moved.contains(&tick) || (!(at..release).contains(&tick) && held(tick).has(button));
        let alone = (first..self.past.len() + delay).map(|tick| held(tick).with(button, is_down(tick)));
        (is_under_way && self.ends_well(game, first, with_the_rest)) || self.ends_well(game, first, alone)
    }

    fn ends_well(&self, game: &mut Game, first: usize, inputs: impl Iterator<Item = Buttons>) -> bool {
        game.restore(&self.past[first].0);
        game.play(inputs);
        let last = self.past.back().map_or(Buttons::NONE, |&(_, buttons)| buttons);
        let near = game.stage.player.movement.run.fixed().ceil() + 2;
        for _ in 0..PATIENCE {
            let off = self.end.player.at - game.state.player.at;
            let is_there = |rest| rest == self.rest && (rest != Rest::Ground || off.x.abs().max(off.y.abs()) <= near);
            if game.state.is_over() {
                break;
            } else if Rest::of(game).is_some_and(is_there) && self.has_done_as_much(&game.state) {
                return true;
            }
            let steered = last.with(Buttons::RIGHT, off.x > 0).with(Buttons::LEFT, off.x < 0);
            game.tick(if self.rest == Rest::Won && off.x.abs() <= near { last } else { steered });
        }
        game.state.outcome == Outcome::Won
    }

    fn has_done_as_much(&self, state: &State) -> bool {
        state.player.hits <= self.end.player.hits && self.deeds.iter().all(|&thing| state.things.get(thing).is_some())
    }
}
