//! Reads TMX and TX, and what all of Tiled's XML has in common.

use std::path::Path;
use std::str::FromStr;

use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;

use super::properties::{Members, Value};
use super::schema::{
    LayerKind, MapOrTileset, Object, Template, TileChunk, TileData, TiledLayer, TiledMap, Tileset, Vertex,
};
use crate::files::Error;

/// Groups and properties are read by recursion, so a file that nests deeper is refused first.
const MOST_DEPTH: usize = 64;

pub struct Fault {
    byte: usize,
    why: String,
}

impl Fault {
    pub fn new(node: Node, why: String) -> Self {
        Self { byte: node.range().start, why }
    }
}

pub type Parsed<T> = Result<T, Fault>;

pub trait FromXml: Sized {
    /// The elements that a file of it may begin with.
    const ROOTS: &[&str];

    fn from_xml(node: Node) -> Parsed<Self>;
}

pub fn parse<T: FromXml>(path: &Path, text: &str) -> Result<T, Error> {
    let xml = text.trim_start();
    let skipped = text.len() - xml.len();
    let line_at = |byte: usize| 1 + text.bytes().take(skipped + byte).filter(|&byte| byte == b'\n').count() as u32;
    let at = |byte: usize, why: &str| Error::new(path, why).at(line_at(byte));

    // Old files have a DOCTYPE, so that is allowed. Its entities could expand to any size.
    if let Some(byte) = xml.find("<!ENTITY").filter(|&byte| xml[..byte].contains("<!DOCTYPE")) {
        return Err(at(byte, "Tiled declares no entities"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| match error {
        UnclosedRootNode | UnexpectedEndOfStream => at(xml.len(), "the file ends too soon: it may have been cut short"),
        _ => Error::new(path, format!("this is not well-formed XML: {error}")).at(line_at(0) + error.pos().row - 1),
    })?;
    let is_too_deep = |node: &Node| node.has_children() && node.ancestors().count() > MOST_DEPTH + 1;
    if let Some(node) = document.descendants().find(is_too_deep) {
        return Err(at(node.range().start, &format!("elements nest more than {MOST_DEPTH} deep")));
    }
    let root = document.root_element();
    let name = root.tag_name().name();
    if !T::ROOTS.contains(&name) {
        let why = format!("this is not a Tiled {}: it begins with <{name:.32}>", T::ROOTS.join(" or "));
        return Err(at(root.range().start, &why));
    }
    T::from_xml(root).map_err(|fault| at(fault.byte, &fault.why))
}

pub fn parsed<T: FromStr>(node: Node, what: &str, text: &str) -> Parsed<T> {
    let why = || format!("{what}: `{text:.32}` is not a number that fits here");
    text.trim().parse().map_err(|_| Fault::new(node, why()))
}

pub fn optional<T: FromStr>(node: Node, name: &str) -> Parsed<Option<T>> {
    node.attribute(name).map(|text| parsed(node, name, text)).transpose()
}

pub fn number<T: FromStr + Default>(node: Node, name: &str) -> Parsed<T> {
    Ok(optional(node, name)?.unwrap_or_default())
}

pub fn text(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_string)
}

pub fn flag(node: Node, name: &str) -> Option<bool> {
    node.attribute(name).map(|value| !matches!(value, "0" | "false"))
}

pub fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

pub fn of_image(node: Node, name: &str) -> Option<String> {
    text(child(node, "image")?, name)
}

pub fn all<T>(node: Node, name: &str, read: impl Fn(Node) -> Parsed<T>) -> Parsed<Vec<T>> {
    node.children().filter(|child| child.has_tag_name(name)).map(read).collect()
}

/// The base64 of an image that is held in the file itself.
pub fn embedded(node: Node) -> Option<String> {
    Some(child(child(node, "image")?, "data")?.text()?.into())
}

pub fn properties(node: Node) -> Members {
    let listed = child(node, "properties").into_iter().flat_map(|list| list.children()).filter(Node::is_element);
    Members(listed.map(|property| (text(property, "name").unwrap_or_default(), value(property))).collect())
}

/// Of a property, or of an item in a list.
fn value(node: Node) -> Value {
    let kind = node.attribute("type").unwrap_or_default();
    if kind == "list" {
        return Value::List(node.children().filter(|item| item.has_tag_name("item")).map(value).collect());
    }
    if kind == "class" || child(node, "properties").is_some() {
        return Value::Class { name: text(node, "propertytype").unwrap_or_default(), members: properties(node) };
    }
    // A value of several lines is the element's text.
    Value::plain(kind, node.attribute("value").or(node.text()).unwrap_or_default())
}

pub fn layers(node: Node) -> Parsed<Vec<TiledLayer>> {
    let kind = |child: Node| match child.tag_name().name() {
        "layer" => Some(LayerKind::TileLayer),
        "objectgroup" => Some(LayerKind::ObjectGroup),
        "imagelayer" => Some(LayerKind::ImageLayer),
        "group" => Some(LayerKind::Group),
        _ => None,
    };
    node.children().filter_map(|child| Some(layer(child, kind(child)?))).collect()
}

fn layer(node: Node, kind: LayerKind) -> Parsed<TiledLayer> {
    let data = child(node, "data");
    let encoding = data.and_then(|data| data.attribute("encoding"));
    let chunk = |node: Node| {
        let x = number(node, "x")?;
        let y = number(node, "y")?;
        let data = tile_data(node, encoding)?;
        Ok(TileChunk { x, y, width: number(node, "width")?, height: number(node, "height")?, data })
    };
    let chunks = data.map_or(Ok(Vec::new()), |data| all(data, "chunk", chunk))?;
    Ok(TiledLayer {
        kind,
        id: number(node, "id")?,
        name: text(node, "name").unwrap_or_default(),
        class: text(node, "class"),
        visible: flag(node, "visible"),
        opacity: optional(node, "opacity")?,
        x: number(node, "x")?,
        y: number(node, "y")?,
        offsetx: optional(node, "offsetx")?,
        offsety: optional(node, "offsety")?,
        parallaxx: optional(node, "parallaxx")?,
        parallaxy: optional(node, "parallaxy")?,
        tintcolor: text(node, "tintcolor"),
        mode: text(node, "mode"),
        custom: properties(node),
        width: number(node, "width")?,
        height: number(node, "height")?,
        data: data.filter(|_| chunks.is_empty()).map(|data| tile_data(data, encoding)).transpose()?,
        chunks,
        compression: data.and_then(|data| text(data, "compression")),
        draworder: text(node, "draworder"),
        objects: all(node, "object", object)?,
        image: of_image(node, "source"),
        embedded: embedded(node),
        transparentcolor: of_image(node, "trans"),
        repeatx: flag(node, "repeatx").unwrap_or(false),
        repeaty: flag(node, "repeaty").unwrap_or(false),
        layers: layers(node)?,
    })
}

fn tile_data(node: Node, encoding: Option<&str>) -> Parsed<TileData> {
    let content: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    let listed = content.split(',').filter(|id| !id.trim().is_empty());
    match encoding {
        Some("base64") => Ok(TileData::Base64(content)),
        Some("csv") => listed.map(|id| parsed(node, "a tile", id)).collect::<Parsed<_>>().map(TileData::Ids),
        None => all(node, "tile", |tile| number(tile, "gid")).map(TileData::Ids),
        Some(other) => Err(Fault::new(node, format!("`{other}` is not an encoding that Tiled writes"))),
    }
}

fn object(node: Node) -> Parsed<Object> {
    let vertices = |name| {
        let vertex = |pair: &str| {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            Ok(Vertex { x: parsed(node, "points", x)?, y: parsed(node, "points", y)? })
        };
        child(node, name)
            .map(|shape| shape.attribute("points").unwrap_or_default().split_whitespace().map(vertex).collect())
            .transpose()
    };
    Ok(Object {
        id: number(node, "id")?,
        name: text(node, "name"),
        kind: text(node, "type"),
        class: text(node, "class"),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        rotation: optional(node, "rotation")?,
        gid: optional(node, "gid")?,
        visible: flag(node, "visible"),
        custom: properties(node),
        opacity: optional(node, "opacity")?,
        template: text(node, "template"),
        ellipse: child(node, "ellipse").is_some(),
        capsule: child(node, "capsule").is_some(),
        point: child(node, "point").is_some(),
        text: child(node, "text").map(|_| IgnoredAny),
        polygon: vertices("polygon")?,
        polyline: vertices("polyline")?,
    })
}

impl FromXml for Template {
    const ROOTS: &[&str] = &["template"];

    fn from_xml(node: Node) -> Parsed<Self> {
        Ok(Self {
            tileset: all(node, "tileset", Tileset::from_xml)?.pop(),
            object: all(node, "object", object)?.pop().unwrap_or_default(),
        })
    }
}

impl FromXml for MapOrTileset {
    const ROOTS: &[&str] = &["map", "tileset"];

    fn from_xml(node: Node) -> Parsed<Self> {
        if !node.has_tag_name("map") {
            return Tileset::from_xml(node).map(Self::Tileset);
        }
        Ok(Self::Map(TiledMap {
            orientation: text(node, "orientation"),
            class: text(node, "class"),
            renderorder: text(node, "renderorder"),
            width: number(node, "width")?,
            height: number(node, "height")?,
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            infinite: flag(node, "infinite").unwrap_or(false),
            backgroundcolor: text(node, "backgroundcolor"),
            parallaxoriginx: number(node, "parallaxoriginx")?,
            parallaxoriginy: number(node, "parallaxoriginy")?,
            custom: properties(node),
            tilesets: all(node, "tileset", Tileset::from_xml)?,
            layers: layers(node)?,
        }))
    }
}
