//! Hazards, checkpoints, exits, ladders and water.

use boxwright::{Buttons, Game, Outcome, Point, Project};

use crate::sandbox::Sandbox;
use crate::world::on_floor;

fn zones(zones: &str) -> Sandbox {
    on_floor("", &format!("zones: [{zones}]"))
}

/// The player stands at its foot.
fn ladder() -> Sandbox {
    zones("(kind: Ladder, x: 100, y: 100, w: 16, h: 50), (kind: Ladder, x: 100, y: 150, w: 16, h: 50)")
        .moving("climb: 2")
}

#[test]
fn a_hazard_kills_through_a_shield_and_all_health() {
    let fields = r#"pickups: [(sprite: "star", x: 110, y: 188)], zones: [(kind: Hazard, x: 152, y: 190, w: 8, h: 8)]"#;
    let mut play = on_floor("", fields).hero("boxes", "health: 5, boxes").play();
    assert_eq!((play.hold(60, Buttons::RIGHT).end(), play.0.state().grazes()), ((Outcome::Died, 20), 0));
}

#[test]
fn a_restart_begins_at_the_checkpoint_with_what_was_held_there() {
    let fields = r#"pickups: [(sprite: "coin", x: 130, y: 188), (sprite: "coin", x: 300, y: 188)],
        zones: [(kind: Checkpoint, x: 200, y: 160, w: 20, h: 40), (kind: Hazard, x: 400, y: 0, w: 8, h: 200)]"#;
    let mut play = on_floor("", fields).play();
    assert_eq!((play.hold(200, Buttons::RIGHT).end().0, play.0.state().pickups()), (Outcome::Died, 2));
    play.0.restart();
    assert_eq!((play.xy(), play.end().0, play.0.state().pickups()), ([202, 184], Outcome::Running, 1));
}

#[test]
fn a_restart_with_no_checkpoint_begins_where_the_game_came_in() {
    let sandbox = on_floor("", "");
    let project = Project::load(sandbox.path("")).unwrap();
    let way_in = Point::new(300, 100);
    let mut game = Game::at(project.level("level").unwrap(), project.sprites(), way_in);
    for _ in 0..20 {
        game.tick(Buttons::RIGHT);
    }
    game.restart();
    assert_eq!(game.state().position(), way_in);
}

#[test]
fn an_exit_that_the_player_begins_in_must_first_be_left() {
    let sandbox =
        zones(r#"(kind: Custom("music"), x: 0, y: 0, w: 999, h: 300), (kind: Exit, x: 90, y: 0, w: 20, h: 200)"#);
    assert_eq!(sandbox.play().wait(30).end().0, Outcome::Running);
    sandbox.write("levels/run.ron", r#"Replay(version: 1, level: "level.ron", inputs: [(10, [Right]), (20, [Left])])"#);
    let report = sandbox.ok("replay levels/run.ron");
    assert_eq!((&report["outcome"], &report["ticks"], &report["exit"]), (&"won".into(), &16.into(), &1.into()));
    assert!(report["checkpoint"].is_null());
}

#[test]
fn an_exit_to_no_level_is_an_error() {
    let sandbox = zones(r#"(kind: Exit, x: 200, y: 0, w: 20, h: 200, to: "cave.ron")"#);
    assert_eq!(sandbox.json("check", 1)["problems"][0]["code"], "broken-exit");
    sandbox.write("levels/cave.ron", sandbox.read("levels/level.ron"));
    assert_eq!(sandbox.ok("check --solve")["problems"], serde_json::json!([]));
}

#[test]
fn a_ladder_is_climbed_hung_on_stood_on_and_descended() {
    let mut play = ladder().play();
    assert_eq!(play.hold(20, Buttons::UP).wait(20).at().y, 144);
    assert_eq!((play.hold(60, Buttons::UP).wait(9).at().y, play.0.state().is_grounded()), (84, true));
    assert_eq!(play.hold(10, Buttons::DOWN).at().y, 104);
    assert_eq!(play.hold(60, Buttons::DOWN).at().y, 184);
}

#[test]
fn a_ladder_is_left_by_a_jump_or_by_its_side() {
    assert_eq!(ladder().play().hold(10, Buttons::UP).peak(20, Buttons::JUMP), 164 - 39);
    assert_eq!(ladder().play().hold(20, Buttons::UP).hold(5, Buttons::LEFT).wait(30).xy(), [90, 184]);
}

#[test]
fn water_is_slow_and_any_press_is_a_stroke() {
    let sandbox = zones("(kind: Water, x: 0, y: 0, w: 1000, h: 200)");
    assert_eq!(sandbox.play().hold(10, Buttons::RIGHT).at().x, 120);
    let mut play = sandbox.moving("swim: (run: 1, gravity: 0.25, jump: 2, max_fall: 0.5)").play();
    assert_eq!(play.hold(10, Buttons::RIGHT).at().x, 110);
    assert_eq!([(); 3].map(|()| play.hold(8, Buttons::JUMP).wait(1).at().y), [175, 166, 157]);
    assert_eq!(play.wait(21).at().y, 167);
}
