//! Draws boxes. Each kind has a dark outline and a second cue besides its colour.

use super::terrain::slope_corners;
use super::{Area, Pos, Sketch, palette};
use crate::geometry::Side;
use crate::model::{BoxKind, Corner};

/// A box smaller than this on the screen has no room for its cue.
const LEAST_FOR_CUE: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    /// Not in this frame, or not yet accepted.
    Faint,
    Plain,
    /// Touching something.
    Lit,
}

pub fn draw_box(sketch: &mut Sketch, kind: &BoxKind, area: Area, emphasis: Emphasis) {
    let color = palette::of(kind).faded(if emphasis == Emphasis::Faint { 0.4 } else { 1.0 });
    let size = area.size();
    let is_lit = emphasis == Emphasis::Lit;
    let width = if is_lit || sketch.view.zoom >= 3.0 { 2.0 } else { 1.0 };
    if size.x.max(size.y) < LEAST_FOR_CUE {
        return sketch.outline(area, 1.0, color);
    }
    if is_lit {
        sketch.fill(area, color.faded(if *kind == BoxKind::Bonus { 0.14 } else { 0.35 }));
    }
    let ink = palette::INK.faded(if emphasis == Emphasis::Faint { 0.3 } else { 0.75 });
    if *kind == BoxKind::Bonus {
        sketch.outline(area, width, ink.faded(0.6));
        return sketch.dashed_outline(area, width, color);
    }
    sketch.outline(area.grown(1.0), 1.0, ink);
    sketch.outline(area, width, color);
    let mut tick =
        |side| sketch.pointer(area.middle_of(side) + Pos::outward(side) * 4.0, Pos::outward(side), 4.0, color);
    match kind {
        BoxKind::Feet => tick(Side::Bottom),
        BoxKind::Head => tick(Side::Top),
        BoxKind::Left => tick(Side::Left),
        BoxKind::Right => tick(Side::Right),
        BoxKind::Attack => sketch.outline(area.grown(-width - 1.5), 1.0, color),
        BoxKind::Death => sketch.hatch(area, (size.x.min(size.y) / 4.0).clamp(6.0, 14.0), color.faded(0.7)),
        _ => {}
    }
}

/// A Solid is outlined. A OneWay has only a thick top edge, since only that stops anything.
pub fn draw_platform(sketch: &mut Sketch, area: Area, is_solid: bool) {
    if is_solid {
        sketch.outline(area.grown(1.0), 1.0, palette::INK.faded(0.75));
        sketch.outline(area, 2.0, palette::PLATFORM);
    } else {
        let top = area.strip(Side::Top, 3.0);
        sketch.fill(top.grown(1.0), palette::INK.faded(0.75));
        sketch.fill(top, palette::PLATFORM);
    }
}

/// The same for a slope, whose top is its long side unless it hangs from a ceiling.
pub fn draw_slope(sketch: &mut Sketch, area: Area, corner: Corner, is_solid: bool) {
    let [held, along, upright] = slope_corners(area, corner);
    let top = if corner.has(Side::Bottom) { [along, upright] } else { [along, held] };
    let edges = if is_solid { &[[held, along], [along, upright], [upright, held]][..] } else { &[top] };
    for (width, color) in [(4.0, palette::INK.faded(0.75)), (2.0, palette::PLATFORM)] {
        for &[from, to] in edges {
            sketch.line(from, to, width, color);
        }
    }
}
