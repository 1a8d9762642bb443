//! Moves the playhead: by the buttons over the timeline, and as time passes.

use super::session::{Mode, Session};
use crate::game::{Attempt, ContactSpan, Origin};
use crate::geometry::Point;
use crate::model::{Buttons, limits};
use crate::playtest::Input;

pub const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// A loop rests this many ticks on its last one.
const LOOP_REST: u32 = 30;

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

impl Session {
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
        self.play_once_from(origin);
    }

    fn play_once_from(&mut self, origin: Origin) {
        self.controls.presses().start_over();
        self.begin(self.stage().clone(), Attempt { origin, ..Attempt::default() }, Mode::Live);
    }

    pub fn restart(&mut self) {
        self.play_from(self.origin.clone());
    }

    /// Plays again after the end: from the last checkpoint, if the game was lost after reaching one.
    pub fn try_again(&mut self) {
        let state = &self.moment.state;
        match state.respawned(self.stage()).filter(|_| state.outcome.is_loss()) {
            Some(respawned) => self.play_once_from(Origin::Midway(respawned.into())),
            None => self.restart(),
        }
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

    /// Plays the attempt's own inputs from the playhead or, if that is at the end, from the start.
    pub fn watch_on(&mut self) {
        if !self.watched().contains(&self.playhead) {
            self.go_to(self.watched().start);
        }
        self.mode = Mode::Watching;
        self.rested = 0.0;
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
