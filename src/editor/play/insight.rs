//! What the debugger has to say about the attempt on the timeline. It is worked out only while time stands still.

use std::ops::Range;

use super::session::Session;
use crate::analysis::explain::{self, Explanation};
use crate::analysis::findings::Findings;
use crate::analysis::landing::{self, MissedLanding};
use crate::game::{Event, Part};
use crate::model::{Outcome, ThingId};

/// The trail is drawn this many ticks either side of the playhead, and searched for near misses over fewer.
const TRAIL_TICKS: u32 = 3600;
const SEARCHED_TICKS: u32 = 1024;
/// The playhead can move this far before the search is made again.
const STRIDE: u32 = 256;

/// A contact that the designer has asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focus {
    pub tick: u32,
    pub part: Part,
    pub thing: ThingId,
}

#[derive(Default)]
pub struct Insight {
    pub focus: Option<Focus>,
    pub findings: Findings,
    pub explanation: Option<Explanation>,
    pub missed_landing: Option<MissedLanding>,
    /// What each of those was worked out for, after the session's generation.
    searched: Option<(u64, Range<u32>)>,
    explained: Option<(u64, Option<Focus>)>,
}

impl Insight {
    pub fn trail_ticks(session: &Session) -> Range<u32> {
        around(session, TRAIL_TICKS)
    }

    /// `wants_findings` is false while nothing that is drawn needs them.
    pub fn update(&mut self, session: &Session, wants_findings: bool) {
        let run = session.run();
        if session.is_playing() {
            *self = Self::default();
            return;
        }
        let searched = Some((session.generation, around(session, SEARCHED_TICKS))).filter(|_| wants_findings);
        if searched != self.searched {
            self.findings = searched.clone().map(|(_, ticks)| Findings::of(run, ticks)).unwrap_or_default();
            self.searched = searched;
        }
        self.focus.take_if(|focus| focus.tick != session.playhead());
        let focus = self.focus.or_else(|| nearest_hit(session));
        if self.explained != Some((session.generation, focus)) {
            self.explained = Some((session.generation, focus));
            self.explanation = focus.and_then(|focus| explain::explain(run, focus.tick, focus.part, focus.thing));
            let has_fallen = run.head().state.outcome == Outcome::Fell;
            self.missed_landing = has_fallen.then(|| landing::missed_landing(run, run.ticks())).flatten();
        }
    }
}

fn around(session: &Session, ticks: u32) -> Range<u32> {
    let middle = session.playhead() / STRIDE * STRIDE;
    middle.saturating_sub(ticks)..(middle + ticks).min(session.run().ticks() + 1)
}

/// With health, or with *Keep going*, an attempt may have many.
fn nearest_hit(session: &Session) -> Option<Focus> {
    let run = session.run();
    let hits = run.marks().iter().filter(|mark| matches!(mark.event, Event::Death | Event::Hurt));
    let tick = hits.map(|mark| mark.tick).min_by_key(|tick| tick.abs_diff(session.playhead()))?;
    Some(Focus { tick, part: Part::Death, thing: run.seek(tick).harmful()?.thing })
}
