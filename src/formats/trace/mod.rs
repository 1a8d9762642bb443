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
/// The most rows in a trace.
const MOST_ROWS: usize = 1_000_000;

pub fn read(path: &Path, text: &str) -> Result<Trace, Error> {
    if text.lines().filter(|line| !line.trim().is_empty()).count() > MOST_ROWS + 1 {
        return Err(Error::new(path, format!("there are more than {MOST_ROWS} rows, which is the limit")));
    }
    let is_json = table::Header::find(text).is_none() && text.lines().any(|line| json_lines::object_in(line).is_some());
    rows::read(path, if is_json { json_lines::read(path, text) } else { table::read(path, text) }?)
}

/// Whether a file that begins with this text is a trace, and not a map to import.
pub fn is_trace(path: &Path, beginning: impl FnOnce() -> String) -> bool {
    let [may_be_maps @ .., _, _, _] = EXTENSIONS;
    if may_be_maps.iter().any(|extension| has_extension(path, extension)) {
        let text = beginning();
        return table::Header::find(&text).is_some() || text.lines().any(|line| json_lines::object_in(line).is_some());
    }
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}
