//! Writes RON in standard form: one thing a line, with defaults left out and comments put back.

use std::fmt::{self, Display, Write};

use super::VERSION;
use crate::geometry::{Point, Rect, Size};
use crate::model::{Anchor, Comments, Decimal, FileComments, Props};

const INDENT: &str = "    ";

pub struct Writer<'a> {
    text: String,
    comments: &'a FileComments,
    depth: usize,
}

impl<'a> Writer<'a> {
    pub fn new(name: &str, comments: &'a FileComments) -> Self {
        let mut writer = Self { text: String::new(), comments, depth: 0 };
        writer.line(writer.at(&Anchor::Top), format_args!("{name}("));
        writer.depth = 1;
        writer.field("version", VERSION);
        writer
    }

    pub fn finish(mut self) -> String {
        self.close(&Anchor::Bottom, ")");
        self.above(&self.at(&Anchor::After).above);
        self.text
    }

    pub fn field(&mut self, name: &str, value: impl Display) {
        self.line(self.at(&Anchor::Field(name.into())), format_args!("{name}: {value},"));
    }

    /// A field that is left out at its default, unless a comment would lose its place.
    pub fn field_unless(&mut self, is_default: bool, name: &str, value: impl Display) {
        if !is_default || self.field_comments(name).is_some() {
            self.field(name, value);
        }
    }

    pub fn optional(&mut self, name: &str, value: Option<impl Display>) {
        match value {
            Some(value) => self.field(name, value),
            None => self.field_unless(true, name, "None"),
        }
    }

    /// A field over several lines, which `body` writes. It is left out if it would be empty.
    pub fn block(&mut self, name: &str, [open, close]: [char; 2], body: impl FnOnce(&mut Self)) {
        let (opening, closing) = (Anchor::Field(name.into()), Anchor::Closing(name.into()));
        let start = self.text.len();
        self.line(self.at(&opening), format_args!("{name}: {open}"));
        let first_entry = self.text.len();
        self.depth += 1;
        body(self);
        let is_empty = self.text.len() == first_entry;
        self.close(&closing, format_args!("{close},"));
        if is_empty && self.at(&opening).is_empty() && self.at(&closing).is_empty() {
            self.text.truncate(start);
        }
    }

    pub fn field_comments(&self, field: &str) -> Option<&'a Comments> {
        self.comments.get(&Anchor::Field(field.into()))
    }

    pub fn member_comments(&self, field: &str, key: impl Display) -> &'a Comments {
        if self.comments.is_empty() { Comments::NONE } else { self.at(&Anchor::Member(field.into(), key.to_string())) }
    }

    pub fn line(&mut self, comments: &Comments, code: impl Display) {
        let (above, beside) = arrange(comments);
        above.into_iter().for_each(|comments| self.above(comments));
        self.code(code, beside);
    }

    /// A closing bracket, whose comments stand inside it.
    fn close(&mut self, anchor: &Anchor, code: impl Display) {
        let (above, beside) = arrange(self.at(anchor));
        above.into_iter().for_each(|comments| self.above(comments));
        self.depth -= 1;
        self.code(code, beside);
    }

    fn at(&self, anchor: &Anchor) -> &'a Comments {
        self.comments.get(anchor).unwrap_or(Comments::NONE)
    }

    pub fn above(&mut self, comments: &[String]) {
        comments.iter().for_each(|comment| self.code(comment, &[]));
    }

    fn code(&mut self, code: impl Display, beside: &[String]) {
        self.text.extend(std::iter::repeat_n(INDENT, self.depth));
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{code}");
        self.text.extend(beside.iter().flat_map(|comment| [" ", comment]));
        self.text.push('\n');
    }
}

/// A `//` comment ends its line, so of several beside one line all but the last go above it.
fn arrange(comments: &Comments) -> ([&[String]; 2], &[String]) {
    let but_last = &comments.beside[..comments.beside.len().saturating_sub(1)];
    let moved = but_last.iter().rposition(|comment| comment.starts_with("//")).map_or(0, |at| at + 1);
    ([&comments.above, &comments.beside[..moved]], &comments.beside[moved..])
}

/// A value as RON spells it.
pub struct Ron<T>(pub T);

impl Display for Ron<&str> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                _ if c.is_control() => write!(f, "{}", c.escape_default())?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}

impl Display for Ron<Decimal> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0.get())
    }
}

impl Display for Ron<Size> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.w, self.0.h)
    }
}

impl Display for Ron<Point> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.x, self.0.y)
    }
}

/// A rectangle's four fields, with no brackets.
impl Display for Ron<Rect> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rect { x, y, w, h } = self.0;
        write!(f, "x: {x}, y: {y}, w: {w}, h: {h}")
    }
}

impl Display for Ron<&Props> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.0.iter().map(|(key, value)| format!("{}: {}", Ron(key.as_str()), Ron(value.as_str())));
        write!(f, "{{{}}}", joined(entries))
    }
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
