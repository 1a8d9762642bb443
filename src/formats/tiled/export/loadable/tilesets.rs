//! A sprite as a tileset: a tile for each frame, with its boxes and shapes as collision objects.

use std::collections::BTreeMap;

use image::RgbaImage;

use super::typed;
use crate::formats::engines::fields;
use crate::formats::json::check_box_count;
use crate::formats::tiled::export::folder::Folder;
use crate::formats::tiled::export::outline::outline;
use crate::formats::tiled::export::sheets;
use crate::formats::tiled::export::tree::{Form, Object, Tile, Tileset};
use crate::formats::tiled::native;
use crate::model::{BoxKind, Hitbox, Name, Role, Sprite, Thing};

/// With its picture, which lies beside it.
pub fn of(name: &Name, sprite: &Sprite) -> Result<(Tileset, RgbaImage), String> {
    check_box_count(sprite)?;
    let count = sprite.frame_count();
    let mut folder = Folder::new("");
    let mut set = sheets::tileset(name, sprite, count, 1, &mut folder)?;
    if let Some(sheet) = &mut set.sheet {
        sheet.picture.path = format!("{name}.png");
    }
    let is_player = sprite.role.unwrap_or_else(|| sprite.likely_role()) == Role::Player;
    let wanted = ["role", "health", "mercy", "armored", "shield", "shot", "animations"];
    let own = fields::of(sprite, |field| wanted.contains(&field) || (field == "movement" && is_player));
    set.props = typed::properties(own, &sprite.props);

    let mut tiles: BTreeMap<_, _> = set.tiles.drain(..).map(|tile| (tile.id, tile)).collect();
    let shapes = native::shapes_by_frame(sprite, count)?;
    for id in 0..count {
        let shapes = shapes.get(&id).map_or(&[][..], Vec::as_slice);
        let boxes = sprite.boxes.iter().filter(|hitbox| hitbox.is_in(id)).map(box_object);
        let objects: Vec<_> = (1..)
            .zip(shapes.iter().copied().map(shape_object).chain(boxes))
            .map(|(id, object)| Object { id, ..object })
            .collect();
        if !objects.is_empty() {
            let tile = tiles.entry(id).or_insert_with(|| Tile { id, ..Tile::default() });
            tile.shapes = objects;
            mark_collision(tile, shapes);
        }
    }
    set.tiles = tiles.into_values().collect();
    Ok((set, folder.pictures.pop().map(|(_, pixels)| pixels).unwrap_or_default()))
}

/// For engines that collide with whole cells.
fn mark_collision(tile: &mut Tile, shapes: &[&Thing]) {
    if shapes.iter().any(|shape| shape.platform_kind().is_some()) {
        tile.props.0.insert("collides".into(), typed::of_value(true.into()));
        tile.props.0.insert("oneway".into(), typed::of_value((!shapes.iter().any(|shape| shape.is_solid())).into()));
    }
}

/// A platform, a zone or the goal, with no id yet.
pub fn shape_object(shape: &Thing) -> Object {
    Object { props: typed::properties(fields::of_thing(shape), shape.props()), ..outline(0, shape) }
}

fn box_object(Hitbox { kind, rect, .. }: &Hitbox) -> Object {
    let class = if matches!(kind, BoxKind::Custom(_)) { "custom".into() } else { kind.name().to_lowercase() };
    let name = Some(native::legible(kind.name()));
    Object { id: 0, name, class, at: rect.corner(), form: Form::Rectangle(rect.size()), props: Default::default() }
}
