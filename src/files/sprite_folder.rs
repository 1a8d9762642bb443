//! Where a project's sprites come from: its `sprites/` or, if it has none, the built-in ones.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ron::Outline;
use super::{Error, Layout, Source, built_in, names, ron_files, stem};
use crate::model::tiles::{CellId, TileLayer};
use crate::model::{Level, Name, Sprite, ThingId};

#[derive(Clone, Debug)]
pub struct SpriteFolder {
    pub source: Arc<dyn Source>,
    pub files: BTreeMap<Name, PathBuf>,
    pub is_built_in: bool,
}

impl SpriteFolder {
    pub fn of(source: Arc<dyn Source>, project: &Layout) -> Self {
        if !source.is_folder(&project.sprites()) {
            return Self::built_in(project);
        }
        let files = ron_files(&*source, &project.sprites(), 1).into_iter().map(|file| (stem(&file), file)).collect();
        Self { source, files, is_built_in: false }
    }

    /// The built-in sprites, named as if they were in `project`.
    pub fn built_in(project: &Layout) -> Self {
        Self { is_built_in: true, ..Self::of(Arc::new(built_in::bundle(project)), project) }
    }

    pub fn file(&self, name: &str) -> Option<&Path> {
        self.files.get(name).map(PathBuf::as_path)
    }

    /// For each sprite that `level` names and that has no file: the first thing to name it, and what to say.
    pub fn lacking<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (ThingId, String)> {
        let mut unfound: BTreeSet<_> = level.sprites().filter(|name| self.file(name).is_none()).collect();
        let mut first_uses = Vec::new();
        for (id, name) in level.things().filter_map(|(id, thing)| Some((id, thing.sprite()?))) {
            if unfound.is_empty() {
                break;
            }
            if unfound.remove(name) {
                first_uses.push((id, name));
            }
        }
        for (layer, TileLayer { tileset, .. }) in level.tiles().iter().enumerate() {
            if unfound.remove(tileset) {
                first_uses.push((CellId::whole_layer(layer).into(), tileset));
            }
        }
        let similar = if first_uses.is_empty() { BTreeMap::new() } else { self.by_folded_name() };
        first_uses.into_iter().map(move |(id, name)| (id, self.missing(name, &similar)))
    }

    /// Fails at the first of [`Self::lacking`].
    pub fn require_sprites(&self, level: &Level, file: &Path, outline: &Outline) -> Result<(), Error> {
        let Some((id, why)) = self.lacking(level).next() else { return Ok(()) };
        let line = outline.thing_line(level, id, level.positions().of(id));
        Err(Error::new(file, why).at(line))
    }

    pub fn require_shot(&self, sprite: &Sprite, file: &Path, outline: &Outline) -> Result<(), Error> {
        let Some(weapon) = sprite.shot.as_ref().filter(|weapon| self.file(&weapon.sprite).is_none()) else {
            return Ok(());
        };
        Err(Error::new(file, self.missing(&weapon.sprite, &self.by_folded_name())).at(outline.line("shot")))
    }

    fn by_folded_name(&self) -> BTreeMap<String, &Name> {
        self.files.keys().map(|name| (names::folded(name), name)).collect()
    }

    /// What to say of a sprite that has no file.
    fn missing(&self, name: &str, by_folded_name: &BTreeMap<String, &Name>) -> String {
        let meant = name.strip_suffix(".ron").or(name.strip_suffix(".png")).unwrap_or(name);
        let similar = by_folded_name.get(&names::folded(meant.trim()));
        let place =
            if self.is_built_in { "among the built-in ones, and no sprites folder" } else { "in the sprites folder" };
        let hint = similar.map(|own| format!("; there is one named \"{own}\"")).unwrap_or_default();
        format!("there is no sprite {name:?} {place}{hint}")
    }
}
