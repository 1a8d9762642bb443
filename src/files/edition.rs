//! Tells one version of a level from another.

use super::ron;
use crate::model::{Document, Level, Sprites};

/// A checksum of the level and its sprites in standard form, which is the same on every machine. Art is no part of it.
pub fn edition(level: &Level, sprites: &Sprites) -> String {
    let mut names: Vec<_> = sprites.needed_by(level).collect();
    names.sort_unstable();
    names.dedup();
    let own = names.into_iter().map(|name| Document::Sprite(sprites.or_placeholder(name).clone()));
    let mut checksum = crc32fast::Hasher::new();
    for document in [Document::Level(level.clone())].into_iter().chain(own) {
        checksum.update(ron::write(&document).as_bytes());
    }
    format!("{:08x}", checksum.finalize())
}
