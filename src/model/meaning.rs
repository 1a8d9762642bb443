//! What the parts of another tool's file can become.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{BoxKind, Named, ZoneKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Meaning {
    Solid,
    OneWay,
    Spring,
    Door,
    /// Kills, and cannot be killed.
    Hazard,
    Ladder,
    Water,
    Checkpoint,
    Virus,
    Pickup,
    Key,
    /// A line that the thing at its start follows.
    Route,
    Start,
    Goal,
    /// Its art is kept, and it has no rule.
    Scenery,
    Feet,
    Head,
    Left,
    Right,
    Death,
    Bonus,
    Attack,
    /// A slice that becomes a box with no rule.
    Custom,
    Ignore,
}

impl Meaning {
    pub fn box_kind(self) -> Option<BoxKind> {
        BoxKind::named(self.name())
    }

    pub fn zone_kind(self) -> Option<ZoneKind> {
        ZoneKind::BUILT_IN.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(self.name()))
    }

    /// Whether a slice can have it, or else whether a piece of a map can.
    pub fn suits(self, is_slice: bool) -> bool {
        self == Self::Ignore || is_slice == (self == Self::Custom || self.box_kind().is_some())
    }

    /// Whether it is stood on.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Spring)
    }

    /// Whether a frame of a tileset can do it.
    pub fn is_terrain(self) -> bool {
        self.is_ground() || matches!(self, Self::Hazard | Self::Ladder | Self::Water)
    }

    /// The nearest that format 1 has.
    pub fn flattened(self) -> Self {
        match self {
            Self::Spring => Self::Solid,
            Self::Hazard => Self::Virus,
            Self::Key => Self::Pickup,
            Self::Door | Self::Ladder | Self::Water | Self::Checkpoint | Self::Route => Self::Scenery,
            Self::Attack => Self::Custom,
            other => other,
        }
    }
}
