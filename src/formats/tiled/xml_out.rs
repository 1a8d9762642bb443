//! Writes a map of object layers as TMX.

use std::borrow::Cow;
use std::io;

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, Event};
use quick_xml::name::QName;

use super::schema::{Map, Object, Properties, Tile};

type Writer = quick_xml::Writer<Vec<u8>>;
/// Writes what is inside an element.
type Inner<'a> = &'a dyn Fn(&mut Writer) -> io::Result<()>;

/// An attribute, if it has a value. A reader would turn a bare line end or tab in it into a space.
fn attribute(name: &'static str, value: Option<impl ToString>) -> Option<Attribute<'static>> {
    let escaped = quick_xml::escape::escape(value?.to_string()).replace('\n', "&#10;").replace('\t', "&#9;");
    Some(Attribute { key: QName(name.as_bytes()), value: Cow::Owned(escaped.into_bytes()) })
}

fn element<const N: usize>(
    writer: &mut Writer,
    name: &str,
    attributes: [Option<Attribute>; N],
    inner: Option<Inner>,
) -> io::Result<()> {
    let element = writer.create_element(name).with_attributes(attributes.into_iter().flatten());
    match inner {
        Some(inner) => element.write_inner_content(inner).map(drop),
        None => element.write_empty().map(drop),
    }
}

pub fn write(map: &Map, next_object: u32) -> io::Result<Vec<u8>> {
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 1);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let attributes = [
        attribute("version", Some("1.8")),
        attribute("orientation", map.orientation.as_ref()),
        attribute("renderorder", Some("right-down")),
        attribute("width", Some(map.width)),
        attribute("height", Some(map.height)),
        attribute("tilewidth", Some(map.tilewidth)),
        attribute("tileheight", Some(map.tileheight)),
        attribute("backgroundcolor", map.backgroundcolor.as_ref()),
        attribute("nextobjectid", Some(next_object)),
    ];
    element(&mut writer, "map", attributes, Some(&|writer| contents(writer, map)))?;
    Ok([writer.into_inner(), b"\n".into()].concat())
}

fn contents(writer: &mut Writer, map: &Map) -> io::Result<()> {
    properties(writer, &map.properties)?;
    for tileset in &map.tilesets {
        let attributes = [
            attribute("firstgid", Some(tileset.firstgid)),
            attribute("name", Some(&tileset.name)),
            attribute("tilewidth", Some(tileset.tilewidth)),
            attribute("tileheight", Some(tileset.tileheight)),
            attribute("tilecount", Some(tileset.tilecount)),
            attribute("columns", Some(0)),
        ];
        element(
            writer,
            "tileset",
            attributes,
            Some(&|writer| tileset.tiles.iter().try_for_each(|one| tile(writer, one))),
        )?;
    }
    for layer in &map.layers {
        let attributes = [attribute("name", Some(&layer.name)), attribute("draworder", Some("index"))];
        element(
            writer,
            "objectgroup",
            attributes,
            Some(&|writer| layer.objects.iter().try_for_each(|one| object(writer, one))),
        )?;
    }
    Ok(())
}

fn tile(writer: &mut Writer, tile: &Tile) -> io::Result<()> {
    let inner = |writer: &mut Writer| {
        properties(writer, &tile.properties)?;
        let [width, height] =
            [("width", tile.imagewidth), ("height", tile.imageheight)].map(|(name, side)| attribute(name, Some(side)));
        element(writer, "image", [width, height, attribute("source", tile.image.as_ref())], None)
    };
    element(writer, "tile", [attribute("id", Some(tile.id))], Some(&inner))
}

fn object(writer: &mut Writer, object: &Object) -> io::Result<()> {
    let attributes = [
        attribute("id", Some(object.id)),
        attribute("name", object.name.as_ref()),
        // Tiled 1.8 drops `class`, and every version reads `type`.
        attribute("type", object.kind.as_ref()),
        attribute("gid", object.gid),
        attribute("x", Some(object.x)),
        attribute("y", Some(object.y)),
        attribute("width", object.width),
        attribute("height", object.height),
    ];
    let inner: Inner = &|writer| properties(writer, &object.properties);
    element(writer, "object", attributes, (!object.properties.0.is_empty()).then_some(inner))
}

fn properties(writer: &mut Writer, properties: &Properties) -> io::Result<()> {
    let row = |writer: &mut Writer, name: &str, value| {
        let kind = Some(super::native::property_type(name)).filter(|&kind| kind != "string");
        element(
            writer,
            "property",
            [attribute("name", Some(name)), attribute("type", kind), attribute("value", Some(value))],
            None,
        )
    };
    let rows = |writer: &mut Writer| properties.0.iter().try_for_each(|(name, value)| row(writer, name, value));
    if properties.0.is_empty() { Ok(()) } else { element(writer, "properties", [], Some(&rows)) }
}
