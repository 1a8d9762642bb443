//! The shipped project, built into the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Error, Layout, create, has_extension};

static SPRITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sprites");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The contents of a file of the shipped `sprites/`.
pub fn sprite_file(name: &Path) -> Option<&'static [u8]> {
    SPRITES.get_file(name.file_name()?).map(include_dir::File::contents)
}

/// The files of the shipped sprites, as they would be named in `folder`.
pub fn sprite_paths(folder: &Path) -> Vec<PathBuf> {
    SPRITES.files().filter(|file| has_extension(file.path(), "ron")).map(|file| folder.join(file.path())).collect()
}

/// Writes the shipped sprites that `project` lacks.
pub fn write_sprites(project: &Layout) -> Result<(), Error> {
    let lacking = files(&SPRITES, &project.sprites()).into_iter().filter(|(path, _)| !path.exists());
    lacking.into_iter().try_for_each(|(path, bytes)| create(&path, bytes))
}

/// Writes the whole shipped project, or nothing if any of its files is already there. Returns what it wrote.
pub fn write_project(project: &Layout) -> Result<Vec<PathBuf>, Error> {
    let all = [files(&SPRITES, &project.sprites()), files(&LEVELS, &project.levels())].concat();
    if let Some((taken, _)) = all.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::new(taken, "this file is already there, and a new project overwrites nothing"));
    }
    all.into_iter().map(|(path, bytes)| create(&path, bytes).map(|()| path)).collect()
}

fn files(dir: &'static Dir, into: &Path) -> Vec<(PathBuf, &'static [u8])> {
    let own = dir.files().map(|file| (into.join(file.path()), file.contents()));
    own.chain(dir.dirs().flat_map(|inner| files(inner, into))).collect()
}
