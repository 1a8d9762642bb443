//! What a generated level is to be like, and the sprites that it is made of.

use std::ops::RangeInclusive;

use strum::{IntoStaticStr, VariantArray};

use crate::model::{Color, Name, Sprite};

pub const LENGTHS: RangeInclusive<i32> = 500..=100_000;
pub const DIFFICULTIES: RangeInclusive<u8> = 1..=5;

/// Which shipped game a level is modelled on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    /// One-way platforms in the air, under a scrolling view.
    Cycle,
    /// Solid ground, spikes and presents, under a view that follows.
    Winter,
}

/// The built-in sprites that a style is made of.
pub struct Kit {
    pub player: &'static str,
    pub(super) tile: &'static str,
    pub(super) goal: &'static str,
    pub(super) virus: &'static str,
    /// A virus that is not armored.
    pub(super) prey: &'static str,
    pub(super) pickup: &'static str,
    pub(super) backdrop: &'static str,
    pub(super) sky: Color,
}

impl Style {
    pub fn suiting(player: &Sprite) -> Self {
        if player.is_ring() { Self::Winter } else { Self::Cycle }
    }

    pub fn kit(self) -> Kit {
        let ([player, tile, goal, virus, pickup, backdrop], sky) = match self {
            Self::Cycle => (["cycle", "girder", "finish", "virus", "bit", "skyline"], 0x14122B),
            Self::Winter => (["walker", "snow", "finish", "spikes", "present", "mountains"], 0x1F244B),
        };
        Kit { player, tile, goal, virus, prey: "virus", pickup, backdrop, sky: Color::hex(sky) }
    }
}

impl Kit {
    /// All but the player.
    pub fn scenery_and_things(&self, can_stomp: bool) -> Vec<Name> {
        let always = [self.tile, self.goal, self.virus, self.pickup, self.backdrop];
        always.into_iter().chain(can_stomp.then_some(self.prey)).map(Name::from).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub seed: u64,
    pub player: Name,
    pub style: Style,
    /// In pixels. A level may come out longer, to hold enough platforms.
    pub length: i32,
    pub difficulty: u8,
}
