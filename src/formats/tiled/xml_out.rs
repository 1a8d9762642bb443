//! Writes a map of object layers as TMX.

use std::fmt::Display;
use std::io::{self, Write};

use super::schema::{Object, Properties, TiledMap, Tileset, property_type};

/// An attribute with a space before it, or nothing. All text goes through here, so that none can become markup.
fn attribute(name: &str, value: Option<impl Display>) -> String {
    let Some(value) = value else { return String::new() };
    let text = value.to_string().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let text = text.replace('"', "&quot;").replace('\'', "&apos;");
    // A reader would turn a bare line end or tab into a space.
    format!(r#" {name}="{}""#, text.replace('\n', "&#10;").replace('\t', "&#9;"))
}

pub fn write(map: &TiledMap, next_object: u32) -> io::Result<Vec<u8>> {
    let TiledMap { width, height, tilewidth, tileheight, .. } = map;
    let orientation = attribute("orientation", map.orientation.as_ref());
    let sky = attribute("backgroundcolor", map.backgroundcolor.as_ref());
    let mut out = Vec::new();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<map version="1.8"{orientation} renderorder="right-down" width="{width}" height="{height}""#)?;
    writeln!(out, r#" tilewidth="{tilewidth}" tileheight="{tileheight}"{sky} nextobjectid="{next_object}">"#)?;
    write_properties(&mut out, " ", &map.properties)?;
    for tileset in &map.tilesets {
        write_tileset(&mut out, tileset)?;
    }
    for layer in &map.layers {
        writeln!(out, r#" <objectgroup{} draworder="index">"#, attribute("name", Some(&layer.name)))?;
        for object in &layer.objects {
            write_object(&mut out, object)?;
        }
        writeln!(out, " </objectgroup>")?;
    }
    writeln!(out, "</map>")?;
    Ok(out)
}

fn write_tileset(out: &mut Vec<u8>, tileset: &Tileset) -> io::Result<()> {
    let Tileset { firstgid, tilewidth, tileheight, tilecount, .. } = tileset;
    write!(out, r#" <tileset firstgid="{firstgid}"{}"#, attribute("name", Some(&tileset.name)))?;
    writeln!(out, r#" tilewidth="{tilewidth}" tileheight="{tileheight}" tilecount="{tilecount}" columns="0">"#)?;
    for tile in &tileset.tiles {
        writeln!(out, r#"  <tile id="{}">"#, tile.id)?;
        write_properties(out, "   ", &tile.properties)?;
        let source = attribute("source", tile.image.as_ref());
        writeln!(out, r#"   <image width="{}" height="{}"{source}/>"#, tile.imagewidth, tile.imageheight)?;
        writeln!(out, "  </tile>")?;
    }
    writeln!(out, " </tileset>")
}

fn write_object(out: &mut Vec<u8>, object: &Object) -> io::Result<()> {
    let Object { id, x, y, .. } = object;
    // Tiled 1.8 drops `class`, and every version reads `type`.
    let names = attribute("name", object.name.as_ref()) + &attribute("type", object.kind.as_ref());
    let size = attribute("width", object.width) + &attribute("height", object.height);
    write!(out, r#"  <object id="{id}"{names}{} x="{x}" y="{y}"{size}"#, attribute("gid", object.gid))?;
    if object.properties.0.is_empty() {
        return writeln!(out, "/>");
    }
    writeln!(out, ">")?;
    write_properties(out, "   ", &object.properties)?;
    writeln!(out, "  </object>")
}

fn write_properties(out: &mut Vec<u8>, indent: &str, Properties(props): &Properties) -> io::Result<()> {
    if props.is_empty() {
        return Ok(());
    }
    writeln!(out, "{indent}<properties>")?;
    for (name, value) in props {
        let kind = attribute("type", Some(property_type(name)).filter(|&kind| kind != "string"));
        let name = attribute("name", Some(name));
        writeln!(out, "{indent} <property{name}{kind}{}/>", attribute("value", Some(value)))?;
    }
    writeln!(out, "{indent}</properties>")
}
