//! JSON of any format, read with errors that a designer can follow.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use serde_json::error::Category;

use crate::files::Error;

/// A string without its quotes, and anything else as JSON.
pub fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_string)
}

/// The names of an object's fields.
pub fn json_fields(path: &Path, text: &str) -> Result<BTreeMap<String, IgnoredAny>, Error> {
    parse_json(path, text)
}

pub fn parse_json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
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
