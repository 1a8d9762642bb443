//! A record's fields as a flat list of numbers, flags and texts, for engines whose properties do not nest.

use serde_json::Value;

use crate::formats::json::of_record;
use crate::model::{Record, Thing};

pub struct Field {
    /// Inner names are joined by `_`, as in `crumble_after`.
    pub name: String,
    /// Never null, a list or an object.
    pub value: Value,
}

/// Those of a thing that are not at their defaults, less what its place, shape and path show.
pub fn of_thing(thing: &Thing) -> Vec<Field> {
    const SHOWN: [&str; 9] = ["x", "y", "w", "h", "kind", "flip", "path", "props", "source"];
    let entries = thing.entries();
    of(thing, |name| entries.get(name).is_some() && !SHOWN.contains(&name))
}

/// Those that are `wanted` by their outer names, and have values.
pub fn of(record: &impl Record, wanted: impl Fn(&str) -> bool) -> Vec<Field> {
    let mut fields = Vec::new();
    if let Value::Object(all) = of_record(record) {
        for (name, value) in all.into_iter().filter(|(name, _)| wanted(name)) {
            flatten(name, value, &mut fields);
        }
    }
    fields
}

fn flatten(name: String, value: Value, fields: &mut Vec<Field>) {
    let parts = match name.as_str() {
        "size" | "view" => Some(["w", "h"]),
        "at" | "world" => Some(["x", "y"]),
        _ => None,
    };
    match (value, parts) {
        (Value::Null, _) => {}
        (Value::Object(inner), _) => {
            for (part, value) in inner {
                flatten(format!("{name}_{}", part.to_lowercase()), value, fields);
            }
        }
        (Value::Array(items), Some(parts)) => {
            fields.extend(parts.iter().zip(items).map(|(part, value)| Field { name: format!("{name}_{part}"), value }))
        }
        (Value::Array(items), None) => {
            fields.push(Field { name, value: Vec::from_iter(items.iter().map(Value::to_string)).join(",").into() })
        }
        (value, _) => fields.push(Field { name, value }),
    }
}
