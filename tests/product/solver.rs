//! `solve` and `generate`.

use crate::sandbox::{Sandbox, items};
use crate::world::{on_floor, project};

/// ```text
///   @          G
/// =====  gap  =====
/// ```
fn gap(width: i32, more: &str) -> Sandbox {
    let far = 200 + width;
    let platforms = format!("(x: 0, y: 200, w: 200, h: 8), (x: {far}, y: 200, w: 200, h: 8), {more}");
    project(&format!("platforms: [{platforms}], goal: (x: {}, y: 180, w: 10, h: 20)", far + 150))
}

/// Solves the level, and plays the solution.
#[track_caller]
fn assert_beatable(sandbox: &Sandbox) {
    let answer = sandbox.ok("solve levels/level.ron --out levels/replays/win.ron");
    let played = sandbox.ok("replay levels/replays/win.ron");
    assert_eq!((&played["outcome"], &played["ticks"]), (&"won".into(), &answer["ticks"]));
}

#[test]
fn a_solution_has_few_presses_and_is_the_same_every_time() {
    let sandbox = gap(50, "");
    assert_beatable(&sandbox);
    let first = sandbox.read("levels/replays/win.ron");
    assert!(items(&sandbox.fields("levels/replays/win.ron")["inputs"]).len() <= 3, "{first}");
    assert_beatable(&sandbox);
    assert_eq!(sandbox.read("levels/replays/win.ron"), first);
}

#[test]
fn a_gap_beyond_any_jump_is_impossible_and_is_named() {
    let sandbox = gap(300, "");
    let answer = sandbox.json("solve levels/level.ron --out win.ron", 1);
    assert_eq!(answer["verdict"], "impossible");
    assert!(answer["reason"].as_str().unwrap().contains("300 px"), "{answer}");
    assert!(!sandbox.path("win.ron").exists());
}

#[test]
fn the_solver_rides_platforms_and_shoots() {
    assert_beatable(&gap(300, "(x: 200, y: 200, w: 40, h: 8, path: (to: [(460, 200)], speed: 1))"));
    // A tunnel too low to jump in, with a virus in it.
    let fields = r#"goal: (x: 500, y: 180, w: 10, h: 20), viruses: [(sprite: "bug", x: 300, y: 188)]"#;
    assert_beatable(&on_floor("(x: 200, y: 0, w: 200, h: 183, kind: Solid)", fields));
}

#[test]
fn running_out_of_time_proves_nothing() {
    let answer = Sandbox::with_games().json("solve levels/6-the-climb.ron --seconds 0.000001", 1);
    assert_eq!(answer["verdict"], "undecided");
}

#[test]
fn a_solution_replaces_nothing_but_a_replay() {
    let sandbox = gap(50, "");
    sandbox.write("broken.ron", "Level(version: 2").write("notes.txt", "mine");
    for file in ["levels/level.ron", "broken.ron", "notes.txt"] {
        sandbox.refuses(&format!("solve levels/level.ron --out {file}"), &["not replaced"]);
    }
}

#[test]
fn a_generated_level_is_beatable_but_not_by_holding_right() {
    let sandbox = Sandbox::with_games();
    sandbox.write("right.ron", r#"Replay(version: 1, level: "levels/level.ron", inputs: [(9000, [Right])])"#);
    for choices in ["--seed 1", "--seed 2 --style winter --difficulty 5", "--seed 3 --player walker --difficulty 1"] {
        sandbox.ok(&format!("generate {choices} --out levels/level.ron --overwrite"));
        let level = sandbox.fields("levels/level.ron");
        assert!(items(&level["platforms"]).len() >= 8 && !items(&level["viruses"]).is_empty());
        assert_ne!(sandbox.ok("replay right.ron")["outcome"], "won");
        assert_beatable(&sandbox);
    }
}

#[test]
fn a_seed_decides_the_level_and_nothing_is_overwritten() {
    let sandbox = Sandbox::with_games();
    let [a, b, c] = [("a", 7), ("b", 7), ("c", 8)].map(|(name, seed)| {
        sandbox.ok(&format!("generate --seed {seed} --out levels/{name}.ron"));
        sandbox.read(&format!("levels/{name}.ron"))
    });
    assert!(a == b && a != c);
    sandbox.refuses("generate --seed 8 --out levels/a.ron", &["--overwrite"]);
}
