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

pub(super) fn imagined_file(name: &str) -> PathBuf {
    Layout::in_memory().level(name)
}

impl Levels for Project {
    fn stage(&self, file: &Path) -> Result<Stage, Error> {
        let found = self.place_of(file).and_then(|place| self.levels.get(place));
        let missing = || Error::new(Path::new(file.file_name().unwrap_or_default()), "there is no such level");
        found.map(|(_, level)| Stage::new(level, &self.sprites)).ok_or_else(missing)
    }

    fn files_beside(&self, _: &Path) -> Vec<PathBuf> {
        self.levels().map(|(name, _)| imagined_file(name)).collect()
    }
}
