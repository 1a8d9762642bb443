//! A trace held against a level, and against Boxwright's own attempt with the same buttons.

use super::faults::{self, Fault};
use super::log::{Trace, apart, place_in};
use crate::game::{Attempt, Footprint, Run, Stage};

/// Two attempts have parted once they are more than this many pixels apart.
const PARTING: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Inquest {
    /// The attempt as the other engine played it.
    pub theirs: Attempt,
    /// `None` if the trace has no buttons.
    pub ours: Option<OwnRun>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug)]
pub struct OwnRun {
    pub trail: Vec<Footprint>,
    /// The first tick on which it has parted from the trace.
    pub departs: Option<u32>,
}

impl Inquest {
    /// `trace` has been placed in the level.
    pub fn of(trace: &Trace, stage: &Stage) -> Self {
        let theirs = trace.attempt(&stage.player, stage.level.bounds().h);
        let ours = trace.has_buttons.then(|| {
            let run = Run::of(stage.clone(), theirs.by_own_rules());
            let places: Vec<_> = run.trail().iter().map(|step| step.at.into()).collect();
            let parting = trace.rows.iter().find(|row| apart(row.at, place_in(&places, row.time)) > PARTING);
            OwnRun { trail: run.trail().to_vec(), departs: parting.map(|row| row.tick()) }
        });
        Self { faults: faults::find(trace, &theirs, stage), theirs, ours }
    }

    pub fn departs(&self) -> Option<u32> {
        self.ours.as_ref()?.departs
    }

    pub fn describe_parting(&self) -> String {
        match self.ours.as_ref().map(|ours| ours.departs) {
            None => "the trace has no buttons, so Boxwright has no attempt of its own to compare".into(),
            Some(None) => format!("Boxwright's own attempt with the same buttons stays within {PARTING} px of it"),
            Some(Some(tick)) => format!("Boxwright's own attempt with the same buttons parts from it on tick {tick}"),
        }
    }
}
