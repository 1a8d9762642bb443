//! The thing that each tool places copies of.

use super::fixture::Fixture;
use super::tiles::Kit;
use crate::editor::documents::Documents;
use crate::model::{Flip, Layer, Level, Name, Named, PerLayer, Thing};

/// A larger sprite is a poor one to start with.
const SMALL: i64 = 128 * 128;

#[derive(Clone, Debug)]
pub struct Templates {
    things: PerLayer<Thing>,
    platform: Fixture,
    zone: Fixture,
    pub tiles: Kit,
}

impl Default for Templates {
    fn default() -> Self {
        Self {
            things: PerLayer::new(Thing::blank),
            platform: Fixture::Platform,
            zone: Fixture::Ladder,
            tiles: Kit::default(),
        }
    }
}

impl Templates {
    /// `None` while the project has no sprite for it.
    pub fn get(&self, layer: Layer) -> Option<&Thing> {
        Some(&self.things[layer]).filter(|thing| thing.sprite().is_none_or(|name| !name.is_empty()))
    }

    pub fn get_mut(&mut self, layer: Layer) -> &mut Thing {
        &mut self.things[layer]
    }

    /// What the tool for `layer` draws, if it draws one of several.
    pub fn fixture(&self, layer: Layer) -> Option<Fixture> {
        [self.platform, self.zone].into_iter().find(|fixture| fixture.layer() == layer)
    }

    pub fn choose(&mut self, fixture: Fixture) {
        if fixture.layer() == Layer::Zone {
            self.zone = fixture;
        } else {
            self.platform = fixture;
        }
    }

    /// Takes up more of what `level` already has.
    pub fn suit(&mut self, level: &Level) {
        self.tiles.suit(level);
        for &layer in Layer::ALL {
            let first = level.layer(layer).map(|(_, thing)| thing).find(|thing| !thing.is_backdrop());
            let template = &mut self.things[layer];
            template.set_sprite(first.and_then(Thing::sprite).cloned());
            template.set_platform_kind(first.and_then(Thing::platform_kind).unwrap_or_default());
            template.set_flip(Flip::None);
            template.fix_frame(first.and_then(Thing::fixed_frame));
        }
    }

    /// Replaces each sprite that the project does not have.
    pub fn refill(&mut self, documents: &Documents) {
        self.tiles.follow(documents);
        let sprites = documents.sprites();
        for &layer in Layer::ALL {
            if self.things[layer].sprite().is_some_and(|name| sprites.get(name).is_none()) {
                let is_large = |name: &&Name| sprites.or_placeholder(name).frame().area() > SMALL;
                let other = documents.sprites_for(layer.role()).min_by_key(is_large).cloned();
                self.things[layer].set_sprite(other.or((!layer.has_size()).then(Name::empty)));
            }
        }
    }
}
