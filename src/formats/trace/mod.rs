//! Traces, as CSV or JSON Lines. Either is cut into named texts, which then become rows in one way.

mod columns;
mod json_lines;
mod numbers;
mod rows;
mod table;

use std::path::Path;

use crate::analysis::trace::Trace;
use crate::files::{Error, has_extension};

pub const EXTENSIONS: [&str; 6] = ["csv", "tsv", "txt", "jsonl", "ndjson", "log"];
/// A map to import may have one of these too.
const DOUBTFUL_EXTENSIONS: [&str; 3] = ["csv", "tsv", "txt"];

pub fn read(path: &Path, text: &str) -> Result<Trace, Error> {
    let is_json = table::Header::find(text).is_none() && has_json(text);
    rows::read(path, if is_json { json_lines::read(path, text) } else { table::read(path, text) }?)
}

/// Whether a file that begins with this text is a trace, and not a map to import.
pub fn is_trace(path: &Path, beginning: impl FnOnce() -> String) -> bool {
    if DOUBTFUL_EXTENSIONS.iter().any(|extension| has_extension(path, extension)) {
        let text = beginning();
        return table::Header::find(&text).is_some() || has_json(&text);
    }
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

fn has_json(text: &str) -> bool {
    text.lines().any(|line| json_lines::object_in(line).is_some())
}
