//! The platforms round the player, as they stand at one moment of a tick.

use super::Stage;
use super::nearby::Nearby;
use super::state::Dropping;
use crate::geometry::{Axis, Fraction, Point, Rect, Sweep};
use crate::model::{Layer, ThingId};

/// How much further than needed a search looks, so that one usually serves a whole tick.
const LOOKAHEAD: i32 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Platform {
    pub id: ThingId,
    pub solid: bool,
    /// Whether the player is dropping through it.
    pub ignored: bool,
    /// Its whole move on this tick.
    pub sweep: Sweep,
    /// Where it is at the present moment.
    pub rect: Rect,
    /// The pixel that it moved at the present moment, if it did.
    pub stepped: Point,
}

/// A moment of step 1, in which platforms go across and then down.
#[derive(Clone, Copy, Debug)]
struct Progress {
    axis: Axis,
    time: Fraction,
}

impl Progress {
    const START: Self = Self { axis: Axis::X, time: Fraction::ZERO };
    const END: Self = Self { axis: Axis::Y, time: Fraction::ONE };

    fn place(self, platform: &mut Platform) {
        let Sweep { from, by } = platform.sweep;
        let done = if self.axis == Axis::Y { Point::new(by.x, 0) } else { Point::ZERO };
        let (whole, gone) = (by.on(self.axis), self.time.of(by.on(self.axis)));
        let just_now = gone != 0 && Fraction::new(gone, whole) == self.time;
        platform.rect = from + done + self.axis.offset(gone);
        platform.stepped = self.axis.offset(if just_now { whole.signum() } else { 0 });
    }
}

/// Scratch space for the ticks of one stage: it holds nothing that matters from one tick to the next.
#[derive(Clone, Debug)]
pub struct Terrain {
    platforms: Vec<Platform>,
    nearby: Nearby,
    ids: Vec<ThingId>,
    /// Every platform that touches this at any moment of the tick is in `platforms`.
    covered: Option<Rect>,
    ticks: [u32; 2],
    progress: Progress,
    dropping: Option<Dropping>,
}

impl Terrain {
    pub fn new() -> Self {
        let (platforms, ids) = (Vec::with_capacity(64), Vec::with_capacity(64));
        let nearby = Nearby::new(Layer::Platform);
        Self { platforms, nearby, ids, covered: None, ticks: [0; 2], progress: Progress::START, dropping: None }
    }

    /// Starts over, with the platforms at their places on the first of `ticks` and about to go to the second.
    pub fn begin(&mut self, ticks: [u32; 2], dropping: Option<Dropping>) {
        (self.ticks, self.progress) = (ticks, Progress::START);
        self.set_dropping(dropping);
    }

    pub fn set_dropping(&mut self, dropping: Option<Dropping>) {
        (self.dropping, self.covered) = (dropping, None);
    }

    /// Makes sure that every platform touching `area` is known.
    pub fn cover(&mut self, stage: &Stage, area: Rect) {
        if self.covered.is_some_and(|covered| covered.encloses(area)) {
            return;
        }
        let area = area.grown(LOOKAHEAD);
        self.covered = Some(area);
        self.nearby.gather(stage, area, &mut self.ids);
        self.platforms.clear();
        let feet_height = stage.rig.feet().map_or(0, |feet| feet.h);
        for (id, thing) in self.ids.iter().filter_map(|&id| Some((id, stage.level.thing(id)?))) {
            let [from, to] = self.ticks.map(|tick| thing.place(tick));
            let sweep = Sweep { from: stage.sprites.frame_of(thing) + (from - thing.at), by: to - from };
            if sweep.bounds().touches(area) {
                let solid = thing.is_solid();
                let dropped = |drop: Dropping| (drop.top - feet_height..=drop.top).contains(&thing.place(drop.tick).y);
                let ignored = !solid && self.dropping.is_some_and(dropped);
                let mut platform = Platform { id, solid, ignored, sweep, rect: sweep.from, stepped: Point::ZERO };
                if sweep.by != Point::ZERO {
                    self.progress.place(&mut platform);
                }
                self.platforms.push(platform);
            }
        }
    }

    pub fn platforms(&self) -> impl Iterator<Item = &Platform> + Clone {
        self.platforms.iter()
    }

    pub fn solids(&self) -> impl Iterator<Item = &Platform> + Clone {
        self.platforms().filter(|platform| platform.solid)
    }

    /// The platforms whose tops lie over or under `feet` and can stop them.
    pub fn tops(&self, feet: Rect) -> impl Iterator<Item = &Platform> {
        self.platforms().filter(move |platform| !platform.ignored && platform.rect.overlaps_on(Axis::X, feet))
    }

    pub fn any_moves(&self) -> bool {
        self.platforms().any(|platform| platform.sweep.by != Point::ZERO)
    }

    /// Goes to the start of the platforms' move along `axis`.
    pub fn rewind(&mut self, axis: Axis) {
        self.go_to(Progress { axis, time: Fraction::ZERO });
    }

    /// Goes on to the next moment at which some platform has moved another pixel along the present axis.
    ///
    /// Each platform's moments depend on its own speed alone, so a far one never changes what a near one does.
    pub fn advance(&mut self) -> bool {
        let Progress { axis, time } = self.progress;
        let next_pixel = |platform: &Platform| {
            let whole = platform.sweep.by.on(axis).abs();
            (time.of(whole) < whole).then(|| Fraction::new(time.of(whole) + 1, whole))
        };
        let next = self.platforms().filter_map(next_pixel).min();
        next.inspect(|&time| self.go_to(Progress { axis, time })).is_some()
    }

    /// Puts every platform at its place on this tick.
    pub fn finish(&mut self) {
        self.go_to(Progress::END);
    }

    fn go_to(&mut self, progress: Progress) {
        self.progress = progress;
        let moving = self.platforms.iter_mut().filter(|platform| platform.sweep.by != Point::ZERO);
        moving.for_each(|platform| progress.place(platform));
    }
}
