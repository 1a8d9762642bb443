//! Changes to which frames have a box.

use crate::geometry::Rect;
use crate::model::{Animation, BoxKind, Hitbox, Named, Pose, Sprite};

fn frames_of(sprite: &Sprite, hitbox: &Hitbox) -> Vec<u32> {
    (0..sprite.frame_count()).filter(|&frame| hitbox.is_in(frame)).collect()
}

/// Gives `frame` a copy of the box `at` in place of that box. Returns the box that the frame then has.
pub fn make_exception(sprite: &mut Sprite, at: usize, frame: u32) -> usize {
    let mut others = frames_of(sprite, &sprite.boxes[at]);
    others.retain(|&other| other != frame);
    let original = &mut sprite.boxes[at];
    if others.is_empty() || original.kind.is_terrain() {
        return at;
    }
    original.frames = others;
    let exception = Hitbox { frames: vec![frame], ..Hitbox::new(original.kind.clone(), original.rect) };
    sprite.boxes.insert(at + 1, exception);
    at + 1
}

/// Gives the box `at` to every frame, in place of one of its kind that had just the rest. Returns where it then is.
pub fn give_to_all(sprite: &mut Sprite, at: usize) -> usize {
    let own = &sprite.boxes[at];
    let rest: Vec<_> = (0..sprite.frame_count()).filter(|&frame| !own.is_in(frame)).collect();
    let replaced =
        sprite.boxes.iter().position(|other| other.kind == own.kind && !rest.is_empty() && other.frames == rest);
    sprite.boxes[at].frames.clear();
    let Some(replaced) = replaced else { return at };
    let comments = sprite.boxes.remove(replaced).comments;
    let at = at - usize::from(replaced < at);
    sprite.boxes[at].comments.append(comments);
    at
}

/// Adds an Attack box in front of the body. A player with no attack yet gets one, of frames that nothing else shows.
pub fn add_attack(sprite: &mut Sprite, shown: u32, is_player: bool) {
    let name = Pose::Attack.name();
    if is_player && !sprite.animations.contains_key(name) {
        let frames = spare_frames(sprite);
        sprite
            .animations
            .insert(name.into(), Animation { ticks: (12 / frames.len() as u32).max(2), ..Animation::of(frames) });
    }
    let swing = sprite.animations.get(name).filter(|swing| is_player && !swing.frames.contains(&shown));
    let frame = swing.map_or(shown, |swing| swing.frames[swing.frames.len() / 2]);
    let body = sprite.first(&BoxKind::Death).unwrap_or(sprite.frame());
    let rect = Rect::new(body.right(), body.y + body.h / 4, body.h.max(8), (body.h / 2).max(1));
    sprite.boxes.push(Hitbox { frames: vec![frame], ..Hitbox::new(BoxKind::Attack, rect) });
}

/// With no art, any number of frames can be had. With art and none to spare, the last must do.
fn spare_frames(sprite: &Sprite) -> Vec<u32> {
    let count = sprite.frame_count();
    if sprite.grid().is_none() {
        return (count..count + 3).collect();
    }
    let is_shown =
        |frame: &u32| *frame == 0 || sprite.animations.values().any(|animation| animation.frames.contains(frame));
    let spare: Vec<_> = (0..count).filter(|frame| !is_shown(frame)).take(6).collect();
    if spare.is_empty() { vec![count - 1] } else { spare }
}
