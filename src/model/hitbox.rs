//! The boxes of a sprite.

use std::fmt;

use super::{Comments, Name};
use crate::geometry::Rect;

/// The job of a box.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BoxKind {
    /// Stands on platforms.
    Feet,
    /// Stops a jump at a ceiling.
    Head,
    /// Stops at a wall on the left.
    Left,
    /// Stops at a wall on the right.
    Right,
    /// Kills, or is killed.
    Death,
    /// Collects pickups and grazes viruses.
    Bonus,
    /// Drawn and exported, with no rule.
    Custom(Name),
}

impl BoxKind {
    pub(crate) const BUILT_IN: [Self; 6] = [Self::Feet, Self::Death, Self::Bonus, Self::Head, Self::Left, Self::Right];
    pub(crate) const TERRAIN: [Self; 4] = [Self::Feet, Self::Head, Self::Left, Self::Right];

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Feet => "Feet",
            Self::Head => "Head",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Death => "Death",
            Self::Bonus => "Bonus",
            Self::Custom(name) => name,
        }
    }

    /// Reads the name of a built-in kind, in any letter case.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    /// Terrain boxes are the same in every frame and facing, so that turning never pushes a player into a wall.
    pub(crate) fn is_terrain(&self) -> bool {
        Self::TERRAIN.contains(self)
    }
}

impl fmt::Display for BoxKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A box of a sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hitbox {
    /// Its job.
    pub kind: BoxKind,
    /// From the frame's top-left corner, facing right.
    pub rect: Rect,
    /// The frames that have it, in rising order. Empty means all.
    pub frames: Vec<u32>,
    pub(crate) comments: Comments,
}

impl Hitbox {
    pub(crate) fn new(kind: BoxKind, rect: Rect) -> Self {
        Self { kind, rect, frames: Vec::new(), comments: Comments::default() }
    }

    /// Whether `frame` has this box.
    pub fn is_in(&self, frame: u32) -> bool {
        self.frames.is_empty() || self.frames.binary_search(&frame).is_ok()
    }
}
