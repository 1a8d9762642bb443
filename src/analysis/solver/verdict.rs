//! From a question to its answer: a first search, then the estimate, then the other searches.

use super::estimate::{Estimator, Prospect};
use super::guide::Guide;
use super::known::Known;
use super::obstacle::Stuck;
use super::search::{Aim, Search, SearchEnd, Strategy};
use super::strategies::{EXACT, LEAPS, SHORT_HOLDS, SINGLE_TICKS, STROLLS, TURN, for_keys, take_turns};
use super::tidy::tidy;
use crate::game::{Attempt, Origin, Stage};
use crate::model::{Inputs, Outcome, limits};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// These inputs win.
    Beatable(Inputs),
    Impossible,
    Undecided,
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Beatable(_) => "beatable",
            Self::Impossible => "impossible",
            Self::Undecided => "undecided",
        }
    }

    pub fn inputs(&self) -> Option<&Inputs> {
        if let Self::Beatable(inputs) = self { Some(inputs) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub verdict: Verdict,
    pub reason: String,
    /// How far the search got, if it did not win.
    pub stuck: Option<Stuck>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// Only as much as finds a plain level's solution.
    Quick,
    #[default]
    Full,
}

/// What is asked of the solver.
#[derive(Clone, Default)]
pub struct Question<'a> {
    /// At rest, or standing.
    pub origin: Origin,
    /// An attempt that won before an edit.
    pub known: Option<&'a Known>,
    pub effort: Effort,
}

/// Enough to show how far the player gets in a level that is known to be impossible.
const GLANCE: usize = 30_000;
const QUICK_TURNS: usize = 6;

/// Looks for a win. `stop` is asked often, and ends the search as undecided.
pub fn solve(stage: &Stage, question: &Question, stop: &dyn Fn() -> bool) -> Answer {
    let Question { origin, known, effort } = question;
    if let Some(inputs) = known.and_then(|known| winning_part(stage, origin, known.buttons_after(0).collect())) {
        return beatable(inputs);
    }
    let estimator = Estimator::new(stage, stop);
    let start = origin.state(stage);
    let Some(guide) = Guide::new(&estimator, &start) else {
        return Answer { verdict: Verdict::Impossible, reason: "the level has no goal".into(), stuck: None };
    };
    let new_search = |strategy: &Strategy| Search::new(stage, origin, strategy, Aim::Goal(&guide));
    let mut first = new_search(&LEAPS).knowing(*known);
    let won = |inputs: &Inputs| beatable(tidy(stage, origin, inputs, stop));

    // Most levels are won sooner than they could be estimated.
    let seems_easy = guide.advise(&start, LEAPS.fetching).leg.is_likely_from(start.player.at);
    if let SearchEnd::Won(inputs) = first.run(if seems_easy { first_turn(stage) } else { GLANCE }, stop, &mut |_, _| {})
    {
        return won(&inputs);
    }
    if let Some(prospect) = estimator.prospect(&start, &Prospect::may_win).filter(|prospect| !prospect.may_win()) {
        let why = if prospect.touches_goal { "too few pickups can be reached" } else { "the goal is out of reach" };
        return failed(Verdict::Impossible, why, Stuck::of(&guide, &first));
    }

    let others =
        for_keys(&guide).into_iter().chain([STROLLS, SHORT_HOLDS, SINGLE_TICKS]).map(|strategy| new_search(&strategy));
    let mut searches: Vec<_> = others.chain([first]).collect();
    let turns = if *effort == Effort::Quick { QUICK_TURNS } else { usize::MAX };
    let mut ending = take_turns(&mut searches, turns, stop);
    let stuck = searches.last().and_then(|first| Stuck::of(&guide, first));
    drop(searches);
    // Where merged states were too many, exact ones are more.
    if ending == SearchEnd::Exhausted {
        ending = new_search(&EXACT).run(usize::MAX, stop, &mut |_, _| {});
    }
    match ending {
        SearchEnd::Won(inputs) => won(&inputs),
        SearchEnd::Exhausted => failed(Verdict::Impossible, "every possible state was tried", stuck),
        SearchEnd::Stopped => failed(Verdict::Undecided, "time ran out before a win or a proof was found", stuck),
        SearchEnd::OutOfBudget | SearchEnd::Paused => {
            failed(Verdict::Undecided, "no win was found, and there are too many states to try them all", stuck)
        }
    }
}

/// Enough to run the length of the level, since the estimate that would follow is slowest for a long one.
fn first_turn(stage: &Stage) -> usize {
    const TICKS_PER_PIXEL: usize = 3;
    let size = stage.level.settings().size;
    (TICKS_PER_PIXEL * size.w.max(size.h) as usize).clamp(TURN, 10 * TURN)
}

/// `inputs` as far as the win, if they win.
fn winning_part(stage: &Stage, origin: &Origin, inputs: Inputs) -> Option<Inputs> {
    let mut attempt = Attempt { origin: origin.clone(), inputs };
    let end = attempt.play(stage).state;
    attempt.inputs.truncate(end.tick);
    (end.outcome == Outcome::Won).then_some(attempt.inputs)
}

fn beatable(inputs: Inputs) -> Answer {
    let reason = format!("an attempt wins in {:.1} s", limits::seconds(inputs.ticks()));
    Answer { verdict: Verdict::Beatable(inputs), reason, stuck: None }
}

fn failed(verdict: Verdict, why: &str, stuck: Option<Stuck>) -> Answer {
    let reason = stuck.as_ref().map_or_else(|| why.into(), |stuck| format!("{why}; {}", stuck.describe()));
    Answer { verdict, reason, stuck }
}
