//! The surfaces round the player, as they stand at one moment of a tick.

use super::{Interval, Stage, Surface, SurfaceFinder, ThingStates};
use crate::geometry::{Axis, Fraction, Point, Rect, Sweep};
use crate::model::Dropping;

/// How much further than needed a search looks, so that one usually serves a whole tick.
const LOOKAHEAD: i32 = 16;

/// A surface at the present moment.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub surface: Surface,
    pub rect: Rect,
    /// The pixel that it moved at the present moment, if it did.
    pub stepped: Point,
    /// Whether the player is dropping through it.
    pub is_ignored: bool,
}

impl Obstacle {
    pub fn is_solid(&self) -> bool {
        self.surface.is_solid()
    }

    /// Its whole move on this tick.
    pub fn travel(&self) -> Point {
        self.surface.sweep.by
    }

    fn go_to(&mut self, Phase { axis, time }: Phase) {
        let Sweep { from, by } = self.surface.sweep;
        if by == Point::ZERO {
            return;
        }
        let done = if axis == Axis::Y { Point::new(by.x, 0) } else { Point::ZERO };
        let whole = by.on(axis);
        let gone = time.of(whole);
        let just_now = gone != 0 && Fraction::new(gone, whole) == time;
        self.rect = from + done + axis.offset(gone);
        self.stepped = axis.offset(if just_now { whole.signum() } else { 0 });
    }
}

/// A moment of step 1, in which surfaces go across and then down.
#[derive(Clone, Copy, Debug)]
struct Phase {
    axis: Axis,
    time: Fraction,
}

impl Default for Phase {
    fn default() -> Self {
        Self { axis: Axis::X, time: Fraction::ZERO }
    }
}

/// Scratch space for the ticks of one stage: it holds nothing that matters from one tick to the next.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    obstacles: Vec<Obstacle>,
    finder: SurfaceFinder,
    /// Every surface that touches this at any moment of the tick is in `obstacles`.
    covered: Option<Rect>,
    during: Interval,
    phase: Phase,
    dropping: Option<Dropping>,
    things: ThingStates,
    has_slopes: bool,
}

impl Terrain {
    /// Starts over, with each surface at the start of its move.
    pub fn begin(&mut self, during: Interval, things: &ThingStates, dropping: Option<Dropping>) {
        self.things.clone_from(things);
        self.during = during;
        self.phase = Phase::default();
        self.set_dropping(dropping);
    }

    pub fn set_dropping(&mut self, dropping: Option<Dropping>) {
        self.dropping = dropping;
        self.covered = None;
    }

    /// Makes sure that every surface touching `area` is known.
    pub fn cover(&mut self, stage: &Stage, area: Rect) {
        if self.covered.is_some_and(|covered| covered.encloses(area)) {
            return;
        }
        let area = area.grown(LOOKAHEAD);
        self.covered = Some(area);
        self.obstacles.clear();
        for surface in self.finder.near(stage, &self.things, area, self.during) {
            let is_ignored = self.dropping.is_some_and(|dropping| drops_through(stage, dropping, &surface));
            let mut obstacle = Obstacle { surface, rect: surface.sweep.from, stepped: Point::ZERO, is_ignored };
            obstacle.go_to(self.phase);
            self.obstacles.push(obstacle);
        }
        self.has_slopes = self.obstacles.iter().any(|obstacle| obstacle.surface.is_slope);
    }

    pub fn has_slopes(&self) -> bool {
        self.has_slopes
    }

    pub fn ladders(&self) -> impl Iterator<Item = Rect> {
        self.finder.ladders()
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> + Clone {
        self.obstacles.iter()
    }

    pub fn solids(&self) -> impl Iterator<Item = &Obstacle> + Clone {
        self.obstacles().filter(|obstacle| obstacle.is_solid())
    }

    /// Those whose tops lie over or under `feet` and can stop them.
    pub fn tops(&self, feet: Rect) -> impl Iterator<Item = &Obstacle> {
        self.obstacles().filter(move |obstacle| !obstacle.is_ignored && obstacle.rect.overlaps_on(Axis::X, feet))
    }

    pub fn any_moves(&self) -> bool {
        self.obstacles().any(|obstacle| obstacle.travel() != Point::ZERO)
    }

    /// Goes to the start of the surfaces' move along `axis`.
    pub fn rewind(&mut self, axis: Axis) {
        self.go_to(Phase { axis, time: Fraction::ZERO });
    }

    /// Goes on to the next moment at which some surface has moved another pixel along the present axis, if there is one.
    ///
    /// Each surface's moments depend on its own speed alone, so a far one never changes what a near one does.
    pub fn advance(&mut self) -> bool {
        let Phase { axis, time } = self.phase;
        let next_pixel = |obstacle: &Obstacle| {
            let whole = obstacle.travel().on(axis).abs();
            (time.of(whole) < whole).then(|| Fraction::new(time.of(whole) + 1, whole))
        };
        let Some(time) = self.obstacles().filter_map(next_pixel).min() else { return false };
        self.go_to(Phase { axis, time });
        true
    }

    /// Puts every surface at the end of its move.
    pub fn finish(&mut self) {
        self.go_to(Phase { axis: Axis::Y, time: Fraction::ONE });
    }

    fn go_to(&mut self, phase: Phase) {
        self.phase = phase;
        for obstacle in &mut self.obstacles {
            obstacle.go_to(phase);
        }
    }
}

/// Whether `surface` is part of a OneWay whose top was within the Feet when the drop began. A slope's top is all of it.
fn drops_through(stage: &Stage, Dropping { tick, top }: Dropping, surface: &Surface) -> bool {
    let Some(thing) = (!surface.is_solid()).then(|| stage.thing(surface.thing)).flatten() else { return false };
    let feet_height = stage.rig.feet().map_or(0, |feet| feet.h);
    let then = stage.frame_of(&thing, tick);
    let lowest = if surface.is_slope { then.bottom() } else { then.y };
    then.y <= top && top - feet_height <= lowest
}
