//! Wins that a person could play.

use super::estimate::Estimator;
use super::guide::Guide;
use super::search::{Aim, Search, SearchEnd, Slack};
use super::strategies::{LEAPS, SHORT_HOLDS, STROLLS, for_keys, take_turns};
use crate::analysis::leeway::{self, Leeway};
use crate::game::{Origin, Stage};
use crate::model::Inputs;

/// A press that works on no more ticks than this is frame-perfect.
pub const FRAME_PERFECT: u32 = 2;
/// No route is sought that is kinder than this: a fifth of a second.
pub const GENEROUS: u32 = 12;
/// How many turns the searches get for a route that is only to be shown.
const TURNS: usize = 24;

/// A win, and how hard each of its presses is.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub inputs: Inputs,
    pub presses: Vec<Leeway>,
}

impl Route {
    fn measured(stage: &Stage, inputs: Inputs, stop: &dyn Fn() -> bool) -> Self {
        Self { presses: leeway::of_inputs(stage, &Origin::Start, &inputs, stop), inputs }
    }

    /// The narrowest window of any press.
    pub fn slack(&self) -> u32 {
        leeway::narrowest(&self.presses)
    }
}

/// A win whose every press works on at least `ticks` ticks in a row. `won` is any win.
pub fn with_slack(stage: &Stage, won: &Inputs, ticks: u32, stop: &dyn Fn() -> bool) -> Option<Route> {
    let plain = Route::measured(stage, won.clone(), stop);
    let route = if plain.slack() >= ticks {
        plain
    } else {
        find(stage, Slack { least: ticks, wanted: ticks }, usize::MAX, stop)?
    };
    // A measure that was cut short has left presses out.
    (route.slack() >= ticks && !stop()).then_some(route)
}

/// The kindest win that can be found soon. `won` is any win.
pub fn most_forgiving(stage: &Stage, won: &Inputs, stop: &dyn Fn() -> bool) -> Route {
    let mut best = Route::measured(stage, won.clone(), stop);
    let mut least = 1;
    // The first search takes a tight press where it finds no other soon, so the next forbids the tightest.
    while best.slack() < GENEROUS
        && let Some(route) = find(stage, Slack { least, wanted: GENEROUS }, TURNS, stop)
    {
        least = route.slack().max(best.slack()).max(least) + 1;
        if route.slack() >= best.slack() {
            best = route;
        }
    }
    best
}

fn find(stage: &Stage, slack: Slack, turns: usize, stop: &dyn Fn() -> bool) -> Option<Route> {
    let estimator = Estimator::new(stage, stop);
    let guide = Guide::new(&estimator, &Origin::Start.state(stage))?;
    let strategies =
        [LEAPS].into_iter().chain(for_keys(&guide)).chain([STROLLS, SHORT_HOLDS].into_iter().filter(|_| turns > TURNS));
    let new_search = |strategy| Search::new(stage, &Origin::Start, &strategy, Aim::Goal(&guide)).with_slack(slack);
    let SearchEnd::Won(inputs) = take_turns(&mut Vec::from_iter(strategies.map(new_search)), turns, stop) else {
        return None;
    };
    Some(Route::measured(stage, inputs, stop))
}
