//! What the benchmarks and the fuzzer need of the inside. This is no part of the public API.

pub mod readers;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
pub use self::window::Window;
use crate::analysis::fit;
use crate::analysis::solver::{self, Known, Question, Verdict};
use crate::game::{Attempt, Origin, Run, Stage};
use crate::{Inputs, Level, Point, Role, Sprite, Sprites};

/// A run that has been played, and can be sought in.
pub struct Timeline(Run);

impl Timeline {
    /// Plays `inputs` from the start, as the editor does after an edit, with *Keep going* on.
    pub fn play(level: &Level, sprites: &Sprites, inputs: &Inputs) -> Self {
        let mut run = Run::new(
            Stage::new(level, sprites),
            Attempt { origin: Origin::Start, inputs: inputs.clone() },
            true,
            false,
        );
        run.catch_up(u32::MAX);
        Self(run)
    }

    /// How many ticks it has.
    pub fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    /// Where the player is on `tick`.
    pub fn seek(&self, tick: u32) -> Point {
        self.0.seek(tick).state.position()
    }
}

/// A winning run, if the solver finds one before `stop`; and else whether it proved that there is none.
///
/// `before` is the level before an edit, and a run that won it.
pub fn solve(
    level: &Level,
    sprites: &Sprites,
    before: Option<(&Level, &Inputs)>,
    stop: &dyn Fn() -> bool,
) -> Result<Inputs, bool> {
    let known = before.map(|(level, inputs)| Known::new(&Stage::new(level, sprites), inputs));
    match solver::solve(&Stage::new(level, sprites), &Question { known: known.as_ref(), ..Question::default() }, stop)
        .verdict
    {
        Verdict::Beatable(inputs) => Ok(inputs),
        other => Err(other == Verdict::Impossible),
    }
}

/// How many boxes are fitted to a player's art.
pub fn fit(sprite: &Sprite) -> usize {
    fit::propose(sprite, Role::Player, fit::FitOptions::default()).map_or(0, |boxes| boxes.len())
}
