//! Tiled's maps and tilesets, as XML or JSON, in and out.

mod cells;
mod export;
mod native;
mod pieces;
mod schema;
mod tiles;
mod xml_in;
mod xml_out;

use std::path::Path;

use serde::de::DeserializeOwned;

pub use self::export::{Export, Syntax, export};
use self::schema::MapOrTileset;
use self::xml_in::FromXml;
use super::{Source, json_fields, parse_json};
use crate::files::{self, Error};

pub(super) fn read(path: &Path, text: &str, source: &mut Source) -> Result<(), Error> {
    let file = if is_xml(text) {
        xml_in::parse(path, text)?
    } else if json_fields(path, text)?.contains_key("layers") {
        MapOrTileset::Map(parse_json(path, text)?)
    } else {
        MapOrTileset::Tileset(parse_json(path, text)?)
    };
    match file {
        MapOrTileset::Map(map) => pieces::read_map(path, map, source),
        MapOrTileset::Tileset(tileset) => tiles::read_sprites(path, tileset, source),
    }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// A map may name files of either syntax, whatever their extension.
fn parse<T: FromXml + DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    if is_xml(text) { xml_in::parse(path, text) } else { parse_json(path, text) }
}

/// Reads the `what` that the file `from` names.
fn load<T: FromXml + DeserializeOwned>(from: &Path, path: &Path, what: &str) -> Result<T, Error> {
    let text = files::text::read_text(path).map_err(|error| Error::new(from, format!("its {what} {error}")))?;
    parse(path, &text)
}
