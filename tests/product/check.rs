//! `check`, `replay` and `sweep`: problems, and runs as tests.

use serde_json::json;

use crate::sandbox::{Sandbox, items};
use crate::world::{FEET, on_floor};

const GOAL: &str = "goal: (x: 300, y: 0, w: 10, h: 200),";

fn codes(sandbox: &Sandbox, arguments: &str, exit: i32) -> Vec<String> {
    let report = sandbox.json(arguments, exit);
    items(&report["problems"]).iter().map(|problem| problem["code"].as_str().unwrap().into()).collect()
}

/// A run that wins under a virus, whose bottom clears the Death box by 3 px.
fn close_shave() -> Sandbox {
    let sandbox = on_floor("", &format!(r#"{GOAL} viruses: [(sprite: "bug", x: 200, y: 175)]"#));
    let replay = r#"Replay(version: 1, level: "../level.ron", inputs: [(200, [Right])], expect: Won)"#;
    sandbox.write("levels/replays/run.ron", replay);
    sandbox
}

#[test]
fn each_problem_of_a_level_has_its_code() {
    let virus = |sprite, x| format!(r#"{GOAL} viruses: [(sprite: "{sprite}", x: {x}, y: 188)]"#);
    for (platforms, fields, code, exit) in [
        ("", virus("ghost", 200), "missing-sprite", 1),
        ("", virus("bug", 104), "start-on-virus", 1),
        ("(x: 90, y: 150, w: 50, h: 50, kind: Solid)", GOAL.into(), "start-in-solid", 1),
        ("", "oops".into(), "unreadable", 1),
        ("", String::new(), "no-goal", 0),
        ("", virus("bug", 2000), "outside-level", 0),
        ("(x: 0, y: 9, w: 9, h: 9), (x: 0, y: 9, w: 9, h: 9)", GOAL.into(), "duplicate", 0),
    ] {
        assert_eq!(codes(&on_floor(platforms, &fields), "check", exit), [code]);
    }
}

#[test]
fn a_copy_is_found_though_a_near_copy_lies_between() {
    let path = |x| format!("(x: 0, y: 9, w: 9, h: 9, path: (to: [({x}, 0), (50, 50)], speed: 1)),");
    let pine = |parallax| format!(r#"(sprite: "coin", x: 0, y: 0, parallax: {parallax}),"#);
    let sandbox =
        on_floor(&[1, 2, 1].map(path).concat(), &format!("{GOAL} scenery: [{}]", [1, 2, 1].map(pine).concat()));
    assert_eq!(codes(&sandbox, "check", 0), ["duplicate"; 2]);
}

#[test]
fn a_path_that_would_be_passed_over_is_an_error() {
    let sandbox = on_floor("", GOAL);
    sandbox.refuses("levels/level.ron check", &["levels/level.ron", "before the command"]);
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    for command in ["check empty", "fmt --check empty"] {
        sandbox.refuses(command, &["empty", "no levels"]);
    }
}

#[test]
fn each_problem_of_a_sprite_has_its_code() {
    for (old, new, code) in [
        (&*format!("{FEET},"), "", "no-feet"),
        ("x: 0, y: 4, w: 4, h: 8", "x: 0, y: 4, w: 4, h: 6", "open-ring"),
        ("x: -4, y: -4, w: 24, h: 24", "x: -4, y: 6, w: 24, h: 24", "death-outside-bonus"),
        (
            "w: 24, h: 24",
            "w: 24, h: 24, frames: [0]), (kind: Bonus, x: 0, y: 0, w: 2, h: 2, frames: [1]",
            "death-outside-bonus",
        ),
    ] {
        assert_eq!(codes(&on_floor("", GOAL).hero(old, new), "check", 0), [code]);
    }
    let lopsided = Sandbox::with_games();
    lopsided.replace("sprites/cycle.ron", "x: 5, y: 26, w: 38", "x: 5, y: 26, w: 30");
    assert_eq!(codes(&lopsided, "check sprites/cycle.ron", 0), ["off-centre"]);
    assert_eq!(codes(&on_floor("", GOAL).hero("dart", "dirt"), "check", 1), ["missing-sprite"]);
}

#[test]
fn a_problem_reads_like_a_compilers_error() {
    let ran = on_floor("", &format!("{GOAL}\nviruses: [\n(sprite: \"Bug\", x: 200, y: 188)]")).run("check");
    let lines: Vec<_> = ran.out.lines().map(|line| line.replace('\\', "/")).collect();
    assert!(lines[0].starts_with("error[missing-sprite]: ") && lines[0].contains("\"bug\""), "{ran:?}");
    assert_eq!(lines[1..3], ["  --> levels/level.ron:4", "   4 | (sprite: \"Bug\", x: 200, y: 188)])"]);
}

#[test]
fn solving_finds_a_level_that_cannot_be_won() {
    let walled = on_floor("(x: 200, y: 0, w: 10, h: 200, kind: Solid)", GOAL);
    assert!(codes(&walled, "check", 0).is_empty());
    assert_eq!(codes(&walled, "check --solve", 1), ["unbeatable"]);
}

#[test]
fn a_replay_reports_its_end_and_each_ticks_contacts() {
    let report = close_shave().ok("replay levels/replays/run.ron --trace");
    let end = ["outcome", "ticks", "x", "y", "grazes"].map(|field| report[field].clone());
    assert_eq!(end, [json!("won"), json!(92), json!(284), json!(184), json!(19)]);
    let floor = json!({ "box": "feet", "with": "platform", "index": 0, "side": "top" });
    assert_eq!(report["trace"][0], json!({ "tick": 1, "x": 102, "y": 184, "grounded": true, "contacts": [floor] }));
    assert_eq!(items(&report["trace"]).len(), 92);
}

#[test]
fn a_box_that_breaks_a_run_is_an_error() {
    let sandbox = close_shave().hero("x: 4, y: 4, w: 8, h: 8", "x: 4, y: 1, w: 8, h: 8");
    assert_eq!(sandbox.json("replay levels/replays/run.ron", 1)["outcome"], "died");
    assert_eq!(codes(&sandbox, "check", 1), ["replay-changed"]);
    assert_eq!(codes(&sandbox, "check levels/level.ron", 1), ["replay-changed"], "a level brings its replays");
}

#[test]
fn a_sweep_finds_the_range_in_which_every_run_holds() {
    let sandbox = close_shave();
    let before = sandbox.read("sprites/hero.ron");
    let sweep = sandbox.ok("sweep --vary hero.death.grow=-1..4");
    let outcomes: Vec<_> = items(&sweep["rows"]).iter().map(|row| &row["replays"][0]["outcome"]).collect();
    assert_eq!(outcomes, ["won", "won", "won", "won", "died", "died"]);
    assert_eq!(sweep["holds"], json!({ "from": -1, "to": 2 }));
    assert_eq!(sandbox.read("sprites/hero.ron"), before);

    let slow = sandbox.ok("sweep --vary hero.movement.run=0.5..1.0");
    assert_eq!((items(&slow["rows"]).len(), &slow["holds"]["from"]), (6, &json!(1.0)));
    sandbox.refuses("sweep --vary hero.wings.grow=0..1", &["wings"]);
    sandbox.refuses("sweep --vary nobody.death.grow=0..1", &["nobody"]);
}
