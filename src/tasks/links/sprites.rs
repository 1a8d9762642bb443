//! The three-way merge of a sprite: boxes by their kinds, and a tileset's shapes by their frames.

use std::collections::BTreeSet;

use super::merge::{Merge, Three};
use crate::model::tiles::TileShapes;
use crate::model::{BoxKind, Image, Sprite, Thing};

/// It keeps my art.
pub fn merge(merge: &mut Merge, sprites: Three<&Sprite>) -> Sprite {
    let [platforms, zones] = TileShapes::LAYERS.map(|layer| layer.field());
    let mut sprite = merge.record(sprites, &["image", "boxes", platforms, zones]);
    let kinds: BTreeSet<_> = sprites.all().iter().flat_map(|each| &each.boxes).map(|hitbox| &hitbox.kind).collect();
    for kind in kinds {
        let is_of_kind = |own: &BoxKind| own == kind;
        let boxes = sprites.map(|each| {
            Vec::from_iter(each.boxes.iter().filter(|own| is_of_kind(&own.kind)).map(|own| (own.rect, &own.frames)))
        });
        if merge.field(&format!("{kind} boxes"), boxes) {
            let at = sprite.boxes.iter().position(|own| is_of_kind(&own.kind)).unwrap_or(sprite.boxes.len());
            sprite.boxes.retain(|own| !is_of_kind(&own.kind));
            sprite.boxes.splice(at..at, sprites.theirs.boxes.iter().filter(|own| is_of_kind(&own.kind)).cloned());
        }
    }

    let has_shapes = sprites.all().iter().any(|each| !each.shapes.0.is_empty());
    let count = sprites.all().iter().map(|each| each.frame_count()).max().filter(|_| has_shapes).unwrap_or(0);
    let mut taken = BTreeSet::new();
    for frame in 0..count {
        if merge.field(&format!("frame {frame}"), sprites.map(|each| shapes_of(each, frame))) {
            taken.insert(frame);
        }
    }
    if !taken.is_empty() {
        sprite.shapes.take_from(sprites.mine.frame_count(), |frame| taken.contains(&frame));
    }
    for frame in taken {
        for (_, shape) in sprites.theirs.shapes.of_frame(frame) {
            sprite.shapes.give(frame, shape.thing.clone());
        }
    }
    sprite
}

/// In no order, since that of the file depends on the other frames.
fn shapes_of(sprite: &Sprite, frame: u32) -> BTreeSet<String> {
    let described = |thing: &Thing| format!("{:?} {}", thing.at, thing.rules_as_text());
    sprite.shapes.of_frame(frame).map(|(_, shape)| described(&shape.thing)).collect()
}

pub fn checksum(art: &Image) -> u32 {
    let mut sum = crc32fast::Hasher::new_with_initial(art.size().w.unsigned_abs());
    sum.update(art.rgba());
    sum.finalize()
}
