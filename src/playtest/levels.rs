//! Where a play-test gets its levels.

use std::path::{Path, PathBuf};

use crate::files::{Error, Layout};
use crate::game::Stage;
use crate::model::Project;

pub trait Levels {
    fn stage(&self, file: &Path) -> Result<Stage, Error>;

    /// The levels of the project that `file` is in, in the order that they are played.
    fn files_beside(&self, file: &Path) -> Vec<PathBuf>;
}

/// Where a project in memory is taken to lie, since exits name their levels by paths.
pub(super) fn imagined_layout() -> Layout {
    Layout::at(Path::new("/project"))
}

pub(super) fn imagined_file(name: &str) -> PathBuf {
    imagined_layout().levels().join(format!("{name}.ron"))
}

/// The place among the levels of the one in `file`. Another letter case will do, as it does on disk.
pub(super) fn place_of(project: &Project, file: &Path) -> Option<usize> {
    let wanted = imagined_layout().level_name(file);
    let names = || project.levels().map(|(name, _)| name);
    names().position(|name| *name == wanted).or_else(|| names().position(|name| name.eq_ignore_ascii_case(&wanted)))
}

impl Levels for Project {
    fn stage(&self, file: &Path) -> Result<Stage, Error> {
        let found = place_of(self, file).and_then(|place| self.levels.get(place));
        let missing = || Error::new(Path::new(file.file_name().unwrap_or_default()), "there is no such level");
        found.map(|(_, level)| Stage::new(level, &self.sprites)).ok_or_else(missing)
    }

    fn files_beside(&self, _: &Path) -> Vec<PathBuf> {
        self.levels().map(|(name, _)| imagined_file(name)).collect()
    }
}
