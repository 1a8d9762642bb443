//! Writes RON in standard form: one thing a line, with defaults left out and comments put back.

use std::fmt::{Display, Write};

use super::inline::{Inline, brackets};
use crate::model::field::{Entries, Field, Kind, Presence, Schema};
use crate::model::{Anchor, Comments, FileComments, Level, Value};

const INDENT: &str = "    ";

/// If there is a `level`, the lists of things are its own.
pub fn write(schema: &Schema, entries: &Entries, level: Option<&Level>, comments: &FileComments) -> String {
    let mut writer = Writer { text: String::new(), level, comments, depth: 0 };
    writer.line(writer.at(&Anchor::Top), format_args!("{}(", schema.name));
    writer.depth = 1;
    for field in &schema.fields {
        if field.is_block {
            writer.block(field, entries.or_default(field));
        } else {
            writer.field(field, entries, &Anchor::Field(field.name.into()));
        }
    }
    writer.close(&Anchor::Bottom, ")");
    writer.above(&writer.at(&Anchor::After).above);
    writer.text
}

struct Writer<'a> {
    text: String,
    level: Option<&'a Level>,
    comments: &'a FileComments,
    depth: usize,
}

impl<'a> Writer<'a> {
    /// A field on one line. At its default it is left out, unless a comment would lose its place.
    fn field(&mut self, field: &Field, entries: &Entries, anchor: &Anchor) {
        let value = entries.or_default(field);
        let mut comments = self.at(anchor);
        if let Value::Thing(thing) = value {
            // What was said of a `goal: None` stays, even once there is a goal.
            self.above(&comments.above);
            self.above(&comments.beside);
            comments = thing.comments();
        }
        if field.presence != Presence::Optional || entries.get(field.name).is_some() || !comments.is_empty() {
            self.entry(comments, |line| line.field(field, value));
        }
    }

    /// A field with a line for each entry. It is left out if it would be empty.
    fn block(&mut self, field: &Field, value: &Value) {
        let opening = Anchor::Field(field.name.into());
        let closing = Anchor::Closing(field.name.into());
        let [open, close] = brackets(&field.kind);
        let start = self.text.len();
        self.line(self.at(&opening), format_args!("{}: {open}", field.name));
        let first_entry = self.text.len();
        self.depth += 1;
        self.entries(field, value);
        let is_empty = self.text.len() == first_entry;
        self.close(&closing, format_args!("{close},"));
        if is_empty && self.at(&opening).is_empty() && self.at(&closing).is_empty() {
            self.text.truncate(start);
        }
    }

    fn entries(&mut self, field: &Field, value: &Value) {
        let member = |key: &dyn Display| Anchor::Member(field.name.into(), key.to_string());
        match (&field.kind, value) {
            (Kind::List { item, .. }, _)
                if let Some(level) = self.level
                    && let Kind::Thing(layer) = **item =>
            {
                for (_, thing) in level.layer(layer) {
                    self.entry(thing.comments(), |line| line.thing(thing));
                }
            }
            (Kind::Record(schema), Value::Record(entries)) => {
                for inner in &schema.fields {
                    self.field(inner, entries, &member(&inner.name));
                }
            }
            (Kind::Map(kind), Value::Map(items)) => {
                for (key, item) in items {
                    self.entry(self.at(&member(key)), |line| line.keyed(key, kind, item));
                }
            }
            (Kind::List { item: kind, .. }, Value::List(items)) => {
                for (at, item) in items.iter().enumerate() {
                    let comments =
                        if let Value::Thing(thing) = item { thing.comments() } else { self.at(&member(&at)) };
                    match (&**kind, item) {
                        (Kind::Record(schema), Value::Record(layer)) if field.name == Level::TILES => {
                            self.tile_layer(at, schema, layer, comments)
                        }
                        _ => self.entry(comments, |line| line.value(kind, item)),
                    }
                }
            }
            _ => {}
        }
    }

    /// Its settings have a line, and so has each of its rows, which are its last field.
    fn tile_layer(&mut self, at: usize, schema: &Schema, layer: &Entries, comments: &Comments) {
        let Some((rows, settings)) = schema.fields.split_last() else { return };
        let Value::Cells(cells) = layer.or_default(rows) else { return };
        let mut opening = String::new();
        for (field, value) in layer.written(settings) {
            Inline(&mut opening).field(field, value);
            opening.push_str(", ");
        }
        self.line(comments, format_args!("({opening}{}: [", rows.name));
        self.depth += 1;
        // An empty row at the end is kept only for a comment.
        let commented = self.comments.range(Anchor::Row(at, 0)..Anchor::Row(at + 1, 0)).next_back();
        let least = if let Some((Anchor::Row(_, last), _)) = commented { last + 1 } else { 0 };
        let mut texts = cells.rows().fuse();
        for row in 0.. {
            let Some(text) = texts.next().or((row < least).then(String::new)) else { break };
            self.line(self.at(&Anchor::Row(at, row)), format_args!("\"{text}\","));
        }
        self.depth -= 1;
        self.code("]),", &[]);
    }

    fn line(&mut self, comments: &Comments, code: impl Display) {
        let beside = self.above_line(comments);
        self.code(code, beside);
    }

    /// A line that ends in a comma.
    fn entry(&mut self, comments: &Comments, write: impl FnOnce(&mut Inline)) {
        let beside = self.above_line(comments);
        self.indent();
        write(&mut Inline(&mut self.text));
        self.text.push(',');
        self.end_line(beside);
    }

    /// A closing bracket, whose comments stand inside it.
    fn close(&mut self, anchor: &Anchor, code: impl Display) {
        let beside = self.above_line(self.at(anchor));
        self.depth -= 1;
        self.code(code, beside);
    }

    /// Writes the comments that go above a line, and returns those that go beside it. A `//` comment ends its line,
    /// so of several beside one line all but the last go above it.
    fn above_line<'c>(&mut self, comments: &'c Comments) -> &'c [String] {
        let but_last = &comments.beside[..comments.beside.len().saturating_sub(1)];
        let moved = but_last.iter().rposition(|comment| comment.starts_with("//")).map_or(0, |at| at + 1);
        self.above(&comments.above);
        self.above(&comments.beside[..moved]);
        &comments.beside[moved..]
    }

    fn above(&mut self, comments: &[String]) {
        for comment in comments {
            self.code(comment, &[]);
        }
    }

    fn code(&mut self, code: impl Display, beside: &[String]) {
        self.indent();
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{code}");
        self.end_line(beside);
    }

    fn indent(&mut self) {
        for _ in 0..self.depth {
            self.text.push_str(INDENT);
        }
    }

    fn end_line(&mut self, beside: &[String]) {
        for comment in beside {
            self.text.push(' ');
            self.text.push_str(comment);
        }
        self.text.push('\n');
    }

    fn at(&self, anchor: &Anchor) -> &'a Comments {
        self.comments.get(anchor).unwrap_or(Comments::NONE)
    }
}
