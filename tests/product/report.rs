//! `report`, and the files that play-testers send back.

use serde_json::json;

use crate::sandbox::{Sandbox, items, native};
use crate::world::project;

/// A virus at 300, a pit from 500 to 540, and a goal.
fn game() -> Sandbox {
    project(
        r#"platforms: [(x: 0, y: 200, w: 500, h: 20), (x: 540, y: 200, w: 400, h: 20)],
        goal: (x: 700, y: 180, w: 10, h: 20), viruses: [(sprite: "bug", x: 300, y: 190)]"#,
    )
}

fn attempt(inputs: &str, more: &str) -> String {
    format!("Replay(\n    version: 2,\n    level: \"../level.ron\",\n    {more}\n    inputs: [{inputs}],\n)\n")
}

fn death(wait: u32, more: &str) -> String {
    let tick = wait + 94;
    attempt(
        &format!("({wait}, []), (94, [Right])"),
        &format!("expect: Died, end: (tick: {tick}, x: 288, y: 184), {more}"),
    )
}

const FALL: &str = "(85, [Right]), (300, [Right, Jump])";
const WIN: &str = "(85, [Right]), (50, [Right, Jump]), (62, [Right]), (200, [Right, Jump])";

#[test]
fn losses_are_grouped_worst_first_with_notes_and_those_who_gave_up() {
    let sandbox = game();
    let noted = death(2, r#"notes: [(tick: 12, text: "<b>why\n"), (tick: 96, text: "unfair")],"#);
    sandbox.write("in/ana.playtest", format!("// Ana's\n{}{}{}", attempt(FALL, ""), death(1, ""), attempt(WIN, "")));
    sandbox.write("in/bo.playtest", [noted, death(3, "")].concat().replace('\n', "\r\n"));
    let report = sandbox.ok("report in --heat maps");
    let level = &report["levels"][0];
    assert_eq!(
        ["level", "attempts", "wins", "testers"].map(|field| level[field].clone()),
        [json!("level"), json!(5), json!(1), json!(2)]
    );
    let first = json!({
        "x": 288, "y": 184, "count": 3, "outcome": "died", "cause": "the virus \"bug\" at 300, 190", "cured": 0,
    });
    for field in ["x", "y", "count", "outcome", "cause", "cured"] {
        assert_eq!(level["losses"][0][field], first[field], "{field}");
    }
    assert_eq!([&level["losses"][1]["cause"], &level["losses"][1]["count"]], [&json!("a fall"), &json!(1)]);
    let notes: Vec<_> = items(&level["notes"]).iter().map(|note| json!([note["x"], note["text"]])).collect();
    assert_eq!(notes, [json!([120, "<b>why\n"]), json!([288, "unfair"])]);
    assert_eq!((items(&level["gave_up"]).len(), &level["gave_up"][0]["file"]), (1, &json!(native("in/bo.playtest"))));
    assert_eq!(image::open(sandbox.path("maps/level.png")).unwrap().width(), 2000);
}

#[test]
fn a_hit_with_the_art_apart_is_a_phantom() {
    for (row, phantoms) in [("##########", 0), ("........##", 1)] {
        let sandbox = game();
        sandbox.draw("sprites/hero.png", &["############...."; 16]).replace(
            "sprites/hero.ron",
            "size:",
            r#"image: "hero.png", size:"#,
        );
        sandbox.draw("sprites/bug.png", &[row; 10]).replace("sprites/bug.ron", "size:", r#"image: "bug.png", size:"#);
        sandbox.write("a.playtest", death(1, ""));
        assert_eq!(sandbox.ok("report a.playtest")["levels"][0]["losses"][0]["phantom"], phantoms, "{row}");
    }
}

#[test]
fn an_attempt_is_evidence_and_says_when_the_level_has_changed() {
    let sandbox = game();
    sandbox.write("levels/replays/sent.ron", death(1, r#"played_on: "0","#));
    sandbox.replace("levels/level.ron", "x: 300, y: 190", "x: 300, y: 100");
    sandbox.ok("check");
    let level = &sandbox.ok("report levels/replays")["levels"][0];
    assert_eq!([&level["outdated"], &level["losses"][0]["count"], &level["losses"][0]["cured"]], [1, 1, 1]);
    assert!(sandbox.run("report levels/replays").out.contains("this death would now miss"));
}

#[test]
fn what_is_damaged_is_named_and_the_rest_is_read() {
    let sandbox = game();
    let broken = death(1, "").replace("Right", "Rihgt");
    sandbox.write("a.playtest", [death(1, ""), broken, death(2, "")].concat());
    sandbox.write("b.playtest", "<html>").write("c.playtest", death(1, "").replace("level.ron", "gone.ron"));
    let report = sandbox.json("report a.playtest b.playtest c.playtest d.playtest", 1);
    assert_eq!(report["levels"][0]["attempts"], 2);
    let errors = report["errors"].to_string();
    assert!(
        ["a.playtest:11", "Rihgt", "b.playtest:1", "gone.ron", "d.playtest"].iter().all(|word| errors.contains(word)),
        "{errors}"
    );
    sandbox.refuses("report b.playtest", &["b.playtest", "Replay("]);
    sandbox.refuses("report a.playtest --project nowhere", &["--project"]);
}

#[test]
fn a_file_that_was_saved_twice_counts_once() {
    let sandbox = game();
    let deaths = |count: u32| (1..=count).map(|wait| death(wait, "")).collect::<String>();
    sandbox
        .write("in/a.playtest", deaths(3))
        .write("in/a (1).playtest", deaths(5))
        .write("in/other.playtest", deaths(1));
    assert_eq!(sandbox.ok("report in")["levels"][0]["attempts"], 6);
}

#[test]
fn replay_holds_each_attempt_of_a_file_to_its_tick_and_pixel() {
    let sandbox = game();
    sandbox.write("a.playtest", death(1, "") + &attempt(WIN, ""));
    let played = sandbox.ok("replay a.playtest");
    assert_eq!([&played["attempts"][0]["outcome"], &played["attempts"][1]["outcome"]], ["died", "won"]);
    sandbox.replace("levels/level.ron", "x: 300, y: 190", "x: 298, y: 190");
    assert_eq!(sandbox.json("replay a.playtest", 1)["attempts"][0]["holds"], false);
}
