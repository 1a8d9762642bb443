//! Frames, tags and slices as a sprite.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;
use num_integer::gcd;

use crate::formats::{Decision, Notes, Sheet};
use crate::geometry::{Point, Size};
use crate::model::{Animation, BoxKind, Color, Hitbox, Image, Meaning, Named, Pose, Sprite, Version, limits};

/// The most times that a frame is repeated to make it last longer than the others.
const MOST_REPEATS: u32 = 60;

/// Only a linked sprite gets what format 1 does not have.
pub fn sprite(sheet: &Sheet, decisions: &[Decision], is_linked: bool, notes: &mut Notes) -> Result<Sprite, String> {
    let mut sprite = Sprite::new(sheet.size);
    if sheet.frames.iter().any(|frame| frame.art.is_some()) {
        sprite.sheet = Some(Arc::new(Image::new(grid(sheet, sheet.frames.len())?)));
    }
    sprite.boxes = boxes(sheet, decisions, is_linked, notes)?;
    let timed = |frames: &[u32]| Vec::from_iter(frames.iter().map(|&at| (at, sheet.frames[at as usize].milliseconds)));
    // A name that is taken gets the next free number. The last is kept, so that no number is tried twice.
    let mut last_numbers = BTreeMap::new();
    for tag in &sheet.tags {
        let wanted = Pose::named(&tag.name)
            .filter(|pose| is_linked || pose.since() == Version::FIRST)
            .map_or(&tag.name[..], |pose| pose.name());
        let number = last_numbers.entry(wanted).or_insert(1);
        let mut name = wanted.to_string();
        while sprite.animations.contains_key(&name) {
            *number += 1;
            name = format!("{wanted}-{number}");
        }
        sprite.animations.insert(name, animation(&timed(&tag.frames), notes));
    }
    let is_walk = |name: &str| ["walk", "walking", "running"].contains(&name.to_lowercase().as_str());
    let walk = sprite.animations.iter().find(|(name, _)| is_walk(name));
    if let Some((name, walk)) = walk.filter(|_| !sprite.animations.contains_key(Pose::Run.name())) {
        notes.add(format!("The tag \"{name}\" also serves as run"));
        sprite.animations.insert(Pose::Run.name().into(), walk.clone());
    }
    if sheet.frames.len() > 1 && !sprite.animations.contains_key(Pose::Idle.name()) {
        let frames: Vec<_> =
            sheet.tags.first().map_or_else(|| (0..sheet.frames.len() as u32).collect(), |tag| tag.frames.clone());
        let serving = if sheet.tags.is_empty() { "all the frames serve" } else { "the first serves" };
        notes.add(format!("No tag is named idle, so {serving} as that"));
        sprite.animations.insert(Pose::Idle.name().into(), animation(&timed(&frames), notes));
    }
    Ok(sprite)
}

/// Its frames side by side, in as many of `columns` as fit.
pub fn grid(sheet: &Sheet, columns: usize) -> Result<RgbaImage, String> {
    let Size { w, h } = sheet.size;
    let count = sheet.frames.len();
    let most = limits::IMAGE_SIDE as usize;
    let fitting = most / w as usize;
    let columns = columns.max(count.div_ceil((most / h as usize).max(1))).min(count).min(fitting).max(1);
    let rows = count.div_ceil(columns);
    if w as usize > most || rows * h as usize > most || count > limits::FRAMES as usize {
        return Err(format!("{count} frames of {w}×{h} px do not fit a sheet of {most} px a side"));
    }
    let mut canvas = RgbaImage::new(columns as u32 * w as u32, rows as u32 * h as u32);
    for (number, frame) in sheet.frames.iter().enumerate() {
        let Some(art) = &frame.art else { continue };
        let mut cell = RgbaImage::new(w as u32, h as u32);
        art.paint(frame.quad, Color::WHITE, &mut cell, Point::ZERO);
        let x = number % columns * w as usize;
        let y = number / columns * h as usize;
        image::imageops::replace(&mut canvas, &cell, x as i64, y as i64);
    }
    Ok(canvas)
}

/// From frames and their milliseconds. An animation has one time for all its frames, so a longer frame is repeated.
pub fn animation(frames: &[(u32, u32)], notes: &mut Notes) -> Animation {
    let exact = |&(_, milliseconds): &(u32, u32)| limits::ticks_in_milliseconds(milliseconds);
    let lengths: Vec<u32> = frames.iter().map(|frame| (exact(frame).round() as u32).clamp(1, limits::TICKS)).collect();
    let longest = lengths.iter().copied().max().unwrap_or(1);
    let ticks = lengths.iter().copied().reduce(gcd).unwrap_or(1).max(longest.div_ceil(MOST_REPEATS));
    let repeats = |length: u32| ((length + ticks / 2) / ticks).max(1);
    let error = |(frame, &length)| (exact(frame) - f64::from(repeats(length) * ticks)).abs();
    if frames.iter().zip(&lengths).map(error).any(|error| error > 0.05) {
        notes.add("Frame times were rounded to whole ticks");
    }
    let repeated = frames
        .iter()
        .zip(lengths)
        .flat_map(|(&(frame, _), length)| std::iter::repeat_n(frame, repeats(length) as usize));
    Animation { frames: repeated.collect(), ticks }
}

fn boxes(sheet: &Sheet, decisions: &[Decision], is_linked: bool, notes: &mut Notes) -> Result<Vec<Hitbox>, String> {
    let mut boxes = Vec::<Hitbox>::new();
    let mut known = BTreeMap::new();
    let mut listed = 0;
    for slice in &sheet.slices {
        let decision = &decisions[slice.labels];
        let rect = slice.rect;
        let kind = match if is_linked { decision.meaning } else { decision.meaning.flattened() } {
            Meaning::Ignore => continue,
            meaning => meaning.box_kind().unwrap_or(BoxKind::Custom(decision.title.as_str().into())),
        };
        if !limits::holds(rect) {
            notes.add(format!("A box of \"{}\" with no area, or past the limits, was left out", decision.title));
            continue;
        }
        // Terrain boxes are one of each kind. Others differ by their rectangles too.
        let at = *known.entry((kind.clone(), (!kind.is_terrain()).then_some(rect))).or_insert(boxes.len());
        if at == boxes.len() {
            boxes.push(Hitbox::new(kind.clone(), rect));
        }
        if boxes[at].rect != rect {
            notes.add(format!("A {kind} box is the same in every frame, so only the first was kept"));
        }
        boxes[at].frames.extend(slice.frames.clone());
        listed += slice.frames.len();
        if boxes.len() > limits::BOXES || listed > limits::THINGS {
            return Err(format!("it has more than {} boxes, or boxes on too many frames", limits::BOXES));
        }
    }
    for hitbox in &mut boxes {
        hitbox.frames.sort_unstable();
        hitbox.frames.dedup();
        if hitbox.kind.is_terrain() || hitbox.frames.len() == sheet.frames.len() {
            hitbox.frames.clear();
        }
    }
    Ok(boxes)
}
