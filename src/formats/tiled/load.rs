//! Reads one of Tiled's files. It may be XML or JSON, whatever its extension.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::schema::MapOrTileset;
use super::xml_in::{self, FromXml};
use crate::files::Error;
use crate::formats::{Foreign, json_fields, parse_json};

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub fn map_or_tileset(path: &Path, text: &str) -> Result<MapOrTileset, Error> {
    if is_xml(text) {
        xml_in::parse(path, text)
    } else if json_fields(path, text)?.contains_key("layers") {
        parse_json(path, text).map(MapOrTileset::Map)
    } else {
        parse_json(path, text).map(MapOrTileset::Tileset)
    }
}

/// The text of the `what` that the file `from` names.
pub fn text(from: &Path, path: &Path, what: &str, source: &mut Foreign) -> Result<String, Error> {
    source.read_text(path).map_err(|error| Error::new(from, format!("its {what} {error}")))
}

pub fn load<T>(from: &Path, path: &Path, what: &str, source: &mut Foreign) -> Result<T, Error>
where
    T: FromXml + DeserializeOwned,
{
    let text = text(from, path, what, source)?;
    if is_xml(&text) { xml_in::parse(path, &text) } else { parse_json(path, &text) }
}
