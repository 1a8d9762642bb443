//! What the player can stand on or run into. No rule looks at a platform itself: each asks what surfaces are near.

use super::Stage;
use super::nearby::Nearby;
use crate::geometry::{Rect, Sweep};
use crate::model::{Layer, PlatformKind, Thing, ThingId};

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// What it is part of.
    pub thing: ThingId,
    pub kind: PlatformKind,
    /// Its move between two ticks.
    pub sweep: Sweep,
}

/// From one tick to another, which may be the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct Interval {
    pub from: u32,
    pub to: u32,
}

impl Interval {
    pub fn at(tick: u32) -> Self {
        Self { from: tick, to: tick }
    }

    pub fn ending_on(tick: u32) -> Self {
        Self { from: tick.saturating_sub(1), to: tick }
    }
}

impl Surface {
    pub fn is_solid(&self) -> bool {
        self.kind == PlatformKind::Solid
    }

    fn of(id: ThingId, thing: &Thing, during: Interval) -> Option<Self> {
        let from = thing.place(during.from);
        let sweep = Sweep { from: Rect::at(from, thing.rect()?.size()), by: thing.place(during.to) - from };
        Some(Self { thing: id, kind: thing.platform_kind()?, sweep })
    }
}

/// Finds the surfaces of one stage. It is quickest when asked about much the same place as last time.
#[derive(Clone, Debug)]
pub struct SurfaceFinder {
    platforms: Nearby,
}

impl Default for SurfaceFinder {
    fn default() -> Self {
        Self { platforms: Nearby::new(Layer::Platform) }
    }
}

impl SurfaceFinder {
    /// Every surface that touches `area` at some moment.
    pub fn near(&mut self, stage: &Stage, area: Rect, during: Interval) -> impl Iterator<Item = Surface> {
        let platforms = self.platforms.find(stage, area).filter_map(move |(id, thing)| Surface::of(id, thing, during));
        platforms.filter(move |surface| surface.sweep.bounds().touches(area))
    }
}
