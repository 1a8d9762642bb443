//! The lines and comments of a file's fields, and of the entries one level inside them.

use std::mem::take;
use std::path::Path;

use super::lexer::{Lexer, Token, TokenKind};
use crate::files::Error;
use crate::model::tiles::CellId;
use crate::model::{Anchor, Comments, FileComments, Level, ThingId, limits};

/// Far more than any document has, so that a file of rubbish cannot fill the memory.
const MOST_FIELDS: usize = 64;
const MOST_ENTRIES: usize = 4 * limits::THINGS;

#[derive(Debug, Default)]
pub struct Outline {
    /// The name before the first bracket, if any.
    pub(super) name: String,
    pub(super) version: Option<f64>,
    fields: Vec<OutlinedField>,
    top: Comments,
    bottom: Comments,
    after: Comments,
}

#[derive(Debug, Default)]
struct OutlinedField {
    name: String,
    line: u32,
    opening: Comments,
    entries: Vec<OutlinedEntry>,
    closing: Comments,
}

#[derive(Debug, Default)]
struct OutlinedEntry {
    line: u32,
    /// Boxed, since the entries of a long list have neither.
    notes: Option<Box<EntryNotes>>,
}

#[derive(Debug, Default)]
struct EntryNotes {
    key: Option<String>,
    comments: Comments,
    /// Of a tile layer.
    rows: Vec<OutlinedEntry>,
}

impl OutlinedEntry {
    fn key(&self) -> Option<&str> {
        self.notes.as_ref()?.key.as_deref()
    }
}

impl Outline {
    pub(super) fn scan(path: &Path, text: &str) -> Result<Self, Error> {
        let mut scanner = Scanner::default();
        let mut tokens = Lexer::new(text);
        while let Some(token) = tokens.next() {
            let refuse = |message: String| Err(Error::new(path, message).at(token.line));
            match token.kind {
                TokenKind::Comment => scanner.comments_from(token, &mut tokens),
                TokenKind::Attribute => scanner.pending.extend(kept_attribute(token.text)),
                TokenKind::Word if token.leads && is_conflict_marker(token.text) => {
                    let marker = &token.text[..7];
                    return refuse(format!("`{marker}` is a Git conflict marker: resolve the conflict first"));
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

    fn field(&self, name: &str) -> Option<&OutlinedField> {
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

    /// That of a cell is its row's or, if it has none, its layer's.
    pub fn thing_line(&self, level: &Level, id: ThingId, position: usize) -> Option<u32> {
        if let Some(CellId { layer, at, .. }) = id.cell() {
            let entry = self.field(Level::TILES)?.entries.get(layer)?;
            return Some(entry.notes.as_ref().and_then(|notes| notes.rows.get(at.y as usize)).unwrap_or(entry).line);
        }
        let layer = level.thing(id)?.layer();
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
        for (_, more) in inner {
            comments.append(more);
        }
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
                let rows =
                    notes.rows.iter_mut().enumerate().filter_map(|(row, entry)| Some((row, entry.notes.as_mut()?)));
                all.extend(rows.map(|(row, notes)| (Anchor::Row(at, row), take(&mut notes.comments))));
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

/// An attribute is kept like a comment. One that asks for a spelling other than the standard form's becomes a comment.
fn kept_attribute(text: &str) -> Vec<String> {
    let changes_spelling = |token: Token| ["explicit_struct_names", "unwrap_variant_newtypes"].contains(&token.text);
    if Lexer::new(&text[1..]).any(changes_spelling) {
        text.lines().map(|line| format!("// {line}").trim_end().into()).collect()
    } else {
        vec![text.into()]
    }
}

/// The line that the last token was part of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Line {
    #[default]
    Top,
    Opening,
    Entry,
    Row,
    Closing,
    Bottom,
}

#[derive(Default)]
struct Scanner {
    outline: Outline,
    /// 1 among the fields, 2 among a field's entries.
    depth: usize,
    place: Line,
    /// Whether a field, and an entry in it, has begun and not yet met its comma.
    in_field: bool,
    in_entry: bool,
    /// Whether the last token was `Some`, and how many of those are open round the present field.
    after_some: bool,
    somes: usize,
    in_list: bool,
    /// Whether the innermost bracket is that of a tile layer's rows.
    in_rows: bool,
    entries: usize,
    /// Comments that wait for the line that they stand above.
    pending: Vec<String>,
}

impl Scanner {
    fn comments(&mut self) -> &mut Comments {
        let outline = &mut self.outline;
        match (self.place, outline.fields.last_mut()) {
            (Line::Bottom, _) => &mut outline.bottom,
            (Line::Top, _) | (_, None) => &mut outline.top,
            (Line::Closing, Some(field)) => &mut field.closing,
            (Line::Entry | Line::Row, Some(OutlinedField { entries, opening, .. })) => {
                let Some(entry) = entries.last_mut() else { return opening };
                let EntryNotes { comments, rows, .. } = &mut **entry.notes.get_or_insert_default();
                rows.last_mut()
                    .filter(|_| self.place == Line::Row)
                    .map_or(comments, |row| &mut row.notes.get_or_insert_default().comments)
            }
            (Line::Opening, Some(field)) => &mut field.opening,
        }
    }

    /// Takes `first` and the comments after it on its line. They belong to the code before them, unless more follows.
    fn comments_from(&mut self, first: Token, tokens: &mut Lexer) {
        let mut texts = vec![first.text];
        while let Some(next) = tokens.clone().next().filter(|next| next.kind == TokenKind::Comment && !next.leads) {
            texts.push(next.text);
            tokens.next();
        }
        let trails = !first.leads && tokens.clone().next().is_none_or(|next| next.leads);
        let is_after_attribute = self.depth == 0 && self.place == Line::Top && self.outline.name.is_empty();
        let among = if trails && !is_after_attribute { &mut self.comments().beside } else { &mut self.pending };
        among.extend(texts.into_iter().map(|text| text.trim_end().into()));
    }

    fn code(&mut self, token: Token) {
        let after_some = std::mem::replace(&mut self.after_some, token.text == "Some");
        match (self.depth, token.kind) {
            (0, TokenKind::Open) => self.depth = 1,
            (0, _) => self.outline.name = token.text.into(),
            (1, TokenKind::Comma) => self.in_field = self.somes > 0,
            (1, TokenKind::Close) if self.somes > 0 => self.somes -= 1,
            (1, TokenKind::Close) => self.close(Line::Bottom),
            (1, _) if !self.in_field => self.begin_field(token),
            (1, TokenKind::Open) if after_some => self.somes += 1,
            (1, TokenKind::Open) => {
                self.depth = 2;
                self.in_entry = false;
                self.in_list = token.text == "[";
            }
            (1, _) if self.outline.fields.last().is_some_and(|field| field.name == "version") => {
                self.outline.version = token.text.parse().ok();
            }
            (2, TokenKind::Comma) => self.in_entry = false,
            (2, TokenKind::Close) => self.close(Line::Closing),
            (2.., kind) => {
                if !self.in_entry {
                    self.begin_entry(token);
                }
                self.follow_rows(token);
                self.depth += usize::from(kind == TokenKind::Open);
                self.depth -= usize::from(kind == TokenKind::Close);
            }
            _ => {}
        }
        if !self.pending.is_empty() && token.kind != TokenKind::Comma {
            let mut pending = take(&mut self.pending);
            self.comments().above.append(&mut pending);
        }
    }

    /// The only list inside an entry of `tiles` is its rows.
    fn follow_rows(&mut self, token: Token) {
        let Some(field) = self.outline.fields.last_mut().filter(|field| field.name == Level::TILES) else { return };
        match (token.kind, field.entries.last_mut()) {
            (TokenKind::Open, _) => self.in_rows = token.text == "[",
            (TokenKind::Close, _) => self.in_rows = false,
            (TokenKind::Text, Some(layer)) if self.in_rows => {
                layer.notes.get_or_insert_default().rows.push(OutlinedEntry { line: token.line, notes: None });
                self.place = Line::Row;
                self.entries += 1;
            }
            _ => {}
        }
    }

    fn close(&mut self, place: Line) {
        self.depth -= 1;
        self.place = place;
    }

    fn begin_field(&mut self, token: Token) {
        let name = token.text.trim_start_matches("r#").into();
        self.outline.fields.push(OutlinedField { name, line: token.line, ..OutlinedField::default() });
        self.in_field = true;
        self.place = Line::Opening;
    }

    fn begin_entry(&mut self, token: Token) {
        let key = match token.kind {
            _ if self.in_list => None,
            TokenKind::Text => ron::from_str(token.text).ok(),
            _ => Some(token.text.trim_start_matches("r#").into()),
        };
        let notes = key.map(|key| Box::new(EntryNotes { key: Some(key), ..EntryNotes::default() }));
        if let Some(field) = self.outline.fields.last_mut() {
            field.entries.push(OutlinedEntry { line: token.line, notes });
        }
        self.in_entry = true;
        self.place = Line::Entry;
        self.entries += 1;
    }
}
