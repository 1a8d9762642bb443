//! Draws what a player of the game would see of one thing.

use super::terrain::{self, Pen};
use super::{Area, Place, Pos, Sketch, View, palette};
use crate::geometry::{Axis, Point, Rect, Side, Size};
use crate::model::{Body, Color, Corner, Flip, Layer, Sprite, Sprites, Thing};

/// A tile smaller than this on the screen is drawn as its average colour.
const LEAST_TILE: f64 = 3.0;

/// Draws `thing` as it looks on `tick`, with its corner at `at`.
pub fn draw_thing(sketch: &mut Sketch, sprites: &Sprites, thing: &Thing, at: Place, tick: u32, opacity: f32) {
    let sprite = thing.sprite().and_then(|name| sprites.get(name));
    let frame = Rect::at(Point::ZERO, sprites.frame_of(thing).size());
    let color = color_of(thing.layer());
    let area = sketch.view.area_at(frame, at);
    let tile = sprite.filter(|tile| tile.grid().is_some());
    match (&thing.body, sprite) {
        (Body::Zone { kind, .. }, _) if tile.is_none() => {
            terrain::draw_zone(Pen::new(sketch, frame, at, opacity), kind, tick)
        }
        (Body::Platform { .. } | Body::Goal { .. } | Body::Zone { .. }, _) => {
            match (tile, thing.traits().slope) {
                (Some(tile), None) => draw_tiled(sketch, tile, at, frame.size(), opacity),
                (Some(tile), Some(corner)) => draw_tiled_slope(sketch, tile, at, frame, corner, opacity),
                (None, _) => draw_plain(sketch, thing, area, opacity),
            }
            terrain::draw_traits(Pen::new(sketch, frame, at, opacity), thing.traits(), tick);
        }
        (_, Some(sprite)) => {
            let frame = thing.frame_on(tick, sprite);
            draw_frame(sketch, sprite, frame, thing.flip_on(tick), at, color.faded(opacity))
        }
        (_, None) => draw_missing(sketch, area),
    }
}

fn draw_plain(sketch: &mut Sketch, thing: &Thing, area: Area, opacity: f32) {
    let own = terrain::body_color(thing.traits());
    let color = own.unwrap_or(color_of(thing.layer())).faded(opacity);
    let is_one_way = thing.platform_kind().is_some() && !thing.is_solid();
    let body = color.faded(if own.is_some() {
        0.85
    } else if is_one_way {
        0.35
    } else {
        0.6
    });
    if let Some(corner) = thing.traits().slope {
        let corners @ [_, from, to] = terrain::slope_corners(area, corner);
        sketch.triangle(corners, body);
        sketch.line(from, to, 2.0, color);
    } else {
        sketch.fill(area, body);
        sketch.fill(area.strip(Side::Top, area.size().y.clamp(1.0, 2.0)), color);
    }
}

/// Each column is cut from a platform whose top is its own, so that the tile's top row follows the slope.
fn draw_tiled_slope(sketch: &mut Sketch, tile: &Sprite, at: Place, whole: Rect, corner: Corner, opacity: f32) {
    let Some((seen, sheet)) = (sketch.view.visible() + -at.floor()).intersection(whole).zip(tile.sheet.as_ref()) else {
        return;
    };
    if sketch.view.zoom < 0.5 || i64::from(seen.w) * i64::from(seen.h / tile.size.h + 2) > sketch.room() as i64 / 4 {
        let corners = terrain::slope_corners(sketch.view.area_at(whole, at), corner);
        return sketch.triangle(corners, sheet.average().faded(opacity));
    }
    let clip = sketch.clip;
    for column in corner.columns(whole, seen) {
        let Some(area) = sketch.view.area_at(column, at).intersection(clip) else { continue };
        sketch.clip = area;
        // Wider at both ends than the slope, which joins its neighbours and shows no end of the tile.
        let corner = at + Point::new(-tile.size.w, column.y).into();
        draw_tiled(sketch, tile, corner, Size::new(whole.w + 2 * tile.size.w, column.h + tile.size.h), opacity);
    }
    sketch.clip = clip;
}

/// One colour for a platform, a zone or a goal that has no tile.
pub fn plain_color(thing: &Thing) -> Color {
    let of_platform = || terrain::body_color(thing.traits()).unwrap_or(color_of(thing.layer()));
    thing.zone_kind().map_or_else(of_platform, terrain::zone_color).faded(if thing.is_solid() { 0.85 } else { 0.55 })
}

/// The colour that stands for a layer's things when they have no art.
pub fn color_of(layer: Layer) -> Color {
    match layer {
        Layer::Platform => Color::hex(0x5C70B0),
        Layer::Virus => palette::BAD,
        Layer::Pickup => palette::WARNING,
        Layer::Goal => palette::GOOD,
        Layer::Start => palette::ACCENT,
        Layer::Zone => palette::CUSTOM,
        Layer::Scenery => Color::hex(0x3A4470),
    }
}

/// One frame of a sprite. With no art it is a plain frame in `color`, whose alpha serves either way.
pub fn draw_frame(sketch: &mut Sketch, sprite: &Sprite, frame: u32, flip: Flip, at: Place, color: Color) {
    let area = sketch.view.area_at(sprite.frame(), at);
    match sprite.sheet.as_ref().zip(sprite.source(frame)) {
        Some((sheet, source)) => sketch.image(sheet, source, flip, area, f32::from(color.a) / 255.0),
        None => {
            sketch.fill(area, color.faded(0.3));
            sketch.outline(area, 1.0, color.faded(0.7));
        }
    }
}

pub fn draw_missing(sketch: &mut Sketch, area: Area) {
    sketch.fill(area, palette::GUIDE.faded(0.35));
    sketch.outline(area, 1.0, palette::GUIDE);
    sketch.line(area.min, area.max, 1.0, palette::GUIDE);
    sketch.line(Pos::new(area.min.x, area.max.y), Pos::new(area.max.x, area.min.y), 1.0, palette::GUIDE);
}

/// A run of a platform's pixels along one axis, and where in the sheet they come from.
#[derive(Clone, Copy)]
struct Strip {
    start: i32,
    length: i32,
    source: i32,
}

/// Fills a rectangle from a sheet whose first and last columns are its ends, and whose first row is its top.
fn draw_tiled(sketch: &mut Sketch, tile: &Sprite, at: Place, size: Size, opacity: f32) {
    let (Some(sheet), Some(grid)) = (&tile.sheet, tile.grid()) else { return };
    let whole = Rect::at(Point::ZERO, size);
    let clip = View { area: sketch.clip, centre: sketch.view.place(sketch.clip.centre()), ..sketch.view };
    let Some(seen) = (clip.visible() + -at.floor()).intersection(whole) else { return };
    let count = (i64::from(seen.w / tile.size.w) + 2) * (i64::from(seen.h / tile.size.h) + 2);
    let is_tiny = f64::from(tile.size.w.max(tile.size.h)) * sketch.view.zoom < LEAST_TILE;
    if is_tiny || count > sketch.room() as i64 {
        return sketch.fill(sketch.view.area_at(whole, at), sheet.average().faded(opacity));
    }
    let along = |axis| strips(size.on(axis), tile.size.on(axis), grid.on(axis), axis, seen);
    for row in along(Axis::Y) {
        for column in along(Axis::X) {
            let area = sketch.view.area_at(Rect::new(column.start, row.start, column.length, row.length), at);
            let start = |source: i32, side: i32| tile.margin + source + source / side * tile.spacing;
            let source =
                Rect::new(start(column.source, tile.size.w), start(row.source, tile.size.h), column.length, row.length);
            sketch.image(sheet, source, Flip::None, area, opacity);
        }
    }
}

/// Cuts `length` into the strips that show in `seen`, given `frames` tiles of `tile` pixels along this axis.
fn strips(length: i32, tile: i32, frames: i32, axis: Axis, seen: Rect) -> impl Iterator<Item = Strip> {
    let has_last = frames >= 3;
    let has_first = has_last || (frames == 2 && axis == Axis::Y);
    // In a narrow platform the two ends share the room; in a low one the top takes it.
    let share = if has_last && axis == Axis::X { (length + 1) / 2 } else { length };
    let first = if has_first { tile.min(share) } else { 0 };
    let last = if has_last { tile.min(length - first) } else { 0 };
    let middle_end = length - last;
    let kinds = frames - i32::from(has_first) - i32::from(has_last);

    let counts = (seen.start(axis) - first).max(0) / tile..=(seen.end(axis).min(middle_end) - first).max(0) / tile;
    let middle = counts.map(move |count| {
        let start = first + count * tile;
        Strip { start, length: tile.min(middle_end - start), source: (i32::from(has_first) + count % kinds) * tile }
    });
    let ends = [
        Strip { start: 0, length: first, source: 0 },
        Strip { start: middle_end, length: last, source: frames * tile - last },
    ];
    ends.into_iter().chain(middle).filter(|strip| strip.length > 0)
}
