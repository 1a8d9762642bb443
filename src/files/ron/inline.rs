//! Writes a value on one line.

use std::fmt::Write;

use crate::model::field::{Choice, Entries, Field, Kind, Presence, Schema};
use crate::model::{Record, Thing, Value};

/// Text that is added to piece by piece, since formatting takes most of the time of a large save.
pub struct Inline<'a>(pub &'a mut String);

impl Inline<'_> {
    pub fn value(&mut self, kind: &Kind, value: &Value) {
        let kind = kind.without_option();
        match (kind, value) {
            (_, Value::Flag(flag)) => self.0.push_str(if *flag { "true" } else { "false" }),
            // Writing to a `String` cannot fail.
            (Kind::Number(quantity), Value::Number(number)) if !quantity.is_whole => _ = write!(self.0, "{number:?}"),
            (_, Value::Number(number)) => self.0.push_str(itoa::Buffer::new().format(*number as i64)),
            (_, Value::Text(text)) => self.quoted(text),
            (_, Value::Color(color)) => self.quoted(&color.to_string()),
            (Kind::Choice(choices), Value::Word(name, held)) => {
                self.0.push_str(name);
                let field = Choice::find(choices, name).and_then(|choice| choice.holds.as_ref());
                if let Some((field, held)) = field.zip(held.as_ref()) {
                    self.wrapped(&field.kind, held);
                }
            }
            (Kind::Tuple(kinds), Value::List(items)) => {
                self.bracketed(kind, kinds.iter().zip(items), |line, (kind, item)| line.value(kind, item));
            }
            (Kind::List { item: of, .. }, Value::List(items)) => {
                self.bracketed(kind, items, |line, item| line.value(of, item));
            }
            (Kind::Map(of), Value::Map(items)) => {
                self.bracketed(kind, items, |line, (key, item)| line.keyed(key, of, item));
            }
            (Kind::Record(schema), Value::Record(entries)) => self.record(schema, entries),
            (_, Value::Thing(thing)) => self.thing(thing),
            _ => self.0.push_str("None"),
        }
    }

    pub fn thing(&mut self, thing: &Thing) {
        self.record(thing.schema(), &thing.entries());
    }

    pub fn field(&mut self, field: &Field, value: &Value) {
        self.0.push_str(field.name);
        self.0.push_str(": ");
        self.value(&field.kind, value);
    }

    /// An entry of a map.
    pub fn keyed(&mut self, key: &str, kind: &Kind, value: &Value) {
        self.quoted(key);
        self.0.push_str(": ");
        self.value(kind, value);
    }

    fn record(&mut self, schema: &'static Schema, entries: &Entries) {
        self.bracketed(&Kind::Record(schema), entries.written(&schema.fields), |line, (field, value)| {
            // A field that is written even when it is `None` is otherwise `Some`.
            if field.presence == Presence::Written && field.default == Value::None && *value != Value::None {
                line.0.push_str(field.name);
                line.0.push_str(": Some");
                line.wrapped(&field.kind, value);
            } else {
                line.field(field, value);
            }
        });
    }

    fn wrapped(&mut self, kind: &Kind, value: &Value) {
        self.0.push('(');
        self.value(kind, value);
        self.0.push(')');
    }

    fn bracketed<T>(&mut self, kind: &Kind, items: impl IntoIterator<Item = T>, write_item: impl Fn(&mut Self, T)) {
        let [open, close] = brackets(kind);
        self.0.push(open);
        for (at, item) in items.into_iter().enumerate() {
            if at > 0 {
                self.0.push_str(", ");
            }
            write_item(self, item);
        }
        self.0.push(close);
    }

    fn quoted(&mut self, text: &str) {
        self.0.push('"');
        for letter in text.chars() {
            if letter.is_control() || matches!(letter, '"' | '\\') {
                self.0.extend(letter.escape_default());
            } else {
                self.0.push(letter);
            }
        }
        self.0.push('"');
    }
}

pub fn brackets(kind: &Kind) -> [char; 2] {
    match kind {
        Kind::List { .. } => ['[', ']'],
        Kind::Map(_) => ['{', '}'],
        _ => ['(', ')'],
    }
}
