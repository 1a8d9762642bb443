//! By how much a fall missed a platform.

use std::collections::BTreeSet;

use crate::game::{Interval, Run, SurfaceFinder};
use crate::geometry::{Axis, Rect};
use crate::model::ThingId;

/// A platform further off than this was not what the jump was for.
const MOST_MISS: i32 = 160;
/// How much of a long fall is looked at.
const MOST_TICKS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissedLanding {
    pub platform: ThingId,
    /// Of the attempt: when the Feet came closest.
    pub tick: u32,
    pub feet: Rect,
    pub target: Rect,
    pub miss: Miss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The Feet came down this many pixels before the platform.
    Short(i32),
    /// They got to the platform, but stayed this many pixels too low to step onto it.
    Low(i32),
}

impl Miss {
    pub fn pixels(self) -> i32 {
        let (Self::Short(pixels) | Self::Low(pixels)) = self;
        pixels
    }

    pub fn describe(self) -> String {
        match self {
            Self::Short(pixels) => format!("{pixels} px short"),
            Self::Low(pixels) => format!("{pixels} px too low"),
        }
    }
}

/// The platform ahead that the flight which holds `tick` came closest to landing on.
pub fn missed_landing(run: &Run, tick: u32) -> Option<MissedLanding> {
    let stage = run.stage();
    let trail = run.trail().get(..=tick as usize)?;
    let feet = stage.rig.feet()?;
    let take_off = trail.iter().rposition(|step| step.grounded).unwrap_or(0);
    let first_tick = run.origin().state(stage).tick;
    let things = run.seek(take_off as u32).state.things;
    let mut misses = Vec::new();
    let mut surfaces = SurfaceFinder::default();
    for (now, [before, after]) in (take_off as u32 + 1..).zip(trail[take_off..].array_windows()).take(MOST_TICKS) {
        let was = feet + before.at;
        let is = feet + after.at;
        for surface in surfaces.near(stage, &things, is.grown(MOST_MISS), Interval::at(first_tick + now)) {
            let target = surface.sweep.from;
            let gap = is.gap_on(Axis::X, target);
            let was_left_behind = gap > (feet + trail[take_off].at).gap_on(Axis::X, target);
            // A tick goes across before it goes down, and Feet step onto any top within their height.
            let level_with_top = is.y >= was.y && (was.y..=is.bottom()).contains(&target.y);
            let miss = if gap >= 0 && level_with_top {
                Miss::Short(gap + 1)
            } else if gap <= 0 && is.y > target.y {
                Miss::Low(is.y - target.y)
            } else {
                continue;
            };
            if !was_left_behind {
                misses.push(MissedLanding { platform: surface.thing, tick: now, feet: is, target, miss });
            }
        }
    }
    // A jump that was high enough failed by its length, however near it then fell past the corner.
    let is_short = |missed: &MissedLanding| matches!(missed.miss, Miss::Short(_));
    let cleared: BTreeSet<_> = misses.iter().filter(|missed| is_short(missed)).map(|missed| missed.platform).collect();
    misses.retain(|missed| {
        missed.miss.pixels() <= MOST_MISS && (is_short(missed) || !cleared.contains(&missed.platform))
    });
    misses.into_iter().min_by_key(|missed| missed.miss.pixels())
}
