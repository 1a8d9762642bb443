//! Tests that need the inside of the crate: seeded properties, stored settings, and the manual's tables.

mod manual;
mod physics;
mod random;
mod settings;
mod undo;

use std::path::Path;

/// A new folder with a copy of `tests/games` in its `project`.
pub fn copy_of_games() -> tempfile::TempDir {
    let (folder, from) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games"));
    for file in walkdir::WalkDir::new(&from).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let to = folder.path().join("project").join(file.path().strip_prefix(&from).unwrap());
        crate::files::create(&to, &std::fs::read(file.path()).unwrap()).unwrap();
    }
    folder
}

/// The seeds of a property. `BOXWRIGHT_EFFORT=50` tries fifty times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("BOXWRIGHT_EFFORT").map_or(1, |times| times.parse().unwrap())
}
