//! Projects of any size, made from the shipped sprites.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// From one thing of a crowded level to the next, across and down.
pub const PITCH: [usize; 2] = [64, 48];

pub fn shipped() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A project with the shipped sprites and no level.
pub fn empty() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("levels/replays")).unwrap();
    fs::create_dir(folder.path().join("sprites")).unwrap();
    for entry in fs::read_dir(shipped().join("sprites")).unwrap().flatten() {
        fs::copy(entry.path(), folder.path().join("sprites").join(entry.file_name())).unwrap();
    }
    folder
}

pub fn write(project: &TempDir, name: &str, text: &str) -> PathBuf {
    let file = project.path().join(name);
    fs::write(&file, text).unwrap();
    file
}

pub fn columns(things: usize) -> usize {
    (2.5 * things as f64).sqrt() as usize
}

/// A grid of things, as dense whatever their number: seven in ten are tiled platforms, two viruses and one a pickup.
/// One in ten moves. The player has a walled floor among them, with no virus near it.
pub fn crowded(things: usize) -> String {
    let columns = columns(things);
    let mut lists = [String::new(), String::new(), String::new()];
    for at in 0..things {
        let x = at % columns * PITCH[0];
        let y = at / columns * PITCH[1];
        let is_safe = x < 720 && y < 450;
        match (at + at / columns * 3) % 10 {
            0 => writeln!(
                lists[0],
                "(x: {x}, y: {y}, w: 32, h: 8, tile: \"plank\", path: (to: [({}, {y})], speed: 0.5)),",
                x + 24
            ),
            1 | 2 if !is_safe => writeln!(lists[1], "(sprite: \"virus\", x: {x}, y: {y}),"),
            3 => writeln!(lists[2], "(sprite: \"present\", x: {x}, y: {y}),"),
            _ => writeln!(lists[0], "(x: {x}, y: {y}, w: 32, h: 8, tile: \"plank\"),"),
        }
        .unwrap();
    }
    let [platforms, viruses, pickups] = lists;
    let width = columns * PITCH[0];
    let height = things.div_ceil(columns) * PITCH[1];
    format!(
        "Level(version: 1, size: ({width}, {height}), player: (sprite: \"walker\", x: 100, y: 380),
        goal: (x: {}, y: {}, w: 16, h: 32),
        platforms: [(x: 0, y: 408, w: 640, h: 16, kind: Solid), (x: 640, y: -200, w: 16, h: 624, kind: Solid),\n{platforms}],
        viruses: [{viruses}], pickups: [{pickups}])",
        width - 16,
        height - 32
    )
}

/// To and fro along the floor, jumping, for about `ticks`.
pub fn pacing(level: &str, ticks: usize) -> String {
    let lap = "(20, [Right, Jump]), (40, [Right]), (20, [Left, Jump]), (40, [Left]), (2, [Down, Jump]), (28, []),\n";
    format!("Replay(version: 1, level: \"../{level}.ron\", inputs: [{}])", lap.repeat(ticks / 150))
}
