//! Replays as tests.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loader;
use crate::files::{Error, Layout};
use crate::game::{Attempt, Fate, Game, Origin, Stage};
use crate::geometry::Point;
use crate::model::{Name, Named, Outcome, Replay, Sprite, Sprites, ThingId};

/// A replay with the level that it is of.
#[derive(Clone, Debug)]
pub struct Recording {
    pub file: PathBuf,
    pub replay: Arc<Replay>,
    pub stage: Stage,
}

/// How a replay came out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    pub ticks: u32,
    pub at: Point,
    pub grazes: u64,
    pub pickups: u32,
    pub health: u32,
    pub destroyed: u32,
    pub checkpoint: Option<ThingId>,
    pub exit: Option<ThingId>,
    pub expected: Option<Outcome>,
}

impl Ending {
    /// A replay that expects nothing always holds.
    pub fn holds(&self) -> bool {
        self.expected.is_none_or(|expected| expected == self.outcome)
    }

    /// What went otherwise than expected, if anything did.
    pub fn complaint(&self) -> Option<String> {
        let expected = self.expected.filter(|_| !self.holds())?.name();
        let Self { ticks, at, .. } = self;
        Some(format!("the replay expects {expected}, but {} (tick {ticks}, at {}, {})", self.describe(), at.x, at.y))
    }

    /// "dies at 5.2 s".
    pub fn describe(&self) -> String {
        crate::picture::trail::describe(Fate { outcome: self.outcome, tick: self.ticks, at: self.at })
    }
}

impl Recording {
    pub fn load(loader: &Loader, file: &Path) -> Result<Self, Error> {
        Ok(Self { file: file.into(), replay: loader.replay(file)?, stage: loader.stage(&loader.level_of(file)?)? })
    }

    pub fn attempt(&self) -> Attempt {
        Attempt::of(&self.replay, &self.stage)
    }

    /// Plays it on `stage` until the inputs or the game end, and shows `watch` the game after each tick.
    pub fn play_on(&self, stage: &Stage, mut watch: impl FnMut(&Game)) -> Ending {
        let mut game = Game::on(stage.clone(), &Origin::of(&self.replay, stage));
        let first = game.state.tick;
        for buttons in self.replay.inputs.each_tick() {
            let outcome = game.tick(buttons);
            watch(&game);
            if outcome != Outcome::Running {
                break;
            }
        }
        let state = game.state();
        Ending {
            outcome: state.outcome,
            ticks: state.tick - first,
            at: state.position(),
            grazes: state.grazes,
            pickups: state.pickups,
            health: game.health(),
            destroyed: state.destroyed(),
            checkpoint: state.checkpoint(),
            exit: state.exit,
            // A play-tester's attempt is evidence, and expects nothing of today's level.
            expected: self.replay.expect.filter(|_| self.replay.played_on.is_none()),
        }
    }

    pub fn play(&self) -> Ending {
        self.play_on(&self.stage, |_| {})
    }

    /// With `sprites` in place of its own.
    pub fn play_with(&self, sprites: &Sprites) -> Ending {
        self.play_on(&Stage::new(&self.stage.level, sprites), |_| {})
    }
}

/// The first tick on which `attempt` goes otherwise on `now` than it did on `before`.
pub fn first_difference(attempt: &Attempt, before: &Stage, now: &Stage) -> Option<u32> {
    let [mut old, mut new] = [before, now].map(|stage| Game::on(stage.clone(), &attempt.origin));
    for (tick, buttons) in (1..).zip(attempt.inputs.each_tick()) {
        old.tick(buttons);
        new.tick(buttons);
        if old.state.outcome != new.state.outcome || old.state.position() != new.state.position() {
            return Some(tick);
        }
    }
    None
}

/// The project's replays that hold now, and would not with `changed` in place of the sprite `name`.
pub fn broken_by(loader: &Loader, project: &Layout, name: &Name, changed: Sprite) -> Vec<PathBuf> {
    let mut sprites = loader.sprites(project).sprites.clone();
    sprites.insert(name.clone(), changed);
    let would_break = |recording: Recording| !recording.play_with(&sprites).holds() && recording.play().holds();
    let mut files = loader.replay_files(project);
    files.retain(|file| Recording::load(loader, file).is_ok_and(would_break));
    files
}
