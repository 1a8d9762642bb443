//! What the player can stand on or run into. No rule looks at a platform itself: each asks what surfaces are near.

use super::nearby::Nearby;
use super::{Stage, ThingStates};
use crate::geometry::{Point, Rect, Side, Subpixels, Sweep};
use crate::model::{Layer, PlatformKind, Thing, ThingId, Traits, ZoneKind};

/// A platform, a column of a slope, or the top of a ladder.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// What it is part of.
    pub thing: ThingId,
    pub layer: Layer,
    pub kind: PlatformKind,
    pub is_slope: bool,
    pub has_path: bool,
    pub feel: Feel,
    /// Its move between two ticks.
    pub sweep: Sweep,
}

/// What a surface does to a player that stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feel {
    pub belt: Subpixels,
    pub grip: Subpixels,
    pub spring: Option<Subpixels>,
}

impl Feel {
    pub const PLAIN: Self = Self { belt: Subpixels::ZERO, grip: Subpixels(Subpixels::PER_PIXEL), spring: None };

    pub fn of(traits: &Traits) -> Self {
        Self {
            belt: traits.belt.fixed(),
            grip: traits.grip.fixed(),
            spring: traits.spring.map(|spring| spring.fixed()),
        }
    }

    /// With two underfoot, the strongest counts. Of belts that are as fast, that is the one going right.
    pub fn with(self, other: Self) -> Self {
        let belt = std::cmp::max_by_key(self.belt, other.belt, |belt| (belt.0.abs(), belt.0));
        Self { belt, grip: self.grip.min(other.grip), spring: self.spring.max(other.spring) }
    }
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
        let traits = thing.traits();
        Some(Self {
            thing: id,
            layer: thing.layer(),
            kind: thing.platform_kind().unwrap_or(PlatformKind::OneWay),
            is_slope: traits.slope.is_some(),
            has_path: thing.path().is_some(),
            feel: Feel::of(traits),
            sweep: Sweep { from: Rect::at(from, thing.rect()?.size()), by: thing.place(during.to) - from },
        })
    }

    fn part(self, from: Rect) -> Self {
        Self { sweep: Sweep { from, ..self.sweep }, ..self }
    }
}

/// Finds the surfaces of one stage. It is quickest when asked about much the same place as last time.
#[derive(Clone, Debug)]
pub struct SurfaceFinder {
    platforms: Nearby,
    zones: Nearby,
    found: Vec<Surface>,
    ladders: Vec<Surface>,
    has_moving_slopes: bool,
}

impl Default for SurfaceFinder {
    fn default() -> Self {
        Self {
            platforms: Nearby::new(Layer::Platform),
            zones: Nearby::new(Layer::Zone),
            found: Vec::new(),
            ladders: Vec::new(),
            has_moving_slopes: false,
        }
    }
}

impl SurfaceFinder {
    /// Every surface that is not gone, and touches `area` at some moment.
    pub fn near(
        &mut self,
        stage: &Stage,
        things: &ThingStates,
        area: Rect,
        during: Interval,
    ) -> impl Iterator<Item = Surface> {
        self.search(stage, things, area, during);
        self.found.iter().copied().filter(move |surface| surface.sweep.bounds().touches(area))
    }

    /// The same, and each whole platform whose path comes near `area` on any other tick.
    pub(super) fn search(&mut self, stage: &Stage, things: &ThingStates, area: Rect, during: Interval) -> &[Surface] {
        self.found.clear();
        self.has_moving_slopes = false;
        for (id, platform) in self.platforms.find(stage, area).filter(|&(id, _)| !things.is_gone(id)) {
            let Some(whole) = Surface::of(id, platform, during) else { continue };
            match platform.traits().slope {
                None => self.found.push(whole),
                Some(corner) => {
                    self.has_moving_slopes |= whole.has_path;
                    let passed = area.union(area + -whole.sweep.by).grown(1);
                    self.found.extend(corner.columns(whole.sweep.from, passed).map(|column| whole.part(column)));
                }
            }
        }
        if stage.player.movement.climb.is_some() {
            self.find_ladders(stage, area);
        }
        &self.found
    }

    /// Whether the last search met a slope on a path, of which another tick would find other columns.
    pub(super) fn has_moving_slopes(&self) -> bool {
        self.has_moving_slopes
    }

    /// The ladders that the last search found, for a player that can climb.
    pub fn ladders(&self) -> impl Iterator<Item = Rect> {
        self.ladders.iter().map(|ladder| ladder.sweep.from)
    }

    /// A ladder's top is a OneWay wherever no other ladder goes on up from it.
    fn find_ladders(&mut self, stage: &Stage, area: Rect) {
        let ladders = self.zones.find(stage, area.grown(2)).filter(|(_, zone)| zone.is_zone(&ZoneKind::Ladder));
        self.ladders.clear();
        self.ladders.extend(ladders.filter_map(|(id, ladder)| Surface::of(id, ladder, Interval::default())));
        self.ladders.sort_unstable_by_key(|ladder| ladder.sweep.from.x);
        for ladder in &self.ladders {
            let rect = ladder.sweep.from;
            let mut top = Rect { h: 1, ..rect };
            let row_above = top + Point::new(0, -1);
            for above in self.ladders.iter().map(|other| other.sweep.from).filter(|other| other.overlaps(row_above)) {
                if above.x > top.x {
                    self.found.push(ladder.part(top.with_edge(Side::Right, above.x)));
                }
                top = top.with_edge(Side::Left, above.right().max(top.x));
            }
            if top.w > 0 {
                self.found.push(ladder.part(top));
            }
        }
    }
}
