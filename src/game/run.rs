//! An attempt played out on a stage, with what happened along the way. Any tick of it can be sought.

use std::ops::Range;

use super::{Attempt, Event, Events, Facing, Game, Moment, Origin, Part, Stage};
use crate::geometry::{Point, Side};
use crate::model::{Buttons, Hold, Layer, Outcome, ThingId, limits};

/// A seek plays at most this many ticks.
const KEYFRAME_TICKS: u32 = 256;
/// For how long a run that has outlived its inputs goes on.
const COAST_TICKS: u32 = 10 * limits::TICKS_PER_SECOND;

/// Ticks here count from the start of the attempt, which is not the level's tick 0 if it began in mid-game.
#[derive(Clone, Debug)]
pub struct Run {
    attempt: Attempt,
    /// Whether it goes on after its inputs, holding their last buttons.
    coasts: bool,
    game: Game,
    head: Moment,
    keyframes: Vec<Moment>,
    trail: Vec<Footprint>,
    marks: Vec<Mark>,
    spans: Vec<ContactSpan>,
    /// The spans that reach the last tick, in order of their keys.
    open: Vec<usize>,
    first_death: Option<u32>,
}

/// The player on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub at: Point,
    pub frame: u16,
    pub facing: Facing,
    pub grounded: bool,
}

/// An event, on the first tick that it lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: u32,
    pub event: Event,
}

/// A contact from its first tick to its last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactSpan {
    pub part: Part,
    pub thing: ThingId,
    pub layer: Layer,
    pub side: Side,
    pub first: u32,
    pub last: u32,
}

/// How a run comes out for a player that can die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    pub outcome: Outcome,
    pub tick: u32,
    pub at: Point,
}

impl Run {
    /// A run with no tick played yet; [`Self::catch_up`] plays the attempt's inputs.
    pub fn new(stage: Stage, attempt: Attempt, keeps_going: bool, coasts: bool) -> Self {
        let mut game = Game::on(stage, &attempt.origin);
        game.keeps_going = keeps_going;
        let head = Moment::still(&game.stage, game.state.clone());
        Self {
            attempt,
            coasts,
            keyframes: vec![head.clone()],
            trail: vec![footprint(&game)],
            game,
            head,
            marks: Vec::new(),
            spans: Vec::new(),
            open: Vec::new(),
            first_death: None,
        }
    }

    /// A whole run, for a player that can die.
    pub fn of(stage: Stage, attempt: Attempt) -> Self {
        let mut run = Self::new(stage, attempt, false, false);
        run.catch_up(u32::MAX);
        run
    }

    pub fn stage(&self) -> &Stage {
        &self.game.stage
    }

    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    pub fn origin(&self) -> &Origin {
        &self.attempt.origin
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u32 {
        self.trail.len() as u32 - 1
    }

    pub fn head(&self) -> &Moment {
        &self.head
    }

    /// The player on each tick, from tick 0.
    pub fn trail(&self) -> &[Footprint] {
        &self.trail
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// In order of their first ticks.
    pub fn spans(&self) -> &[ContactSpan] {
        &self.spans
    }

    /// The spans that begin on `tick`.
    pub fn spans_from(&self, tick: u32) -> &[ContactSpan] {
        let [start, end] = [tick, tick + 1].map(|tick| self.spans.partition_point(|span| span.first < tick));
        &self.spans[start..end]
    }

    /// For a run that begins in the middle of another: its first moment looks as the other's last did.
    pub fn carry_on_from(&mut self, moment: &Moment) {
        self.head = Moment { state: self.game.state.clone(), ..moment.clone() };
        self.keyframes[0] = self.head.clone();
    }

    pub fn fate(&self) -> Fate {
        let (outcome, tick) = self.first_death.map_or((self.head.state.outcome, self.ticks()), |t| (Outcome::Died, t));
        Fate { outcome, tick, at: self.trail[tick as usize].at }
    }

    /// Whether it has gone on past the end of its inputs.
    pub fn has_coasted(&self) -> bool {
        self.ticks() > self.attempt.inputs.ticks()
    }

    pub fn is_caught_up(&self) -> bool {
        self.game.state.is_over() || self.ticks() >= self.full_length()
    }

    /// How many ticks it has if the game does not end.
    fn full_length(&self) -> u32 {
        let coasted = if self.coasts { COAST_TICKS } else { 0 };
        (self.attempt.inputs.ticks() + coasted).min(limits::TICKS)
    }

    /// Plays on through the attempt's inputs, for at most `budget` ticks.
    pub fn catch_up(&mut self, budget: u32) {
        let end = self.full_length().min(self.ticks().saturating_add(budget));
        while self.ticks() < end && !self.game.state.is_over() {
            let inputs = &self.attempt.inputs;
            let hold = inputs.hold_after(self.ticks()).unwrap_or(Hold { ticks: COAST_TICKS, buttons: inputs.last() });
            self.play(Hold { ticks: hold.ticks.min(end - self.ticks()), ..hold });
        }
    }

    /// Plays one more tick of a live game, and adds it to the attempt.
    pub fn record(&mut self, buttons: Buttons) {
        if !self.head.state.is_over() && self.head.state.tick < limits::TICKS {
            self.attempt.inputs.push(buttons);
            self.play(Hold { ticks: 1, buttons });
        }
    }

    /// The attempt as far as `tick`, with any ticks that it coasted made part of it.
    pub fn attempt_until(&self, tick: u32) -> Attempt {
        let mut attempt = self.attempt.clone();
        attempt.inputs.truncate(tick);
        if let Origin::Traced(course) = &mut attempt.origin {
            *course = course.until(tick);
        }
        while attempt.inputs.ticks() < tick {
            attempt.inputs.push(self.attempt.inputs.last());
        }
        attempt
    }

    /// Forgets everything after `tick`, so that a live game can go on from there.
    pub fn cut(&mut self, tick: u32) {
        let tick = tick.min(self.ticks());
        self.head = self.seek(tick);
        self.attempt = self.attempt_until(tick);
        self.coasts = false;
        self.game.course = self.attempt.origin.course().cloned();
        self.game.restore(&self.head.state);
        self.keyframes.truncate((tick / KEYFRAME_TICKS) as usize + 1);
        self.trail.truncate(tick as usize + 1);
        self.marks.retain(|mark| mark.tick <= tick);
        self.spans.retain(|span| span.first <= tick);
        for span in &mut self.spans {
            span.last = span.last.min(tick);
        }
        self.open = (0..self.spans.len()).filter(|&at| self.spans[at].last == tick).collect();
        self.open.sort_by_key(|&at| self.spans[at].key());
        self.first_death.take_if(|death| *death > tick);
    }

    pub fn seek(&self, tick: u32) -> Moment {
        if tick >= self.ticks() {
            return self.head.clone();
        }
        let mut moment = self.keyframes[(tick / KEYFRAME_TICKS) as usize].clone();
        let mut game = self.game_at(&moment);
        for done in tick - tick % KEYFRAME_TICKS..tick {
            moment.advance(&mut game, self.buttons_after(done));
        }
        moment
    }

    /// Plays `ticks` again, and shows `visit` the game after each.
    pub fn revisit(&self, ticks: Range<u32>, mut visit: impl FnMut(u32, &Game)) {
        let first = ticks.start.max(1);
        let mut game = self.game_at(&self.seek(first - 1));
        for tick in first..ticks.end.min(self.ticks() + 1) {
            game.tick(self.buttons_after(tick - 1));
            visit(tick, &game);
        }
    }

    pub fn game_at(&self, moment: &Moment) -> Game {
        let mut game = self.game.clone();
        game.restore(&moment.state);
        game
    }

    pub fn buttons_after(&self, done: u32) -> Buttons {
        self.attempt.inputs.after(done).unwrap_or(self.attempt.inputs.last())
    }

    /// Plays until the hold or the game ends.
    fn play(&mut self, hold: Hold) {
        for _ in 0..hold.ticks {
            let before = self.head.events;
            self.head.advance_all_but_state(&mut self.game, hold.buttons);
            self.trail.push(footprint(&self.game));
            let tick = self.ticks();
            if tick.is_multiple_of(KEYFRAME_TICKS) {
                self.keyframes.push(Moment { state: self.game.state.clone(), ..self.head.clone() });
            }
            self.mark_events(tick, before);
            self.extend_spans(tick);
            if self.game.state.is_over() {
                break;
            }
        }
        self.head.state.clone_from(&self.game.state);
    }

    fn mark_events(&mut self, tick: u32, before: Events) {
        for event in self.head.events.iter() {
            // A player that begins on the ground has not landed.
            let is_new = if event == Event::Landing { tick > 1 } else { !(event.lasts() && before.has(event)) };
            if is_new {
                self.marks.push(Mark { tick, event });
            }
            if event == Event::Death {
                self.first_death.get_or_insert(tick);
            }
        }
    }

    /// Lengthens the spans that go on, and adds those that begin.
    fn extend_spans(&mut self, tick: u32) {
        let old_open = self.open.len();
        for contact in self.game.contacts() {
            match self.open[..old_open].binary_search_by_key(&contact.key(), |&at| self.spans[at].key()) {
                Ok(found) => self.spans[self.open[found]].last = tick,
                Err(_) => {
                    let (part, thing, side) = contact.key();
                    self.open.push(self.spans.len());
                    self.spans.push(ContactSpan { part, thing, layer: contact.layer, side, first: tick, last: tick });
                }
            }
        }
        self.open.retain(|&at| self.spans[at].last == tick);
        self.open.sort_unstable_by_key(|&at| self.spans[at].key());
    }
}

impl ContactSpan {
    pub fn key(&self) -> (Part, ThingId, Side) {
        (self.part, self.thing, self.side)
    }
}

fn footprint(game: &Game) -> Footprint {
    let player = &game.state.player;
    Footprint { at: player.at, frame: game.player_frame() as u16, facing: player.facing, grounded: player.grounded }
}
