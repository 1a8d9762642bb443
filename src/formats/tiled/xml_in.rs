//! Reads TMX, TSX and TX.

use std::path::Path;
use std::str::FromStr;

use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
use roxmltree::{Document, Node, ParsingOptions};

use super::schema::{
    AnimationFrame, LayerKind, MapOrTileset, Object, Properties, Template, Tile, TileChunk, TileData, TiledLayer,
    TiledMap, Tileset, Vertex,
};
use crate::files::Error;

/// Groups and properties are read by recursion, so a file that nests deeper is refused first.
const MOST_DEPTH: usize = 64;

pub struct Fault {
    byte: usize,
    why: String,
}

type Parsed<T> = Result<T, Fault>;

pub trait FromXml: Sized {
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
    if !["map", "tileset", "template"].contains(&root.tag_name().name()) {
        return Err(Error::new(path, "this is not a Tiled map, tileset or template"));
    }
    T::from_xml(root).map_err(|fault| at(fault.byte, &fault.why))
}

fn parsed<T: FromStr>(node: Node, what: &str, text: &str) -> Parsed<T> {
    let why = || format!("{what}: `{text:.32}` is not a number that fits here");
    text.trim().parse().map_err(|_| Fault { byte: node.range().start, why: why() })
}

fn optional<T: FromStr>(node: Node, name: &str) -> Parsed<Option<T>> {
    node.attribute(name).map(|text| parsed(node, name, text)).transpose()
}

fn number<T: FromStr + Default>(node: Node, name: &str) -> Parsed<T> {
    Ok(optional(node, name)?.unwrap_or_default())
}

fn text(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_string)
}

fn flag(node: Node, name: &str) -> Option<bool> {
    node.attribute(name).map(|value| !matches!(value, "0" | "false"))
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn of_image(node: Node, name: &str) -> Option<String> {
    text(child(node, "image")?, name)
}

fn all<T>(node: Node, name: &str, read: impl Fn(Node) -> Parsed<T>) -> Parsed<Vec<T>> {
    node.children().filter(|child| child.has_tag_name(name)).map(read).collect()
}

fn properties(node: Node) -> Properties {
    let mut all = Properties::default();
    for property in child(node, "properties").iter().flat_map(Node::children).filter(Node::is_element) {
        let name = property.attribute("name").unwrap_or_default();
        let Properties(members) = properties(property);
        if members.is_empty() {
            // A value of several lines is the element's text.
            all.0.insert(name.into(), property.attribute("value").or(property.text()).unwrap_or_default().into());
        }
        all.0.extend(members.into_iter().map(|(inner, value)| (format!("{name}.{inner}"), value)));
    }
    all
}

fn layers(node: Node) -> Parsed<Vec<TiledLayer>> {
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
        name: text(node, "name").unwrap_or_default(),
        class: text(node, "class"),
        visible: flag(node, "visible"),
        opacity: optional(node, "opacity")?,
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
        parallaxx: optional(node, "parallaxx")?,
        parallaxy: optional(node, "parallaxy")?,
        tintcolor: text(node, "tintcolor"),
        properties: properties(node),
        width: number(node, "width")?,
        height: number(node, "height")?,
        data: data.filter(|_| chunks.is_empty()).map(|data| tile_data(data, encoding)).transpose()?,
        chunks,
        compression: data.and_then(|data| text(data, "compression")),
        draworder: text(node, "draworder"),
        objects: all(node, "object", object)?,
        image: of_image(node, "source"),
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
        Some(other) => {
            Err(Fault { byte: node.range().start, why: format!("`{other}` is not an encoding that Tiled writes") })
        }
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
        properties: properties(node),
        template: text(node, "template"),
        ellipse: child(node, "ellipse").is_some(),
        polygon: vertices("polygon")?,
        polyline: vertices("polyline")?,
    })
}

fn tile(node: Node) -> Parsed<Tile> {
    let side = |name| child(node, "image").map_or(Ok(0), |image| number(image, name));
    let frame =
        |node: Node| Ok(AnimationFrame { tileid: number(node, "tileid")?, duration: number(node, "duration")? });
    Ok(Tile {
        id: number(node, "id")?,
        kind: text(node, "type"),
        class: text(node, "class"),
        image: of_image(node, "source"),
        imagewidth: side("width")?,
        imageheight: side("height")?,
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        properties: properties(node),
        objectgroup: layers(node)?.pop().map(Box::new),
        animation: child(node, "animation").map_or(Ok(Vec::new()), |animation| all(animation, "frame", frame))?,
    })
}

impl FromXml for Tileset {
    fn from_xml(node: Node) -> Parsed<Self> {
        let shift = |name| child(node, "tileoffset").map_or(Ok(0.0), |offset| number(offset, name));
        Ok(Self {
            firstgid: number(node, "firstgid")?,
            source: text(node, "source"),
            name: text(node, "name").unwrap_or_default(),
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            tilecount: number(node, "tilecount")?,
            columns: number(node, "columns")?,
            margin: number(node, "margin")?,
            spacing: number(node, "spacing")?,
            image: of_image(node, "source"),
            transparentcolor: of_image(node, "trans"),
            tileoffset: Vertex { x: shift("x")?, y: shift("y")? },
            objectalignment: text(node, "objectalignment"),
            tilerendersize: text(node, "tilerendersize"),
            tiles: all(node, "tile", tile)?,
            tileproperties: Default::default(),
        })
    }
}

impl FromXml for Template {
    fn from_xml(node: Node) -> Parsed<Self> {
        Ok(Self {
            tileset: all(node, "tileset", Tileset::from_xml)?.pop(),
            object: all(node, "object", object)?.pop().unwrap_or_default(),
        })
    }
}

impl FromXml for MapOrTileset {
    fn from_xml(node: Node) -> Parsed<Self> {
        if !node.has_tag_name("map") {
            return Tileset::from_xml(node).map(Self::Tileset);
        }
        Ok(Self::Map(TiledMap {
            orientation: text(node, "orientation"),
            width: number(node, "width")?,
            height: number(node, "height")?,
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            infinite: flag(node, "infinite").unwrap_or(false),
            backgroundcolor: text(node, "backgroundcolor"),
            parallaxoriginx: number(node, "parallaxoriginx")?,
            parallaxoriginy: number(node, "parallaxoriginy")?,
            properties: properties(node),
            tilesets: all(node, "tileset", Tileset::from_xml)?,
            layers: layers(node)?,
        }))
    }
}
