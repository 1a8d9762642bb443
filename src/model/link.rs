//! What ties levels and sprites to the file of another tool that they came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Meaning;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    pub version: u32,
    /// Whole in memory, so that the project can move. Its file has the path from itself.
    pub source: PathBuf,
    pub casting: Casting,
    pub options: ReadOptions,
    /// The sprite that its levels are played as, if not a stand-in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// The pictures that could not be read when it was linked, from the source. Any other that cannot is a broken source.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub lost_art: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<Clash>,
    pub made: Vec<Made>,
}

impl Link {
    pub const EXTENSION: &str = "link";
}

/// The meanings that the designer has given, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Casting {
    pub roles: BTreeMap<String, Meaning>,
    /// Nothing is guessed to have one of these.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unguessed: BTreeSet<Meaning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// The pixels of one cell of a text map or a CSV grid.
    pub cell: i32,
    /// Whether an Aseprite slice is only on the frames where it has a key. By the format it holds until the next key.
    pub keyed_slices: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { cell: 16, keyed_slices: false }
    }
}

/// A level or a sprite as the source last gave it. What differs from this has changed, there or here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Made {
    /// What the source knows it by.
    pub id: String,
    /// From the project's folder.
    pub file: String,
    /// Of an infinite map: the place in it that is the level's 0, 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corner: Option<[i32; 2]>,
    /// A checksum of a sprite's pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub art: Option<u32>,
    /// As its file would have it. Empty if only the art is followed, or if the source no longer has it.
    pub text: String,
}

impl Made {
    /// What the id of a level starts with.
    pub const LEVEL: &str = "level";

    pub fn is_level(&self) -> bool {
        self.id.starts_with(Self::LEVEL)
    }
}

/// Something that has changed both here and in the source, and stays as it is here until that is settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clash {
    /// The id of its level or sprite.
    pub made: String,
    pub subject: Subject,
    pub aspects: BTreeSet<Aspect>,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    /// The level or the sprite itself.
    File,
    /// By its layer and what its source knows it by.
    Thing(String),
    Tiles(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Aspect {
    /// One side has deleted what the other has changed.
    Presence,
    Field(String),
    /// By the pixel at its corner.
    Cell(i32, i32),
}

/// Which version to keep, of two that conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Mine,
    Theirs,
}
