//! A map's own art, drawn into pictures and placed as scenery.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;

use super::Plan;
use crate::formats::{Map, Piece};
use crate::geometry::{Point, Rect, Size};
use crate::model::{Image, Role, Sprite, Thing, limits};
use crate::picture::Place;

/// The side of one picture: a size that every graphics card takes.
const PICTURE: i32 = 2048;
/// The most pixels that one import paints and keeps.
const MOST_PIXELS: i64 = 200_000_000;

/// Paints what lies in `extent`. `spent` counts the pixels of the whole import.
pub fn paint(map: &Map, pieces: &[&Piece], extent: Rect, view: Size, spent: &mut i64, plan: &mut Plan) -> Vec<Thing> {
    let mut things = Vec::new();
    let speeds = |piece: &Piece| map.layers[piece.layer].parallax;
    for layer in pieces.chunk_by(|a, b| speeds(a) == speeds(b)) {
        let parallax = Some(speeds(layer[0]).x).filter(|factor| factor.is_finite()).unwrap_or(1.0);
        let parallax = (parallax.clamp(0.0, limits::PARALLAX) * 1000.0).round() / 1000.0;
        // Other tools measure parallax from the middle of the view, and Boxwright from its corner.
        let shift = ((Place::from(view) * 0.5 - map.parallax_origin) * (1.0 - parallax)).round();
        let parallax_margin = if parallax == 1.0 { 0 } else { PICTURE };
        for Square { rect, pieces } in squares(layer, extent.grown(parallax_margin)) {
            let covered: i64 =
                pieces.iter().filter_map(|piece| piece.bounds().intersection(rect)).map(Rect::area).sum();
            *spent += rect.area() + covered / 4;
            if *spent > MOST_PIXELS {
                plan.notes.add("Art past the limit of 200 million pixels was left out");
                return things;
            }
            let mut canvas = RgbaImage::new(rect.w as u32, rect.h as u32);
            for (piece, art) in pieces.iter().filter_map(|piece| Some((piece, piece.art.as_ref()?))) {
                let layer = &map.layers[piece.layer];
                let tint = layer.tint.unwrap_or(crate::model::Color::WHITE).faded(layer.opacity * piece.opacity);
                art.paint(piece.quad, tint, &mut canvas, rect.corner());
            }
            let sheet = Some(Arc::new(Image::new(canvas)));
            let sprite = Sprite { role: Some(Role::Scenery), sheet, ..Sprite::new(rect.size()) };
            let sprite = plan.add_sprite(&format!("{}-art", map.name), sprite);
            things.push(Thing::backdrop(sprite, rect.corner() + shift, parallax, false));
        }
    }
    things
}

/// The part of one square that has art, with the pieces on it.
struct Square<'a> {
    rect: Rect,
    pieces: Vec<&'a Piece>,
}

/// Cuts `within` into squares the size of a picture.
fn squares<'a>(pieces: &[&'a Piece], within: Rect) -> Vec<Square<'a>> {
    let mut squares = BTreeMap::new();
    let mut covered = 0;
    for (piece, rect) in pieces.iter().filter_map(|&piece| Some((piece, piece.bounds().intersection(within)?))) {
        covered += rect.area();
        let square_of = |pixel: Point| Point::new((pixel.x - within.x) / PICTURE, (pixel.y - within.y) / PICTURE);
        let span = Rect::spanning(square_of(rect.corner()), square_of(Point::new(rect.right() - 1, rect.bottom() - 1)));
        let places = Rect { w: span.w + 1, h: span.h + 1, ..span }.pixels();
        // Past the limit only one square of a piece is listed: enough for the caller to see that it is past.
        for place in places.take(if covered > 8 * MOST_PIXELS { 1 } else { usize::MAX }) {
            let whole = Rect::at(within.corner() + place * PICTURE, Size::new(PICTURE, PICTURE));
            let Some(part) = whole.intersection(rect) else { continue };
            let square = squares.entry(place).or_insert(Square { rect: part, pieces: Vec::new() });
            square.rect = square.rect.union(part);
            square.pieces.push(piece);
        }
    }
    squares.into_values().collect()
}
