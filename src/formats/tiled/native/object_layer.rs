//! The object layers of an exported map.

use crate::game::Stage;
use crate::model::{Layer, Named, Thing};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ObjectLayer {
    /// Scenery behind the tile layers.
    Background,
    Of(Layer),
    /// Scenery over the player.
    Foreground,
}

impl ObjectLayer {
    pub fn for_thing(stage: &Stage, thing: &Thing) -> Self {
        match thing.layer() {
            Layer::Scenery if thing.is_in_front() => Self::Foreground,
            Layer::Scenery if !stage.level.tiles().is_empty() && stage.is_in_background(thing) => Self::Background,
            layer => Self::Of(layer),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Background => "back scenery",
            Self::Of(layer) => layer.field(),
            Self::Foreground => "front scenery",
        }
    }

    /// For when a tile layer has its name.
    pub fn other_name(self) -> String {
        format!("{} (objects)", self.name())
    }

    pub fn named(name: &str) -> Option<Self> {
        let mut all = Layer::ALL.iter().copied().map(Self::Of).chain([Self::Background, Self::Foreground]);
        all.find(|which| name == which.name() || name == which.other_name())
    }

    pub fn holds(self) -> Layer {
        if let Self::Of(layer) = self { layer } else { Layer::Scenery }
    }
}
