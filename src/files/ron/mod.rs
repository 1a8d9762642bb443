//! Levels, sprites and replays as RON text.
//!
//! The `ron` crate parses. It drops comments and lines, so one light scan of the same text finds those.

mod explain;
mod level;
mod level_text;
mod lexer;
mod outline;
mod replay;
mod sprite;
mod values;
mod writer;

use std::path::Path;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

pub use self::level::{LevelFile, parse_things};
pub use self::level_text::write_things;
pub use self::outline::Outline;
pub use self::replay::ReplayFile;
pub use self::sprite::SpriteFile;
use super::Error;
use crate::model::{Document, DocumentKind, Named};

/// The version of the format that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// What is wrong with a document whose values all parsed.
pub struct Invalid {
    pub line: Option<u32>,
    pub message: String,
}

impl Invalid {
    pub fn in_file(self, path: &Path) -> Error {
        Error::new(path, self.message).at(self.line)
    }
}

/// Parses a document. If `wanted` is given, any other kind is an error.
pub fn parse(path: &Path, text: &str, wanted: Option<DocumentKind>) -> Result<(Document, Outline), Error> {
    let mut outline = scan(path, text)?;
    let by_folder = if path.parent().is_some_and(|folder| folder.ends_with("sprites")) {
        DocumentKind::Sprite
    } else {
        DocumentKind::Level
    };
    let kind = kind_of(&outline).or(wanted).unwrap_or(by_folder);
    if let Some(wanted) = wanted.filter(|&wanted| wanted != kind) {
        return Err(super::wrong_kind(path, kind, wanted));
    }
    let document = match kind {
        DocumentKind::Level => deserialize::<LevelFile>(path, text)?.into_level(&mut outline).map(Document::from),
        DocumentKind::Sprite => deserialize::<SpriteFile>(path, text)?.into_sprite(&mut outline).map(Document::from),
        DocumentKind::Replay => deserialize::<ReplayFile>(path, text)?.into_replay(&mut outline).map(Document::from),
    };
    Ok((document.map_err(|invalid| invalid.in_file(path))?, outline))
}

/// A document in standard form.
pub fn write(document: &Document) -> String {
    match document {
        Document::Level(level) => level_text::write_level(level),
        Document::Sprite(sprite) => sprite::write(sprite),
        Document::Replay(replay) => replay::write(replay),
    }
}

/// Outlines `text`, and refuses what is better named than by the parse error that it would cause.
fn scan(path: &Path, text: &str) -> Result<Outline, Error> {
    let outline = Outline::scan(text).map_err(|invalid| invalid.in_file(path))?;
    level::check_count(&outline).map_err(|invalid| invalid.in_file(path))?;
    match outline.version.filter(|&version| version > f64::from(VERSION)) {
        Some(version) => Err(Error::new(path, values::too_new(version)).at(outline.line("version"))),
        None => Ok(outline),
    }
}

fn kind_of(outline: &Outline) -> Option<DocumentKind> {
    let telltales = [
        (DocumentKind::Level, ["player", "platforms", "camera"]),
        (DocumentKind::Sprite, ["boxes", "image", "movement"]),
        (DocumentKind::Replay, ["inputs", "level", "expect"]),
    ];
    let by_fields = || telltales.iter().find(|(_, fields)| fields.iter().any(|field| outline.line(field).is_some()));
    DocumentKind::named(&outline.name).or_else(|| Some(by_fields()?.0))
}

pub fn deserialize<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    values::with_integers_first(|| options.from_str(text)).map_err(|error| explain::explain(&error, text).in_file(path))
}
