//! The classic faults of a platformer's collisions, as they show in a trace.

use strum::{IntoStaticStr, VariantArray};

use super::log::{Row, Trace, apart};
use crate::analysis::problems::describe;
use crate::game::{Attempt, Event, Figure, Game, Interval, Part, Purpose, Stage, Surface, SurfaceFinder};
use crate::geometry::{Axis, Edges, Point, Rect, Side, Sweep};
use crate::model::{Buttons, Layer, Outcome, ThingId, ZoneKind, limits};

/// How deep a box may be in the terrain: engines keep margins, and places are rounded.
const LEEWAY: i32 = 1;
/// An engine may tell of a death this many ticks after the boxes met.
const DELAY: u32 = 3;
/// Between rows that are more ticks apart than this, the player may have gone any way round.
const LONGEST_STEP: f64 = 8.0;
/// Down, held as recently as this, excuses a fall through a OneWay.
const DROP_TICKS: u32 = 12;
/// How far from a death its cause is looked for.
const SEARCH: i32 = 256;
const MOST: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum FaultKind {
    PassedThrough,
    InsideSolid,
    MissedHit,
    UnfairDeath,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub tick: u32,
    /// Of the trace's file.
    pub line: u32,
    /// The player's frame then.
    pub place: Rect,
    pub message: String,
}

/// The first [`MOST`] of them, in order. `attempt` is the trace's own.
pub(super) fn find(trace: &Trace, attempt: &Attempt, stage: &Stage) -> Vec<Fault> {
    let mut inspector = Inspector {
        trace,
        game: Game::on(stage.clone(), &attempt.origin),
        surfaces: SurfaceFinder::default(),
        faults: Vec::new(),
        was_inside: false,
        highest: i32::MAX,
        last_touch: None,
        last_hit: None,
    };
    let mut buttons = attempt.inputs.each_tick();
    for (at, row) in trace.rows.iter().enumerate() {
        for held in buttons.by_ref().take(row.tick().saturating_sub(inspector.game.state.tick) as usize) {
            inspector.game.tick(held);
            inspector.look_for_hit();
        }
        if inspector.faults.len() < MOST {
            inspector.look_at_terrain(at);
        }
    }
    inspector.look_at_death();
    inspector.faults.truncate(MOST);
    inspector.faults
}

struct Inspector<'a> {
    trace: &'a Trace,
    game: Game,
    surfaces: SurfaceFinder,
    faults: Vec<Fault>,
    was_inside: bool,
    /// Where the player's frame began the fall that it is in.
    highest: i32,
    /// The last ticks on which the player's Death boxes met something that harms, and overlapped it.
    last_touch: Option<u32>,
    last_hit: Option<u32>,
}

impl Inspector<'_> {
    fn report(&mut self, kind: FaultKind, at: Point, message: String) {
        let tick = self.game.state.tick;
        let line = self.trace.row_at(tick.into()).line;
        self.faults.push(Fault { kind, tick, line, place: self.game.stage.player.frame() + at, message });
    }

    fn name(&self, thing: ThingId) -> String {
        self.game.stage.thing(thing).map(|thing| describe(&thing)).unwrap_or_default()
    }

    fn look_for_hit(&mut self) {
        let tick = self.game.state.tick;
        let is_new = self.last_hit.is_none_or(|hit| hit + 1 < tick);
        let mut hits = self.game.contacts().iter().filter(|contact| contact.part == Part::Death).peekable();
        let has_met = hits.peek().is_some();
        // Boxes that only touch may be apart by less than the rounding.
        let deep = hits.find(|hit| hit.own.hit(hit.other, Edges::Strict).is_some()).copied();
        let last = self.trace.last();
        let is_heeded = last.outcome != Outcome::Running && last.tick() <= tick + DELAY;
        if let Some(hit) = deep.filter(|_| self.game.events.has(Event::MissedHit) && !is_heeded && is_new) {
            let message =
                format!("the Death box met {} on its {}, and nothing happened", self.name(hit.thing), hit.side);
            self.report(FaultKind::MissedHit, self.game.state.player.at, message);
        }
        self.last_touch = has_met.then_some(tick).or(self.last_touch);
        self.last_hit = deep.map(|_| tick).or(self.last_hit);
    }

    fn look_at_death(&mut self) {
        let Game { stage, state, .. } = &self.game;
        if state.outcome != Outcome::Died || self.last_touch.is_some_and(|touch| touch + DELAY >= state.tick) {
            return;
        }
        let frame = state.player_rect(stage);
        let message = match nearest_harm(&self.game) {
            // Under strict edges, boxes that touch have no contact.
            Some((0, ..)) => return,
            Some((gap, thing, harm)) => {
                let hint = if frame.touches(harm) { "; its whole frame did meet it" } else { "" };
                format!("it died with its Death box {gap} px from {}{hint}", self.name(thing))
            }
            None => format!("it died with no box that harms within {SEARCH} px of a Death box"),
        };
        self.report(FaultKind::UnfairDeath, frame.corner(), message);
    }

    /// Of the step to the row `at`.
    fn look_at_terrain(&mut self, at: usize) {
        let [before, row] = [at.saturating_sub(1), at].map(|at| self.trace.rows[at]);
        let to = row.at.round();
        let is_step = row.time - before.time <= LONGEST_STEP && apart(before.at, row.at) <= limits::SPEED;
        let from = if is_step { before.at.round() } else { to };
        let Game { stage, state, .. } = &self.game;
        let area = Sweep { from: stage.rig.body + from, by: to - from }.bounds();
        let during = Interval { from: before.tick(), to: row.tick() };
        let near: Vec<_> = self.surfaces.near(stage, &state.things, area, during).collect();

        let deepest = near.iter().filter_map(|solid| Some((burial(stage, to, solid)?, solid.thing))).max();
        let crossed = near.iter().find(|surface| self.has_sunk_below(surface, [from, to], &row));
        if let Some((depth, thing)) = deepest.filter(|_| !self.was_inside) {
            self.report(FaultKind::InsideSolid, to, format!("it is {depth} px inside {}", self.name(thing)));
        } else if let Some(top) = crossed.filter(|_| deepest.is_none()) {
            self.report_crossing(top, at);
        } else if let Some(wall) =
            wall_between(stage, &near, [from, to]).filter(|_| !self.was_inside && deepest.is_none())
        {
            let by = to - from;
            let message =
                format!("it passed through {} in a step of {} px", self.name(wall), by.x.abs().max(by.y.abs()));
            self.report(FaultKind::PassedThrough, to, message);
        }
        self.was_inside = deepest.is_some();
        self.highest = if to.y > from.y { self.highest.min(from.y) } else { to.y };
    }

    /// Whether Feet that fell from above this top have just gone too far below it.
    fn has_sunk_below(&self, surface: &Surface, [from, to]: [Point; 2], row: &Row) -> bool {
        let stage = &self.game.stage;
        let Some(feet) = stage.rig.feet().filter(|_| !surface.is_slope) else { return false };
        let may_drop = || {
            let mut recent = (0..=DROP_TICKS).map(|ago| self.trace.row_at(row.time - f64::from(ago)));
            !surface.is_solid() && recent.any(|row| row.buttons.has(Buttons::DOWN))
        };
        let leeway = LEEWAY + surface.sweep.by.y.abs();
        let is_over = |at: Point, top: Rect| (feet + at).gap_on(Axis::X, top) < -LEEWAY;
        let [was, is] = [surface.sweep.from, surface.sweep.to()];
        feet.bottom() + self.highest.min(from.y) <= was.y
            && feet.bottom() + from.y <= was.y + leeway
            && feet.bottom() + to.y > is.y + leeway
            && is_over(from, was)
            && is_over(to, is)
            && !may_drop()
    }

    /// By where the fall ends, it has either sunk in or gone through.
    fn report_crossing(&mut self, surface: &Surface, at: usize) {
        let rows = &self.trace.rows[at..];
        let end =
            rows.array_windows().find(|[row, next]| next.at.y <= row.at.y).map_or(self.trace.last(), |[row, _]| row);
        let depth = self.game.stage.player.soles().bottom() + end.at.round().y - surface.sweep.to().y;
        let name = self.name(surface.thing);
        if depth <= surface.sweep.from.h {
            self.report(FaultKind::InsideSolid, rows[0].at.round(), format!("its Feet sank {depth} px into {name}"));
        } else {
            self.report(FaultKind::PassedThrough, rows[0].at.round(), format!("it fell through {name}"));
        }
    }
}

/// How far a ring at `at` must move to be out of `solid`, if that is too far to excuse.
fn burial(stage: &Stage, at: Point, solid: &Surface) -> Option<i32> {
    let rect = solid.sweep.to();
    let way_out = |own: Rect| {
        let depths = Side::ALL.map(|side| (rect.edge(side) - own.edge(side.opposite())) * side.outward());
        // A slope's column has neighbours, so only up or down is a way out of it.
        let ways = Side::ALL.into_iter().zip(depths).filter(|(side, _)| !solid.is_slope || side.axis() == Axis::Y);
        ways.map(|(_, depth)| depth).min().filter(|_| own.overlaps(rect))
    };
    let by = solid.sweep.by;
    // Many engines stand a player on a slope by its middle, with a corner in the ground.
    let leeway = LEEWAY + by.x.abs().max(by.y.abs()) + if solid.is_slope { stage.rig.body.w / 2 } else { 0 };
    let boxes = stage.rig.boxes().filter(|_| stage.rig.is_ring && solid.is_solid());
    boxes.filter_map(|own| way_out(own.rect + at)).max().filter(|&depth| depth > leeway)
}

/// A Solid in the way of a ring's step, if there is one whether it goes straight, across first or down first.
fn wall_between(stage: &Stage, near: &[Surface], [from, to]: [Point; 2]) -> Option<ThingId> {
    let core = Some(stage.rig.body.grown(-LEEWAY)).filter(|core| stage.rig.is_ring && core.w > 0 && core.h > 0)?;
    let is_clear_at_ends = |solid: &&Surface| {
        solid.is_solid() && !solid.sweep.from.overlaps(core + from) && !solid.sweep.to().overlaps(core + to)
    };
    let walls: Vec<_> = near.iter().filter(is_clear_at_ends).collect();
    let blocker = |start: Point, end: Point| {
        let own = Sweep { from: core + start, by: end - start };
        walls.iter().find(|wall| own.hit(wall.sweep, Edges::Strict).is_some()).map(|wall| wall.thing)
    };
    let is_blocked_by_way_of = |corner: Point| blocker(from, corner).or(blocker(corner, to)).is_some();
    blocker(from, to)
        .filter(|_| [Point::new(to.x, from.y), Point::new(from.x, to.y)].into_iter().all(is_blocked_by_way_of))
}

/// The gap from the player's Death boxes to the nearest box that harms, whose it is, and that box.
fn nearest_harm(game: &Game) -> Option<(i32, ThingId, Rect)> {
    let Game { stage, state, .. } = game;
    let area = state.player_rect(stage).grown(SEARCH);
    let mut harms = Vec::new();
    for (id, virus) in game.things_near(Layer::Virus, area) {
        harms.extend(Figure::thing(stage, &virus, state.tick).sweeps(Purpose::Harming).map(|sweep| (id, sweep.to())));
    }
    let hazards = game.things_near(Layer::Zone, area).filter(|(_, zone)| zone.is_zone(&ZoneKind::Hazard));
    harms.extend(hazards.map(|(id, hazard)| (id, game.rect_of(&hazard))));
    let gap = |harm: Rect| game.figure().sweeps(Purpose::Dying).map(|own| own.to().gap(harm).max(0)).min();
    harms.into_iter().filter_map(|(id, harm)| Some((gap(harm)?, id, harm))).min().filter(|&(gap, ..)| gap <= SEARCH)
}
