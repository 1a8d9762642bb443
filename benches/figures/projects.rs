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

/// A player with every move, a virus that outlasts its blows, and a shield that outlasts the virus's.
pub fn add_acrobat(project: &TempDir) {
    let acrobat = r#"Sprite(version: 2, size: (20, 28), health: 3,
        boxes: [(kind: Feet, x: 3, y: 24, w: 14, h: 4), (kind: Head, x: 6, y: 3, w: 8, h: 4),
            (kind: Left, x: 3, y: 7, w: 4, h: 17), (kind: Right, x: 13, y: 7, w: 4, h: 17),
            (kind: Death, x: 6, y: 8, w: 8, h: 16), (kind: Bonus, x: -2, y: -2, w: 24, h: 32),
            (kind: Attack, x: 16, y: 8, w: 20, h: 12, frames: [2])],
        movement: (run: 2.5, accel: 0.35, gravity: 0.42, jump: 7.6, max_fall: 8.0, coyote: 6, buffer: 7, jump_cut: 0.4,
            brake: 0.5, air_accel: 0.3, fall_gravity: 0.5, wall_slide: 1.5, wall_jump: (across: 3.0, up: 6.0, ticks: 8),
            dash: (speed: 6.0, ticks: 9, aim: true), climb: 1.5, crouch: 1.0, stomp: 4.0,
            swim: (run: 1.5, gravity: 0.125, jump: 3.0, max_fall: 2.0)),
        animations: {"idle": (frames: [0]), "run": (frames: [0, 1]), "attack": (frames: [1, 2, 2, 1], ticks: 4)},
        shot: (sprite: "snowball", speed: 6.0, cooldown: 16))"#;
    write(project, "sprites/acrobat.ron", acrobat);
    write(project, "sprites/dummy.ron", "Sprite(version: 2, size: (16, 16), health: 1000, mercy: 2000)");
    write(project, "sprites/charm.ron", "Sprite(version: 1, size: (16, 16), shield: 2000000)");
}

/// [`crowded`], with the acrobat on a floor of every kind of terrain, under a roof that keeps it there.
pub fn with_every_mechanic(things: usize) -> String {
    let platforms = r#"(x: 0, y: 270, w: 400, h: 16, kind: Solid), (x: 0, y: 286, w: 8, h: 122, kind: Solid),
        (x: 392, y: 286, w: 16, h: 122, kind: Solid), (x: 24, y: 407, w: 32, h: 8, kind: Solid, belt: 1.0),
        (x: 64, y: 407, w: 32, h: 8, kind: Solid, grip: 0.25), (x: 130, y: 392, w: 32, h: 16, kind: Solid, slope: BottomRight),
        (x: 162, y: 392, w: 32, h: 16, kind: Solid, slope: BottomLeft), (x: 200, y: 406, w: 12, h: 2, spring: 6.0),
        (x: 220, y: 405, w: 32, h: 3, crumble: (after: 10, back: 60)), (x: 280, y: 376, w: 16, h: 32, kind: Solid, lock: "red"),
        (x: 300, y: 376, w: 16, h: 32, kind: Solid, breaks: true),"#;
    let virus = r#"(sprite: "dummy", x: 240, y: 392, path: (to: [(290, 392)], speed: 0.5, turns: true)),"#;
    let rest = r#"zones: [(kind: Ladder, x: 8, y: 330, w: 24, h: 78), (kind: Water, x: 340, y: 370, w: 52, h: 38),
            (kind: Checkpoint, x: 100, y: 376, w: 16, h: 32), (kind: Hazard, x: 100, y: 260, w: 64, h: 10)],
        tiles: [(tileset: "wick", y: 360, rows: ["19*. 3*174"])],
        pickups: [(sprite: "charm", x: 100, y: 390), (sprite: "key", x: 110, y: 390, key: "red"),"#;
    crowded(things)
        .replace("walker", "acrobat")
        .replace("platforms: [", &format!("platforms: [{platforms}"))
        .replace("viruses: [", &format!("viruses: [{virus}"))
        .replace("pickups: [", rest)
}

/// From wall to wall of that floor with every button, for about `ticks`.
pub fn tumbling(level: &str, ticks: usize) -> String {
    let lap = "(60, [Right]), (10, [Right, Fire]), (20, [Right, Jump]), (20, [Right, Dash]), (90, [Right]),
        (30, [Right, Jump]), (20, [Right]), (10, [Jump]), (20, [Left, Down]), (20, [Left, Jump]), (190, [Left]),
        (30, [Up]), (20, [Down, Jump]), (60, []),";
    format!("Replay(version: 2, level: \"../{level}.ron\", inputs: [{}])", lap.repeat(ticks / 600))
}
