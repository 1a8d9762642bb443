//! The attempt on the timeline: live, paused or being watched, and run again whenever the files change.

use std::ops::Range;
use std::path::PathBuf;

use super::breakpoint::{Breakpoint, Target};
use super::controls::Controls;
use super::earlier::{self, Earlier, EarlierAttempts};
use crate::editor::documents::{Documents, StepId};
use crate::game::{Attempt, Fate, Footprint, Moment, Origin, Run, Stage};
use crate::model::{Name, Outcome};
use crate::picture::{Overlays, Scene};
use crate::playtest::{GRACE, Input, Ticker};

/// The most ticks of a rerun that one frame plays: a little over a minute of game. A longer run goes on in the next.
const TICKS_PER_FRAME: u32 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    /// The designer has the buttons. At the end it holds, and Jump restarts.
    Live,
    /// The attempt's own inputs play.
    Watching,
}

/// The attempt as it was before the last edit.
#[derive(Clone, Debug)]
pub struct OldTrail {
    pub trail: Vec<Footprint>,
    pub fate: Fate,
}

pub struct Session {
    pub(super) run: Run,
    /// It may be past the end of a run that an edit has cut short, so that taking the edit back returns to it.
    pub(super) playhead: u32,
    pub(super) moment: Moment,
    pub(super) mode: Mode,
    pub(super) ticker: Ticker,
    pub controls: Controls,
    pub speed: f64,
    pub looping: bool,
    /// The ticks that a loop repeats, if not all.
    pub range: Option<Range<u32>>,
    pub breakpoints: Vec<Breakpoint>,
    keeps_going: bool,
    /// Where a restart begins.
    pub(super) origin: Origin,
    pub(super) level: Option<Name>,
    /// The visit to a level, and the open step, that it last caught up with.
    level_visit: u64,
    step: Option<StepId>,
    /// The replay that the next one saved replaces.
    pub recording_again: Option<PathBuf>,
    /// Its title, if it was not played here.
    pub title: Option<String>,
    /// How the attempt came out when its inputs were made, before any edit.
    pub(super) recorded: Option<Fate>,
    /// Whether it was played here and is not yet among the earlier ones.
    pub(super) is_unlisted: bool,
    pub old: Option<OldTrail>,
    earlier: EarlierAttempts,
    /// Seconds since the end while live, and ticks since the end while looping.
    pub(super) rested: f64,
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
            ticker: Ticker::default(),
            controls: Controls::default(),
            speed: 1.0,
            looping: false,
            range: None,
            breakpoints: Vec::new(),
            keeps_going,
            origin: Origin::Start,
            level: None,
            level_visit: 0,
            step: None,
            recording_again: None,
            title: None,
            recorded: None,
            is_unlisted: false,
            old: None,
            earlier: EarlierAttempts::default(),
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

    /// Whether the designer is playing, and the game has not ended.
    pub fn is_playing(&self) -> bool {
        self.mode == Mode::Live && self.is_moving()
    }

    /// Whether it needs the next frame at once.
    pub fn is_animating(&self) -> bool {
        self.is_moving() || self.is_in_grace() || !self.run.is_caught_up()
    }

    /// Whether the game has only just ended.
    pub(super) fn is_in_grace(&self) -> bool {
        self.mode == Mode::Live && self.moment.state.is_over() && self.rested < GRACE
    }

    /// The moment at the playhead, between two ticks if time is passing.
    pub fn scene(&self, overlays: Overlays) -> Scene<'_> {
        let is_resting = self.mode == Mode::Watching && self.playhead >= self.watched().end;
        let blend = if self.is_moving() && !is_resting { self.ticker.blend() } else { 1.0 };
        Scene { blend, ..Scene::new(self.stage(), &self.moment, overlays) }
    }

    /// The attempt as far as it goes: past a death with *Keep going*, and with any ticks that it coasted.
    pub fn attempt_shown(&self) -> Attempt {
        self.run.attempt_until(self.run.ticks())
    }

    /// The earlier attempts at this level, the newest first.
    pub fn earlier(&self) -> impl Iterator<Item = &Earlier> {
        self.earlier.at(self.level.as_ref())
    }

    /// Where this level's attempts were lost when they were played.
    pub fn losses(&self) -> impl Iterator<Item = Fate> {
        let present = self.recorded.filter(|_| self.is_unlisted);
        self.earlier().map(|earlier| earlier.fate).chain(present).filter(|fate| fate.outcome.is_loss())
    }

    /// Catches up with the level that is shown, and with any edit.
    pub fn follow(&mut self, documents: &Documents) {
        let step = documents.history.step_under_way();
        let is_same_step = self.step.is_some() && step.is_none_or(|step| Some(step) == self.step);
        self.step = step;
        if self.level_visit != documents.level_visit {
            self.level_visit = documents.level_visit;
            self.enter_level(documents.level_name(), Stage::new(documents.level(), documents.sprites()));
        } else if !self.stage().is_of(documents.level(), documents.sprites()) {
            self.restage(Stage::new(documents.level(), documents.sprites()), is_same_step);
        }
    }

    fn enter_level(&mut self, name: Option<Name>, stage: Stage) {
        self.begin(stage, Attempt::default(), Mode::Paused);
        self.level = name;
        self.origin = Origin::Start;
        self.recording_again = None;
        self.breakpoints.retain(|breakpoint| !matches!(breakpoint.target, Target::Only(_)));
    }

    /// Puts another attempt on the timeline, at its start.
    pub(super) fn begin(&mut self, stage: Stage, attempt: Attempt, mode: Mode) {
        self.list_attempt();
        self.forget_source();
        self.mode = mode;
        self.playhead = 0;
        self.rested = 0.0;
        self.recorded = None;
        self.is_unlisted = false;
        self.rerun(stage, attempt);
    }

    /// The attempt is no longer the one that was being watched or compared.
    pub(super) fn forget_source(&mut self) {
        self.range = None;
        self.old = None;
        self.title = None;
    }

    pub(super) fn list_attempt(&mut self) {
        if let Some(fate) = self.recorded.filter(|&fate| self.is_unlisted && earlier::is_worth_listing(fate)) {
            self.is_unlisted = false;
            self.earlier.add(self.level.clone(), self.run.attempt().clone(), fate);
        }
    }

    fn rerun(&mut self, stage: Stage, attempt: Attempt) {
        // Inputs that stopped because the game did are held on, in case it now goes further.
        let coasts =
            self.recorded.is_some_and(|fate| fate.outcome != Outcome::Running && fate.tick >= attempt.inputs.ticks());
        self.controls.suit(&stage.player);
        self.run = Run::new(stage, attempt, self.keeps_going, coasts);
        self.catch_up();
    }

    pub(super) fn catch_up(&mut self) {
        self.run.catch_up(TICKS_PER_FRAME);
        self.moment = self.run.seek(self.playhead);
        self.generation += 1;
    }

    /// Loads inputs that were made elsewhere or earlier, and watches them. `recorded` is how they came out then.
    pub fn watch(&mut self, attempt: Attempt, title: String, recorded: Option<Fate>) {
        self.begin(self.stage().clone(), Attempt::default(), Mode::Watching);
        self.title = Some(title);
        self.recorded = recorded;
        self.rerun(self.stage().clone(), attempt);
    }

    /// Puts another engine's attempt on the timeline, or more of the one that is there. A playhead at the end stays there.
    pub fn show_trace(&mut self, attempt: Attempt, title: String) {
        if self.title.as_ref() != Some(&title) {
            self.begin(self.stage().clone(), Attempt::default(), Mode::Paused);
            self.title = Some(title);
        }
        if self.playhead >= self.run.attempt().inputs.ticks() {
            self.playhead = attempt.inputs.ticks();
        }
        self.rerun(self.stage().clone(), attempt);
    }

    /// Takes up an edit, which may be a later part of the same step as the last.
    fn restage(&mut self, stage: Stage, is_same_step: bool) {
        if self.is_playing() {
            let origin = if self.run.ticks() == 0 {
                self.run.origin().clone()
            } else {
                Origin::Midway(self.moment.state.clone().into())
            };
            // The moments in the middle of a drag are no attempts of their own.
            self.is_unlisted &= !is_same_step;
            let moment = self.moment.clone();
            self.begin(stage, Attempt { origin, ..Attempt::default() }, Mode::Live);
            if matches!(self.run.origin(), Origin::Midway(_)) {
                self.run.carry_on_from(&moment);
                self.moment.clone_from(self.run.head());
            }
            return;
        }
        if self.mode == Mode::Live {
            self.mode = Mode::Paused;
        }
        if !is_same_step && self.run.ticks() > 0 {
            self.old = Some(OldTrail { trail: self.run.trail().to_vec(), fate: self.run.fate() });
        }
        self.rerun(stage, self.run.attempt().clone());
    }

    pub fn set_keeps_going(&mut self, keeps_going: bool) {
        if self.keeps_going != keeps_going {
            self.keeps_going = keeps_going;
            self.pause();
            self.rerun(self.stage().clone(), self.run.attempt().clone());
        }
    }

    pub fn pause(&mut self) {
        self.mode = Mode::Paused;
    }

    /// The ticks that watching plays.
    pub(super) fn watched(&self) -> Range<u32> {
        let end = self.run.ticks();
        self.range
            .clone()
            .filter(|range| self.looping && range.start < end)
            .map_or(0..end, |range| range.start..range.end.min(end))
    }
}
