//! An object on each line, among whatever else an engine prints.

use std::path::Path;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::columns::{Column, Record, Records};
use crate::files::Error;
use crate::formats::parse_json;

/// A browser's console puts the script's name before it, and a list puts a comma after it.
pub fn object_in(line: &str) -> Option<&str> {
    let object = &line[line.find('{')?..];
    let is_json = object[1..].trim_start().starts_with('"');
    is_json.then(|| object.trim_end().trim_end_matches([',', ']']))
}

pub fn read(path: &Path, text: &str) -> Result<Records, Error> {
    let mut records = Records::default();
    for (line, content) in (1..).zip(text.lines()).filter(|(_, content)| !content.trim().is_empty()) {
        // What begins as an object is a damaged row, and no other output.
        let Some(object) = object_in(content).or(content.starts_with('{').then_some(content)) else {
            records.passed_over.push(line);
            continue;
        };
        let fields: Map<String, Value> = parse_json(path, object).map_err(|error| error.at(line))?;
        let mut record = Record::on(line);
        for (title, value) in fields {
            match Column::called(&title) {
                Some(column) => record.put(column, &as_text(&value)).map_err(|why| Error::new(path, why).at(line))?,
                None => records.note_unused(&title),
            }
        }
        records.add(record).map_err(|why| Error::new(path, why).at(line))?;
    }
    Ok(records)
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).join(" "),
        other => other.to_string(),
    }
}
