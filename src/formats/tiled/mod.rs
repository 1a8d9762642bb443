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

use serde::de::{DeserializeOwned, IgnoredAny};

pub use self::export::{Export, Syntax, export};
use self::schema::{Map, Tileset};
use self::xml_in::FromXml;
use super::{Source, parse_json};
use crate::files::{self, Error};

pub(super) fn read(path: &Path, text: &str, source: &mut Source) -> Result<(), Error> {
    let is_map = match is_xml(text) {
        true => xml_in::root_name(path, text)? == "map",
        false => parse_json::<std::collections::BTreeMap<String, IgnoredAny>>(path, text)?.contains_key("layers"),
    };
    if !is_map {
        return tiles::read_sprites(path, parse::<Tileset>(path, text)?, source);
    }
    let map: Map = parse(path, text)?;
    if let Some(other) = map.orientation.as_deref().filter(|&orientation| orientation != "orthogonal") {
        return Err(Error::new(path, format!("this map is {other}; only orthogonal maps can be imported")));
    }
    pieces::read_map(path, map, source)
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
