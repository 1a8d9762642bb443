//! The JSON Schema of what is exported as JSON.

use serde_json::{Map, Value, json};

use crate::model::field::{Choice, Field, Kind, Schema};
use crate::model::{Document, DocumentKind, Hitbox, Named, Record, Thing, Version};

pub fn write() -> String {
    let mut definitions = SchemaDefinitions::default();
    let documents = DocumentKind::ALL.iter().filter_map(|&kind| Some((kind, Document::blank(kind)?)));
    let any: Vec<_> = documents.map(|(kind, blank)| definitions.record(kind.name(), blank.schema())).collect();
    definitions.0["sprite"]["properties"]["frames"] = frames();
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Boxwright export",
        "description": "A level, sprite or replay, as `boxwright export` writes it. Later releases may add properties.",
        "anyOf": any,
        "$defs": definitions.0,
    });
    format!("{schema:#}\n")
}

/// What an exported sprite has besides its own fields.
fn frames() -> Value {
    let object = |fields: &[Field]| {
        let mut definitions = SchemaDefinitions::default();
        definitions.object(fields.iter().filter(|field| field.name != "frames"))
    };
    let hitbox = Hitbox::defaults();
    let source = json!({ "anyOf": [object(&hitbox.rect.schema().fields), { "type": "null" }] });
    let boxes = json!({ "type": "array", "items": object(&hitbox.schema().fields) });
    json!({
        "description": "For each frame, where it is in the sheet and the boxes that it has.",
        "type": "array",
        "items": { "type": "object", "required": ["source", "boxes"], "properties": { "source": source, "boxes": boxes } },
    })
}

#[derive(Default)]
struct SchemaDefinitions(Map<String, Value>);

impl SchemaDefinitions {
    /// Defines a record, and returns a reference to it.
    fn record(&mut self, name: &str, schema: &Schema) -> Value {
        let mut object = self.object(schema.fields.iter());
        object["description"] = schema.help.into();
        self.0.insert(name.into(), object);
        json!({ "$ref": format!("#/$defs/{name}") })
    }

    /// An export has every field, but one from an earlier release lacks the later ones.
    fn object<'a>(&mut self, fields: impl Iterator<Item = &'a Field>) -> Value {
        let mut required = Vec::new();
        let mut properties = Map::new();
        for field in fields {
            let mut property = self.kind(&field.kind);
            if !field.help.is_empty() {
                property["description"] = field.description().into();
            }
            properties.insert(field.name.into(), property);
            required.extend((field.since == Version::FIRST).then_some(field.name));
        }
        json!({ "type": "object", "required": required, "properties": properties })
    }

    fn kind(&mut self, kind: &Kind) -> Value {
        match kind {
            Kind::Version => whole(Version::FIRST.number(), Version::NEWEST.number()),
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::Number(quantity) if quantity.is_whole => whole(quantity.least, quantity.most),
            Kind::Number(quantity) => json!({ "type": "number", "minimum": quantity.least, "maximum": quantity.most }),
            Kind::Text | Kind::Sprite => json!({ "type": "string" }),
            Kind::Color => json!({ "type": "string", "pattern": "^#[0-9a-f]{6}$" }),
            Kind::Quoted(choices) | Kind::Choice(choices) => self.choices(choices),
            Kind::Optional(inner) => json!({ "anyOf": [self.kind(inner), { "type": "null" }] }),
            Kind::Tuple(items) => {
                let each: Vec<_> = items.iter().map(|item| self.kind(item)).collect();
                json!({ "type": "array", "prefixItems": each, "minItems": items.len(), "items": false })
            }
            Kind::List { item, count } => {
                json!({ "type": "array", "items": self.kind(item), "minItems": count.start() })
            }
            Kind::Rows => json!({ "type": "array", "items": { "type": "string" } }),
            Kind::Map(item) => json!({ "type": "object", "additionalProperties": self.kind(item) }),
            Kind::Record(schema) => self.record(&schema.name.to_lowercase(), schema),
            Kind::Thing(layer) => self.record(layer.name(), Thing::blank(*layer).schema()),
        }
    }

    fn choices(&mut self, choices: &[Choice]) -> Value {
        let plain: Vec<_> = choices.iter().filter(|choice| choice.holds.is_none()).map(|choice| choice.name).collect();
        let mut any = vec![json!({ "enum": plain })];
        for (name, field) in choices.iter().filter_map(|choice| Some((choice.name, choice.holds.as_ref()?))) {
            any.push(json!({ "type": "object", "required": [name], "properties": { name: self.kind(&field.kind) } }));
        }
        if any.len() == 1 { any.remove(0) } else { json!({ "anyOf": any }) }
    }
}

fn whole(least: f64, most: f64) -> Value {
    json!({ "type": "integer", "minimum": least as i64, "maximum": most as i64 })
}
