//! The attempt on the timeline: live, paused or being watched, and run again whenever the files change.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::clock::Clock;
use super::pad::GRACE;
use super::{Breakpoint, Pad};
use crate::game::{Attempt, Fate, Footprint, Moment, Origin, Run, Span, Stage};
use crate::model::{Buttons, Outcome};

pub const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// The most ticks of a rerun that one frame plays: a little over a minute of game. A longer run goes on in the next.
const TICKS_PER_FRAME: u32 = 4000;
/// A loop rests this many ticks on its last one.
const LOOP_REST: u32 = 30;
/// A shorter attempt that did not end is not worth listing.
const LEAST_TICKS: u32 = 20;
const MOST_EARLIER: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    /// The designer has the buttons. At the end it holds, and Jump restarts.
    Live,
    /// The attempt's own inputs play.
    Watching,
}

/// An attempt that is no longer on the timeline.
#[derive(Clone, Debug)]
pub struct Earlier {
    pub number: u32,
    pub level: PathBuf,
    pub attempt: Attempt,
    /// How it came out when it was played.
    pub fate: Fate,
}

/// The run as it was before the last edit.
#[derive(Clone, Debug)]
pub struct OldTrail {
    pub trail: Vec<Footprint>,
    pub fate: Fate,
}

pub struct Session {
    run: Run,
    /// It may be past the end of a run that an edit has cut short, so that taking the edit back returns to it.
    playhead: u32,
    moment: Moment,
    mode: Mode,
    clock: Clock,
    pub pad: Pad,
    pub speed: f64,
    pub looping: bool,
    /// The ticks that a loop repeats, if not all.
    pub range: Option<Range<u32>>,
    pub breakpoints: Vec<Breakpoint>,
    keeps_going: bool,
    /// Where a restart begins.
    origin: Origin,
    level: PathBuf,
    /// Its title, if it was not played here.
    pub title: Option<String>,
    /// How the attempt came out when its inputs were made, before any edit.
    recorded: Option<Fate>,
    /// Whether it was played here and is not yet among the earlier ones.
    is_unlisted: bool,
    pub old: Option<OldTrail>,
    earlier: Vec<Earlier>,
    /// Seconds since the end while live, and ticks since the end while looping.
    rested: f64,
    /// Rises whenever the run is other than it was.
    pub generation: u64,
}

impl Session {
    pub fn new(stage: Stage, keeps_going: bool) -> Self {
        let run = Run::new(stage, Attempt::default(), keeps_going, false);
        Self {
            moment: run.head().clone(),
            run,
            playhead: 0,
            mode: Mode::Paused,
            clock: Clock::default(),
            pad: Pad::default(),
            speed: 1.0,
            looping: false,
            range: None,
            breakpoints: Vec::new(),
            keeps_going,
            origin: Origin::Start,
            level: PathBuf::new(),
            title: None,
            recorded: None,
            is_unlisted: false,
            old: None,
            earlier: Vec::new(),
            rested: 0.0,
            generation: 0,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn stage(&self) -> &Stage {
        self.run.stage()
    }

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn playhead(&self) -> u32 {
        self.playhead.min(self.run.ticks())
    }

    /// Whether time is passing.
    pub fn is_moving(&self) -> bool {
        self.mode == Mode::Watching || (self.mode == Mode::Live && !self.moment.state.is_over())
    }

    /// Whether the game has only just ended.
    pub fn is_in_grace(&self) -> bool {
        self.mode == Mode::Live && self.moment.state.is_over() && self.rested < GRACE
    }

    pub fn blend(&self) -> f64 {
        let is_resting = self.mode == Mode::Watching && self.playhead >= self.watched().end;
        if self.is_moving() && !is_resting { self.clock.blend() } else { 1.0 }
    }

    /// The earlier attempts at this level, the newest first.
    pub fn earlier(&self) -> impl Iterator<Item = &Earlier> {
        self.earlier.iter().rev().filter(|earlier| earlier.level == self.level)
    }

    pub fn earlier_attempt(&self, number: u32) -> Option<Earlier> {
        self.earlier().find(|earlier| earlier.number == number).cloned()
    }

    /// Where this level's attempts were lost when they were played.
    pub fn losses(&self) -> impl Iterator<Item = Fate> {
        let present = self.recorded.filter(|_| self.is_unlisted);
        self.earlier().map(|earlier| earlier.fate).chain(present).filter(|fate| fate.outcome.is_loss())
    }

    pub(in crate::editor) fn move_files(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        self.earlier
            .iter_mut()
            .map(|earlier| &mut earlier.level)
            .chain([&mut self.level])
            .for_each(|file| *file = moved(file));
    }

    pub fn enter_level(&mut self, file: &Path, stage: Stage) {
        self.begin(stage, Attempt::default(), Mode::Paused);
        (self.level, self.origin) = (file.into(), Origin::Start);
        self.breakpoints.retain(|breakpoint| !matches!(breakpoint.target, super::Target::Only(_)));
    }

    /// Puts another attempt on the timeline, at its start.
    fn begin(&mut self, stage: Stage, attempt: Attempt, mode: Mode) {
        self.list_attempt();
        (self.mode, self.playhead, self.rested) = (mode, 0, 0.0);
        (self.range, self.old, self.title, self.recorded) = (None, None, None, None);
        self.rerun(stage, attempt);
    }

    fn list_attempt(&mut self) {
        let fate = self.recorded.filter(|fate| fate.outcome != Outcome::Running || fate.tick >= LEAST_TICKS);
        if let Some(fate) = fate.filter(|_| std::mem::take(&mut self.is_unlisted)) {
            let number = self.earlier.last().map_or(1, |last| last.number + 1);
            self.earlier.push(Earlier { number, level: self.level.clone(), attempt: self.run.attempt().clone(), fate });
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_EARLIER));
        }
    }

    fn rerun(&mut self, stage: Stage, attempt: Attempt) {
        // Inputs that stopped because the game did are held on, in case it now goes further.
        let coasts =
            self.recorded.is_some_and(|fate| fate.outcome != Outcome::Running && fate.tick >= attempt.inputs.ticks());
        self.run = Run::new(stage, attempt, self.keeps_going, coasts);
        self.catch_up();
    }

    fn catch_up(&mut self) {
        self.run.catch_up(TICKS_PER_FRAME);
        self.moment = self.run.seek(self.playhead);
        self.generation += 1;
    }

    /// Loads inputs that were made elsewhere or earlier, and watches them. `recorded` is how they came out then.
    pub fn watch(&mut self, attempt: Attempt, title: String, recorded: Option<Fate>) {
        self.begin(self.stage().clone(), Attempt::default(), Mode::Watching);
        (self.title, self.recorded) = (Some(title), recorded);
        self.rerun(self.stage().clone(), attempt);
    }

    /// Takes up an edit. `is_new_gesture` is false for the later steps of one drag.
    pub fn restage(&mut self, stage: Stage, is_new_gesture: bool) {
        if self.mode == Mode::Live && self.is_moving() {
            let origin = if self.run.ticks() == 0 {
                self.run.origin().clone()
            } else {
                Origin::Midway(self.moment.state.clone().into())
            };
            // The moments between the steps of a drag are no attempts of their own.
            self.is_unlisted &= is_new_gesture;
            let moment = self.moment.clone();
            self.begin(stage, Attempt { origin, ..Attempt::default() }, Mode::Live);
            if matches!(self.run.origin(), Origin::Midway(_)) {
                self.run.carry_on_from(&moment);
                self.moment = moment;
            }
            return;
        }
        if self.mode == Mode::Live {
            self.mode = Mode::Paused;
        }
        if is_new_gesture && self.run.ticks() > 0 {
            self.old = Some(OldTrail { trail: self.run.trail().to_vec(), fate: self.run.fate() });
        }
        self.rerun(stage, self.run.attempt().clone());
    }

    pub fn set_keeps_going(&mut self, keeps_going: bool) {
        if std::mem::replace(&mut self.keeps_going, keeps_going) != keeps_going {
            self.pause();
            self.rerun(self.stage().clone(), self.run.attempt().clone());
        }
    }

    /// Plays from `origin`, and from there again after each death.
    pub fn play_from(&mut self, origin: Origin) {
        self.origin = origin.clone();
        self.pad.start_over();
        self.begin(self.stage().clone(), Attempt { origin, ..Attempt::default() }, Mode::Live);
    }

    pub fn restart(&mut self) {
        self.play_from(self.origin.clone());
    }

    /// Clears the timeline, and puts the player back at the level's start.
    pub fn stop(&mut self) {
        self.origin = Origin::Start;
        self.begin(self.stage().clone(), Attempt::default(), Mode::Paused);
    }

    /// Takes over from the playhead. What came after it stays among the earlier attempts.
    pub fn take_over(&mut self) {
        if self.moment.state.is_over() {
            return self.restart();
        }
        self.cut_at_playhead();
        self.pad.start_over();
        self.mode = Mode::Live;
    }

    fn cut_at_playhead(&mut self) {
        self.playhead = self.playhead();
        if self.playhead < self.run.attempt().inputs.ticks() {
            self.list_attempt();
        }
        self.run.cut(self.playhead);
        (self.range, self.old, self.title) = (None, None, None);
        self.generation += 1;
    }

    pub fn pause(&mut self) {
        self.mode = Mode::Paused;
    }

    /// Plays the attempt's own inputs from the playhead or, if that is at the end, from the start.
    pub fn watch_on(&mut self) {
        if !self.watched().contains(&self.playhead) {
            self.go_to(self.watched().start);
        }
        (self.mode, self.rested) = (Mode::Watching, 0.0);
    }

    fn watched(&self) -> Range<u32> {
        let end = self.run.ticks();
        self.range
            .clone()
            .filter(|range| self.looping && range.start < end)
            .map_or(0..end, |range| range.start..range.end.min(end))
    }

    pub fn seek(&mut self, tick: u32) {
        self.pause();
        self.go_to(tick);
    }

    fn go_to(&mut self, tick: u32) {
        self.playhead = if self.run.is_caught_up() { tick.min(self.run.ticks()) } else { tick };
        self.moment = self.run.seek(tick);
    }

    /// At the end of an attempt that is not over, a step plays one more tick with its last buttons held.
    pub fn step_forward(&mut self) {
        self.pause();
        if self.playhead >= self.run.ticks() && self.run.is_caught_up() && !self.moment.state.is_over() {
            self.cut_at_playhead();
            self.record(self.moment.buttons);
        } else {
            self.go_to(self.playhead() + 1);
        }
    }

    fn record(&mut self, buttons: Buttons) {
        self.run.record(buttons);
        (self.playhead, self.recorded, self.is_unlisted) = (self.run.ticks(), Some(self.run.fate()), true);
        self.moment.clone_from(self.run.head());
        self.generation += 1;
    }

    /// Lets `seconds` pass. Returns the contact that a breakpoint stopped it on, if one did.
    pub fn advance(&mut self, seconds: f64) -> Option<Span> {
        if !self.run.is_caught_up() {
            self.catch_up();
        }
        if self.mode == Mode::Live && self.moment.state.is_over() {
            self.rested += seconds;
            if self.pad.take_press(Buttons::JUMP) && self.rested >= GRACE {
                self.restart();
            }
        }
        let ticks = if self.is_moving() { self.clock.advance(seconds, self.speed) } else { 0 };
        let mut stopped_on = None;
        for _ in 0..ticks {
            let before = self.playhead;
            match self.mode {
                Mode::Live if self.is_moving() => {
                    let buttons = self.pad.next_tick();
                    self.record(buttons);
                }
                Mode::Watching => self.watch_one_tick(),
                _ => break,
            }
            if self.playhead > before
                && let Some(span) = self.breaking_contact()
            {
                (self.mode, stopped_on) = (Mode::Paused, Some(span));
            }
        }
        if ticks > 0 && self.mode != Mode::Live {
            self.go_to(self.playhead);
        }
        stopped_on
    }

    fn watch_one_tick(&mut self) {
        let watched = self.watched();
        match () {
            () if self.playhead < watched.end => self.playhead += 1,
            () if !self.run.is_caught_up() && watched.end == self.run.ticks() => {}
            () if !self.looping => self.pause(),
            () if self.rested < LOOP_REST.into() => self.rested += 1.0,
            () => (self.playhead, self.rested) = (watched.start, 0.0),
        }
    }

    fn breaking_contact(&self) -> Option<Span> {
        let breaks = |span: &Span| self.breakpoints.iter().any(|breakpoint| breakpoint.matches(span));
        self.run.spans_from(self.playhead).iter().copied().find(breaks)
    }
}
