//! Where a project keeps its files.

use std::path::{Component, Path, PathBuf};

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

/// Sorts so that `level 2` comes before `Level 10`.
pub fn in_natural_order(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut keyed: Vec<_> = files.map(|file| (order_key(&file), file)).collect();
    keyed.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    keyed.into_iter().map(|(_, file)| file).collect()
}

fn order_key(file: &Path) -> String {
    file.with_extension("").to_string_lossy().to_lowercase()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn stem(path: &Path) -> Name {
    path.file_stem().unwrap_or_default().to_string_lossy().as_ref().into()
}

/// Of a path as a file has it, with either slash.
pub fn stem_of_written(written: &str) -> Name {
    stem(Path::new(&written.replace('\\', "/")))
}

/// Whether a path from some folder names a file inside it.
pub fn stays_inside(written: &str) -> bool {
    !written.is_empty() && Path::new(written).components().all(|part| matches!(part, Component::Normal(_)))
}

/// An absolute path with no `.` or `..`. Links are left as they are, so a linked level belongs where the link is.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).as_deref().unwrap_or(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => {
                plain.pop();
            }
            part => plain.push(part),
        }
    }
    plain
}

/// The file that `from` names as `written`. Either slash will do, and so will another letter case, as on Windows.
pub fn resolve(from: &Path, written: &str) -> PathBuf {
    let path = absolute(&from.parent().unwrap_or(from).join(written.replace('\\', "/")));
    let in_other_case = || {
        let mut siblings = path.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
        siblings.find(|sibling| sibling.as_os_str().eq_ignore_ascii_case(&path))
    };
    if path.exists() { path } else { in_other_case().unwrap_or(path) }
}

/// How the file `from` should name `to`.
pub fn relative(from: &Path, to: &Path) -> String {
    let [from, to] = [from, to].map(absolute);
    slashed(&pathdiff::diff_paths(&to, from.parent().unwrap_or(&from)).unwrap_or(to))
}

/// A path for a message: from the current folder, if it lies there.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().ok().filter(|here| here.parent().is_some());
    let short = here.and_then(|here| path.strip_prefix(here).ok()).filter(|short| !short.as_os_str().is_empty());
    short.unwrap_or(path).display().to_string()
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
