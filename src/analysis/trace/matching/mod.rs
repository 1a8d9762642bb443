//! Finds the movement that gives the same motion as a trace made on level ground.

mod fitting;
mod guesses;
mod presses;
mod record;
mod settings;
mod stretches;
mod trial;
mod units;

pub use self::record::{matched_within, set_matched};
pub use self::settings::Setting;
use self::stretches::Drill;
pub use self::trial::Comparison;
use self::trial::Trial;
use super::log::{Trace, apart};
use crate::geometry::Axis;
use crate::model::{BoxKind, Movement, Sprite};

/// What to play for a trace that shows the most.
pub const DRILL: &str = "On level ground, run each way, stop and turn round. Jump with the button held and with it \
    tapped, and steer in the air. Stand still now and then.";

#[derive(Clone, Debug)]
pub struct Match {
    pub movement: Movement,
    /// The largest miss in pixels, from one standstill to the next.
    pub worst: f64,
    /// The same when misses add up across standstills.
    pub drift: f64,
    /// From each standstill to the next.
    pub parts: Vec<Vec<Comparison>>,
    /// These are left as they were, unless the trace rules that out.
    pub unshown: Vec<Setting>,
    pub notes: Vec<String>,
}

/// `trace` has been placed. An error says why there is nothing to match.
pub fn find(trace: &Trace, player: &Sprite) -> Result<Match, String> {
    if !player.has(&BoxKind::Feet) {
        return Err("the player has no Feet, so it cannot stand on the ground".into());
    }
    let drill = Drill::of(trace);
    if drill.stretches.is_empty() {
        return Err(format!("the trace shows no running or jumping that begins at rest on level ground. {DRILL}"));
    }
    // Each stretch starts afresh, so that one early slip does not weigh on all that follows.
    let mut trial = Trial::new(&drill, drill.stretches.clone(), player);
    let mut movement = guesses::first(&drill, player.movement);
    let mut unshown = Vec::new();
    // Where the player is on the ground decides how it steers, and not the other way round.
    for axis in [Axis::Y, Axis::X] {
        let settings = Setting::along(axis, &movement);
        trial.is_whole = false;
        movement = fitting::fit(&trial, axis, &settings, movement);
        // A game that moves by whole pixels may be matched exactly.
        trial.is_whole = drill.is_in_whole_pixels();
        movement = fitting::polish(&trial, axis, &settings, movement);
        unshown.extend(fitting::settle(&trial, axis, &settings, &mut movement, &player.movement));
    }
    unshown.extend(Setting::off_level_ground(&movement));

    trial.is_whole = true;
    let parts = trial.compare(&movement);
    let worst = worst_miss(&parts);
    let drift = worst_miss(&Trial::new(&drill, drill.unbroken(), player).compare(&movement));
    let drifting = (drift > worst + 1.0)
        .then(|| format!("played on with no fresh start at each standstill, the two drift {drift:.0} px apart"));
    Ok(Match { movement, worst, drift, parts, unshown, notes: drill.notes.into_iter().chain(drifting).collect() })
}

fn worst_miss(parts: &[Vec<Comparison>]) -> f64 {
    let worst = parts.iter().flatten().map(|row| apart(row.theirs, row.ours)).fold(0.0, f64::max);
    (worst * 100.0).round() / 100.0
}
