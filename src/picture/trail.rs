//! A run drawn through its level, and what the debugger marks along it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::art::draw_frame;
use super::hud::outcome_color;
use super::{Label, Place, Pos, Sketch, View, palette};
use crate::analysis::findings::Findings;
use crate::analysis::jump::{JumpArc, JumpStyle};
use crate::analysis::landing::MissedLanding;
use crate::analysis::leeway::{self, Leeway};
use crate::analysis::solver::Reachable;
use crate::game::{Event, Fate, Footprint, Run, Stage};
use crate::geometry::{Point, Rect, Side};
use crate::model::{Color, Named, Outcome, limits};

const GHOST_TICKS: usize = 12;
const MOST_GHOSTS: usize = 120;
/// The most jumps of a run that are marked.
const TIGHTEST: usize = 3;
/// The longest window that is marked, but for the tightest jump's.
const TIGHT_TICKS: u32 = 12;

/// How a run comes out: "dies at 5.2 s".
pub fn describe(fate: Fate) -> String {
    format!("{} at {:.1} s", verbs(fate.outcome)[0], limits::seconds(fate.tick))
}

/// How it came out: "died at 5.2 s".
pub fn describe_past(fate: Fate) -> String {
    format!("{} at {:.1} s", verbs(fate.outcome)[1], limits::seconds(fate.tick))
}

fn verbs(outcome: Outcome) -> [&'static str; 2] {
    match outcome {
        Outcome::Won => ["wins", "won"],
        Outcome::Died => ["dies", "died"],
        Outcome::Fell => ["falls", "fell"],
        Outcome::Crushed => ["is crushed", "was crushed"],
        Outcome::Running => ["is alive", "was alive"],
    }
}

/// The middle of the player's frame, when its corner is `at`.
pub(super) fn middle(view: &View, stage: &Stage, at: Point) -> Pos {
    view.pos(Place::centre_of(stage.player.frame() + at))
}

/// A line through `points`, leaving out those that would not show.
fn draw_line(sketch: &mut Sketch, points: impl Iterator<Item = Pos>, width: f32, color: Color, dashed: bool) {
    let mut last = None::<Pos>;
    let mut pen_down = true;
    for point in points {
        let from = *last.get_or_insert(point);
        if (point - from).length() >= 4.0 {
            if pen_down {
                sketch.line(from, point, width, color);
            }
            last = Some(point);
            pen_down = !dashed || !pen_down;
        }
    }
}

pub(super) fn draw_steps(
    sketch: &mut Sketch,
    stage: &Stage,
    steps: &[Footprint],
    width: f32,
    color: Color,
    dashed: bool,
) {
    let view = sketch.view;
    draw_line(sketch, steps.iter().map(|step| middle(&view, stage, step.at)), width, color, dashed);
}

pub(super) fn part(trail: &[Footprint], ticks: Range<u32>) -> &[Footprint] {
    trail.get(ticks.start as usize..(ticks.end as usize).min(trail.len())).unwrap_or_default()
}

/// The steps in sight at which the player is drawn faintly. No two in a row overlap.
fn ghosts(steps: &[Footprint], frame: Rect, visible: Rect) -> Vec<Footprint> {
    let mut ghosts: Vec<_> = steps.iter().step_by(GHOST_TICKS).copied().collect();
    ghosts.dedup_by(|step, last| (frame + step.at).overlaps(frame + last.at));
    ghosts.retain(|step| visible.touches(frame + step.at));
    ghosts.truncate(MOST_GHOSTS);
    ghosts
}

pub(super) fn draw_ghost(sketch: &mut Sketch, stage: &Stage, step: Footprint, color: Color) {
    draw_frame(sketch, &stage.player, step.frame.into(), step.facing.flip(), step.at.into(), color);
}

/// The run as it was before an edit, for comparison.
pub fn draw_old(sketch: &mut Sketch, stage: &Stage, trail: &[Footprint], fate: Fate, ticks: Range<u32>) {
    draw_steps(sketch, stage, part(trail, ticks), 1.5, palette::FAINT.faded(0.55), false);
    if fate.outcome.is_loss() {
        sketch.cross(middle(&sketch.view, stage, fate.at), 4.0, palette::FAINT);
    }
}

pub fn draw_path_so_far(sketch: &mut Sketch, run: &Run, tick: u32) {
    draw_steps(sketch, run.stage(), part(run.trail(), 0..tick + 1), 1.5, palette::ACCENT.faded(0.7), false);
}

/// Some ticks of a run, with ghosts of the player and how it comes out. It is dashed where its inputs have run out.
pub fn draw(sketch: &mut Sketch, run: &Run, ticks: Range<u32>) {
    let stage = run.stage();
    let trail = run.trail();
    let fate = run.fate();
    for step in ghosts(part(trail, ticks.clone()), stage.player.frame(), sketch.view.visible()) {
        draw_ghost(sketch, stage, step, palette::ACCENT.faded(0.22));
    }

    let pressed = run.attempt().inputs.ticks().clamp(ticks.start, ticks.end);
    let color = if fate.outcome == Outcome::Won { palette::GOOD } else { palette::ACCENT };
    draw_steps(sketch, stage, part(trail, ticks.start..pressed + 1), 2.0, color, false);
    draw_steps(sketch, stage, part(trail, pressed..ticks.end), 2.0, color, true);

    let strikes = run
        .marks()
        .iter()
        .filter(|mark| matches!(mark.event, Event::Death | Event::Hurt) && ticks.contains(&mark.tick));
    for tick in strikes.map(|mark| mark.tick).chain(fate.outcome.is_loss().then_some(fate.tick)) {
        // Over the player's head, so that it does not hide the boxes that met.
        let top = sketch.view.area_of(stage.player.frame() + trail[tick as usize].at).middle_of(Side::Top);
        sketch.cross(top - Pos::new(0.0, 8.0), 5.0, palette::BAD);
    }
    if run.is_caught_up() && fate.outcome != Outcome::Running {
        let anchor = sketch.view.area_of(stage.player.frame() + fate.at).middle_of(Side::Top) - Pos::new(0.0, 12.0);
        // An end that is out of sight is told at the edge that it lies beyond.
        let pinned = sketch.view.area.grown(-1.0).nearest(anchor);
        let text = describe(fate);
        let text = match anchor - pinned {
            Pos { x, .. } if x > 0.0 => format!("{text} →"),
            Pos { x, .. } if x < 0.0 => format!("← {text}"),
            _ => text,
        };
        sketch.label(Label::new(pinned, Side::Top, text, outcome_color(fate.outcome)));
    }
    if let Some(step) = trail.get(pressed as usize).filter(|_| run.has_coasted() && fate.tick > pressed) {
        let anchor = middle(&sketch.view, stage, step.at);
        sketch.dot(anchor, 6.0, color);
        sketch.label(Label::new(anchor, Side::Top, "now survives; goes on holding its last buttons", color));
    }
}

pub fn draw_near_misses(sketch: &mut Sketch, findings: &Findings) {
    for miss in &findings.near_misses {
        let [own, other] = [miss.own, miss.other].map(|rect| sketch.view.area_of(rect));
        let ends = [own.nearest(other.centre()), other.nearest(own.nearest(other.centre()))];
        sketch.outline(own, 1.0, palette::WARNING.faded(0.8));
        sketch.line(ends[0], ends[1], 2.0, palette::WARNING);
        sketch.label(Label::new(ends[0], Side::Top, format!("{} px clear", miss.clearance), palette::WARNING));
    }
    for miss in &findings.missed_swings {
        let own = sketch.view.area_of(miss.own);
        sketch.outline(own, 1.0, palette::ATTACK);
        sketch.dashed_outline(sketch.view.area_of(miss.other), 1.0, palette::DEATH);
        sketch.label(Label::beside(own, Side::Top, format!("swing {}", miss.why.describe()), palette::ATTACK));
    }
}

/// Where a game with one big box and the centre test would have gone otherwise.
pub fn draw_big_box(sketch: &mut Sketch, findings: &Findings) {
    for &frame in &findings.big_box_deaths {
        let area = sketch.view.area_of(frame);
        sketch.outline(area, 2.0, palette::GUIDE);
        sketch.cross(area.centre(), 5.0, palette::GUIDE);
        sketch.label(Label::beside(area, Side::Top, "one big box dies here", palette::GUIDE));
    }
    for differing in &findings.disagreements {
        let area = sketch.view.area_of(differing.frame);
        sketch.dashed_outline(area, 1.0, palette::GUIDE);
        let text = format!("centre test: {}, continuous test: {}", differing.centre, differing.swept);
        sketch.label(Label::beside(area, Side::Bottom, text, palette::GUIDE));
    }
}

pub fn draw_missed_landing(sketch: &mut Sketch, missed: &MissedLanding) {
    let feet = sketch.view.area_of(missed.feet);
    let top = sketch.view.area_of(missed.target.face(Side::Top));
    let corner = top.nearest(feet.centre());
    sketch.outline(feet, 2.0, palette::FEET);
    sketch.line(feet.nearest(corner), corner, 2.0, palette::BAD);
    sketch.dot(corner, 4.0, palette::BAD);
    sketch.label(Label::new(corner, Side::Top, missed.miss.describe(), palette::BAD));
}

/// Marks the jumps that leave the least room for error.
pub fn draw_leeway(sketch: &mut Sketch, stage: &Stage, jumps: &[Leeway]) {
    let mut tightest: Vec<_> = jumps.iter().filter(|jump| jump.window <= leeway::MOST_TICKS).collect();
    tightest.sort_by_key(|jump| jump.window);
    let marked = tightest.into_iter().take(TIGHTEST).enumerate();
    for (rank, jump) in marked.filter(|(rank, jump)| *rank == 0 || jump.window <= TIGHT_TICKS) {
        let anchor = sketch.view.area_of(stage.player.frame() + jump.at).middle_of(Side::Bottom);
        let text =
            format!("{} {}: {}-tick window", if rank == 0 { "tightest" } else { "tight" }, jump.noun(), jump.window);
        sketch.pointer(anchor, Pos::outward(Side::Top), 7.0, palette::PATH);
        sketch.label(Label::new(anchor, Side::Bottom, text, palette::PATH));
    }
}

/// Arcs of the Feet, with the platforms that they reach lit.
pub fn draw_arcs(sketch: &mut Sketch, stage: &Stage, arcs: &[JumpArc], tick: u32) {
    let view = sketch.view;
    let soles = stage.player.soles().face(Side::Bottom);
    let reached: BTreeSet<_> = arcs.iter().flat_map(|arc| arc.lands_on.iter().copied()).collect();
    for platform in reached.into_iter().filter_map(|id| stage.thing(id)) {
        let area = view.area_of(stage.frame_of(&platform, tick));
        sketch.fill(area, palette::GOOD.faded(0.18));
        sketch.fill(area.strip(Side::Top, 3.0), palette::GOOD);
    }
    let mut named = Vec::new();
    for arc in arcs {
        // The arcs share a peak, so each is named some way from it.
        let (color, named_at) = match arc.style {
            JumpStyle::Running => (palette::TEXT, 0.7),
            JumpStyle::Standing => (palette::FEET, 0.4),
            JumpStyle::Tapped => (palette::BONUS, 0.7),
            JumpStyle::Dashing => (palette::PATH, 0.85),
            JumpStyle::OffWalls => (palette::HEAD, 0.95),
        };
        let on_screen = |&at: &Point| view.pos(Place::centre_of(soles + at));
        draw_line(sketch, arc.points.iter().map(on_screen), 1.5, color, arc.lands_on.is_empty());
        let above = arc.points.iter().take_while(|point| point.y <= arc.points[0].y).count();
        let anchor = arc.points.get((above as f32 * named_at) as usize).map(on_screen);
        if let Some(anchor) = anchor.filter(|&pos| view.area.contains(pos) && !named.contains(&arc.style)) {
            named.push(arc.style);
            sketch.label(Label::new(anchor, Side::Top, arc.style.name(), color));
        }
    }
}

pub fn draw_reachable(sketch: &mut Sketch, stage: &Stage, reachable: &Reachable) {
    reachable
        .area
        .visit(sketch.view.visible(), |strip| sketch.fill(sketch.view.area_of(strip), palette::GOOD.faded(0.13)));
    let visible = sketch.view.visible();
    let frames = reachable.missed_pickups.iter().filter_map(|&id| Some(stage.sprites.frame_of(stage.level.thing(id)?)));
    for frame in frames.filter(|frame| frame.touches(visible)).take(200) {
        let area = sketch.view.area_of(frame).grown(3.0);
        sketch.outline(area, 2.0, palette::BAD);
        sketch.label(Label::beside(area, Side::Top, "not reached", palette::BAD));
    }
}

/// A cross where each of many runs was lost, with a count where they crowd.
pub fn draw_deaths(sketch: &mut Sketch, places: impl Iterator<Item = Place>) {
    const CROWD: f32 = 24.0;
    let view = sketch.view;
    let mut crowds = Vec::<(Pos, usize)>::new();
    for pos in places.map(|place| view.pos(place)).filter(|&pos| view.area.contains(pos)) {
        sketch.cross(pos, 5.0, palette::BAD);
        match crowds.iter_mut().find(|(first, _)| (*first - pos).length() < CROWD) {
            Some((_, count)) => *count += 1,
            None => crowds.push((pos, 1)),
        }
    }
    for (pos, count) in crowds {
        sketch.label(Label::new(pos, Side::Top, format!("{count} lost"), palette::BAD));
    }
}
