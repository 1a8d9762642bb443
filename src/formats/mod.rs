//! Other tools' formats, each read into one neutral description. Nothing here writes to disk.

mod aseprite;
mod csv;
pub mod encodings;
pub mod engines;
pub mod json;
pub mod json_schema;
mod json_text;
mod ldtk;
mod meanings;
mod neutral;
mod pictures;
mod refusals;
mod text;
pub mod tiled;
pub mod trace;

use std::path::Path;

use self::json_text::{json_fields, parse_json, unquoted};
pub use self::meanings::{Basis, DOUBT, Decision, Mapping, Meanings, is_front};
pub use self::neutral::*;
use crate::files::{self, Error};
pub use crate::model::link::ReadOptions;

pub const EXTENSIONS: [&str; 12] =
    ["tmx", "tmj", "tsx", "tsj", "world", "ldtk", "ldtkl", "aseprite", "ase", "json", "csv", "txt"];

/// Reads a file of any outside format. Files that it names are read from beside `path`.
pub fn read(path: &Path, bytes: Vec<u8>, options: ReadOptions) -> Result<Foreign, Error> {
    let mut source = Foreign::new(&files::stem(path));
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    refusals::check(path, &extension)?;
    if matches!(extension.as_str(), "aseprite" | "ase") {
        return aseprite::read_source(path, &bytes, options, &mut source).map(|()| source);
    }
    let (text, _) = files::text::decode(path, bytes)?;
    if text.trim().is_empty() {
        return Err(Error::new(path, "the file is empty"));
    }
    match extension.as_str() {
        "tmx" | "tsx" | "xml" => tiled::read(path, &text, &mut source),
        "world" => tiled::read_world(path, &text, &mut source),
        "ldtk" | "ldtkl" => ldtk::read(path, &text, &mut source),
        "json" | "tmj" | "tsj" => read_json(path, &text, options, &mut source),
        "csv" | "tsv" => csv::read(path, &text, options.cell, &mut source),
        _ => text::read(path, &text, options.cell, &mut source),
    }?;
    Ok(source)
}

/// Four tools write `.json`, and are told apart by their fields.
fn read_json(path: &Path, text: &str, options: ReadOptions, source: &mut Foreign) -> Result<(), Error> {
    let fields = json_fields(path, text)?;
    let has = |name: &str| fields.contains_key(name);
    if has("tilewidth") || has("tileheight") || has("layers") {
        tiled::read(path, text, source)
    } else if has("defs") || has("layerInstances") {
        ldtk::read(path, text, source)
    } else if has("meta") && has("frames") {
        aseprite::read_sheet(path, text, options, source)
    } else if has("inputs") {
        Err(Error::new(path, "this is a replay, and only levels and sprites are imported"))
    } else if has("player") {
        json::read_level(path, text, source)
    } else if has("version") && has("size") {
        json::read_sprite(path, text, source)
    } else {
        Err(Error::new(path, "this is not a map, sheet, level or sprite from Tiled, LDtk, Aseprite or Boxwright"))
    }
}
