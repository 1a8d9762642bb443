//! The solver, with a clock and a way to cancel it.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Progress;
use crate::analysis::solver::{self, Answer, Effort};
use crate::files;
use crate::game::{Attempt, Origin, Stage};
use crate::model::{Inputs, Replay};

pub fn solve(stage: &Stage, known: Option<&Inputs>, time_limit: Option<Duration>, progress: &Progress) -> Answer {
    let began = Instant::now();
    let stop = || progress.is_cancelled() || time_limit.is_some_and(|limit| began.elapsed() >= limit);
    let mut answer = solver::solve(stage, known, Effort::Full, &stop);
    if let Some(made_up) = stage.level.settings().describe_made_up() {
        answer.reason += &format!("; this rests on {made_up}");
    }
    answer
}

/// A solution as a replay of `level`, to be kept in `file`.
pub fn as_replay(stage: &Stage, inputs: Inputs, level: &Path, file: &Path) -> Replay {
    Attempt { origin: Origin::Start, inputs }.to_replay(stage, files::relative(file, level))
}
