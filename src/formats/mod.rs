//! Other tools' formats, each read into one neutral description. Nothing here writes to disk.

mod aseprite;
mod csv;
pub mod encodings;
pub mod engines;
pub mod json;
pub mod json_schema;
mod ldtk;
mod meanings;
mod neutral;
mod pictures;
mod refusals;
mod text;
pub mod tiled;
pub mod trace;

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::error::Category;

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

fn json_fields(path: &Path, text: &str) -> Result<BTreeMap<String, IgnoredAny>, Error> {
    parse_json(path, text)
}

fn parse_json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let found = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let cause = match error.classify() {
            Category::Eof => "the file ends too soon: it may have been cut short".into(),
            Category::Syntax => {
                format!("this is not JSON: {cause}, found {:?}", found.chars().take(20).collect::<String>())
            }
            _ => in_plain_words(cause),
        };
        Error::new(path, format!("{cause:.200} (column {})", error.column())).at(error.line().max(1) as u32)
    })
}

/// Serde names the Rust type that it wanted, which means nothing to a designer.
fn in_plain_words(cause: &str) -> String {
    let Some((found, wanted)) = cause.rsplit_once(", expected ") else { return cause.into() };
    let wanted = match wanted {
        "f32" | "f64" => "a number",
        "u8" | "u16" | "u32" | "u64" | "i16" | "i32" | "i64" => "a whole number that suits this field, with no point",
        other => other,
    };
    format!("{found}, expected {wanted}")
}
