//! What a new level and a new sprite begin as.

use crate::analysis::tiles::terrains::Terrains;
use crate::editor::documents::Documents;
use crate::geometry::{Point, Rect, Side, Size};
use crate::model::tiles::TileLayer;
use crate::model::{BoxKind, Hitbox, Layer, Level, Role, Settings, Sprite, Sprites, Thing, limits};

/// Ground to stand on, for the player and in the look of the level that is open.
pub fn level(name: &str, documents: &Documents) -> Level {
    let like = documents.level();
    let sprites = documents.sprites();
    let own_player = Some(like.player()).filter(|name| sprites.get(name).is_some());
    let player = own_player.or(documents.sprites_for(Role::Player).next()).unwrap_or(like.player());
    let Settings { view, sky, edges, .. } = *like.settings();
    let size = Size::new(view.w.saturating_mul(2).min(limits::PIXELS), view.h);
    let ground = Rect::new(0, (size.h - 56).max(0) / 8 * 8, ((view.w / 2 + 1) / 16 * 16).max(16), 16);
    let painted = painted_ground(like, sprites, ground.with_edge(Side::Bottom, size.h), size);
    let ground = painted.as_ref().map_or(ground, |(_, rect)| *rect);
    let start = Point::new(32, ground.y - sprites.or_placeholder(player).soles().bottom());
    let mut level =
        Level::new(Settings { name: name.into(), view, sky, edges, ..Settings::new(size) }, player.clone(), start);
    let backdrops = like.layer(Layer::Scenery).map(|(_, thing)| thing).filter(|thing| thing.is_backdrop());
    level.add(backdrops.take(8).cloned());
    if let Some((layer, _)) = painted {
        level.tiles_mut().push(layer);
        return level;
    }
    let platform = like.layer(Layer::Platform).next().map(|(_, thing)| thing);
    let kind = platform.and_then(Thing::platform_kind).unwrap_or_default();
    level.add([Thing::platform(ground, kind, platform.and_then(Thing::sprite).cloned())]);
    level
}

/// A layer with `area` in the terrain that the ground of `like` has, and the pixels that it covers.
fn painted_ground(like: &Level, sprites: &Sprites, area: Rect, size: Size) -> Option<(TileLayer, Rect)> {
    let model = like.tiles().iter().filter(|layer| layer.plays()).max_by_key(|layer| layer.rows.count())?;
    let tileset = sprites.get(&model.tileset)?;
    let terrains = Terrains::of(tileset);
    let name = model.rows.iter().take(10_000).find_map(|(_, cell)| terrains.name_of(cell))?;
    let mut layer = TileLayer::new(&model.name, model.tileset.clone());
    let [cells, room] = [area, Rect::at(Point::ZERO, size)].map(|pixels| layer.cells_under(pixels, tileset.size));
    terrains.paint(name, &mut layer.rows, &[Some(cells).filter(|cells| cells.area() <= 100_000)?], room, false);
    let covered = layer.pixels_of(cells, tileset.size);
    Some((layer, covered))
}

pub fn sprite(role: Role) -> Sprite {
    let mut sprite = Sprite { role: Some(role), ..Sprite::new(Size::new(16, 16)) };
    if role == Role::Virus {
        sprite.boxes.push(Hitbox::new(BoxKind::Death, sprite.frame().grown(-2)));
    }
    sprite
}
