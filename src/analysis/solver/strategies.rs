//! The searches that are tried, and how they share the time.

use super::guide::{Fetching, Guide};
use super::key::Grain;
use super::moves;
use super::search::{Search, SearchEnd, Strategy};

// Each search has a budget of ticks, so the answer is the same every time and memory is bounded.
pub const LEAPS: Strategy =
    Strategy { moves: moves::leaps, grain: Some(Grain::COARSE), fetching: Fetching::WhatSeemsNeeded, ticks: 3_000_000 };
pub const SHORT_HOLDS: Strategy =
    Strategy { moves: moves::short_holds, grain: Some(Grain::MEDIUM), ticks: 1_500_000, ..LEAPS };
pub const STROLLS: Strategy = Strategy { moves: moves::strolls, grain: Some(Grain::MEDIUM), ticks: 2_000_000, ..LEAPS };
pub const SINGLE_TICKS: Strategy =
    Strategy { moves: moves::single_ticks, grain: Some(Grain::FINE), ticks: 1_000_000, ..LEAPS };
pub const EXACT: Strategy = Strategy { grain: None, ticks: 2_000_000, ..SINGLE_TICKS };

/// Searches take turns of this many ticks.
pub const TURN: usize = 60_000;

/// A level with doors also gets a search that fetches every key, needed or not.
pub fn for_keys(guide: &Guide) -> Option<Strategy> {
    guide.has_keys().then_some(Strategy { fetching: Fetching::Everything, ..LEAPS })
}

/// Runs each search in turn until one wins. They are exhausted only if all are.
pub fn take_turns(searches: &mut [Search], turns: usize, stop: &dyn Fn() -> bool) -> SearchEnd {
    let mut endings: Vec<_> = searches.iter().map(|_| SearchEnd::Paused).collect();
    for at in (0..searches.len()).cycle().take(turns) {
        if endings[at] == SearchEnd::Paused {
            endings[at] = searches[at].run(TURN, stop, &mut |_, _| {});
        }
        if matches!(endings[at], SearchEnd::Won(_) | SearchEnd::Stopped) {
            return endings.swap_remove(at);
        } else if !endings.contains(&SearchEnd::Paused) {
            break;
        }
    }
    if endings.iter().all(|ending| *ending == SearchEnd::Exhausted) {
        SearchEnd::Exhausted
    } else {
        SearchEnd::OutOfBudget
    }
}
