//! What met what on a tick.

use strum::{IntoStaticStr, VariantArray};

use crate::geometry::{Direction, Fraction, Side, Sweep};
use crate::model::{BoxKind, Layer, ThingId};

/// What of the player's made a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants")]
#[non_exhaustive]
pub enum Part {
    /// Its Feet box.
    Feet,
    /// Its Head box.
    Head,
    /// Its Left box.
    Left,
    /// Its Right box.
    Right,
    /// One of its Death boxes.
    Death,
    /// One of its Bonus boxes.
    Bonus,
    /// One of its shots.
    Shot,
    /// One of its Attack boxes.
    Attack,
}

impl Part {
    /// The terrain box whose job is to stop a move `toward` something.
    pub(crate) fn facing(toward: Direction) -> Self {
        match toward {
            Direction::Down => Self::Feet,
            Direction::Up => Self::Head,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }

    /// The kind of box that it is. A shot hits with its own Death boxes.
    pub(crate) fn kind(self) -> BoxKind {
        match self {
            Self::Feet => BoxKind::Feet,
            Self::Head => BoxKind::Head,
            Self::Left => BoxKind::Left,
            Self::Right => BoxKind::Right,
            Self::Death | Self::Shot => BoxKind::Death,
            Self::Bonus => BoxKind::Bonus,
            Self::Attack => BoxKind::Attack,
        }
    }
}

/// A part of the player against a thing. A tick has at most one for each such pair, except that each shot has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// What of the player's met the thing.
    pub part: Part,
    /// The thing.
    pub thing: ThingId,
    /// What sort of thing it is.
    pub layer: Layer,
    /// The thing's side that was met.
    pub side: Side,
    /// The player's box, as it was tested.
    pub own: Sweep,
    /// The thing's box, as it was tested.
    pub other: Sweep,
    /// How far through the two sweeps they met.
    pub(crate) time: Fraction,
}

impl Contact {
    /// What must be the same for two ticks' contacts to be one long one.
    pub(crate) fn key(&self) -> (Part, ThingId, Side) {
        (self.part, self.thing, self.side)
    }
}
