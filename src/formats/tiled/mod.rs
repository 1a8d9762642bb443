//! Tiled's maps and tilesets, as XML or JSON, in and out.

mod cells;
mod export;
mod load;
mod native;
mod pieces;
mod schema;
mod tiles;
mod xml_in;

use std::path::Path;

pub use self::export::{Export, Syntax, export};
use self::schema::MapOrTileset;
use super::{Foreign, json_fields, parse_json};
use crate::files::Error;

pub(super) fn read(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    let file = if load::is_xml(text) {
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
