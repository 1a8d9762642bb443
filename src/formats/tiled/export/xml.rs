//! Writes an export as TMX.

use std::fmt::Display;

use itertools::Itertools;

use super::tree::{
    self, Form, Layer, Map, Object, Picture, Properties, Property, Terrain, Tile, TileData, TileLayer, Tileset,
};
use crate::formats::encodings::escaped;
use crate::formats::tiled::native;
use crate::formats::unquoted;
use crate::geometry::Point;

/// Text gets in only as an attribute's value, so that none can become markup.
struct Element {
    name: &'static str,
    attributes: String,
    children: Vec<Element>,
    /// Numbers, or Base64.
    gids: Option<String>,
}

impl Element {
    fn new(name: &'static str) -> Self {
        Self { name, attributes: String::new(), children: Vec::new(), gids: None }
    }

    fn with(mut self, name: &str, value: impl Display) -> Self {
        self.attributes += &format!(r#" {name}="{}""#, escaped(&native::legible(&value.to_string())));
        self
    }

    fn with_some(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |element, value| element.with(name, value))
    }

    fn unless<T: Display + PartialEq>(self, name: &str, value: T, default: T) -> Self {
        self.with_some(name, (value != default).then_some(value))
    }

    fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    fn unless_empty(self) -> Option<Self> {
        (!self.children.is_empty()).then_some(self)
    }

    fn write(&self, depth: usize, out: &mut String) {
        let Self { name, attributes, children, gids } = self;
        let indent = " ".repeat(depth);
        if let Some(gids) = gids {
            *out += &format!("{indent}<{name}{attributes}>{gids}</{name}>\n");
        } else if children.is_empty() {
            *out += &format!("{indent}<{name}{attributes}/>\n");
        } else {
            *out += &format!("{indent}<{name}{attributes}>\n");
            for child in children {
                child.write(depth + 1, out);
            }
            *out += &format!("{indent}</{name}>\n");
        }
    }
}

pub fn write(map: Map) -> Vec<u8> {
    let root = Element::new("map")
        .with("version", tree::VERSION)
        .with("orientation", "orthogonal")
        .with("renderorder", "right-down")
        .with("width", map.size.w)
        .with("height", map.size.h)
        .with("tilewidth", map.cell.w)
        .with("tileheight", map.cell.h)
        .unless("infinite", u8::from(map.is_infinite), 0)
        .with_some("parallaxoriginx", map.parallax_origin.map(|origin| origin.x))
        .with_some("parallaxoriginy", map.parallax_origin.map(|origin| origin.y))
        .with_some("backgroundcolor", map.sky)
        .with("nextobjectid", map.next_object)
        .holding(properties(map.props))
        .holding(map.tilesets.into_iter().map(tileset_in_map))
        .holding(map.layers.into_iter().map(layer));
    document(&root)
}

/// A tileset as a file of its own.
pub fn write_tileset(set: Tileset) -> Vec<u8> {
    document(&tileset(Element::new("tileset").with("version", tree::VERSION), set))
}

fn document(root: &Element) -> Vec<u8> {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    root.write(0, &mut out);
    out.into_bytes()
}

fn properties(Properties(all): Properties) -> Option<Element> {
    let property = |(name, Property { kind, value }): (String, Property)| {
        Element::new("property").with("name", name).unless("type", kind, "string").with("value", unquoted(&value))
    };
    Element::new("properties").holding(all.into_iter().map(property)).unless_empty()
}

fn tileset_in_map(set: Tileset) -> Element {
    let blank = Element::new("tileset").with("firstgid", set.first_gid);
    match &set.file {
        Some(file) => blank.with("source", file),
        None => tileset(blank, set),
    }
}

fn tileset(blank: Element, set: Tileset) -> Element {
    let sheet = set.sheet.as_ref();
    blank
        .with("name", set.name)
        .with("tilewidth", set.tile_size.w)
        .with("tileheight", set.tile_size.h)
        .unless("spacing", sheet.map_or(0, |sheet| sheet.spacing), 0)
        .unless("margin", sheet.map_or(0, |sheet| sheet.margin), 0)
        .with("tilecount", set.tile_count)
        .with("columns", sheet.map_or(0, |sheet| sheet.columns))
        .holding(properties(set.props))
        .holding(set.sheet.map(|sheet| image(sheet.picture)))
        .holding(set.tiles.into_iter().map(tile))
        .holding(Element::new("wangsets").holding(set.terrains.iter().map(wang_set)).unless_empty())
}

fn image(Picture { path, size }: Picture) -> Element {
    Element::new("image").with("width", size.w).with("height", size.h).with("source", path)
}

fn tile(tile: Tile) -> Element {
    let frames = tile.animation.iter();
    let frames =
        frames.map(|frame| Element::new("frame").with("tileid", frame.id).with("duration", frame.milliseconds));
    Element::new("tile")
        .with("id", tile.id)
        .with_some("probability", tile.probability)
        .holding(properties(tile.props))
        .holding(tile.picture.map(image))
        .holding(object_group(None, tile.shapes).unless_empty())
        .holding(Element::new("animation").holding(frames).unless_empty())
}

fn wang_set(terrain: &Terrain) -> Element {
    let color = Element::new("wangcolor")
        .with("name", &terrain.name)
        .with("color", terrain.color)
        .with("tile", -1)
        .with("probability", 1);
    let tiles = terrain.tiles.iter().map(|&(id, joins)| {
        Element::new("wangtile").with("tileid", id).with("wangid", tree::wang_id(joins).iter().join(","))
    });
    Element::new("wangset")
        .with("name", &terrain.name)
        .with("type", terrain.kind())
        .with("tile", -1)
        .holding([color])
        .holding(tiles)
}

fn layer(layer: Layer) -> Element {
    match layer {
        Layer::Tiles(layer) => tile_layer(layer),
        Layer::Objects { name, is_visible, objects } => {
            object_group(Some(name), objects).unless("visible", u8::from(is_visible), 1)
        }
    }
}

fn tile_layer(layer: TileLayer) -> Element {
    let blank = Element::new("data").with("encoding", "base64").with("compression", "zlib");
    let data = match layer.data {
        TileData::Plain(gids) => {
            let mut rows = gids.chunks(layer.size.w as usize).map(|row| row.iter().join(","));
            Element { gids: Some(rows.join(",\n")), ..Element::new("data").with("encoding", "csv") }
        }
        TileData::Whole(gids) => Element { gids: Some(gids), ..blank },
        TileData::Chunks(chunks) => blank.holding(chunks.into_iter().map(|(area, gids)| {
            let chunk = Element { gids: Some(gids), ..Element::new("chunk") };
            chunk.with("x", area.x).with("y", area.y).with("width", area.w).with("height", area.h)
        })),
    };
    Element::new("layer")
        .with("name", layer.name)
        .with("width", layer.size.w)
        .with("height", layer.size.h)
        .unless("visible", u8::from(layer.is_visible), 1)
        .unless("locked", u8::from(layer.is_locked), 0)
        .unless("opacity", layer.opacity, 1.0)
        .with_some("tintcolor", layer.tint)
        .unless("offsetx", layer.offset.x, 0)
        .unless("offsety", layer.offset.y, 0)
        .unless("parallaxx", layer.parallax[0], 1.0)
        .unless("parallaxy", layer.parallax[1], 1.0)
        .holding(properties(layer.props))
        .holding([data])
}

fn object_group(name: Option<String>, objects: Vec<Object>) -> Element {
    let group = Element::new("objectgroup").with_some("name", name).with("draworder", "index");
    group.holding(objects.into_iter().map(object))
}

fn object(object: Object) -> Element {
    let gid = if let Form::Tile { gid, .. } = object.form { Some(gid) } else { None };
    let element = Element::new("object")
        .with("id", object.id)
        .with_some("name", object.name)
        // Tiled 1.8 drops `class`, and every version reads `type`.
        .with("type", object.class)
        .with_some("gid", gid)
        .with("x", object.at.x)
        .with("y", object.at.y)
        .holding(properties(object.props));
    match object.form {
        Form::Rectangle(size) | Form::Tile { size, .. } => element.with("width", size.w).with("height", size.h),
        Form::Triangle(points) => element.holding([through("polygon", &points)]),
        Form::Line(points) => element.holding([through("polyline", &points)]),
    }
}

fn through(shape: &'static str, points: &[Point]) -> Element {
    Element::new(shape).with("points", points.iter().map(|point| format!("{},{}", point.x, point.y)).join(" "))
}
