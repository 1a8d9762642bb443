//! A tileset's shapes and animations as Tiled has them: tile by tile.

use std::collections::BTreeMap;

use super::{Class, Shown, add_own_props, without_plain_props};
use crate::files::names;
use crate::formats::{Contour, Labels, Notes, SourceTile, SourceTileset};
use crate::geometry::Place;
use crate::model::tiles::TileShapes;
use crate::model::{Animation, PlatformKind, Sprite, Thing, limits};

/// One line of a tileset can give a shape to every frame, and Tiled needs each spelled out.
const MOST_SHAPES: usize = 500_000;

/// Of the first `count` frames.
pub fn shapes_by_frame(sprite: &Sprite, count: u32) -> Result<BTreeMap<u32, Vec<&Thing>>, String> {
    let all: Vec<_> = (0..count).collect();
    let mut shapes = BTreeMap::<_, Vec<_>>::new();
    let mut total = 0;
    for shape in &sprite.shapes.0 {
        let frames = if shape.frames.is_empty() { &all } else { &shape.frames };
        total += frames.len();
        if total > MOST_SHAPES {
            return Err(format!("its frames have more than {MOST_SHAPES} shapes between them, which is the limit"));
        }
        for &frame in frames.iter().filter(|&&frame| frame < count) {
            shapes.entry(frame).or_default().push(&shape.thing);
        }
    }
    Ok(shapes)
}

/// Those that play in a tile layer, less any with a frame past `count`, which Tiled refuses.
pub fn animations_by_frame(sprite: &Sprite, count: u32) -> BTreeMap<u32, &Animation> {
    let mut animations = sprite.tile_animations();
    animations.retain(|_, animation| animation.frames.iter().all(|&frame| frame < count));
    animations
}

pub fn milliseconds(ticks: u32) -> u32 {
    (limits::seconds(ticks) * 1000.0).round() as u32
}

fn ticks(milliseconds: u32) -> u32 {
    (limits::ticks_in_milliseconds(milliseconds).round() as u32).clamp(1, limits::TICKS)
}

/// Gives `sprite` the shapes and animations of each tile that has others in Tiled than it was exported with.
pub fn take_edits(sprite: &mut Sprite, set: &SourceTileset, labels: &[Labels], notes: &mut Notes) {
    let exported = sprite.clone();
    let count = set.tiles.keys().next_back().map_or(0, |last| last.saturating_add(1).min(limits::FRAMES));
    let Ok(shapes) = shapes_by_frame(&exported, count) else { return };
    let animations = animations_by_frame(&exported, count);
    let mut reshaped = BTreeMap::new();
    for (&frame, tile) in set.tiles.range(..count) {
        let old = shapes.get(&frame).map_or(&[][..], Vec::as_slice);
        let new = shapes_of(tile, old, labels, notes);
        if !old.iter().copied().eq(&new) {
            reshaped.insert(frame, new);
        }
        take_animation(sprite, frame, tile, animations.get(&frame).copied(), notes);
    }
    if !reshaped.is_empty() {
        sprite.shapes.take_from(count, |frame| reshaped.contains_key(&frame));
    }
    for (frame, shapes) in reshaped {
        for shape in shapes {
            sprite.shapes.give(frame, shape);
        }
    }
}

/// A shape with no class is solid. Each keeps the traits of the `old` one that lay there, or else had its turn.
fn shapes_of(tile: &SourceTile, old: &[&Thing], labels: &[Labels], notes: &mut Notes) -> Vec<Thing> {
    let mut shapes = Vec::new();
    let contours = tile.contours.as_deref().unwrap_or_default();
    for (at, contour) in contours.iter().enumerate() {
        let own = contour.labels.map(|at| labels[at].clone()).unwrap_or_default();
        let class = own.class.as_deref().map_or(Some(Class::Platform(PlatformKind::Solid)), Class::named);
        let Some(class) = class.filter(|class| TileShapes::LAYERS.contains(&class.layer())) else {
            notes.add("A tile's shape whose class is no platform's or zone's was left out");
            continue;
        };
        let contour = in_pixels(contour, tile);
        let in_turn = old.get(at).filter(|_| old.len() == contours.len());
        let is_there = |shape: &&&Thing| shape.rect() == Some(contour.bounds());
        let was = in_turn.or_else(|| old.iter().find(is_there)).copied();
        let shown = Shown::in_shape(class.with_name(own.name.as_deref(), was), &contour, notes);
        let Some(mut shape) = shown.over(was.map(without_plain_props)).filter(Thing::is_within_limits) else {
            continue;
        };
        let props = own.properties.iter().map(|property| (property.name().into(), property.value().into())).collect();
        add_own_props(&mut shape, &props);
        shapes.push(shape);
    }
    shapes
}

/// Without the error that comes of having been shares of the tile.
fn in_pixels(contour: &Contour, tile: &SourceTile) -> Contour {
    let scaled = |share: f64, side: i32| (share * f64::from(side) * 1e4).round() / 1e4;
    contour.map(|share| Place::new(scaled(share.x, tile.size.w), scaled(share.y, tile.size.h)))
}

fn take_animation(sprite: &mut Sprite, frame: u32, tile: &SourceTile, old: Option<&Animation>, notes: &mut Notes) {
    let frames = tile.animation.iter().map(|step| step.number).collect();
    let new =
        tile.animation.first().map(|first| Animation { ticks: ticks(first.milliseconds), ..Animation::of(frames) });
    if tile.animation.iter().any(|step| step.milliseconds != tile.animation[0].milliseconds) {
        notes.add("Each frame of a tile's animation lasts as long as its first");
    }
    if new.as_ref() == old {
        return;
    }
    if new.as_ref().is_some_and(|new| new.frame(0) != frame || new.frames.iter().any(|&it| it >= limits::FRAMES)) {
        return notes.add("A tile's animation that does not begin with that tile was left out");
    }
    let old_name = sprite.animations.iter().rfind(|(_, own)| Some(*own) == old).map(|(name, _)| name.clone());
    let name = old_name
        .unwrap_or_else(|| names::unique(&format!("tile-{frame}"), |name| sprite.animations.contains_key(name)));
    sprite.animations.remove(&name);
    sprite.animations.extend(new.map(|new| (name, new)));
}
