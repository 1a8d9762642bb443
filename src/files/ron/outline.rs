//! The lines and comments of a file's fields, and of the entries one level inside them.

use std::mem::take;

use super::Invalid;
use super::lexer::{Kind, Lexer, Token};
use crate::model::{Anchor, Comments, FileComments, Layer, limits};

/// Far more than any document has, so that a file of rubbish cannot fill the memory.
const MOST_FIELDS: usize = 64;
const MOST_ENTRIES: usize = 4 * limits::THINGS;

#[derive(Debug, Default)]
pub struct Outline {
    /// The name before the first bracket, if any.
    pub(super) name: String,
    pub(super) version: Option<f64>,
    fields: Vec<Field>,
    top: Comments,
    bottom: Comments,
    after: Comments,
}

#[derive(Debug, Default)]
struct Field {
    name: String,
    line: u32,
    opening: Comments,
    entries: Vec<Entry>,
    closing: Comments,
}

#[derive(Debug, Default)]
struct Entry {
    line: u32,
    /// Boxed, since the entries of a long list have neither.
    notes: Option<Box<Notes>>,
}

#[derive(Debug, Default)]
struct Notes {
    key: Option<String>,
    comments: Comments,
}

impl Entry {
    fn key(&self) -> Option<&str> {
        self.notes.as_ref()?.key.as_deref()
    }
}

impl Outline {
    pub(super) fn scan(text: &str) -> Result<Self, Invalid> {
        let (mut scanner, mut tokens) = (Scanner::default(), Lexer::new(text));
        while let Some(token) = tokens.next() {
            let refuse = |message: String| Err(Invalid { line: Some(token.line), message });
            match token.kind {
                Kind::Comment => {
                    // Comments that follow code on its line belong to it, unless more code follows them.
                    let mut run = vec![token];
                    while let Some(next) = tokens.clone().next().filter(|t| t.kind == Kind::Comment && !t.leads) {
                        run.push(next);
                        tokens.next();
                    }
                    let trails = !token.leads && tokens.clone().next().is_none_or(|next| next.leads);
                    run.iter().for_each(|comment| scanner.comment(comment.text.trim_end(), trails));
                }
                Kind::Word if token.leads && is_conflict_marker(token.text) => {
                    return refuse(format!(
                        "`{}` is a Git conflict marker: resolve the conflict first",
                        &token.text[..7]
                    ));
                }
                // `#![enable(…)]`
                Kind::Word if scanner.depth == 0 && token.text.starts_with('#') => {
                    tokens.find(|token| token.text == "]");
                }
                _ => scanner.code(token),
            }
            // Inside an entry, which is where most of a large file is, only brackets and comments matter.
            if scanner.depth > 2 && scanner.pending.is_empty() {
                tokens.skip_words();
            }
            if scanner.entries > MOST_ENTRIES {
                return refuse(format!("the file has too many entries; a level can have {} things", limits::THINGS));
            }
            if scanner.outline.fields.len() > MOST_FIELDS {
                break;
            }
        }
        scanner.outline.after.above = scanner.pending;
        Ok(scanner.outline)
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn line(&self, field: &str) -> Option<u32> {
        self.field(field).map(|field| field.line)
    }

    pub(super) fn entry_count(&self, field: &str) -> usize {
        self.field(field).map_or(0, |field| field.entries.len())
    }

    pub fn item_line(&self, field: &str, position: usize) -> Option<u32> {
        self.field(field).map(|field| field.entries.get(position).map_or(field.line, |entry| entry.line))
    }

    pub fn key_line(&self, field: &str, key: &str) -> Option<u32> {
        let field = self.field(field)?;
        Some(field.entries.iter().find(|entry| entry.key() == Some(key)).map_or(field.line, |entry| entry.line))
    }

    pub fn thing_line(&self, layer: Layer, position: usize) -> Option<u32> {
        if layer.is_list() { self.item_line(layer.field(), position) } else { self.line(layer.field()) }
    }

    /// Takes the comments of a list's items, each with its position.
    pub(super) fn take_items(&mut self, field: &str) -> Vec<(usize, Comments)> {
        let entries = self.fields.iter_mut().filter(|own| own.name == field).flat_map(|field| &mut field.entries);
        entries.enumerate().filter_map(|(at, entry)| Some((at, take(&mut entry.notes.as_mut()?.comments)))).collect()
    }

    /// Takes all the comments of a field that is written on one line.
    pub(super) fn take_line(&mut self, field: &str) -> Comments {
        let inner = self.take_items(field);
        let Some(field) = self.fields.iter_mut().find(|own| own.name == field) else { return Comments::default() };
        let mut comments = take(&mut field.opening);
        inner.into_iter().for_each(|(_, more)| comments.append(more));
        comments.append(take(&mut field.closing));
        comments
    }

    /// Takes the comments that are left. `blocks` are the fields that are written over several lines.
    pub(super) fn take_rest(&mut self, blocks: &[&str]) -> FileComments {
        let mut all = FileComments::new();
        for name in self.fields.iter().map(|field| field.name.clone()).collect::<Vec<_>>() {
            if !blocks.contains(&name.as_str()) {
                all.insert(Anchor::Field(name.clone()), self.take_line(&name));
            }
        }
        for field in self.fields.iter_mut().filter(|field| blocks.contains(&field.name.as_str())) {
            all.insert(Anchor::Field(field.name.clone()), take(&mut field.opening));
            all.insert(Anchor::Closing(field.name.clone()), take(&mut field.closing));
            for (at, notes) in field.entries.iter_mut().enumerate().filter_map(|(at, e)| Some((at, e.notes.as_mut()?)))
            {
                let key = notes.key.clone().unwrap_or_else(|| at.to_string());
                all.insert(Anchor::Member(field.name.clone(), key), take(&mut notes.comments));
            }
        }
        all.extend([(Anchor::Top, take(&mut self.top)), (Anchor::Bottom, take(&mut self.bottom))]);
        all.insert(Anchor::After, take(&mut self.after));
        all.retain(|_, comments| !comments.is_empty());
        all
    }
}

fn is_conflict_marker(word: &str) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| word.starts_with(marker))
}

/// The line that the last token was part of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Top,
    Opening,
    Entry,
    Closing,
    Bottom,
}

#[derive(Default)]
struct Scanner {
    outline: Outline,
    /// 1 among the fields, 2 among a field's entries.
    depth: usize,
    place: Place,
    /// Whether a field, and an entry in it, has begun and not yet met its comma.
    in_field: bool,
    in_entry: bool,
    /// Whether the last token was `Some`, and how many of those are open round the present field.
    after_some: bool,
    somes: usize,
    in_list: bool,
    entries: usize,
    /// Comments that wait for the line that they stand above.
    pending: Vec<String>,
}

impl Scanner {
    fn comments(&mut self) -> &mut Comments {
        let outline = &mut self.outline;
        match (self.place, outline.fields.last_mut()) {
            (Place::Bottom, _) => &mut outline.bottom,
            (Place::Top, _) | (_, None) => &mut outline.top,
            (Place::Closing, Some(field)) => &mut field.closing,
            (Place::Entry, Some(Field { entries, opening, .. })) => match entries.last_mut() {
                Some(entry) => &mut entry.notes.get_or_insert_default().comments,
                None => opening,
            },
            (Place::Opening, Some(field)) => &mut field.opening,
        }
    }

    fn comment(&mut self, text: &str, trails: bool) {
        let among = if trails { &mut self.comments().beside } else { &mut self.pending };
        among.push(text.into());
    }

    fn code(&mut self, token: Token) {
        let after_some = std::mem::replace(&mut self.after_some, token.text == "Some");
        match (self.depth, token.kind) {
            (0, Kind::Open) => self.depth = 1,
            (0, _) => self.outline.name = token.text.into(),
            (1, Kind::Comma) => self.in_field = self.somes > 0,
            (1, Kind::Close) if self.somes > 0 => self.somes -= 1,
            (1, Kind::Close) => (self.depth, self.place) = (0, Place::Bottom),
            (1, _) if !self.in_field => self.begin_field(token),
            (1, Kind::Open) if after_some => self.somes += 1,
            (1, Kind::Open) => (self.depth, self.in_entry, self.in_list) = (2, false, token.text == "["),
            (1, _) if self.outline.fields.last().is_some_and(|field| field.name == "version") => {
                self.outline.version = token.text.parse().ok();
            }
            (2, Kind::Comma) => self.in_entry = false,
            (2, Kind::Close) => (self.depth, self.place) = (1, Place::Closing),
            (2.., kind) => {
                if !self.in_entry {
                    self.begin_entry(token);
                }
                self.depth = self.depth + usize::from(kind == Kind::Open) - usize::from(kind == Kind::Close);
            }
            _ => {}
        }
        if !self.pending.is_empty() && token.kind != Kind::Comma {
            let mut pending = take(&mut self.pending);
            self.comments().above.append(&mut pending);
        }
    }

    fn begin_field(&mut self, token: Token) {
        let name = token.text.trim_start_matches("r#").into();
        self.outline.fields.push(Field { name, line: token.line, ..Field::default() });
        (self.in_field, self.place) = (true, Place::Opening);
    }

    fn begin_entry(&mut self, token: Token) {
        let key = match token.kind {
            _ if self.in_list => None,
            Kind::Text => ron::from_str(token.text).ok(),
            _ => Some(token.text.into()),
        };
        let notes = key.map(|key| Box::new(Notes { key: Some(key), comments: Comments::default() }));
        if let Some(field) = self.outline.fields.last_mut() {
            field.entries.push(Entry { line: token.line, notes });
        }
        (self.in_entry, self.place, self.entries) = (true, Place::Entry, self.entries + 1);
    }
}
