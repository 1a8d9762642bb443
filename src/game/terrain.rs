//! The surfaces round the player, as they stand at one moment of a tick.

use super::{Feel, Interval, Stage, Surface, SurfaceFinder, ThingStates};
use crate::geometry::{Axis, Fraction, Point, Rect, Sweep};
use crate::model::Dropping;

/// How much further than needed a search looks, so that one usually serves several ticks.
const LOOKAHEAD: i32 = 16;
/// How far round the player's boxes the focus lies.
const FOCUS: i32 = 4;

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

    /// Puts a whole platform at the start of another move.
    fn begin(&mut self, stage: &Stage, during: Interval) {
        let Some(platform) = stage.level.thing(self.surface.thing) else { return };
        self.rect = Rect::at(platform.place(during.from), self.rect.size());
        self.stepped = Point::ZERO;
        self.surface.sweep = Sweep { from: self.rect, by: platform.place(during.to) - self.rect.corner() };
    }

    fn go_to(&mut self, Phase { axis, time }: Phase) {
        let Sweep { from, by } = self.surface.sweep;
        if by == Point::ZERO {
            return;
        }
        if (axis, time) == (Axis::Y, Fraction::ONE) {
            // Where every tick leaves it. This saves a division.
            self.rect = from + by;
            self.stepped = Point::new(0, by.y.signum());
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

/// Serves the ticks of one stage. What it keeps from one to the next only saves time, so they may come in any order.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    obstacles: Vec<Obstacle>,
    finder: SurfaceFinder,
    /// Every surface that may touch this is in `obstacles`.
    covered: Option<Rect>,
    /// The few pixels round the player that most questions are about. It is set only among slopes, each of whose
    /// columns is an obstacle.
    focus: Option<Rect>,
    /// A copy of each obstacle that may touch `focus`.
    in_focus: Vec<Obstacle>,
    during: Interval,
    phase: Phase,
    dropping: Option<Dropping>,
    things: ThingStates,
    has_slopes: bool,
    has_paths: bool,
    has_feel: bool,
}

impl Terrain {
    /// Begins a tick, with each surface at the start of its move.
    pub fn begin(&mut self, stage: &Stage, during: Interval, things: &ThingStates, dropping: Option<Dropping>) {
        self.during = during;
        self.phase = Phase::default();
        if !self.things.has_same_gone(things) || self.dropping != dropping || self.finder.has_moving_slopes() {
            self.things.clone_from(things);
            self.set_dropping(dropping);
        } else if self.has_paths {
            self.move_each(|obstacle| obstacle.begin(stage, during));
        }
    }

    pub fn set_dropping(&mut self, dropping: Option<Dropping>) {
        self.dropping = dropping;
        self.covered = None;
    }

    /// Makes sure that every surface touching `area` is known.
    #[inline]
    pub fn cover(&mut self, stage: &Stage, area: Rect) {
        if !self.covered.is_some_and(|covered| covered.encloses(area)) {
            self.search(stage, area.grown(LOOKAHEAD));
        }
    }

    /// Makes questions quick about `body`, and about one pixel's move of it.
    #[inline]
    pub fn focus_on(&mut self, body: Rect) {
        if self.has_slopes && !self.is_in_focus(body.grown(1)) {
            self.refocus(body.grown(FOCUS));
        }
    }

    fn is_in_focus(&self, area: Rect) -> bool {
        self.focus.is_some_and(|focus| focus.encloses(area))
    }

    fn refocus(&mut self, focus: Rect) {
        self.focus = Some(focus);
        self.in_focus.clear();
        let may_touch = |obstacle: &&Obstacle| obstacle.surface.has_path || obstacle.rect.touches(focus);
        self.in_focus.extend(self.obstacles.iter().filter(may_touch));
    }

    fn search(&mut self, stage: &Stage, area: Rect) {
        self.covered = Some(area);
        self.focus = None;
        self.in_focus.clear();
        self.obstacles.clear();
        for &surface in self.finder.search(stage, &self.things, area, self.during) {
            let is_ignored = self.dropping.is_some_and(|dropping| drops_through(stage, dropping, &surface));
            let mut obstacle = Obstacle { surface, rect: surface.sweep.from, stepped: Point::ZERO, is_ignored };
            obstacle.go_to(self.phase);
            self.obstacles.push(obstacle);
        }
        self.has_slopes = self.obstacles.iter().any(|obstacle| obstacle.surface.is_slope);
        self.has_paths = self.obstacles.iter().any(|obstacle| obstacle.surface.has_path);
        self.has_feel = self.obstacles.iter().any(|obstacle| obstacle.surface.feel != Feel::PLAIN);
    }

    pub fn has_slopes(&self) -> bool {
        self.has_slopes
    }

    /// Whether any is a belt, a spring, or of an unusual grip.
    pub fn has_feel(&self) -> bool {
        self.has_feel
    }

    pub fn ladders(&self) -> impl Iterator<Item = Rect> {
        self.finder.ladders()
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> + Clone {
        self.obstacles.iter()
    }

    /// At least those that touch `area`.
    #[inline]
    fn near(&self, area: Rect) -> &[Obstacle] {
        if self.is_in_focus(area) { &self.in_focus } else { &self.obstacles }
    }

    #[inline]
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = &Obstacle> {
        self.near(area).iter().filter(move |obstacle| obstacle.rect.touches(area))
    }

    #[inline]
    pub fn solids_in(&self, area: Rect) -> impl Iterator<Item = &Obstacle> {
        self.near(area).iter().filter(move |obstacle| obstacle.is_solid() && obstacle.rect.overlaps(area))
    }

    /// Those that touch `area` from above, below or within, and can stop Feet.
    #[inline]
    pub fn tops(&self, area: Rect) -> impl Iterator<Item = &Obstacle> {
        self.touching(area).filter(move |obstacle| !obstacle.is_ignored && obstacle.rect.overlaps_on(Axis::X, area))
    }

    pub fn any_moves_in(&self, area: Rect) -> bool {
        let moves_in = |sweep: Sweep| sweep.by != Point::ZERO && sweep.bounds().touches(area);
        self.has_paths && self.obstacles().any(|obstacle| moves_in(obstacle.surface.sweep))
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
    #[inline]
    pub fn finish(&mut self) {
        self.go_to(Phase { axis: Axis::Y, time: Fraction::ONE });
    }

    #[inline]
    fn go_to(&mut self, phase: Phase) {
        self.phase = phase;
        if self.has_paths {
            self.move_each(|obstacle| obstacle.go_to(phase));
        }
    }

    fn move_each(&mut self, change: impl FnMut(&mut Obstacle)) {
        let all = self.obstacles.iter_mut().chain(&mut self.in_focus);
        all.filter(|obstacle| obstacle.surface.has_path).for_each(change);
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
