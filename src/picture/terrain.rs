//! What slopes, springs and the like, and zones, look like with no art of their own.

use super::{Area, Place, Pos, Shape, Sketch, palette};
use crate::geometry::{Point, Rect, Side};
use crate::model::{Color, Corner, Thing, Traits, ZoneKind};

const STEEL: Color = Color::hex(0xC9D1E8);
const DARK: Color = Color::hex(0x24263F);
const ICE: Color = Color::hex(0xA8E6FF);
const EARTH: Color = Color::hex(0xB08968);
const BRICK: Color = Color::hex(0xC8703A);
const WOOD: Color = Color::hex(0xD9A066);
const WATER: Color = Color::hex(0x3A8FE0);
/// With fewer units of the screen than this to a pixel, there is no room for detail.
const LEAST_ZOOM: f64 = 0.3;

/// Draws in a thing's own pixels.
pub struct Pen<'a> {
    sketch: &'a mut Sketch,
    at: Place,
    whole: Rect,
    opacity: f32,
}

impl<'a> Pen<'a> {
    pub fn new(sketch: &'a mut Sketch, rect: Rect, at: Place, opacity: f32) -> Self {
        Self { sketch, at, whole: Rect::at(Point::ZERO, rect.size()), opacity }
    }

    fn pos(&self, x: i32, y: i32) -> Pos {
        self.sketch.view.pos(self.at + Point::new(x, y).into())
    }

    /// It is cut to the thing.
    fn fill(&mut self, rect: Rect, color: Color) {
        if let Some(rect) = rect.intersection(self.whole) {
            self.sketch.fill(self.sketch.view.area_at(rect, self.at), color.faded(self.opacity));
        }
    }

    fn line(&mut self, from: [i32; 2], to: [i32; 2], color: Color) {
        let [from, to] = [from, to].map(|[x, y]| self.pos(x.clamp(0, self.whole.w), y.clamp(0, self.whole.h)));
        self.sketch.line(from, to, (1.2 * self.sketch.view.zoom as f32).max(1.0), color.faded(self.opacity));
    }

    fn triangle(&mut self, corners: [[i32; 2]; 3], color: Color) {
        let corners = corners.map(|[x, y]| self.pos(x, y));
        self.sketch.triangle(corners, color.faded(self.opacity));
    }

    /// The corners of those cells of a grid over the thing that are in sight; none if they are too many or too small.
    fn cells(&self, w: i32, h: i32) -> Vec<Point> {
        let seen = (self.sketch.view.visible() + -self.at.floor()).intersection(self.whole).unwrap_or_default();
        let grid = Rect::from_edges(seen.x / w, seen.y / h, (seen.right() + w - 1) / w, (seen.bottom() + h - 1) / h);
        let has_room = self.sketch.view.zoom >= LEAST_ZOOM && 4 * grid.area() < self.sketch.room() as i64;
        grid.pixels().take_while(|_| has_room).map(|cell| Point::new(cell.x * w, cell.y * h)).collect()
    }

    fn columns(&self, w: i32) -> impl Iterator<Item = i32> + use<> {
        self.cells(w, self.whole.h).into_iter().map(|cell| cell.x)
    }
}

/// The three corners of a slope: the one that it holds, and then the two ends of its long side.
pub fn slope_corners(area: Area, corner: Corner) -> [Pos; 3] {
    let [x, other_x] = if corner.has(Side::Right) { [area.max.x, area.min.x] } else { [area.min.x, area.max.x] };
    let [y, other_y] = if corner.has(Side::Bottom) { [area.max.y, area.min.y] } else { [area.min.y, area.max.y] };
    [Pos::new(x, y), Pos::new(other_x, y), Pos::new(x, other_y)]
}

/// Each key has a colour, which its doors share.
pub fn key_color(key: &str) -> Color {
    const NAMED: [(&str, u32); 6] = [
        ("gold", 0xFFC84A),
        ("red", 0xFF6B6B),
        ("blue", 0x56B4E9),
        ("green", 0x7BE04A),
        ("purple", 0xC58CFF),
        ("silver", 0xD8DEF0),
    ];
    let by_name = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
    Color::hex(by_name.unwrap_or(&NAMED[crc32fast::hash(key.as_bytes()) as usize % NAMED.len()]).1)
}

/// The colour of a platform with no tile, if its traits give it one.
pub fn body_color(traits: &Traits) -> Option<Color> {
    let Traits { lock, spring, breaks, crumble, belt, grip, slope: _ } = traits;
    let colors = [
        (spring.is_some(), DARK),
        (*breaks, BRICK),
        (crumble.is_some(), EARTH),
        (belt.get() != 0.0, DARK),
        (grip.get() < 1.0, ICE),
    ];
    lock.as_deref().map(key_color).or(colors.into_iter().find(|&(has, _)| has).map(|(_, color)| color))
}

/// What shows a platform's traits, over its tile or its colour.
pub fn draw_traits(mut pen: Pen, traits: &Traits, tick: u32) {
    let Traits { spring, belt, grip, crumble, breaks, lock, slope } = traits;
    // On a slope they would hang in the air.
    if slope.is_some() {
        return;
    }
    let Rect { w, h, .. } = pen.whole;
    let ink = palette::INK.faded(0.75);
    if grip.get() < 1.0 {
        pen.fill(Rect::new(0, 0, w, 3), ICE);
        for x in pen.columns(24) {
            pen.line([x + 6, h.min(12)], [x + 13, 3], palette::SIDES.faded(0.8));
            pen.line([x + 12, h.min(9)], [x + 16, 4], palette::SIDES.faded(0.8));
        }
    }
    if belt.get() != 0.0 {
        pen.fill(Rect::new(0, 0, w, 10), DARK);
        pen.fill(Rect::new(0, 0, w, 1), STEEL);
        let way = belt.get().signum() as i32;
        let shift = (belt.get() * f64::from(tick)).rem_euclid(12.0) as i32;
        let middle = h.min(10) / 2 + 1;
        for x in pen.columns(12).map(|x| x + shift).filter(|x| (3..w - 3).contains(x)) {
            pen.line([x - 2 * way, middle - 3], [x + 2 * way, middle], palette::WARNING);
            pen.line([x - 2 * way, middle + 3], [x + 2 * way, middle], palette::WARNING);
        }
    }
    if *breaks {
        for cell in pen.cells(16, 8) {
            pen.fill(Rect::new(cell.x, cell.y + 7, 16, 1), ink);
            pen.fill(Rect::new(cell.x + if cell.y % 16 == 0 { 4 } else { 12 }, cell.y, 1, 7), ink);
        }
    }
    if crumble.is_some() {
        for x in pen.columns(12) {
            pen.line([x + 7, 0], [x + 4, h.min(16) / 2], ink);
            pen.line([x + 4, h.min(16) / 2], [x + 8, h.min(16)], ink);
        }
    }
    if spring.is_some() {
        for x in pen.columns(16) {
            for y in (3..h.min(24)).step_by(3) {
                let [from, to] = if y % 2 == 1 { [x + 3, x + 13] } else { [x + 13, x + 3] };
                pen.line([from, y], [to, y + 3], STEEL);
            }
        }
        pen.fill(Rect::new(0, 0, w, 4), palette::BAD);
    }
    if let Some(lock) = lock {
        let [x, y] = [w / 2, h / 2];
        for x in pen.columns(6) {
            pen.fill(Rect::new(x, 0, 1, h), ink.faded(0.4));
        }
        pen.fill(Rect::new(x - 6, y - 8, 12, 16), ink);
        pen.fill(Rect::new(x - 5, y - 7, 10, 14), key_color(lock));
        pen.fill(Rect::new(x - 2, y - 4, 4, 4), palette::INK);
        pen.fill(Rect::new(x - 1, y, 2, 4), palette::INK);
    }
}

pub fn zone_color(kind: &ZoneKind) -> Color {
    match kind {
        ZoneKind::Ladder => WOOD,
        ZoneKind::Water => WATER,
        ZoneKind::Hazard => palette::DEATH,
        ZoneKind::Checkpoint => palette::ACCENT,
        ZoneKind::Exit => palette::GOOD,
        ZoneKind::Custom(_) => palette::CUSTOM,
    }
}

/// A zone with no tile. One of the designer's own is only an overlay.
pub fn draw_zone(mut pen: Pen, kind: &ZoneKind, tick: u32) {
    let whole = pen.whole;
    let Rect { w, h, .. } = whole;
    let color = zone_color(kind);
    match kind {
        ZoneKind::Ladder => {
            for cell in pen.cells(w, 8) {
                pen.fill(Rect::new(0, cell.y + 4, w, 1), palette::INK.faded(0.5));
                pen.fill(Rect::new(0, cell.y + 2, w, 2), color);
            }
            pen.fill(Rect::new(1, 0, 2, h), color);
            pen.fill(Rect::new(w - 3, 0, 2, h), color);
        }
        ZoneKind::Water => {
            pen.fill(whole, color.faded(0.45));
            for x in pen.columns(8) {
                pen.fill(Rect::new(x, (x / 8 + (tick / 20) as i32) % 2, 8, 1), ICE);
            }
        }
        ZoneKind::Hazard => draw_spikes(&mut pen, Side::Top),
        ZoneKind::Checkpoint => draw_flag(&mut pen, palette::FAINT),
        ZoneKind::Exit => {
            pen.fill(whole, palette::INK.faded(0.6));
            for post in [Rect::new(0, 0, w, 2), Rect::new(0, 0, 2, h), Rect::new(w - 2, 0, 2, h)] {
                pen.fill(post, color);
            }
            let reach = (w / 4).min(6);
            pen.triangle(
                [[w / 2 - reach, h / 2 - reach], [w / 2 - reach, h / 2 + reach], [w / 2 + reach, h / 2]],
                color,
            );
        }
        ZoneKind::Custom(_) => {}
    }
}

/// A hazard, with its spikes on one side.
pub fn draw_spikes(pen: &mut Pen, tips: Side) {
    let whole @ Rect { w, h, .. } = pen.whole;
    let is_upright = matches!(tips, Side::Top | Side::Bottom);
    let [length, depth] = if is_upright { [w, h] } else { [h, w] };
    let place = |along: i32, inward: i32| match tips {
        Side::Top => [along.min(length), inward],
        Side::Bottom => [along.min(length), depth - inward],
        Side::Left => [inward, along.min(length)],
        Side::Right => [depth - inward, along.min(length)],
    };
    let tall = depth.min(12);
    let [x, y] = place(0, (tall - 2).max(0));
    pen.fill(whole, palette::DEATH.faded(0.12));
    pen.fill(whole.with_edge(tips, if is_upright { y } else { x }), palette::DEATH.faded(0.6));
    for cell in if is_upright { pen.cells(8, h) } else { pen.cells(w, 8) } {
        let along = cell.x + cell.y;
        pen.triangle([place(along, tall), place(along + 8, tall), place(along + 4, 0)], STEEL);
    }
}

pub fn draw_flag(pen: &mut Pen, color: Color) {
    let Rect { w, h, .. } = pen.whole;
    let top = (h - 32).max(0);
    let x = (w / 2 - 5).max(0);
    pen.fill(Rect::new(x, top, 2, h), STEEL);
    pen.triangle([[x + 2, top], [x + 2, top + 10], [x + 14, top + 5]], color);
}

/// A zone's outline, with a word where its look does not tell all.
pub fn draw_zone_overlay(sketch: &mut Sketch, area: Area, zone: &Thing) {
    let Some(kind) = zone.zone_kind() else { return };
    let color = zone_color(kind);
    if *kind == ZoneKind::Hazard {
        sketch.outline(area, 1.0, color);
    } else {
        sketch.dashed_outline(area, 1.0, color.faded(0.8));
    }
    let word = match kind {
        ZoneKind::Custom(name) => Some(name.to_string()),
        _ => zone.destination().to.as_ref().map(|to| format!("to {}", to.trim_end_matches(".ron"))),
    };
    if let Some(word) = word.filter(|_| sketch.view.zoom >= LEAST_ZOOM) {
        let half = Shape::text_size(&word, 11.0).x / 2.0 + 4.0;
        let middle = area.middle_of(Side::Top) - Pos::new(0.0, 10.0);
        let inside = Pos::new(middle.x.min(sketch.clip.max.x - half).max(sketch.clip.min.x + half), middle.y);
        if area.intersection(sketch.clip).is_some() {
            sketch.caption(inside, &word, 11.0, color);
        }
    }
}
