//! Reads the tilesets and templates that a map names.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::xml_in::{self, FromXml};
use crate::files::{self, Error};
use crate::formats::parse_json;

pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Reads the `what` that the file `from` names. It may be XML or JSON, whatever its extension.
pub fn load<T: FromXml + DeserializeOwned>(from: &Path, path: &Path, what: &str) -> Result<T, Error> {
    let text = files::text::read_text(path).map_err(|error| Error::new(from, format!("its {what} {error}")))?;
    if is_xml(&text) { xml_in::parse(path, &text) } else { parse_json(path, &text) }
}
