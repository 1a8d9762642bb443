//! What happened on a tick, besides its contacts.

use strum::{IntoStaticStr, VariantArray};

use crate::model::EnumSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Event {
    Jump,
    Landing,
    Graze,
    Pickup,
    /// A virus hit the player, whether or not the game keeps going.
    Death,
}

pub type Events = EnumSet<Event>;

impl Event {
    /// Whether it is one event when it happens on several ticks in a row.
    pub fn lasts(self) -> bool {
        matches!(self, Self::Graze | Self::Death)
    }
}
