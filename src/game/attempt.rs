//! An attempt: a starting state and the buttons held since.

use super::{Course, Game, Stage, State, resume};
use crate::geometry::Point;
use crate::model::{End, Inputs, Replay};

/// Where an attempt begins.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    /// At the level's start, wherever an edit puts that.
    #[default]
    Start,
    /// At rest, somewhere else.
    At(Point),
    /// In the middle of a game.
    Midway(Box<State>),
    /// Where another engine's run began. The player goes where it went there.
    Traced(Course),
}

impl Origin {
    pub fn of(replay: &Replay, stage: &Stage) -> Self {
        match (&replay.resume, replay.start) {
            (Some(saved), at) => {
                Self::Midway(resume::restore(saved, at.unwrap_or(stage.level.start().at), stage).into())
            }
            (None, Some(at)) => Self::At(at),
            (None, None) => Self::Start,
        }
    }

    pub fn state(&self, stage: &Stage) -> State {
        match self {
            Self::Start => State::starting(stage, stage.level.start().at),
            Self::At(at) => State::starting(stage, *at),
            Self::Midway(state) => State::clone(state).fitted_to(stage),
            Self::Traced(course) => course.first_state(stage),
        }
    }

    pub fn course(&self) -> Option<&Course> {
        if let Self::Traced(course) = self { Some(course) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    pub origin: Origin,
    pub inputs: Inputs,
}

impl Attempt {
    pub fn of(replay: &Replay, stage: &Stage) -> Self {
        Self { origin: Origin::of(replay, stage), inputs: replay.inputs.clone() }
    }

    /// The same buttons from the same place, with no other engine's course to follow.
    pub fn by_own_rules(&self) -> Self {
        let origin = self.origin.course().map_or_else(|| self.origin.clone(), |course| Origin::At(course.start()));
        Self { origin, inputs: self.inputs.clone() }
    }

    /// The game once the inputs or the game have ended.
    pub fn play(&self, stage: &Stage) -> Game {
        let mut game = Game::on(stage.clone(), &self.origin);
        game.play(self.inputs.each_tick());
        game
    }

    /// A replay of this attempt that expects whatever it does on `stage`. `level` is the level's relative path.
    pub fn to_replay(&self, stage: &Stage, level: String) -> Replay {
        let first = self.origin.state(stage);
        let last = self.by_own_rules().play(stage).state;
        let resume = matches!(self.origin, Origin::Midway(_)).then(|| resume::save(&first, stage));
        Replay {
            level,
            inputs: self.inputs.clone(),
            expect: Some(last.outcome),
            start: (self.origin != Origin::Start).then_some(first.player.at),
            resume,
            end: Some(End { tick: last.tick - first.tick, x: last.player.at.x, y: last.player.at.y }),
            ..Replay::default()
        }
    }
}
