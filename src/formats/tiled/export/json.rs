//! Writes an export as Tiled's JSON.

use serde_json::{Value, json};

use super::tree::{
    self, Form, Layer, Map, Object, Picture, Properties, Property, Terrain, Tile, TileData, TileLayer, Tileset,
};
use crate::geometry::Point;

pub fn write(map: Map) -> Vec<u8> {
    let head = json!({
        "type": "map", "version": tree::VERSION, "renderorder": "right-down", "nextobjectid": map.next_object,
        "orientation": "orthogonal", "width": map.size.w, "height": map.size.h,
        "tilewidth": map.cell.w, "tileheight": map.cell.h, "infinite": map.is_infinite,
        "parallaxoriginx": map.parallax_origin.map(|origin| origin.x),
        "parallaxoriginy": map.parallax_origin.map(|origin| origin.y),
        "backgroundcolor": map.sky.map(|sky| sky.to_string()),
        "properties": properties(map.props),
    });
    let mut file = without_nulls(head);
    file["tilesets"] = map.tilesets.into_iter().map(tileset).collect();
    file["layers"] = map.layers.into_iter().map(layer).collect();
    format!("{file:#}").into_bytes()
}

/// Tiled leaves out a field that has no value.
fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

fn unless_empty(items: impl IntoIterator<Item = Value>) -> Value {
    let items = Vec::from_iter(items);
    if items.is_empty() { Value::Null } else { items.into() }
}

fn properties(Properties(all): Properties) -> Value {
    let row =
        |(name, Property { kind, value }): (String, Property)| json!({ "name": name, "type": kind, "value": value });
    unless_empty(all.into_iter().map(row))
}

fn add_picture(object: &mut Value, Picture { path, size }: Picture) {
    object["image"] = path.into();
    object["imagewidth"] = size.w.into();
    object["imageheight"] = size.h.into();
}

fn tileset(set: Tileset) -> Value {
    let mut object = json!({
        "firstgid": set.first_gid, "name": set.name, "tilewidth": set.tile_size.w, "tileheight": set.tile_size.h,
        "tilecount": set.tile_count, "columns": 0, "margin": 0, "spacing": 0, "properties": properties(set.props),
    });
    if let Some(sheet) = set.sheet {
        object["columns"] = sheet.columns.into();
        object["margin"] = sheet.margin.into();
        object["spacing"] = sheet.spacing.into();
        add_picture(&mut object, sheet.picture);
    }
    object["tiles"] = unless_empty(set.tiles.into_iter().map(tile));
    object["wangsets"] = unless_empty(set.terrains.iter().map(wang_set));
    without_nulls(object)
}

fn tile(tile: Tile) -> Value {
    let mut object = json!({ "id": tile.id, "probability": tile.probability });
    if let Some(picture) = tile.picture {
        add_picture(&mut object, picture);
    }
    object["properties"] = properties(tile.props);
    if !tile.shapes.is_empty() {
        object["objectgroup"] = object_group("", true, tile.shapes);
    }
    let frames = tile.animation.iter().map(|frame| json!({ "tileid": frame.id, "duration": frame.milliseconds }));
    object["animation"] = unless_empty(frames);
    without_nulls(object)
}

fn wang_set(terrain: &Terrain) -> Value {
    let color = json!({ "name": terrain.name, "color": terrain.color.to_string(), "tile": -1, "probability": 1 });
    let tiles = terrain.tiles.iter().map(|&(id, joins)| json!({ "tileid": id, "wangid": tree::wang_id(joins) }));
    json!({
        "name": terrain.name, "type": terrain.kind(), "tile": -1, "colors": [color], "wangtiles": Value::from_iter(tiles),
    })
}

fn layer(layer: Layer) -> Value {
    match layer {
        Layer::Tiles(layer) => tile_layer(layer),
        Layer::Objects { name, is_visible, objects } => object_group(&name, is_visible, objects),
    }
}

fn tile_layer(layer: TileLayer) -> Value {
    let mut object = json!({
        "type": "tilelayer", "name": layer.name, "x": 0, "y": 0, "width": layer.size.w, "height": layer.size.h,
        "visible": layer.is_visible, "locked": layer.is_locked, "opacity": layer.opacity,
        "tintcolor": layer.tint.map(|tint| tint.to_string()),
        "offsetx": layer.offset.x, "offsety": layer.offset.y,
        "parallaxx": layer.parallax[0], "parallaxy": layer.parallax[1],
        "properties": properties(layer.props),
    });
    if !matches!(layer.data, TileData::Plain(_)) {
        object["encoding"] = "base64".into();
        object["compression"] = "zlib".into();
    }
    match layer.data {
        TileData::Plain(gids) => object["data"] = gids.into(),
        TileData::Whole(gids) => object["data"] = gids.into(),
        TileData::Chunks(chunks) => {
            let chunks = chunks.iter().map(
                |(area, gids)| json!({ "x": area.x, "y": area.y, "width": area.w, "height": area.h, "data": gids }),
            );
            object["chunks"] = chunks.collect();
        }
    }
    without_nulls(object)
}

fn object_group(name: &str, is_visible: bool, objects: Vec<Object>) -> Value {
    let mut group = json!({
        "type": "objectgroup", "name": name, "draworder": "index", "visible": is_visible, "opacity": 1, "x": 0, "y": 0,
    });
    group["objects"] = objects.into_iter().map(object).collect();
    group
}

fn object(object: Object) -> Value {
    let mut fields = json!({
        "id": object.id, "name": object.name, "type": object.class, "x": object.at.x, "y": object.at.y,
        "width": 0, "height": 0, "rotation": 0, "visible": true,
    });
    if let Form::Rectangle(size) | Form::Tile { size, .. } = object.form {
        fields["width"] = size.w.into();
        fields["height"] = size.h.into();
    }
    match object.form {
        Form::Rectangle(_) => {}
        Form::Tile { gid, .. } => fields["gid"] = gid.into(),
        Form::Triangle(points) => fields["polygon"] = through(&points),
        Form::Line(points) => fields["polyline"] = through(&points),
    }
    fields["properties"] = properties(object.props);
    without_nulls(fields)
}

fn through(points: &[Point]) -> Value {
    points.iter().map(|point| json!({ "x": point.x, "y": point.y })).collect()
}
