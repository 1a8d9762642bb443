//! What the solver says of a level: what stops the player, where it can be trapped, and how hard each stretch is.

use super::art::draw_frame;
use super::{Area, Label, Pos, Shape, Sketch, palette};
use crate::analysis::leeway::Leeway;
use crate::analysis::problems::{Problem, Severity};
use crate::analysis::solver::{FRAME_PERFECT, GENEROUS, ObstacleKind, Route, Stuck};
use crate::game::Stage;
use crate::geometry::{Axis, Rect, Side};
use crate::model::{Color, counted};

/// The thickness of the strip where nothing is hard.
const THINNEST: f32 = 3.0;
/// Its thickness where a press works on one tick only.
const THICKEST: f32 = 16.0;
const TIGHT: u32 = 5;
const TEXT_SIZE: f32 = 10.0;

pub fn draw_stuck(sketch: &mut Sketch, stage: &Stage, stuck: &Stuck) {
    draw_frame(sketch, &stage.player, 0, Default::default(), stuck.frame.corner().into(), palette::BAD.faded(0.5));
    let Some(obstacle) = &stuck.obstacle else {
        let area = sketch.view.area_of(stuck.frame);
        return sketch.label(Label::beside(area, Side::Top, "the solver gets this far", palette::BAD));
    };
    let [from, to] = [obstacle.from, obstacle.to].map(|end| sketch.view.pos(end));
    let area = sketch.view.area_of(obstacle.area);
    if obstacle.kind == ObstacleKind::Ledge {
        sketch.fill(area.grown(1.5), palette::BAD);
    } else {
        sketch.outline(area.grown(2.0), 2.0, palette::BAD);
    }
    let is_measured = matches!(obstacle.kind, ObstacleKind::Ledge | ObstacleKind::Target);
    if is_measured {
        sketch.arrow(from, to, palette::BAD);
    }
    let anchor =
        if is_measured { Pos::new((from.x + to.x) / 2.0, from.y.min(to.y)) } else { area.middle_of(Side::Top) };
    sketch.label(Label::new(anchor, Side::Top, obstacle.describe(), palette::BAD));
}

/// `place` is that of the problem's witness or, with none, all of its level.
pub fn draw_trap(sketch: &mut Sketch, problem: &Problem, place: Rect) {
    let color = if problem.severity == Severity::Error { palette::BAD } else { palette::WARNING };
    let area = sketch.view.area_of(place).grown(3.0);
    if let Some(caption) = problem.code.caption().filter(|_| area.intersection(sketch.clip).is_some()) {
        sketch.hatch(area, 6.0, color.faded(0.6));
        sketch.outline(area, 2.0, color);
        if problem.witness.is_some() {
            sketch.label(Label::beside(area, Side::Top, caption, color));
        } else {
            sketch.caption(area.centre(), caption, TEXT_SIZE, color);
        }
    }
}

/// The axis that a level mostly goes along.
fn long_axis(bounds: Rect) -> Axis {
    if bounds.h > bounds.w { Axis::Y } else { Axis::X }
}

fn color_of(window: u32) -> Color {
    match window {
        ..=FRAME_PERFECT => palette::BAD,
        GENEROUS.. => palette::GOOD,
        _ if window <= TIGHT => palette::PATH,
        _ => palette::WARNING,
    }
}

/// A strip along the view's lower edge, or its left one in a tall level. Each press is a bar from where it is made to
/// where it lands, and the fewer ticks it works on, the thicker. A small one has no words.
pub fn draw_difficulty(sketch: &mut Sketch, stage: &Stage, route: &Route, is_small: bool) {
    let view = sketch.view;
    let side = if long_axis(stage.level.bounds()) == Axis::X { Side::Bottom } else { Side::Left };
    let bar = |rect: Rect, thickness: f32| {
        let own = view.area_of(rect);
        let edge = view.area.strip(side, if is_small { thickness / 2.0 } else { thickness });
        let along = match side {
            Side::Left => Area { min: Pos::new(edge.min.x, own.min.y), max: Pos::new(edge.max.x, own.max.y) },
            _ => Area { min: Pos::new(own.min.x, edge.min.y), max: Pos::new(own.max.x, edge.max.y) },
        };
        along.intersection(edge)
    };
    if let Some(whole) = bar(stage.level.bounds(), THINNEST).filter(|_| is_small) {
        sketch.fill(whole, palette::GOOD.faded(0.45));
    }
    let mut tight: Vec<&Leeway> = route.presses.iter().filter(|press| press.window < GENEROUS).collect();
    tight.sort_by_key(|press| std::cmp::Reverse(press.window));
    let thickness =
        |press: &Leeway| THICKEST - (THICKEST - THINNEST) * (press.window - 1) as f32 / (GENEROUS - 1) as f32;
    let stretch = |press: &Leeway| Rect::spanning(press.at, press.landing).dilated(stage.rig.body);
    let bars: Vec<_> =
        tight.into_iter().filter_map(|press| Some((press, bar(stretch(press), thickness(press))?))).collect();
    for &(press, area) in &bars {
        sketch.fill(area, color_of(press.window));
    }
    // The tightest are named first, and those that would lie over them are not.
    let mut named = Vec::<Area>::new();
    for &(press, area) in bars.iter().rev().filter(|_| !is_small) {
        let text = counted(press.window as usize, "tick");
        let size = Shape::text_size(&text, TEXT_SIZE) + Pos::new(6.0, 4.0);
        let outward = Pos::outward(side.opposite());
        let centre = area.middle_of(side.opposite()) + Pos::new(outward.x * size.x, outward.y * size.y) * 0.5;
        let place = Area::around(centre, size);
        let is_in_sight = view.area.contains(place.min) && view.area.contains(place.max);
        if is_in_sight && !named.iter().any(|other| other.intersection(place).is_some()) {
            named.push(sketch.caption(centre, &text, TEXT_SIZE, color_of(press.window)));
        }
    }
}
