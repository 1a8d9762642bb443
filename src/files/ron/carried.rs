//! The comments that an entry of a list carries itself, so that they follow it through edits.

use crate::model::tiles::TileLayer;
use crate::model::{Anchor, FileComments, Level, Sprite};

fn member(field: &str, at: usize) -> Anchor {
    Anchor::Member(field.into(), at.to_string())
}

/// Gives a sprite's entries theirs, and the sprite the rest.
pub fn give_to_sprite(sprite: &mut Sprite, mut comments: FileComments) {
    let mut take = |field, at| comments.remove(&member(field, at)).unwrap_or_default();
    for (at, hitbox) in sprite.boxes.iter_mut().enumerate() {
        hitbox.comments = take("boxes", at);
    }
    for (at, tile) in sprite.terrains.iter_mut().enumerate() {
        tile.comments = take("terrains", at);
    }
    for at in 0..sprite.shapes.0.len() {
        let (field, place) = sprite.shapes.place_in_file(at);
        sprite.shapes.0[at].thing.set_comments(take(field, place));
    }
    sprite.comments = comments;
}

pub fn of_sprite(sprite: &Sprite) -> FileComments {
    let of_boxes = sprite.boxes.iter().enumerate().map(|(at, hitbox)| (member("boxes", at), &hitbox.comments));
    let of_terrains = sprite.terrains.iter().enumerate().map(|(at, tile)| (member("terrains", at), &tile.comments));
    let of_shapes = sprite.shapes.0.iter().enumerate().map(|(at, shape)| {
        let (field, place) = sprite.shapes.place_in_file(at);
        (member(field, place), shape.thing.comments())
    });
    let carried = of_boxes.chain(of_terrains).chain(of_shapes).map(|(anchor, comments)| (anchor, comments.clone()));
    sprite.comments.clone().into_iter().chain(carried).collect()
}

/// Takes theirs out of `comments`.
pub fn give_to_layers(layers: &mut [TileLayer], comments: &mut FileComments) {
    for (at, layer) in layers.iter_mut().enumerate() {
        layer.comments = comments.remove(&member(Level::TILES, at)).unwrap_or_default();
        for (anchor, own) in comments.extract_if(Anchor::Row(at, 0)..Anchor::Row(at + 1, 0), |_, _| true) {
            if let Anchor::Row(_, row) = anchor {
                layer.row_comments.insert(row, own);
            }
        }
    }
}

pub fn of_layers(layers: &[TileLayer]) -> FileComments {
    let mut all = FileComments::new();
    for (at, layer) in layers.iter().enumerate() {
        all.insert(member(Level::TILES, at), layer.comments.clone());
        all.extend(layer.row_comments.iter().map(|(&row, comments)| (Anchor::Row(at, row), comments.clone())));
    }
    all
}
