//! What `solve` and `check --solve` say beyond yes or no. The hero gets onto a ledge 43 px up.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items, native};
use crate::world::{on_floor, project};

const GOAL: &str = "goal: (x: 900, y: 180, w: 10, h: 20)";
/// A pit from 200 to 240 that is too deep to jump out of.
const PIT: &str = "platforms: [(x: 0, y: 200, w: 200, h: 100, kind: Solid), (x: 200, y: 290, w: 40, h: 10, kind: Solid), \
                   (x: 240, y: 200, w: 760, h: 100, kind: Solid)]";
const DOOR: &str = r#"(x: 400, y: -200, w: 10, h: 400, kind: Solid, lock: "red")"#;

fn solid(x: i32, y: i32, w: i32, h: i32) -> String {
    format!("(x: {x}, y: {y}, w: {w}, h: {h}, kind: Solid),")
}

fn gap(width: i32, more: &str) -> Sandbox {
    project(&format!(
        "platforms: [{} {} {more}], {GOAL}",
        solid(0, 200, 200, 100),
        solid(200 + width, 200, 800 - width, 100)
    ))
}

#[track_caller]
fn impossible(sandbox: &Sandbox) -> Value {
    let answer = sandbox.json("solve levels/level.ron --suggest", 1);
    assert_eq!(answer["verdict"], "impossible", "{answer}");
    answer
}

/// The problems that only solving finds.
#[track_caller]
fn found(sandbox: &Sandbox, exit_code: i32) -> Vec<Value> {
    let report = sandbox.json("check --solve", exit_code);
    let codes = ["unbeatable", "undecided", "dead-end", "checkpoint-trap", "key-behind-door", "unreachable-level"];
    items(&report["problems"])
        .iter()
        .filter(|problem| codes.contains(&problem["code"].as_str().unwrap()))
        .cloned()
        .collect()
}

fn codes(problems: &[Value]) -> Vec<&str> {
    problems.iter().map(|problem| problem["code"].as_str().unwrap()).collect()
}

/// Plays a problem's run.
fn follow(sandbox: &Sandbox, problem: &Value) -> Value {
    let inputs = problem["run"]["inputs"].to_string().replace('"', "");
    let rows = inputs[1..inputs.len() - 1].replace("]]", "])").replace("),[", "),(").replacen('[', "(", 1);
    sandbox.write("run.ron", format!(r#"Replay(version: 2, level: "levels/level.ron", inputs: [{rows}])"#));
    sandbox.ok("replay run.ron")
}

#[test]
fn a_wall_is_named_and_not_the_pit_behind_it_with_the_least_changes_that_work() {
    let sandbox = gap(16, &solid(184, 150, 16, 50));
    let answer = impossible(&sandbox);
    assert_eq!(answer["obstacle"], json!({ "kind": "ledge", "x": 184, "y": 150, "across": 0, "up": 50 }));
    assert_eq!(answer["changes"], json!(["this ledge 7 px lower", "jump 6.6"]));
    gap(16, &solid(184, 157, 16, 43)).ok("solve levels/level.ron");
    gap(16, &solid(184, 156, 16, 44)).json("solve levels/level.ron --seconds 2", 1);
    sandbox.hero("jump: 6", "jump: 6.6").ok("solve levels/level.ron");
}

#[test]
fn walls_ceilings_and_hazards_are_all_proved_to_stop_the_player() {
    let cage = [solid(860, 140, 10, 60), solid(930, 140, 10, 60), solid(860, 130, 80, 10)].concat();
    let rocks: String = (0..12).map(|at| format!(r#"(sprite: "rock", x: {}, y: 190),"#, 300 + 10 * at)).collect();
    let levels = [
        (on_floor(&cage, GOAL), "wall", "this wall taken out"),
        (on_floor("", &format!("{GOAL}, viruses: [{rocks}]")), "hazards", "fewer of these viruses"),
        (
            on_floor("", &format!("{GOAL}, zones: [(kind: Hazard, x: 300, y: 190, w: 120, h: 10)]")),
            "hazards",
            "px narrower",
        ),
        (on_floor("", "goal: (x: 900, y: 115, w: 10, h: 20)"), "target", "the goal 10 px lower"),
        (gap(60, &solid(150, 0, 200, 182)), "ledge", "px narrower"),
    ];
    for (sandbox, kind, change) in levels {
        let answer = impossible(&sandbox);
        assert!(answer["obstacle"]["kind"] == kind && answer["changes"].to_string().contains(change), "{answer}");
    }
    gap(60, "").ok("solve levels/level.ron");
}

#[test]
fn a_wall_of_cells_is_lowered_by_whole_cells() {
    let sandbox = on_floor(
        "",
        &format!(r#"{GOAL}, tiles: [(name: "", tileset: "bricks", x: 300, y: 136, rows: ["0", "0", "0", "0"])]"#),
    );
    sandbox.write(
        "sprites/bricks.ron",
        "Sprite(version: 2, size: (16, 16), platforms: [(x: 0, y: 0, w: 16, h: 16, kind: Solid)])",
    );
    assert_eq!(impossible(&sandbox)["changes"][0], "this ledge 32 px lower");
}

#[test]
fn slack_is_the_count_of_ticks_on_which_a_jump_works() {
    for width in [40, 56, 62] {
        let sandbox = gap(width, "");
        let wins = |run_up| {
            let mut play = sandbox.play();
            play.hold(run_up, boxwright::Buttons::RIGHT)
                .hold(500, boxwright::Buttons::RIGHT | boxwright::Buttons::JUMP);
            play.end().0 == boxwright::Outcome::Won
        };
        let window = (1..80).filter(|&run_up| wins(run_up)).count();
        assert_eq!(sandbox.ok(&format!("solve levels/level.ron --slack {window}"))["slack"], window, "{width}");
    }
    let answer = gap(62, "").json("solve levels/level.ron --slack 8 --seconds 3", 1);
    assert_eq!((&answer["verdict"], &answer["slack"]), (&"undecided".into(), &Value::Null));
    gap(62, "").refuses("solve levels/level.ron --slack 0", &["1..=61"]);
}

#[test]
fn a_pit_with_no_way_out_is_a_dead_end_unless_it_kills() {
    let sandbox = project(&format!("{PIT}, {GOAL}"));
    let problems = found(&sandbox, 0);
    assert_eq!(codes(&problems), ["dead-end"]);
    let end = follow(&sandbox, &problems[0]);
    assert_eq!([&end["outcome"], &end["y"], &end["x"]], [&"running".into(), &274.into(), &problems[0]["at"]["x"]]);

    let deadly = project(&format!("{PIT}, {GOAL}, zones: [(kind: Hazard, x: 200, y: 280, w: 10, h: 10)]"));
    let ladder =
        project(&format!("{PIT}, {GOAL}, zones: [(kind: Ladder, x: 200, y: 200, w: 16, h: 90)]")).moving("climb: 1");
    assert_eq!([found(&deadly, 0), found(&ladder, 0)], [[], []] as [[Value; 0]; 2]);
}

#[test]
fn a_checkpoint_that_can_be_reached_without_the_key_is_a_trap() {
    let key = |x: i32, y: i32| format!(r#"pickups: [(sprite: "coin", x: {x}, y: {y}, key: "red")]"#);
    let cliff = format!("platforms: [{} {} {DOOR}]", solid(0, 200, 200, 100), solid(200, 280, 800, 20))
        .replace("h: 400", "h: 480");
    let rest = "goal: (x: 900, y: 260, w: 10, h: 20), zones: [(kind: Checkpoint, x: 300, y: 240, w: 16, h: 40)]";
    let sandbox = project(&format!("{cliff}, {rest}, {}", key(10, 190)));
    let problems = found(&sandbox, 1);
    assert_eq!(codes(&problems), ["checkpoint-trap", "dead-end"]);
    assert_eq!(follow(&sandbox, &problems[0])["checkpoint"], 0);
    assert_eq!(found(&project(&format!("{cliff}, {rest}, {}", key(350, 270))), 0), [] as [Value; 0]);
}

#[test]
fn a_key_behind_its_door_is_named() {
    let sandbox = on_floor(DOOR, &format!(r#"{GOAL}, pickups: [(sprite: "coin", x: 500, y: 190, key: "red")]"#));
    let problems = found(&sandbox, 1);
    assert_eq!(codes(&problems), ["unbeatable", "key-behind-door"]);
    assert_eq!(follow(&sandbox, &problems[1])["x"], 384);
    sandbox.replace("levels/level.ron", "x: 500", "x: 20");
    assert_eq!(found(&sandbox, 0), [] as [Value; 0]);
}

#[test]
fn rooms_that_cannot_be_reached_or_left_are_found() {
    let exit = |y: i32, to: &str| format!("(kind: Exit, x: 300, y: {y}, w: 10, h: 20, {to}),");
    let exits = exit(180, r#"to: "near.ron", at: (210, 270)"#) + &exit(20, r#"to: "sky.ron""#);
    let sandbox = on_floor("", &format!("zones: [{exits}]"));
    let room = project(&format!("{PIT}, {GOAL}")).read("levels/level.ron");
    let plain = on_floor("", GOAL).read("levels/level.ron");
    sandbox.write("levels/near.ron", room).write("levels/sky.ron", &plain).write("levels/alone.ron", plain);
    let problems = found(&sandbox, 1);
    let files: Vec<_> = problems.iter().map(|problem| problem["file"].as_str().unwrap()).collect();
    assert_eq!(codes(&problems), ["dead-end", "unbeatable", "unreachable-level"]);
    assert_eq!(files, ["levels/near.ron", "levels/near.ron", "levels/sky.ron"].map(native));
    assert_eq!(problems[1]["run"]["start"], json!([210, 270]));
}

#[test]
fn strict_makes_no_answer_an_error() {
    let sandbox = gap(40, "");
    for (flag, exit_code, severity) in [("", 0, "warning"), ("--strict", 1, "error")] {
        let report = sandbox.json(&format!("check levels/level.ron --solve --seconds 0.000001 {flag}"), exit_code);
        let undecided = items(&report["problems"]).iter().find(|problem| problem["code"] == "undecided").unwrap();
        assert_eq!(undecided["severity"], severity);
    }
    sandbox.ok("check --solve --strict");
}
