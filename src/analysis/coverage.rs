//! How well a sprite's Death boxes cover its art.

use std::collections::BTreeSet;

use crate::geometry::{Point, Rect, Side, Size};
use crate::model::{BoxKind, Named, Pose, Role, Sprite, ZoneKind};

/// A phantom share above this earns a warning.
pub const MOST_PHANTOM: f64 = 0.25;

/// The figures of one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameCoverage {
    pub frame: u32,
    /// The share of the Death boxes' area that is blank.
    pub phantom: f64,
    /// The share of the art that lies outside them.
    pub safe: f64,
}

/// The frames that can be seen: those of its animations or, if it has none, every one that is not blank.
pub fn shown_frames(sprite: &Sprite) -> Vec<u32> {
    if sprite.animations.is_empty() {
        let drawn: Vec<_> = (0..sprite.frame_count()).filter(|&frame| art(sprite, frame).next().is_some()).collect();
        return if drawn.is_empty() { vec![0] } else { drawn };
    }
    let fallback = (!sprite.animations.contains_key(Pose::Idle.name())).then_some(0);
    let named = sprite.animations.values().flat_map(|animation| animation.frames.iter().copied());
    named.chain(fallback).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The opaque pixels of a frame. A sprite with no sheet has none to list.
pub fn art(sprite: &Sprite, frame: u32) -> impl Iterator<Item = Point> {
    let sheet = sprite.sheet.as_deref().zip(sprite.source(frame));
    sheet.into_iter().flat_map(|(sheet, source)| {
        source.pixels().filter(|&pixel| sheet.is_opaque(pixel)).map(move |pixel| pixel - source.corner())
    })
}

/// The smallest rectangle that holds all the opaque pixels of a frame.
pub fn art_bounds(sprite: &Sprite, frame: u32) -> Option<Rect> {
    Rect::around(art(sprite, frame).map(|pixel| Rect::at(pixel, Size::UNIT)))
}

/// What a virus meets in `frame`, or a tile's hazards. A virus or a shot with no Death box uses its frame.
pub fn death_boxes(sprite: &Sprite, role: Role, frame: u32) -> Vec<Rect> {
    if matches!(role, Role::Virus | Role::Shot) && !sprite.has(&BoxKind::Death) {
        return vec![sprite.frame()];
    }
    let hazards = sprite.shapes.of_frame(frame).filter(|(_, shape)| shape.thing.is_zone(&ZoneKind::Hazard));
    boxes_in(sprite, &BoxKind::Death, frame).chain(hazards.filter_map(|(_, shape)| shape.thing.rect())).collect()
}

pub fn boxes_in(sprite: &Sprite, kind: &BoxKind, frame: u32) -> impl Iterator<Item = Rect> {
    sprite.boxes.iter().filter(move |hitbox| hitbox.kind == *kind && hitbox.is_in(frame)).map(|hitbox| hitbox.rect)
}

/// The figures of each shown frame. There are none for a sprite with no art, or with nothing that can kill or die.
pub fn measure(sprite: &Sprite, role: Role) -> Vec<FrameCoverage> {
    let frame_coverage = |frame| {
        let pieces = disjoint(&death_boxes(sprite, role, frame));
        let area: i64 = pieces.iter().map(|piece| piece.area()).sum();
        let inside = pieces.iter().filter_map(|piece| piece.intersection(sprite.frame())).flat_map(Rect::pixels);
        let covered = inside.filter(|&pixel| sprite.is_opaque(frame, pixel)).count() as f64;
        let rest = |whole: f64| if whole == 0.0 { 0.0 } else { 1.0 - covered / whole };
        FrameCoverage { frame, phantom: rest(area as f64), safe: rest(art(sprite, frame).count() as f64) }
    };
    if sprite.is_tileset() && sprite.grid().is_some() {
        let is_deadly = |&frame: &u32| !death_boxes(sprite, role, frame).is_empty();
        return (0..sprite.frame_count()).filter(is_deadly).map(frame_coverage).collect();
    }
    let is_lethal = sprite.has(&BoxKind::Death) || matches!(role, Role::Virus | Role::Shot);
    sprite
        .grid()
        .filter(|_| is_lethal)
        .map_or_else(Vec::new, |_| shown_frames(sprite).into_iter().map(frame_coverage).collect())
}

/// The first of the frames with the largest phantom share.
pub fn worst(frames: &[FrameCoverage]) -> Option<FrameCoverage> {
    frames.iter().rev().copied().max_by(|a, b| a.phantom.total_cmp(&b.phantom))
}

/// How far the Bonus boxes reach past the Death boxes on each side, in the order of [`Side::ALL`].
pub fn graze_margins(sprite: &Sprite, frame: u32) -> Option<[i32; 4]> {
    let [death, bonus] = [BoxKind::Death, BoxKind::Bonus].map(|kind| Rect::around(boxes_in(sprite, &kind, frame)));
    let (death, bonus) = death.zip(bonus)?;
    Some(Side::ALL.map(|side| (bonus.edge(side) - death.edge(side)) * side.outward()))
}

/// Rectangles that cover the same pixels as `rects`, each pixel once.
pub fn disjoint(rects: &[Rect]) -> Vec<Rect> {
    let rows: Vec<_> =
        rects.iter().flat_map(|rect| [rect.y, rect.bottom()]).collect::<BTreeSet<_>>().into_iter().collect();
    let mut from_left = rects.to_vec();
    from_left.sort_unstable();
    let mut pieces: Vec<Rect> = Vec::new();
    for &[top, bottom] in rows.array_windows() {
        for rect in from_left.iter().filter(|rect| rect.y <= top && top < rect.bottom()) {
            let piece = Rect::from_edges(rect.x, top, rect.right(), bottom);
            match pieces.last_mut() {
                Some(last) if last.y == top && last.right() >= piece.x => *last = last.union(piece),
                _ => pieces.push(piece),
            }
        }
    }
    pieces
}
