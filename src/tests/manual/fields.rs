//! The fields of files, from their `record!` descriptions.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Parts, code, number, table};
use crate::model::field::{Field, Kind, Presence, Quantity, Schema};
use crate::model::{Document, DocumentKind, Named, Record, Thing, Value, Version};

/// Only the editor writes this record, so it is left to the JSON Schema.
const UNLISTED: &str = "Resume";

pub fn parts() -> Parts {
    let mut page = Page::default();
    for document in DocumentKind::ALL.iter().filter_map(|&kind| Document::blank(kind)) {
        page.add(document.schema(), "##");
    }
    Parts::from([("fields".into(), page.text)])
}

#[derive(Default)]
struct Page {
    text: String,
    records: BTreeSet<&'static str>,
    rows: BTreeSet<[String; 4]>,
}

impl Page {
    /// Describes a record, and then those inside it. A row that the page has already is only named.
    fn add(&mut self, schema: &'static Schema, heading: &str) {
        if schema.name == UNLISTED || !self.records.insert(schema.name) {
            return;
        }
        let (repeated, new): (Vec<_>, Vec<_>) = schema.fields.iter().map(row).partition(|row| self.rows.contains(row));
        self.rows.extend(new.clone());
        self.text += &format!("{heading} {}\n\n{}", schema.name, schema.help);
        if !repeated.is_empty() {
            self.text += &format!(" It has {}, as above.", repeated.iter().map(|[name, ..]| name).join(", "));
        }
        self.text += "\n\n";
        if !new.is_empty() {
            self.text += &table(["Field", "Value", "Default", "Use"], new);
            self.text += "\n";
        }
        for inner in schema.fields.iter().filter_map(|field| record_in(&field.kind)) {
            self.add(inner, "###");
        }
    }
}

fn record_in(kind: &Kind) -> Option<&'static Schema> {
    match kind {
        Kind::Record(schema) => Some(schema),
        Kind::Thing(layer) => Some(Thing::blank(*layer).schema()),
        Kind::Optional(item) | Kind::List { item, .. } | Kind::Map(item) => record_in(item),
        _ => None,
    }
}

fn row(field: &Field) -> [String; 4] {
    let default = match field.presence {
        Presence::Required => "required".into(),
        Presence::Optional | Presence::Written => written(&field.default).map(code).unwrap_or_default(),
    };
    [code(field.name) + mark(field.since), values(&field.kind), default, field.help.into()]
}

fn mark(since: Version) -> &'static str {
    if since == Version::FIRST { "" } else { "†" }
}

fn values(kind: &Kind) -> String {
    match kind {
        Kind::Version => format!("{}–{}", Version::FIRST.number(), Version::NEWEST.number()),
        Kind::Flag => "flag".into(),
        Kind::Number(quantity) => range(*quantity),
        Kind::Text => "text".into(),
        Kind::Sprite => "sprite name".into(),
        Kind::Color => code("\"#rrggbb\""),
        Kind::Quoted(choices) => choices.iter().map(|choice| code(format!("\"{choice}\""))).join(", "),
        Kind::Choice(choices) => choices.iter().map(|choice| code(choice) + mark(choice.since)).join(", "),
        Kind::Optional(inner) => values(inner),
        Kind::Tuple(items) => match items.iter().map(values).all_equal_value() {
            Ok(each) if items.len() == 2 => format!("pair of {each}"),
            _ => format!("({})", items.iter().map(values).join(", ")),
        },
        Kind::List { item, .. } => format!("list of {}", values(item)),
        Kind::Map(item) => format!("map of {}", values(item)),
        Kind::Rows => "list of text".into(),
        Kind::Record(_) | Kind::Thing(_) => link(record_in(kind).unwrap()),
    }
}

fn link(record: &Schema) -> String {
    let target = if record.name == UNLISTED { "../export.schema.json".into() } else { format!("#{}", record.name) };
    format!("[{}]({})", record.name, target.to_lowercase())
}

fn range(Quantity { least, most, unit, .. }: Quantity) -> String {
    let unit = unit.replace("pixels", "px").replace(" a tick", "/tick");
    let range =
        if least == -most { format!("±{}", number(most)) } else { format!("{}–{}", number(least), number(most)) };
    format!("{range} {unit}").trim_end().into()
}

/// `None` for a default that is absent, false or empty.
fn written(default: &Value) -> Option<String> {
    match default {
        Value::Flag(true) => Some("true".into()),
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) if !text.is_empty() => Some(format!("\"{text}\"")),
        Value::Color(color) => Some(format!("\"{color}\"")),
        Value::Word(word, _) => Some((*word).into()),
        Value::List(items) if !items.is_empty() => Some(format!("({})", items.iter().filter_map(written).join(", "))),
        _ => None,
    }
}
