//! Tilesets and tile map layers. They are art: what cells do is in the level's bodies and areas.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::text::{Literal, NodePath, Scene};
use crate::formats::engines::json::flip_bits;
use crate::model::tiles::TileLayer;
use crate::model::{Color, Sprite};

pub fn tileset(name: &str, sprite: &Sprite) -> String {
    let whole = |across: i32, down: i32| format!("Vector2i({across}, {down})");
    let mut file = Scene::default();
    file.set("tile_size", whole(sprite.size.w, sprite.size.h));
    if let Some(grid) = sprite.grid() {
        let mut lines = format!(
            "texture = {}\nmargins = {}\nseparation = {}\ntexture_region_size = {}\n",
            file.file("Texture2D", &format!("art/{name}.png")),
            whole(sprite.margin, sprite.margin),
            whole(sprite.spacing, sprite.spacing),
            whole(sprite.size.w, sprite.size.h),
        );
        lines.extend(
            (0..sprite.frame_count() as i32).map(|frame| format!("{}:{}/0 = 0\n", frame % grid.w, frame / grid.w)),
        );
        let atlas = file.resource("TileSetAtlasSource", lines);
        file.set("sources/0", atlas);
    }
    file.finish_as("TileSet")
}

pub fn add_layer(
    scene: &mut Scene,
    parent: &NodePath,
    name: &str,
    layer: &TileLayer,
    tileset: &Sprite,
) -> Result<(), String> {
    scene.node(parent, name, "TileMapLayer", None);
    scene.set("visible", !layer.hidden);
    scene.set("modulate", layer.tint.unwrap_or(Color::WHITE).faded(layer.opacity.get() as f32).literal());
    scene.set("position", layer.origin().literal());
    scene.set("tile_map_data", format_args!("PackedByteArray(\"{}\")", STANDARD.encode(cells(layer, tileset)?)));
    scene.set_file("tile_set", "TileSet", &format!("tilesets/{}.tres", layer.tileset));
    scene.set_metadata(Vec::new(), &layer.props);
    Ok(())
}

/// Little-endian 16-bit words: the format's number, and then for each cell its column, row, source, place in the atlas
/// and flips.
fn cells(layer: &TileLayer, tileset: &Sprite) -> Result<Vec<u8>, String> {
    const FIRST_FLIP_BIT: u16 = 12;
    let columns = tileset.grid().map_or(1, |grid| grid.w as u32);
    let mut words = vec![0_u16];
    for (at, cell) in layer.rows.iter() {
        let Some(frame) = cell.frame().filter(|&frame| tileset.source(frame).is_some()) else { continue };
        if at.x.max(at.y) > i16::MAX.into() {
            return Err(format!(
                "the layer {:?} has more than {} columns or rows, which is Godot's limit",
                layer.name,
                1 << 15
            ));
        }
        let [column, row] = [frame % columns, frame / columns].map(|count| count as u16);
        words.extend([at.x as u16, at.y as u16, 0, column, row, u16::from(flip_bits(cell)) << FIRST_FLIP_BIT]);
    }
    Ok(words.into_iter().flat_map(u16::to_le_bytes).collect())
}
