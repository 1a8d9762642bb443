//! The solver, with a clock and a way to cancel it.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::Progress;
use super::doorways::Doorways;
use crate::analysis::problems::{Code, Problem, Spot, Witness};
use crate::analysis::solver::{self, Answer, Known, Question, Remedy, Route, Verdict};
use crate::files;
use crate::game::{Attempt, Origin, Stage};
use crate::model::{Inputs, Replay, ThingId, limits};

/// Traps of one kind that are met from two ways in are one, if they are as near as this.
const SAME_TRAP: i32 = 96;

/// Says whether work that begins now should stop.
pub fn deadline(time_limit: Option<Duration>, progress: &Progress) -> impl Fn() -> bool {
    let began = Instant::now();
    move || progress.is_cancelled() || time_limit.is_some_and(|limit| began.elapsed() >= limit)
}

pub fn solve(stage: &Stage, known: Option<&Known>, stop: &dyn Fn() -> bool) -> Answer {
    with_caveat(stage, solver::solve(stage, &Question { known, ..Question::default() }, stop))
}

fn with_caveat(stage: &Stage, mut answer: Answer) -> Answer {
    if let Some(made_up) = stage.level.settings().describe_made_up() {
        answer.reason += &format!("; this rests on {made_up}");
    }
    answer
}

pub struct Examined {
    pub answer: Answer,
    /// The narrowest window of the win, if one was asked for.
    pub slack: Option<u32>,
    pub remedies: Vec<Remedy>,
}

/// With `slack`, only a win that has it counts. With `suggests`, a level that is not won gets remedies.
pub fn examine(stage: &Stage, slack: Option<u32>, suggests: bool, stop: &dyn Fn() -> bool) -> Examined {
    let mut answer = solve(stage, None, stop);
    let stuck = answer.stuck.as_ref().filter(|_| suggests);
    let remedies = stuck.map(|stuck| solver::remedies(stage, stuck, stop)).unwrap_or_default();
    let Some((won, ticks)) = answer.verdict.inputs().zip(slack) else {
        return Examined { answer, slack: None, remedies };
    };
    let route = solver::with_slack(stage, won, ticks, stop);
    let slack = route.as_ref().map(Route::slack);
    answer = match route {
        Some(route) => {
            let seconds = limits::seconds(route.inputs.ticks());
            let reason = format!(
                "an attempt wins in {seconds:.1} s, and its tightest press has a {}-tick window",
                route.slack()
            );
            Answer { verdict: Verdict::Beatable(route.inputs), reason, stuck: None }
        }
        None => {
            let reason = format!("it can be won, but no win was found in which every press has a {ticks}-tick window");
            Answer { verdict: Verdict::Undecided, reason, stuck: None }
        }
    };
    Examined { answer: with_caveat(stage, answer), slack, remedies }
}

/// A solution as a replay of `level`, to be kept in `file`.
pub fn as_replay(stage: &Stage, inputs: Inputs, level: &Path, file: &Path) -> Replay {
    Attempt { origin: Origin::Start, inputs }.to_replay(stage, files::relative(file, level))
}

/// The problem with a level that the solver did not beat.
pub fn unsolved(answer: &Answer) -> Option<Problem> {
    let code = match answer.verdict {
        Verdict::Beatable(_) => return None,
        Verdict::Impossible => Code::Unbeatable,
        Verdict::Undecided => Code::Undecided,
    };
    Some(Problem::new(code, Spot::Thing(ThingId::GOAL), &answer.reason))
}

/// The traps of the level in `file`, from its start and from each other way in. `answer` is from the start.
pub fn traps(
    stage: &Stage,
    file: &Path,
    answer: &Answer,
    doorways: &Doorways,
    stop: &dyn Fn() -> bool,
) -> Vec<Problem> {
    let mut found = solver::traps(stage, &Origin::Start, answer, stop);
    let ways_in = doorways.leading_to(file).filter_map(|doorway| Some((doorway.at?, &doorway.from)));
    for (at, from) in ways_in.filter(|&(at, _)| at != stage.level.start().at).unique_by(|&(at, _)| at) {
        let origin = Origin::At(at);
        let answer = solver::solve(stage, &Question { origin: origin.clone(), ..Question::default() }, stop);
        if let Some(Problem { code, message, .. }) = unsolved(&answer) {
            let message = format!("coming in from {} at {}, {}: {message}", files::stem(from), at.x, at.y);
            let run = Some(Attempt {
                origin: origin.clone(),
                inputs: answer.stuck.iter().flat_map(|stuck| stuck.run.each_tick()).collect(),
            });
            found.push(
                Problem::new(code, Spot::Whole, message).shown_by(Witness { place: stage.player.frame() + at, run }),
            );
        }
        let mut more = solver::traps(stage, &origin, &answer, stop);
        more.retain(|new| !found.iter().any(|old| is_same_trap(old, new)));
        found.extend(more);
    }
    found
}

fn is_same_trap(one: &Problem, other: &Problem) -> bool {
    let witnesses = one.witness.as_ref().zip(other.witness.as_ref());
    one.code == other.code && witnesses.is_some_and(|(one, other)| one.place.gap(other.place) < SAME_TRAP)
}
