//! Whether a level can be won.
//!
//! Searches go from coarse to exact. One that merges nearby states can find a win but proves no loss: only the bound,
//! or an exact search that runs out of states, says *impossible*.

mod bound;
mod guide;
mod key;
mod moves;
mod reachable;
mod search;
mod stuck;
mod tidy;

use self::guide::Guide;
use self::key::Grain;
pub use self::reachable::{Reachable, footholds, reachable};
use self::search::{Aim, Search, SearchEnd, Strategy};
pub use self::stuck::Stuck;
use crate::game::{Attempt, Origin, Stage};
use crate::model::{Inputs, Outcome, limits};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// These inputs win from the level's start.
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub verdict: Verdict,
    pub reason: String,
    /// How far the search got, if it did not win.
    pub stuck: Option<Stuck>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Only the searches that find a plain level's solution at once.
    Quick,
    Full,
}

/// Each search has a budget of states, so the answer is the same every time and memory is bounded.
const STRATEGIES: [Strategy; 4] = [
    Strategy { moves: moves::leaps, grain: Some(Grain::COARSE), states: 3_000_000 },
    Strategy { moves: moves::short_holds, grain: Some(Grain::MEDIUM), states: 2_000_000 },
    Strategy { moves: moves::single_ticks, grain: Some(Grain::FINE), states: 2_000_000 },
    Strategy { moves: moves::single_ticks, grain: None, states: 4_000_000 },
];

/// Just enough to show how far the player gets in a level that is known to be impossible.
const GLANCE: Strategy = Strategy { states: 500_000, ..STRATEGIES[0] };

/// Looks for a winning run. `known` is tried first. `stop` is asked often, and ends the search as undecided.
pub fn solve(stage: &Stage, known: Option<&Inputs>, effort: Effort, stop: &dyn Fn() -> bool) -> Answer {
    let Some(guide) = Guide::new(stage) else {
        return Answer { verdict: Verdict::Impossible, reason: "the level has no goal".into(), stuck: None };
    };
    if let Some(inputs) = known.and_then(|inputs| winning_part(stage, inputs)) {
        return beatable(inputs);
    }
    let is_beyond_reach = bound::is_beyond_reach(stage, stop);
    let strategies = match effort {
        _ if is_beyond_reach => &[GLANCE],
        Effort::Quick => &STRATEGIES[..2],
        Effort::Full => &STRATEGIES[..],
    };
    let mut stuck = None::<Stuck>;
    let mut ending = SearchEnd::OutOfBudget;
    for strategy in strategies {
        // Where merged states were too many, exact ones are more.
        if strategy.grain.is_none() && ending == SearchEnd::OutOfBudget {
            break;
        }
        let mut search = Search::new(stage, strategy, Aim::Goal(&guide));
        ending = search.run(stop, |_| {});
        match &ending {
            SearchEnd::Won(inputs) => return beatable(tidy::tidy(stage, inputs, stop)),
            SearchEnd::Exhausted if strategy.grain.is_some() => {}
            SearchEnd::Exhausted => return failed(Verdict::Impossible, "every possible state was tried", stuck),
            SearchEnd::OutOfBudget | SearchEnd::Stopped => {}
        }
        let found = Stuck::of(stage, &guide, &search);
        stuck = stuck.into_iter().chain(found).min_by_key(|stuck| stuck.distance);
        if ending == SearchEnd::Stopped {
            break;
        }
    }
    match ending {
        _ if is_beyond_reach => failed(Verdict::Impossible, "no chain of jumps can reach the goal", stuck),
        SearchEnd::Stopped => failed(Verdict::Undecided, "time ran out before a win or a proof was found", stuck),
        _ => failed(Verdict::Undecided, "no win was found, and there are too many states to try them all", stuck),
    }
}

/// `inputs` as far as the win, if they win.
fn winning_part(stage: &Stage, inputs: &Inputs) -> Option<Inputs> {
    let mut attempt = Attempt { origin: Origin::Start, inputs: inputs.clone() };
    let end = attempt.play(stage).state;
    attempt.inputs.truncate(end.tick);
    (end.outcome == Outcome::Won).then_some(attempt.inputs)
}

fn beatable(inputs: Inputs) -> Answer {
    let reason = format!("a run wins in {:.1} s", limits::seconds(inputs.ticks()));
    Answer { verdict: Verdict::Beatable(inputs), reason, stuck: None }
}

fn failed(verdict: Verdict, why: &str, stuck: Option<Stuck>) -> Answer {
    let reason = stuck.as_ref().map_or_else(|| why.into(), |stuck| format!("{why}; {}", stuck.describe()));
    Answer { verdict, reason, stuck }
}
