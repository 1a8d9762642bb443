//! The attempt on the timeline: live, paused or being watched, and run again whenever the files change.

use std::ops::Range;
use std::path::PathBuf;

use super::breakpoint::{Breakpoint, Target};
use super::controls::Controls;
use super::earlier::{self, Earlier, EarlierAttempts};
use crate::editor::documents::{Documents, StepId};
use crate::game::{Attempt, ContactSpan, Fate, Footprint, Moment, Origin, Run, Stage};
use crate::geometry::Point;
use crate::model::{Buttons, Name, Outcome, limits};
use crate::picture::{Overlays, Scene};
use crate::playtest::{GRACE, Input, Ticker};

pub const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// The most ticks of a rerun that one frame plays: a little over a minute of game. A longer run goes on in the next.
const TICKS_PER_FRAME: u32 = 4000;
/// A loop rests this many ticks on its last one.
const LOOP_REST: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    /// The designer has the buttons. At the end it holds, and Jump restarts.
    Live,
    /// The attempt's own inputs play.
    Watching,
}

/// What the buttons over the timeline do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    PlayPause,
    Restart,
    PlayFromPointer,
    Watch,
    Stop,
    StepForward,
    StepBack,
    ToStart,
    ToEnd,
    Slower,
    Faster,
}

impl Transport {
    pub fn moves_the_playhead(self) -> bool {
        matches!(self, Self::Stop | Self::StepForward | Self::StepBack | Self::ToStart | Self::ToEnd)
    }
}

/// The attempt as it was before the last edit.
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
    ticker: Ticker,
    pub controls: Controls,
    pub speed: f64,
    pub looping: bool,
    /// The ticks that a loop repeats, if not all.
    pub range: Option<Range<u32>>,
    pub breakpoints: Vec<Breakpoint>,
    keeps_going: bool,
    /// Where a restart begins.
    origin: Origin,
    level: Option<Name>,
    /// The visit to a level, and the open step, that it last caught up with.
    level_visit: u64,
    step: Option<StepId>,
    /// The replay that the next one saved replaces.
    pub recording_again: Option<PathBuf>,
    /// Its title, if it was not played here.
    pub title: Option<String>,
    /// How the attempt came out when its inputs were made, before any edit.
    recorded: Option<Fate>,
    /// Whether it was played here and is not yet among the earlier ones.
    is_unlisted: bool,
    pub old: Option<OldTrail>,
    earlier: EarlierAttempts,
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
    fn is_in_grace(&self) -> bool {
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

    pub(super) fn enter_level(&mut self, name: Option<Name>, stage: Stage) {
        self.begin(stage, Attempt::default(), Mode::Paused);
        self.level = name;
        self.origin = Origin::Start;
        self.recording_again = None;
        self.breakpoints.retain(|breakpoint| !matches!(breakpoint.target, Target::Only(_)));
    }

    /// Puts another attempt on the timeline, at its start.
    fn begin(&mut self, stage: Stage, attempt: Attempt, mode: Mode) {
        self.list_attempt();
        self.forget_source();
        self.mode = mode;
        self.playhead = 0;
        self.rested = 0.0;
        self.recorded = None;
        self.rerun(stage, attempt);
    }

    /// The attempt is no longer the one that was being watched or compared.
    fn forget_source(&mut self) {
        self.range = None;
        self.old = None;
        self.title = None;
    }

    fn list_attempt(&mut self) {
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

    fn catch_up(&mut self) {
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

    /// `pointer` is where the player's middle would be put.
    pub fn transport(&mut self, transport: Transport, pointer: Point) {
        let speed = SPEEDS.iter().position(|&speed| speed >= self.speed).unwrap_or(0);
        match transport {
            Transport::PlayPause if self.is_playing() => self.pause(),
            Transport::PlayPause => self.take_over(),
            Transport::Restart => self.restart(),
            Transport::PlayFromPointer => {
                let at = pointer - self.stage().player.frame().centre();
                let [x, y] = [at.x, at.y].map(|part| part.clamp(-limits::PIXELS, limits::PIXELS));
                self.play_from(Origin::At(Point::new(x, y)));
            }
            Transport::Watch if self.mode == Mode::Watching => self.pause(),
            Transport::Watch => self.watch_on(),
            Transport::Stop => self.stop(),
            Transport::StepForward => self.step_forward(),
            Transport::StepBack => self.seek(self.playhead().saturating_sub(1)),
            Transport::ToStart => self.seek(0),
            Transport::ToEnd => self.seek(self.run.ticks()),
            Transport::Slower => self.speed = SPEEDS[speed.saturating_sub(1)],
            Transport::Faster => self.speed = SPEEDS[(speed + 1).min(SPEEDS.len() - 1)],
        }
    }

    pub fn allows(&self, transport: Transport) -> bool {
        match transport {
            Transport::Watch | Transport::StepBack | Transport::ToStart | Transport::ToEnd => self.run.ticks() > 0,
            Transport::Stop => self.run.ticks() > 0 || self.mode != Mode::Paused,
            Transport::PlayPause | Transport::Restart | Transport::PlayFromPointer | Transport::StepForward => {
                self.level.is_some()
            }
            Transport::Slower | Transport::Faster => true,
        }
    }

    /// Plays from `origin`, and from there again after each death.
    pub fn play_from(&mut self, origin: Origin) {
        self.origin = origin.clone();
        self.controls.presses().start_over();
        self.begin(self.stage().clone(), Attempt { origin, ..Attempt::default() }, Mode::Live);
    }

    pub fn restart(&mut self) {
        self.play_from(self.origin.clone());
    }

    /// Plays again after the end: from the last checkpoint, if the game was lost after reaching one.
    pub fn try_again(&mut self) {
        let state = &self.moment.state;
        let Some(respawned) = state.respawned(self.stage()).filter(|_| state.outcome.is_loss()) else {
            return self.restart();
        };
        self.controls.presses().start_over();
        self.begin(
            self.stage().clone(),
            Attempt { origin: Origin::Midway(respawned.into()), ..Attempt::default() },
            Mode::Live,
        );
    }

    /// Whether the player has just walked into an exit, and the game should not wait.
    pub fn is_at_exit(&self) -> bool {
        self.mode == Mode::Live && self.recording_again.is_none() && self.moment.state.exit.is_some()
    }

    /// Clears the timeline, and puts the player back at the level's start.
    fn stop(&mut self) {
        self.recording_again = None;
        self.origin = Origin::Start;
        self.begin(self.stage().clone(), Attempt::default(), Mode::Paused);
    }

    /// Takes over from the playhead. What came after it stays among the earlier attempts.
    fn take_over(&mut self) {
        if self.moment.state.is_over() {
            return self.try_again();
        }
        self.cut_at_playhead();
        self.controls.presses().start_over();
        self.mode = Mode::Live;
    }

    fn cut_at_playhead(&mut self) {
        self.playhead = self.playhead();
        if self.playhead < self.run.attempt().inputs.ticks() {
            self.list_attempt();
        }
        self.run.cut(self.playhead);
        self.forget_source();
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
        self.mode = Mode::Watching;
        self.rested = 0.0;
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
    fn step_forward(&mut self) {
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
        self.playhead = self.run.ticks();
        self.recorded = Some(self.run.fate());
        self.is_unlisted = true;
        self.moment.clone_from(self.run.head());
        self.generation += 1;
    }

    /// Whether the game has ended, and Jump has been pressed to go on. Asking uses the press up.
    pub fn take_restart_press(&mut self) -> bool {
        if self.mode != Mode::Live || !self.moment.state.is_over() {
            return false;
        }
        let was_pressed = self.controls.presses().take_press(Buttons::JUMP);
        was_pressed && !self.is_in_grace()
    }

    /// Lets `seconds` pass. Returns the contact that a breakpoint stopped it on, if one did.
    pub fn advance(&mut self, seconds: f64) -> Option<ContactSpan> {
        if !self.run.is_caught_up() {
            self.catch_up();
        }
        if self.mode == Mode::Live && self.moment.state.is_over() {
            self.rested += seconds;
        }
        let ticks = if self.is_moving() { self.ticker.advance(seconds, self.speed) } else { 0 };
        let mut stopped_on = None;
        for _ in 0..ticks {
            let before = self.playhead;
            match self.mode {
                Mode::Live if self.is_moving() => {
                    let buttons = self.controls.presses().next_tick();
                    self.record(buttons);
                }
                Mode::Watching => self.watch_one_tick(),
                _ => break,
            }
            if self.playhead > before
                && let Some(span) = self.breaking_contact()
            {
                self.pause();
                stopped_on = Some(span);
            }
        }
        if ticks > 0 && self.mode != Mode::Live {
            self.go_to(self.playhead);
        }
        stopped_on
    }

    fn watch_one_tick(&mut self) {
        let watched = self.watched();
        let is_more_coming = !self.run.is_caught_up() && watched.end == self.run.ticks();
        if self.playhead < watched.end {
            self.playhead += 1;
        } else if is_more_coming {
            // It waits for the rest of the run.
        } else if !self.looping {
            self.pause();
        } else if self.rested < LOOP_REST.into() {
            self.rested += 1.0;
        } else {
            self.playhead = watched.start;
            self.rested = 0.0;
        }
    }

    fn breaking_contact(&self) -> Option<ContactSpan> {
        let breaks = |span: &ContactSpan| self.breakpoints.iter().any(|breakpoint| breakpoint.matches(span));
        self.run.spans_from(self.playhead).iter().copied().find(breaks)
    }
}
