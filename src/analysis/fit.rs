//! Proposes boxes from a sprite's opaque pixels.

use std::collections::BTreeMap;

use super::coverage::{art, art_bounds, shown_frames};
use crate::geometry::{Axis, Point, Rect, Side, Size};
use crate::model::{BoxKind, Hitbox, Named, Pose, Role, Sprite, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FitOptions {
    /// A Death box for each frame, instead of one that suits them all.
    pub per_frame: bool,
    /// Head, Left and Right too.
    pub ring: bool,
}

/// All the boxes that `sprite` would have once fitted; `None` if it has no opaque pixel.
///
/// Custom boxes stay, as do Attack boxes if none is proposed. A fitted box takes over the comments of those that it
/// replaces.
pub fn propose(sprite: &Sprite, role: Role, options: FitOptions) -> Option<Vec<Hitbox>> {
    let drawn = |frame| Some((frame, art_bounds(sprite, frame)?));
    let extents: BTreeMap<u32, Rect> = shown_frames(sprite).into_iter().filter_map(drawn).collect();
    let frames: Vec<_> = extents.keys().copied().collect();
    let resting = resting_frames(sprite, role, &extents);
    let extent = Rect::around(resting.iter().map(|frame| extents[frame]))?;
    // Terrain boxes stay put when the player turns, so they must suit the art both ways.
    let both_ways =
        |rect: Rect| if role == Role::Player { rect.union(rect.mirrored(Axis::X, sprite.size)) } else { rect };

    let thickness = (extent.h / 8).clamp(2, 8).min((extent.h / 3).max(1));
    let lowest_rows = extent.with_edge(Side::Top, extent.bottom() - thickness);
    let in_any_frame = |pixel: &Point| resting.iter().any(|&frame| sprite.is_opaque(frame, *pixel));
    let soles = Rect::around(lowest_rows.pixels().filter(in_any_frame).map(dot))?.with_edge(Side::Top, lowest_rows.y);

    // New Feet alone would open a ring that the sprite already has.
    let mut boxes = if options.ring || sprite.is_ring() {
        ring(both_ways(extent), thickness)
    } else {
        vec![Hitbox::new(BoxKind::Feet, both_ways(soles))]
    };
    if role != Role::Pickup {
        boxes.extend(death(sprite, &frames, options.per_frame));
    }
    let deaths = boxes.iter().filter(|hitbox| hitbox.kind == BoxKind::Death).map(|hitbox| hitbox.rect);
    let bonus = deaths.fold(extent, Rect::union).grown((extent.w.min(extent.h) / 6).max(2));
    boxes.push(Hitbox::new(BoxKind::Bonus, bonus));
    if role == Role::Player {
        boxes.extend(attack(sprite, extent));
    }

    for old in &sprite.boxes {
        match boxes.iter_mut().find(|new| new.kind == old.kind && !matches!(old.kind, BoxKind::Custom(_))) {
            Some(new) => new.comments.append(old.comments.clone()),
            None => boxes.push(old.clone()),
        }
    }
    Some(boxes)
}

fn dot(pixel: Point) -> Rect {
    Rect::at(pixel, Size::UNIT)
}

/// The frames that the body is measured from: not an attack's, nor any in which something sticks far out.
fn resting_frames(sprite: &Sprite, role: Role, extents: &BTreeMap<u32, Rect>) -> Vec<u32> {
    let frames_of = |pose: Pose| sprite.animations.get(pose.name()).map_or(&[][..], |animation| &animation.frames);
    let is_armed = |frame: u32| {
        let in_attack = frames_of(Pose::Attack).contains(&frame) && !frames_of(Pose::Idle).contains(&frame);
        in_attack || sprite.boxes.iter().any(|hitbox| hitbox.kind == BoxKind::Attack && hitbox.frames.contains(&frame))
    };
    let unarmed: Vec<_> = extents.keys().copied().filter(|&frame| !is_armed(frame)).collect();
    let Some(first) = unarmed.first() else { return extents.keys().copied().collect() };
    let at_rest = extents.get(&sprite.frame_in(Pose::Idle, 0)).unwrap_or(&extents[first]);
    let sticks_out = |frame: &u32| role == Role::Player && 2 * extents[frame].w > 3 * at_rest.w + 4;
    let resting: Vec<_> = unarmed.iter().copied().filter(|frame| !sticks_out(frame)).collect();
    if resting.is_empty() { unarmed } else { resting }
}

/// What sticks out in front of `body` on the frames of an attack, wherever that is at least half of its full reach.
fn attack(sprite: &Sprite, body: Rect) -> Vec<Hitbox> {
    let frames = sprite.animations.get(Pose::Attack.name()).into_iter().flat_map(|animation| &animation.frames);
    let in_front = |frame| art(sprite, frame).filter(|pixel| pixel.x >= body.right()).map(dot);
    let weapons: BTreeMap<_, _> = frames.filter_map(|&frame| Some((frame, Rect::around(in_front(frame))?))).collect();
    let reach = |weapon: Rect| weapon.right() - body.right();
    let full = weapons.values().map(|&weapon| reach(weapon)).max().unwrap_or(0);
    by_frames(BoxKind::Attack, weapons.into_iter().filter(|&(_, weapon)| 2 * reach(weapon) >= full.max(6)))
}

/// One box for each rectangle, with the frames that have it. They come in rising order.
fn by_frames(kind: BoxKind, rects: impl Iterator<Item = (u32, Rect)>) -> Vec<Hitbox> {
    let mut boxes: Vec<Hitbox> = Vec::new();
    for (frame, rect) in rects {
        match boxes.iter_mut().find(|hitbox| hitbox.rect == rect) {
            Some(same) => same.frames.push(frame),
            None => boxes.push(Hitbox { frames: vec![frame], ..Hitbox::new(kind.clone(), rect) }),
        }
    }
    boxes.truncate(limits::BOXES / 3);
    boxes
}

/// Four terrain boxes that close round `body`. The Head is narrower, so that a jump slides round a corner.
pub fn ring(body: Rect, thickness: i32) -> Vec<Hitbox> {
    let side_width = thickness.min(body.w / 3).max(1);
    let sides = Rect::new(body.x, body.y + thickness, side_width, (body.h - 2 * thickness).max(1));
    vec![
        Hitbox::new(BoxKind::Feet, body.with_edge(Side::Top, body.bottom() - thickness)),
        Hitbox::new(BoxKind::Head, body.with_edge(Side::Bottom, sides.y).grown_by(1 - side_width, 0)),
        Hitbox::new(BoxKind::Left, sides),
        Hitbox::new(BoxKind::Right, sides + Point::new(body.w - side_width, 0)),
    ]
}

fn death(sprite: &Sprite, frames: &[u32], per_frame: bool) -> Vec<Hitbox> {
    let opaque_in =
        |frames: &[u32]| largest_rect(sprite.size, |pixel| frames.iter().all(|&frame| sprite.is_opaque(frame, pixel)));
    if let Some(shared) = (!per_frame).then(|| opaque_in(frames)).flatten() {
        return vec![Hitbox::new(BoxKind::Death, shared)];
    }
    let mut boxes = by_frames(BoxKind::Death, frames.iter().filter_map(|&frame| Some((frame, opaque_in(&[frame])?))));
    if let [only] = boxes.as_mut_slice() {
        only.frames.clear();
    }
    boxes
}

/// The largest rectangle of pixels that are all `inside`: for each row, the largest under the histogram above it.
fn largest_rect(size: Size, inside: impl Fn(Point) -> bool) -> Option<Rect> {
    let mut heights = vec![0; size.w as usize];
    let mut best = None::<Rect>;
    // Bars that are still open to the right, with heights that rise.
    let mut open: Vec<Rect> = Vec::new();
    for y in 0..size.h {
        for (x, height) in (0..).zip(&mut heights) {
            *height = if inside(Point::new(x, y)) { *height + 1 } else { 0 };
        }
        for (x, &height) in (0..).zip(heights.iter().chain(&[0])) {
            let mut left = x;
            while let Some(bar) = open.pop_if(|bar| bar.h >= height) {
                let closed = bar.with_edge(Side::Right, x);
                best = best.filter(|best| best.area() >= closed.area()).or(Some(closed));
                left = bar.x;
            }
            if height > 0 {
                open.push(Rect::new(left, y + 1 - height, 0, height));
            }
        }
    }
    best
}
