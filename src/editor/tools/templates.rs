//! The thing that each tool places copies of.

use crate::editor::documents::Documents;
use crate::model::{Flip, Layer, Level, Name, Named, PerLayer, Thing};

/// A larger sprite is a poor one to start with.
const SMALL: i64 = 128 * 128;

#[derive(Clone, Debug)]
pub struct Templates(PerLayer<Thing>);

impl Default for Templates {
    fn default() -> Self {
        Self(PerLayer::new(Thing::blank))
    }
}

impl Templates {
    /// `None` while the project has no sprite for it.
    pub fn get(&self, layer: Layer) -> Option<&Thing> {
        Some(&self.0[layer]).filter(|thing| thing.sprite().is_none_or(|name| !name.is_empty()))
    }

    pub fn get_mut(&mut self, layer: Layer) -> &mut Thing {
        &mut self.0[layer]
    }

    /// Takes up more of what `level` already has.
    pub fn suit(&mut self, level: &Level) {
        for &layer in Layer::ALL {
            let first = level.layer(layer).map(|(_, thing)| thing).find(|thing| !thing.is_backdrop());
            let template = &mut self.0[layer];
            template.set_sprite(first.and_then(Thing::sprite).cloned());
            template.set_platform_kind(first.and_then(Thing::platform_kind).unwrap_or_default());
            template.set_flip(Flip::None);
        }
    }

    /// Replaces each sprite that the project does not have.
    pub fn refill(&mut self, documents: &Documents) {
        let sprites = documents.sprites();
        for &layer in Layer::ALL {
            if self.0[layer].sprite().is_some_and(|name| sprites.get(name).is_none()) {
                let is_large = |name: &&Name| sprites.or_placeholder(name).frame().area() > SMALL;
                let other = documents.sprites_for(layer.role()).min_by_key(is_large).cloned();
                self.0[layer].set_sprite(other.or((!layer.has_size()).then(Name::empty)));
            }
        }
    }
}
