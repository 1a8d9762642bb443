//! Where a project keeps its files.

use std::path::{Path, PathBuf};

use super::paths::{absolute, has_extension, in_natural_order, relative, slashed, stem};
use super::{Disk, Source};
use crate::model::Name;

/// A project's folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    pub root: PathBuf,
}

impl Layout {
    pub fn at(root: &Path) -> Self {
        Self { root: absolute(root) }
    }

    /// Where a project in memory is taken to lie, since its files name each other by paths.
    pub fn in_memory() -> Self {
        Self::at(Path::new("/project"))
    }

    /// The project of a file or folder on disk.
    pub fn of(path: &Path) -> Self {
        Self::around(&Disk, &absolute(path))
    }

    /// The nearest folder that has a `sprites/`, beside `path` or above it.
    pub fn around(source: &dyn Source, path: &Path) -> Self {
        let folder = if source.is_folder(path) { path } else { path.parent().unwrap_or(path) };
        let with_sprites = folder.ancestors().find(|above| source.is_folder(&above.join("sprites")));
        let above_levels = || folder.ancestors().take(3).find(|above| above.ends_with("levels"))?.parent();
        Self { root: with_sprites.or_else(above_levels).unwrap_or(folder).into() }
    }

    pub fn exists(&self) -> bool {
        self.levels().is_dir() || self.has_sprites()
    }

    /// Without sprites of its own, a project uses the built-in ones.
    pub fn has_sprites(&self) -> bool {
        self.sprites().is_dir()
    }

    pub fn levels(&self) -> PathBuf {
        self.root.join("levels")
    }

    pub fn sprites(&self) -> PathBuf {
        self.root.join("sprites")
    }

    pub fn replays(&self) -> PathBuf {
        self.levels().join("replays")
    }

    pub fn level(&self, name: &str) -> PathBuf {
        self.levels().join(format!("{name}.ron"))
    }

    pub fn sprite(&self, name: &str) -> PathBuf {
        self.sprites().join(format!("{name}.ron"))
    }

    /// The levels, in the order that they are played.
    pub fn level_files(&self, source: &dyn Source) -> Vec<PathBuf> {
        let mut files = ron_files(source, &self.levels(), usize::MAX);
        files.retain(|file| self.is_level(source, file));
        files
    }

    /// Whether `file` lies where this project's levels do.
    pub fn is_level(&self, source: &dyn Source, file: &Path) -> bool {
        let levels = self.levels();
        // A folder with sprites of its own is another project.
        let is_apart = |folder: &Path| {
            folder.ends_with("replays") || folder.ends_with("sprites") || source.is_folder(&folder.join("sprites"))
        };
        file.starts_with(&levels) && !file.ancestors().skip(1).take_while(|&folder| folder != levels).any(is_apart)
    }

    /// A file's path from the project's folder.
    pub fn inside(&self, file: &Path) -> String {
        // As anything that lies directly in that folder would name it.
        relative(&self.levels(), file)
    }

    /// A level's path inside `levels/`, without its extension.
    pub fn level_name(&self, file: &Path) -> Name {
        let inside = file.strip_prefix(self.levels()).map(|inside| slashed(&inside.with_extension("")));
        inside.map_or_else(|_| stem(file), |name| name.as_str().into())
    }
}

/// The `.ron` files under `folder`, in natural order.
pub fn ron_files(source: &dyn Source, folder: &Path, depth: usize) -> Vec<PathBuf> {
    in_natural_order(source.files(folder, depth).into_iter().filter(|file| has_extension(file, "ron")))
}
