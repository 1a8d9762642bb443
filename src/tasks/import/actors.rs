//! A sprite for each different look that a file's objects have.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;

use super::cast::Part;
use super::{Plan, naming, sheet};
use crate::analysis::fit;
use crate::files;
use crate::formats::{Art, Foreign, Frame, Map, Piece, Quad, Sheet, Tag};
use crate::geometry::{Axis, Place, Point, Rect, Size};
use crate::model::{BoxKind, Color, Flip, Hitbox, Image, Meaning, Name, Named, Pose, Role, Sprite, limits};

/// The most different sprites, and the most pixels of their art.
const MOST_KINDS: usize = 2000;
const MOST_ART: i64 = 64_000_000;

/// What makes two objects one sprite.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    /// What it is known by from one sync to the next.
    id: String,
    image_address: usize,
    boxes: Vec<Rect>,
}

#[derive(Default)]
pub struct Actors {
    known: BTreeMap<Look, Name>,
    art_pixels: i64,
}

impl Actors {
    /// The sprite for a part that covers `rect`, and how it is mirrored there.
    pub fn sprite(
        &mut self,
        part: Part,
        role: Role,
        rect: Rect,
        source: &Foreign,
        map: &Map,
        plan: &mut Plan,
    ) -> Result<(Name, Flip), String> {
        let flip = if role == Role::Tile || part.piece.art.is_none() { Flip::None } else { part.piece.quad.flip() };
        let quad = part.piece.quad.flipped(flip.on(Axis::X), flip.on(Axis::Y), false);
        let piece = Piece { quad, ..part.piece.clone() };
        let has_boxes = matches!(role, Role::Virus | Role::Pickup) && piece.art.is_some() && piece.contours.is_some();
        let shapes = if has_boxes { piece.shapes() } else { Vec::new() };
        let boxes = shapes.iter().map(|shape| shape.bounds() + -rect.corner()).filter(|own| own.area() > 0);
        let tint = if role == Role::Scenery { tint_of(&piece, map) } else { Color::WHITE };

        let word = word_for(part, role, source);
        let mut id = format!("{} {word} {}x{}", role.name().to_lowercase(), rect.w, rect.h);
        if let Some(Art { file, source: Rect { x, y, .. }, .. }) = &piece.art {
            let file = file.as_deref().map(files::stem).unwrap_or(Name::empty());
            let [across, down] = [quad.across.round(), quad.down.round()];
            id += &format!(" {file} {x},{y} {},{},{},{} {tint}{}", across.x, across.y, down.x, down.y, tint.a);
        }
        let image_address = piece.art.as_ref().map_or(0, |art| Arc::as_ptr(&art.image).addr());
        let look = Look { id, image_address, boxes: boxes.take(limits::BOXES).collect() };
        if let Some(name) = self.known.get(&look) {
            return Ok((name.clone(), flip));
        }
        if self.known.len() == MOST_KINDS {
            return Err(format!("it has more than {MOST_KINDS} different viruses, pickups and props"));
        }

        let mut sprite = self.drawn(&piece, role, rect.size(), tint, source, plan);
        sprite.armored = part.meaning == Meaning::Hazard;
        sprite.boxes = boxes_for(&sprite, role, &look.boxes);
        let name = if look.boxes.is_empty() {
            plan.add_fitted_sprite(&look.id, &word, sprite)
        } else {
            plan.add_sprite(&look.id, &word, sprite)
        };
        self.known.insert(look, name.clone());
        Ok((name, flip))
    }

    fn drawn(
        &mut self,
        piece: &Piece,
        role: Role,
        size: Size,
        tint: Color,
        source: &Foreign,
        plan: &mut Plan,
    ) -> Sprite {
        let mut sprite = Sprite { role: Some(role), ..Sprite::new(size) };
        if piece.art.is_none() {
            return sprite;
        }
        let sheet = animated(piece, size, source).filter(|_| role != Role::Tile && tint == Color::WHITE);
        self.art_pixels += sprite.frame().area() * sheet.as_ref().map_or(1, |sheet| sheet.frames.len() as i64);
        if self.art_pixels <= MOST_ART {
            match sheet.and_then(|sheet| sheet::sprite(&sheet, &[], false, &mut plan.notes).ok()) {
                Some(moving) => sprite = Sprite { role: Some(role), ..moving },
                None => sprite.sheet = picture(piece, tint).map(|pixels| Arc::new(Image::new(pixels))),
            }
        }
        if sprite.sheet.is_none() {
            plan.notes.add("Art that is too large for a sprite was left out");
        }
        sprite
    }
}

/// They are the tile's own shapes or, failing those, a virus's Death box is fitted to its art.
fn boxes_for(sprite: &Sprite, role: Role, shapes: &[Rect]) -> Vec<Hitbox> {
    let kind = match role {
        Role::Virus => BoxKind::Death,
        Role::Pickup => BoxKind::Bonus,
        _ => return Vec::new(),
    };
    if !shapes.is_empty() {
        return shapes.iter().map(|&rect| Hitbox::new(kind.clone(), rect)).collect();
    }
    let fitted = if role == Role::Virus { fitted_death_box(sprite, role) } else { None };
    vec![fitted.unwrap_or(Hitbox::new(kind, sprite.frame()))]
}

pub fn fitted_death_box(sprite: &Sprite, role: Role) -> Option<Hitbox> {
    fit::propose(sprite, role, fit::FitOptions::default())?.into_iter().find(|hitbox| hitbox.kind == BoxKind::Death)
}

/// The most telling of its names, or else its role.
fn word_for(part: Part, role: Role, source: &Foreign) -> String {
    let labels = &source.labels[part.piece.labels];
    // The last hint of a tile is its whole tileset's name.
    let hints = &labels.hints[..labels.hints.len().saturating_sub(1)];
    let title = part
        .decision
        .title
        .split(':')
        .find(|half| !["type", "art"].contains(half))
        .filter(|title| !title.contains('#'));
    let mut names = labels.class.iter().chain(&labels.name).chain(hints).map(String::as_str).chain(title);
    let plain = if part.meaning == Meaning::Hazard { part.meaning.name() } else { role.name() };
    names.find_map(naming::word).unwrap_or(plain.to_lowercase())
}

pub fn tint_of(piece: &Piece, map: &Map) -> Color {
    let layer = &map.layers[piece.layer];
    layer.tint.unwrap_or(Color::WHITE).faded((layer.opacity * piece.opacity).clamp(0.0, 1.0))
}

/// Where its art lies in a frame that just holds it.
fn in_frame(quad: Quad) -> Quad {
    let least = quad.corners().into_iter().reduce(|a, b| Place::new(a.x.min(b.x), a.y.min(b.y)));
    quad.moved(least.unwrap_or_default() * -1.0)
}

fn animated(piece: &Piece, size: Size, source: &Foreign) -> Option<Sheet> {
    let tiles = &source.tilesets[piece.tile?.set].tiles;
    let animation = Some(&tiles.get(&piece.tile?.number)?.animation).filter(|frames| frames.len() > 1)?;
    let mut sheet = Sheet::new("", size);
    for timed in animation {
        let tile = tiles.get(&timed.number)?;
        let art = tile.still.clone().or(tile.art.clone());
        sheet.frames.push(Frame { art, quad: in_frame(piece.quad), milliseconds: timed.milliseconds });
    }
    sheet.tags.push(Tag { name: Pose::Idle.name().into(), frames: (0..animation.len() as u32).collect() });
    Some(sheet)
}

/// A piece's art alone, as it is turned and stretched in the map.
pub fn picture(piece: &Piece, tint: Color) -> Option<RgbaImage> {
    let rect = piece.bounds();
    let art = piece.art.as_ref().filter(|_| rect.area() > 0 && rect.w.max(rect.h) <= limits::IMAGE_SIDE as i32)?;
    let mut canvas = RgbaImage::new(rect.w as u32, rect.h as u32);
    art.paint(in_frame(piece.quad), tint, &mut canvas, Point::ZERO);
    Some(canvas)
}
