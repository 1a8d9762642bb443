//! Reads TMX, TSX and TX.

use std::path::Path;
use std::str::FromStr;

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use super::schema::{
    AnimationFrame, Chunk, Data, Layer, LayerKind, Map, Object, Properties, Template, Tile, Tileset, Vertex,
};
use crate::files::Error;

/// The tree is built by recursion, so a file that nests deeper is refused first.
const MOST_DEPTH: usize = 64;

/// What is wrong, and at which byte.
pub struct Fault(usize, String);

type Read<T> = Result<T, Fault>;

pub trait FromXml: Sized {
    fn from_xml(node: Node) -> Read<Self>;
}

fn on_line(path: &Path, text: &str, Fault(at, why): Fault) -> Error {
    Error::new(path, why).at(1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count() as u32)
}

/// The name of the outermost element. It also checks the depth.
pub fn root_name(path: &Path, text: &str) -> Result<String, Error> {
    let (mut reader, mut depth, mut root) = (quick_xml::Reader::from_str(text), 0_usize, None);
    loop {
        let event = reader.read_event();
        let fault = |why: String| on_line(path, text, Fault(reader.buffer_position() as usize, why));
        match event.map_err(|error| fault(format!("this is not well-formed XML: {error}")))? {
            Event::Start(_) if depth == MOST_DEPTH => {
                return Err(fault(format!("elements nest more than {MOST_DEPTH} deep")));
            }
            ref event @ (Event::Start(ref element) | Event::Empty(ref element)) => {
                root.get_or_insert_with(|| String::from_utf8_lossy(element.name().as_ref()).into_owned());
                depth += usize::from(matches!(event, Event::Start(_)));
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::DocType(declared) if declared.contains(&b'[') => {
                return Err(fault("Tiled declares no entities".into()));
            }
            Event::Eof if depth > 0 => return Err(fault("the file ends too soon: it may have been cut short".into())),
            Event::Eof => break,
            _ => {}
        }
    }
    let is_known = |name: &String| ["map", "tileset", "template"].contains(&name.as_str());
    root.filter(is_known).ok_or_else(|| Error::new(path, "this is not a Tiled map, tileset or template"))
}

pub fn parse<T: FromXml>(path: &Path, text: &str) -> Result<T, Error> {
    root_name(path, text)?;
    let skipped = text.len() - text.trim_start().len();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Error::new(path, format!("this is not well-formed XML: {error}")).at(error.pos().row))?;
    T::from_xml(document.root_element()).map_err(|Fault(at, why)| on_line(path, text, Fault(skipped + at, why)))
}

fn parsed<T: FromStr>(node: Node, what: &str, text: &str) -> Read<T> {
    let quoted = || text.chars().take(32).collect::<String>();
    text.trim()
        .parse()
        .map_err(|_| Fault(node.range().start, format!("{what}: `{}` is not a number that fits here", quoted())))
}

fn optional<T: FromStr>(node: Node, name: &str) -> Read<Option<T>> {
    node.attribute(name).map(|text| parsed(node, name, text)).transpose()
}

fn number<T: FromStr + Default>(node: Node, name: &str) -> Read<T> {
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

fn all<T>(node: Node, name: &str, read: impl Fn(Node) -> Read<T>) -> Read<Vec<T>> {
    node.children().filter(|child| child.has_tag_name(name)).map(read).collect()
}

fn properties(node: Node) -> Properties {
    let mut all = Properties::default();
    for property in child(node, "properties").iter().flat_map(Node::children).filter(Node::is_element) {
        let (name, members) = (property.attribute("name").unwrap_or_default(), properties(property).0);
        if members.is_empty() {
            // A value of several lines is the element's text.
            all.0.insert(name.into(), property.attribute("value").or(property.text()).unwrap_or_default().into());
        }
        all.0.extend(members.into_iter().map(|(inner, value)| (format!("{name}.{inner}"), value)));
    }
    all
}

fn layers(node: Node) -> Read<Vec<Layer>> {
    let kind = |child: Node| match child.tag_name().name() {
        "layer" => Some(LayerKind::TileLayer),
        "objectgroup" => Some(LayerKind::ObjectGroup),
        "imagelayer" => Some(LayerKind::ImageLayer),
        "group" => Some(LayerKind::Group),
        _ => None,
    };
    node.children().filter_map(|child| Some(layer(child, kind(child)?))).collect()
}

fn layer(node: Node, kind: LayerKind) -> Read<Layer> {
    let (data, image) = (child(node, "data"), child(node, "image"));
    let encoding = data.and_then(|data| data.attribute("encoding"));
    let chunk = |node: Node| {
        let (x, y, data) = (number(node, "x")?, number(node, "y")?, tile_data(node, encoding)?);
        Ok(Chunk { x, y, width: number(node, "width")?, height: number(node, "height")?, data })
    };
    let chunks = data.map_or(Ok(Vec::new()), |data| all(data, "chunk", chunk))?;
    Ok(Layer {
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
        image: image.and_then(|image| text(image, "source")),
        transparentcolor: image.and_then(|image| text(image, "trans")),
        repeatx: flag(node, "repeatx").unwrap_or(false),
        repeaty: flag(node, "repeaty").unwrap_or(false),
        layers: layers(node)?,
    })
}

fn tile_data(node: Node, encoding: Option<&str>) -> Read<Data> {
    let content: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    let listed = content.split(',').filter(|id| !id.trim().is_empty());
    match encoding {
        Some("base64") => Ok(Data::Base64(content)),
        Some("csv") => listed.map(|id| parsed(node, "a tile", id)).collect::<Read<_>>().map(Data::Ids),
        None => all(node, "tile", |tile| number(tile, "gid")).map(Data::Ids),
        Some(other) => Err(Fault(node.range().start, format!("`{other}` is not an encoding that Tiled writes"))),
    }
}

fn object(node: Node) -> Read<Object> {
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

fn tile(node: Node) -> Read<Tile> {
    let image = child(node, "image");
    let side = |name| image.map_or(Ok(0), |image| number(image, name));
    let frame =
        |node: Node| Ok(AnimationFrame { tileid: number(node, "tileid")?, duration: number(node, "duration")? });
    Ok(Tile {
        id: number(node, "id")?,
        kind: text(node, "type"),
        class: text(node, "class"),
        image: image.and_then(|image| text(image, "source")),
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
    fn from_xml(node: Node) -> Read<Self> {
        let (image, offset) = (child(node, "image"), child(node, "tileoffset"));
        let shift = |name| offset.map_or(Ok(0.0), |offset| number(offset, name));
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
            image: image.and_then(|image| text(image, "source")),
            transparentcolor: image.and_then(|image| text(image, "trans")),
            tileoffset: Vertex { x: shift("x")?, y: shift("y")? },
            objectalignment: text(node, "objectalignment"),
            tilerendersize: text(node, "tilerendersize"),
            tiles: all(node, "tile", tile)?,
            tileproperties: Default::default(),
        })
    }
}

impl FromXml for Template {
    fn from_xml(node: Node) -> Read<Self> {
        Ok(Self {
            tileset: all(node, "tileset", Tileset::from_xml)?.pop(),
            object: all(node, "object", object)?.pop().unwrap_or_default(),
        })
    }
}

impl FromXml for Map {
    fn from_xml(node: Node) -> Read<Self> {
        Ok(Self {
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
        })
    }
}
