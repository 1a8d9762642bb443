//! One attempt after another: through checkpoints, exits and the levels in order.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::recording::{Recording, Room};
use super::viewpoint::Viewpoint;
use super::{Input, Legend, Levels, Ticker};
use crate::files::{self, Error};
use crate::game::{Events, Game, Moment, Origin, Stage, State};
use crate::model::{Buttons, Destination, Outcome, limits};

/// For how many seconds after the end Jump does nothing, so that a late press does not wipe it away unseen.
pub const GRACE: f64 = 0.3;

pub struct Playtest<I> {
    pub input: I,
    pub legend: Legend,
    pub is_paused: bool,
    pub shows_overlays: bool,
    /// What last went wrong, to show under the game.
    pub trouble: Option<Error>,
    levels: Box<dyn Levels>,
    /// The levels that follow, in order.
    pub(super) next: VecDeque<PathBuf>,
    /// Where the player came into this level, which is where a restart begins.
    way_in: Origin,
    pub(super) live: Live,
    /// A new level waits for the first button, so that nobody dies while reading its name.
    pub(super) is_waiting: bool,
    pub(super) ticker: Ticker,
    pub(super) viewpoint: Viewpoint,
    /// Those that the host has yet to take.
    kept: VecDeque<Recording>,
}

/// The attempt on the screen.
pub(super) struct Live {
    game: Game,
    pub moment: Moment,
    recording: Recording,
    /// Whether the recording has more than was last kept of it.
    has_news: bool,
    /// Seconds since the end.
    rested: f64,
}

/// What happened while time passed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Happenings {
    pub events: Events,
    /// How an attempt ended, if one did.
    pub ending: Option<Outcome>,
}

/// If the game in `level_file` has ended at an exit that leads on: the file of that level, and where play begins there.
pub fn way_on(stage: &Stage, state: &State, level_file: &Path) -> Option<(PathBuf, Origin)> {
    let exit = stage.thing(state.exit?)?;
    let Destination { to, at } = exit.destination();
    Some((files::resolve(level_file, to.as_ref()?), at.map_or(Origin::Start, Origin::At)))
}

impl Live {
    fn new(recording: Recording) -> Self {
        let game = Game::on(recording.room.stage.clone(), &recording.attempt.origin);
        let moment = Moment::still(&game.stage, game.state.clone());
        Self { game, moment, recording, has_news: false, rested: 0.0 }
    }

    fn tick(&mut self, buttons: Buttons) {
        self.moment.advance(&mut self.game, buttons);
        self.recording.attempt.inputs.push(buttons);
        self.has_news = true;
    }
}

impl<I: Input> Playtest<I> {
    pub fn new(levels: Box<dyn Levels>, file: PathBuf, mut input: I) -> Result<Self, Error> {
        let stage = levels.stage(&file)?;
        input.suit(&stage.player);
        Ok(Self {
            input,
            legend: Legend::default(),
            is_paused: false,
            shows_overlays: false,
            trouble: None,
            next: levels_after(&*levels, &file),
            levels,
            way_in: Origin::Start,
            live: Live::new(Recording::new(0, Room::new(file, stage), Origin::Start)),
            is_waiting: true,
            ticker: Ticker::default(),
            viewpoint: Viewpoint::default(),
            kept: VecDeque::new(),
        })
    }

    fn room(&self) -> &Rc<Room> {
        &self.live.recording.room
    }

    pub fn file(&self) -> &Path {
        &self.room().file
    }

    pub fn stage(&self) -> &Stage {
        &self.room().stage
    }

    pub fn title(&self) -> String {
        let name = &self.stage().level.settings().name;
        if name.is_empty() { files::stem(self.file()).to_string() } else { name.clone() }
    }

    pub fn outcome(&self) -> Outcome {
        self.live.moment.state.outcome
    }

    /// Whether time is passing.
    pub fn is_moving(&self) -> bool {
        !self.is_paused && !self.is_waiting && (self.outcome() == Outcome::Running || self.live.rested < GRACE)
    }

    /// Lets `seconds` pass, and goes on to the next attempt if it is time to.
    pub fn advance(&mut self, seconds: f64) -> Happenings {
        self.is_waiting &= self.input.presses().is_idle();
        let happenings = if self.is_moving() { self.play(seconds) } else { Happenings::default() };
        if happenings.ending.is_some() {
            self.keep_attempt();
            self.go_through_exit();
        } else if self.outcome() != Outcome::Running {
            self.go_on_if_asked();
        } else if self.live.recording.attempt.inputs.ticks() >= limits::TICKS - limits::TICKS_PER_SECOND {
            // A longer attempt could not be read back.
            self.restart();
        }
        happenings
    }

    fn play(&mut self, seconds: f64) -> Happenings {
        let mut happenings = Happenings::default();
        if self.outcome() != Outcome::Running {
            self.live.rested += seconds;
            return happenings;
        }
        for _ in 0..self.ticker.advance(seconds, 1.0) {
            self.live.tick(self.input.presses().next_tick());
            happenings.events = happenings.events.iter().chain(self.live.moment.events.iter()).collect();
            if self.outcome() != Outcome::Running {
                happenings.ending = Some(self.outcome());
                break;
            }
        }
        happenings
    }

    fn go_on_if_asked(&mut self) {
        let was_pressed = self.input.presses().take_press(Buttons::JUMP);
        if !was_pressed || self.live.rested < GRACE {
            return;
        }
        if self.outcome() == Outcome::Won {
            return self.go_to_next_level();
        }
        match self.live.moment.state.respawned(self.stage()) {
            Some(at_checkpoint) => self.begin(self.room().clone(), Origin::Midway(at_checkpoint.into())),
            None => self.restart(),
        }
    }

    pub fn restart(&mut self) {
        self.begin(self.room().clone(), self.way_in.clone());
    }

    /// Goes to the start of the level in `file`, and waits there.
    pub fn open(&mut self, file: PathBuf) -> Result<(), Error> {
        self.enter(file, Origin::Start)?;
        self.is_waiting = true;
        Ok(())
    }

    /// A level that cannot be read is passed over, and named. After the last, that one is played again.
    fn go_to_next_level(&mut self) {
        while let Some(file) = self.next.pop_front() {
            match self.open(file) {
                Ok(()) => return,
                Err(error) => self.trouble = Some(error),
            }
        }
        self.restart();
        self.is_waiting = true;
    }

    /// An exit that leads nowhere, or whose level cannot be read, is like a goal.
    fn go_through_exit(&mut self) {
        let Some((file, way_in)) = way_on(self.stage(), &self.live.moment.state, self.file()) else { return };
        if let Err(error) = self.enter(file, way_in) {
            self.trouble = Some(error);
        }
    }

    fn enter(&mut self, file: PathBuf, way_in: Origin) -> Result<(), Error> {
        let stage = self.levels.stage(&file)?;
        self.next = levels_after(&*self.levels, &file);
        self.way_in = way_in.clone();
        self.begin(Room::new(file, stage), way_in);
        Ok(())
    }

    fn begin(&mut self, room: Rc<Room>, origin: Origin) {
        self.keep_attempt();
        self.input.suit(&room.stage.player);
        self.input.presses().start_over();
        self.live = Live::new(Recording::new(self.live.recording.number + 1, room, origin));
        self.viewpoint = Viewpoint::default();
        self.is_paused = false;
    }

    /// Marks this moment of the attempt on the screen, which is its last tick if it has ended.
    pub fn note(&mut self, text: &str) {
        self.live.has_news |= self.live.recording.note(text);
        self.keep_attempt();
    }

    /// Offers the attempt as far as it has got to [`Self::take_recording`]. One that ends is offered by itself.
    pub fn keep_attempt(&mut self) {
        if std::mem::take(&mut self.live.has_news) {
            self.kept.push_back(self.live.recording.clone());
        }
    }

    /// The oldest that the host has not had.
    pub fn take_recording(&mut self) -> Option<Recording> {
        self.kept.pop_front()
    }
}

fn levels_after(levels: &dyn Levels, level: &Path) -> VecDeque<PathBuf> {
    let files = levels.files_beside(level);
    let exact = files.iter().position(|file| file == level);
    let place = exact.or_else(|| files.iter().position(|file| file.as_os_str().eq_ignore_ascii_case(level)));
    place.map_or_else(VecDeque::new, |place| files.into_iter().skip(place + 1).collect())
}
