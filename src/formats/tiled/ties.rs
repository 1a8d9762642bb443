//! The objects and maps that an object's properties point to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::properties::{Members, Value};
use crate::files::{self, has_extension};
use crate::formats::{Foreign, Ties, json_fields};

const MAP_EXTENSIONS: [&str; 3] = ["tmx", "tmj", "json"];
/// A property with one of these in its name may name a map without its extension.
const LEADING_WORDS: [&str; 9] = ["next", "level", "map", "target", "dest", "room", "stage", "scene", "goto"];
const LONGEST_PATH: usize = 255;

#[derive(Default)]
pub struct TieFinder {
    /// By the file that names a map, and how it does.
    maps: BTreeMap<(PathBuf, String), Option<PathBuf>>,
}

impl TieFinder {
    /// `from` is the files that the properties may have been written in, from the likeliest.
    pub fn find(&mut self, custom: &Members, from: &[&Path], source: &mut Foreign) -> Option<Ties> {
        let mut ties = Ties::default();
        let leaves = custom.leaves();
        let ids =
            leaves.iter().filter_map(|leaf| if let (_, &Value::Object(id @ 1..)) = *leaf { Some(id) } else { None });
        ties.pieces = ids.unique().map(|id| id.to_string().into()).collect();
        // A property that says it leads somewhere wins over one that only happens to hold a map.
        let (leading, others): (Vec<_>, Vec<_>) = leaves.into_iter().partition(|(name, _)| leads_somewhere(name));
        let mut written = leading.into_iter().chain(others).flat_map(|(name, value)| spellings(name, value));
        ties.map = written.find_map(|written| from.iter().find_map(|from| self.map(from, &written, source)));
        (!ties.pieces.is_empty() || ties.map.is_some()).then_some(ties)
    }

    fn map(&mut self, from: &Path, written: &str, source: &mut Foreign) -> Option<PathBuf> {
        // A game often names a map from its own folder, which is not known here.
        let beside = written.rsplit(['/', '\\']).next().unwrap_or(written);
        let find =
            || [written, beside].into_iter().map(|name| files::resolve(from, name)).find(|file| is_map(file, source));
        self.maps.entry((from.into(), written.into())).or_insert_with(find).clone()
    }
}

pub fn has_map_extension(file: &Path) -> bool {
    MAP_EXTENSIONS.iter().any(|extension| has_extension(file, extension))
}

fn leads_somewhere(name: &str) -> bool {
    let lower = name.to_lowercase();
    let has_to = name.ends_with("To") || lower.split(['_', '-', ' ']).any(|word| word == "to");
    has_to || LEADING_WORDS.iter().any(|word| lower.contains(word))
}

/// The names of files that a property may mean.
fn spellings(name: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Text(text) if text.is_empty() || text.len() > LONGEST_PATH => Vec::new(),
        Value::Text(text) if has_map_extension(Path::new(text)) => vec![text.clone()],
        Value::Text(text) if leads_somewhere(name) => MAP_EXTENSIONS.map(|ending| format!("{text}.{ending}")).into(),
        _ => Vec::new(),
    }
}

/// Games keep dialogue and much else in JSON, so such a file is looked into.
fn is_map(file: &Path, source: &mut Foreign) -> bool {
    if !file.is_file() || !has_extension(file, "json") {
        return file.is_file();
    }
    let fields = source.read_text(file).and_then(|text| json_fields(file, &text));
    fields.is_ok_and(|fields| fields.contains_key("layers") && fields.contains_key("tilewidth"))
}
