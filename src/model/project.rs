//! A project in memory.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{BoxKind, Layer, Level, Name, Named, Role, Sprite, Thing};
use crate::geometry::{Rect, Size};

/// Sprites by name. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Sprites(Arc<BTreeMap<Name, Arc<Sprite>>>);

static PLACEHOLDER: LazyLock<Arc<Sprite>> = LazyLock::new(|| Arc::new(Sprite::new(Size::new(16, 16))));

impl Sprites {
    /// The sprite with this name.
    pub fn get(&self, name: &str) -> Option<&Sprite> {
        self.0.get(name).map(Arc::as_ref)
    }

    /// All of them, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Sprite)> {
        self.0.iter().map(|(name, sprite)| (name, sprite.as_ref()))
    }

    /// The sprite with this name, or a bare frame that stands in for a missing one.
    pub(crate) fn or_placeholder(&self, name: &str) -> &Arc<Sprite> {
        self.0.get(name).unwrap_or(&PLACEHOLDER)
    }

    pub(crate) fn of(&self, thing: &Thing) -> &Arc<Sprite> {
        thing.sprite().map_or(&PLACEHOLDER, |name| self.or_placeholder(name))
    }

    /// What `thing` covers at its own place: its rectangle, or its sprite's frame.
    pub(crate) fn frame_of(&self, thing: &Thing) -> Rect {
        thing.rect().unwrap_or_else(|| Rect::at(thing.at, self.of(thing).size))
    }

    pub(crate) fn insert(&mut self, name: Name, sprite: impl Into<Arc<Sprite>>) {
        Arc::make_mut(&mut self.0).insert(name, sprite.into());
    }

    pub(crate) fn is_snapshot_of(&self, other: &Self) -> bool {
        let same = |((a, x), (b, y))| a == b && Arc::ptr_eq(x, y);
        self.0.len() == other.0.len() && self.0.iter().zip(other.0.iter()).all(same)
    }

    /// The names of the sprites that `level` needs, with the shot of its player.
    pub(crate) fn needed_by<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a Name> {
        let shot = self.get(level.player()).and_then(|player| player.shot.as_ref());
        level.sprites().chain(shot.map(|weapon| &weapon.sprite))
    }

    /// What a sprite is for: as its file says, else as `levels` or a player use it, else as its boxes suggest.
    pub(crate) fn role(&self, name: &str, levels: impl IntoIterator<Item = Level>) -> Role {
        let sprite = self.or_placeholder(name);
        let used_in = |level: Level| {
            let uses = |layer: &&Layer| level.sprites_in(**layer).any(|used| **used == *name);
            Layer::ALL.iter().rev().find(uses).map(|&layer| Role::of(layer))
        };
        let fires_it = |player: &Arc<Sprite>| player.shot.as_ref().is_some_and(|weapon| *weapon.sprite == *name);
        let by_boxes = || match [BoxKind::Feet, BoxKind::Death, BoxKind::Bonus].map(|kind| sprite.has(&kind)) {
            _ if self.0.values().any(fires_it) => Role::Shot,
            [true, true, true] => Role::Player,
            _ if sprite.is_ring() => Role::Player,
            [_, true, _] => Role::Virus,
            [_, false, true] => Role::Pickup,
            [true, false, false] => Role::Player,
            [false, false, false] => Role::Scenery,
        };
        sprite.role.or_else(|| levels.into_iter().find_map(used_in)).unwrap_or_else(by_boxes)
    }
}

/// A project's levels and sprites.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) levels: Vec<(Name, Level)>,
    pub(crate) sprites: Sprites,
}

impl Project {
    /// The levels in the order that they are played, each by its path inside `levels/` without the extension.
    pub fn levels(&self) -> impl Iterator<Item = (&Name, &Level)> {
        self.levels.iter().map(|(name, level)| (name, level))
    }

    /// The level with this name.
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.levels().find(|(own, _)| ***own == *name).map(|(_, level)| level)
    }

    /// The sprites.
    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }
}
