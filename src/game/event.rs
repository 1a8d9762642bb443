//! What happened on a tick, besides its contacts.

use strum::{IntoStaticStr, VariantArray};

use crate::model::EnumSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Event {
    Jump,
    Landing,
    Dash,
    /// A spring threw the player.
    Spring,
    /// An attack began.
    Swing,
    /// A virus lost health, to an attack, a stomp or a shot.
    Strike,
    /// The player bounced off a virus.
    Stomp,
    /// A platform was broken.
    Break,
    Graze,
    Pickup,
    Checkpoint,
    /// A virus took some of the player's health, but not the last.
    Hurt,
    /// A hit was fatal, whether or not the game keeps going.
    Death,
    /// A hit would have been fatal, but the engine whose course is being followed went on.
    #[strum(serialize = "missed hit")]
    MissedHit,
}

pub type Events = EnumSet<Event>;

impl Event {
    /// Whether it is one event when it happens on several ticks in a row.
    pub fn lasts(self) -> bool {
        matches!(self, Self::Graze | Self::Death | Self::MissedHit)
    }
}
