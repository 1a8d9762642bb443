//! A project in memory.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::tiles::TileLayer;
use super::{Layer, Level, Name, Role, Sprite, Thing};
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

    pub(crate) fn cell_size(&self, layer: &TileLayer) -> Size {
        self.or_placeholder(&layer.tileset).size
    }

    /// What `thing` covers at its own place: its rectangle, or its sprite's frame.
    pub(crate) fn frame_of(&self, thing: &Thing) -> Rect {
        thing.rect().unwrap_or_else(|| Rect::at(thing.at, self.of(thing).size))
    }

    /// The same for each of a crowd, in which most have the sprite of the one before.
    pub(crate) fn frames_of<'a>(&self, things: impl Iterator<Item = &'a Thing>) -> impl Iterator<Item = Rect> {
        let mut sprite = None;
        let mut size = PLACEHOLDER.size;
        things.map(move |thing| {
            if let Some(own) = thing.rect() {
                return own;
            }
            if sprite != thing.sprite() {
                sprite = thing.sprite();
                size = self.of(thing).size;
            }
            Rect::at(thing.at, size)
        })
    }

    pub(crate) fn insert(&mut self, name: Name, sprite: impl Into<Arc<Sprite>>) {
        Arc::make_mut(&mut self.0).insert(name, sprite.into());
    }

    pub(crate) fn remove(&mut self, name: &str) {
        Arc::make_mut(&mut self.0).remove(name);
    }

    /// Whether `other` is an unedited clone of these.
    pub(crate) fn is_snapshot_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The names of the sprites that `level` needs, with the shot of its player.
    pub(crate) fn needed_by<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a Name> {
        let shot = self.get(level.player()).and_then(|player| player.shot.as_ref());
        level.sprites().chain(shot.map(|weapon| &weapon.sprite))
    }

    /// What each sprite is for: as its file says, else as `levels` or a player use it, else as its boxes suggest.
    pub(crate) fn roles(&self, levels: impl IntoIterator<Item = Level>) -> BTreeMap<Name, Role> {
        let mut used = BTreeMap::new();
        for level in levels {
            for layer in level.tiles() {
                used.entry(layer.tileset.clone()).or_insert(Role::Tile);
            }
            for layer in Layer::BACK_TO_FRONT.into_iter().rev() {
                for name in level.sprites_in(layer) {
                    used.entry(name.clone()).or_insert(layer.role());
                }
            }
        }
        for weapon in self.0.values().filter_map(|player| player.shot.as_ref()) {
            used.entry(weapon.sprite.clone()).or_insert(Role::Shot);
        }
        let role =
            |name, sprite: &Sprite| sprite.role.or(used.get(name).copied()).unwrap_or_else(|| sprite.likely_role());
        self.iter().map(|(name, sprite)| (name.clone(), role(name, sprite))).collect()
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
