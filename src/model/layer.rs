//! The sorts of thing that a level has.

use std::ops::{Index, IndexMut};

use strum::{IntoStaticStr, VariantArray};

use super::{Role, Version};
use crate::variants::VariantArray as _;

/// What sort of thing something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants", serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Layer {
    /// A picture that never collides.
    Scenery,
    /// Ground, a wall or a ceiling.
    Platform,
    /// The place to reach.
    Goal,
    /// Something to collect.
    Pickup,
    /// Something that kills.
    Virus,
    /// Where the player begins.
    Start,
    /// An area that does not block the player.
    Zone,
}

impl Layer {
    /// The order that they are drawn in.
    pub(crate) const BACK_TO_FRONT: [Self; Self::VARIANTS.len()] =
        [Self::Scenery, Self::Zone, Self::Platform, Self::Goal, Self::Pickup, Self::Virus, Self::Start];

    /// The field of a level's file that holds it.
    pub(crate) fn field(self) -> &'static str {
        match self {
            Self::Start => "player",
            Self::Goal => "goal",
            Self::Platform => "platforms",
            Self::Virus => "viruses",
            Self::Pickup => "pickups",
            Self::Scenery => "scenery",
            Self::Zone => "zones",
        }
    }

    /// Where that field comes in the file.
    pub(crate) fn place_in_file(self) -> u8 {
        match self {
            Self::Start => 0,
            Self::Goal => 1,
            Self::Platform => 2,
            Self::Virus => 3,
            Self::Pickup => 4,
            Self::Zone => 5,
            Self::Scenery => 6,
        }
    }

    pub(crate) fn since(self) -> Version {
        if self == Self::Zone { Version::SECOND } else { Version::FIRST }
    }

    /// The role of the sprites that it uses.
    pub(crate) fn role(self) -> Role {
        match self {
            Self::Start => Role::Player,
            Self::Virus => Role::Virus,
            Self::Pickup => Role::Pickup,
            Self::Platform | Self::Goal | Self::Zone => Role::Tile,
            Self::Scenery => Role::Scenery,
        }
    }

    /// Whether its things have sizes of their own, and not their sprites'.
    pub(crate) fn has_size(self) -> bool {
        self.role() == Role::Tile
    }

    /// Whether a level has a list of these, and not at most one.
    pub(crate) fn is_list(self) -> bool {
        !matches!(self, Self::Start | Self::Goal)
    }

    pub(crate) fn can_move(self) -> bool {
        matches!(self, Self::Platform | Self::Virus | Self::Pickup)
    }
}

/// One value for each layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct PerLayer<T>([T; Layer::VARIANTS.len()]);

impl<T> PerLayer<T> {
    pub fn new(mut value: impl FnMut(Layer) -> T) -> Self {
        Self(std::array::from_fn(|at| value(Layer::VARIANTS[at])))
    }
}

impl<T> Index<Layer> for PerLayer<T> {
    type Output = T;

    fn index(&self, layer: Layer) -> &T {
        &self.0[layer as usize]
    }
}

impl<T> IndexMut<Layer> for PerLayer<T> {
    fn index_mut(&mut self, layer: Layer) -> &mut T {
        &mut self.0[layer as usize]
    }
}
