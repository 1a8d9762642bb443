//! A map's own art, drawn into pictures and placed as scenery.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;

use super::{Plan, actors};
use crate::formats::{Map, MapLayer, Piece};
use crate::geometry::{Place, Point, Rect, Size};
use crate::model::{Body, Decimal, Image, Name, Role, Sprite, Thing, limits};

/// The side of one picture: a size that every graphics card takes.
const PICTURE: i32 = 2048;
/// The most pixels that one import paints and keeps.
const MOST_PIXELS: i64 = 200_000_000;

/// How fast a layer passes, as a file can hold it.
#[derive(Clone, Copy, PartialEq)]
pub struct Parallax {
    pub across: f64,
    down: f64,
}

impl Parallax {
    pub fn of(layer: &MapLayer) -> Self {
        let [across, down] = [layer.parallax.x, layer.parallax.y].map(|factor| {
            if factor.is_finite() { (factor.clamp(0.0, limits::PARALLAX) * 1000.0).round() / 1000.0 } else { 1.0 }
        });
        Self { across, down }
    }

    pub fn own_down(self) -> Option<Decimal> {
        (self.down != self.across).then(|| Decimal::new(self.down))
    }

    /// Other tools measure parallax from the middle of the view and an origin in the map. Boxwright measures it from the
    /// corners of the view and the level, which is at `corner` in the map.
    pub fn shift(self, map: &Map, view: Size, corner: Point) -> Point {
        let apart = Place::from(view) * 0.5 + Place::from(corner) - map.parallax_origin;
        let most = f64::from(limits::PIXELS);
        let [x, y] = [apart.x * (1.0 - self.across), apart.y * (1.0 - self.down)].map(|by| by.clamp(-most, most));
        Place::new(x, y).round()
    }

    pub fn backdrop(self, sprite: Name, at: Point) -> Thing {
        let mut thing = Thing::backdrop(sprite, at, self.across, false);
        if let Body::Scenery { parallax_y, .. } = &mut thing.body {
            *parallax_y = self.own_down();
        }
        thing
    }
}

/// Paints what lies in `extent`. `spent` counts the pixels of the whole import.
pub fn paint(map: &Map, pieces: &[&Piece], extent: Rect, view: Size, spent: &mut i64, plan: &mut Plan) -> Vec<Thing> {
    let mut things = Vec::new();
    let parallax_of = |piece: &Piece| Parallax::of(&map.layers[piece.layer]);
    for layer in pieces.chunk_by(|a, b| parallax_of(a) == parallax_of(b)) {
        let mut parallax = parallax_of(layer[0]);
        let shift = parallax.shift(map, view, extent.corner());
        if parallax.own_down().is_some() && !plan.is_linked() {
            plan.notes.add(format!("\"{}\" has its parallax across for down as well", map.layers[layer[0].layer].name));
            parallax.down = parallax.across;
        }
        let parallax_margin = if [parallax.across, parallax.down] == [1.0; 2] { 0 } else { PICTURE };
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
                art.paint(piece.quad, actors::tint_of(piece, map), &mut canvas, rect.corner());
            }
            let sheet = Some(Arc::new(Image::new(canvas)));
            let sprite = Sprite { role: Some(Role::Scenery), sheet, ..Sprite::new(rect.size()) };
            let id = format!("picture {} {}", map.name, map.id);
            let sprite = plan.add_sprite(&id, &format!("{}-art", map.name), sprite);
            things.push(parallax.backdrop(sprite, rect.corner() + shift));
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
    for &piece in pieces {
        let Some(rect) = piece.bounds().intersection(within).filter(|rect| rect.area() > 0) else { continue };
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
