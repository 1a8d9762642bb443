//! The moves that a player has only if its file asks for them.

use boxwright::Buttons;

use crate::world::{Play, on_floor};

const WALL: &str = "(x: 116, y: 0, w: 20, h: 200, kind: Solid)";
const DASH: &str = "dash: (speed: 8, ticks: 5)";

/// How far down the next `ticks` take the player.
fn drop(play: &mut Play, ticks: u32, buttons: Buttons) -> i32 {
    let from = play.at().y;
    play.hold(ticks, buttons).at().y - from
}

#[test]
fn up_and_dash_do_nothing_unasked() {
    let ladder = "zones: [(kind: Ladder, x: 100, y: 100, w: 16, h: 100)]";
    assert_eq!(on_floor("", ladder).play().hold(20, Buttons::UP | Buttons::DASH).xy(), [100, 184]);
}

#[test]
fn brake_and_air_accel_take_the_place_of_accel() {
    let mut play = on_floor("", "").moving("brake: 0.5, air_accel: 0.25").play();
    assert_eq!(play.hold(1, Buttons::RIGHT).wait(10).at().x, 100 + 2 + 3);
    assert_eq!(play.hold(1, Buttons::JUMP).hold(8, Buttons::RIGHT).at().x, 105 + 9);
}

#[test]
fn fall_gravity_shortens_the_way_down_and_not_the_way_up() {
    let mut play = on_floor("", "").moving("fall_gravity: 2").play();
    assert_eq!(play.peak(13, Buttons::JUMP), 184 - 39);
    assert_eq!(drop(&mut play, 4, Buttons::JUMP), 2 + 4 + 6 + 8);
}

#[test]
fn a_wall_slows_a_fall_only_while_it_is_held() {
    let mut play = on_floor(WALL, "").moving("wall_slide: 1").play();
    play.hold(16, Buttons::JUMP | Buttons::RIGHT);
    assert_eq!(drop(&mut play, 10, Buttons::RIGHT), 10);
    assert_eq!(drop(&mut play, 4, Buttons::NONE), 9);
}

#[test]
fn a_wall_jump_cannot_be_steered_at_first_and_spares_the_air_jump() {
    let mut play = on_floor(WALL, "").moving("air_jumps: 1, wall_jump: (across: 3, up: 6, ticks: 4)").play();
    play.hold(12, Buttons::JUMP).wait(1);
    assert_eq!(play.hold(5, Buttons::JUMP | Buttons::RIGHT).xy(), [100 - 15, 145 - 25]);
    assert_eq!(play.hold(1, Buttons::RIGHT).at().x, 84);
    assert_eq!(drop(&mut play, 1, Buttons::JUMP), -6);
}

#[test]
fn a_dash_is_level_and_comes_once_between_landings() {
    let mut play = on_floor("", "").moving(DASH).play();
    assert_eq!(play.hold(12, Buttons::JUMP).hold(5, Buttons::DASH).xy(), [140, 145]);
    assert_eq!(play.wait(1).hold(3, Buttons::DASH).at().x, 140);
    assert_eq!(play.wait(20).hold(5, Buttons::DASH).xy(), [180, 184]);
}

#[test]
fn a_dash_may_be_aimed_and_waits_for_its_cooldown() {
    let mut play = on_floor("", "").moving("dash: (speed: 8, ticks: 5, aim: true, cooldown: 60)").play();
    assert_eq!(play.hold(5, Buttons::DASH | Buttons::UP | Buttons::LEFT).xy(), [100 - 28, 184 - 28]);
    assert_eq!(play.wait(30).hold(5, Buttons::DASH).xy(), [72, 184]);
    assert_eq!(play.wait(30).hold(5, Buttons::DASH).xy(), [32, 184]);
}

#[test]
fn a_crouch_is_slow_and_ducks_with_the_boxes_of_its_frames() {
    let low = "(kind: Death, x: 4, y: 4, w: 8, h: 8, frames: [0]), (kind: Death, x: 4, y: 10, w: 8, h: 4, frames: [1])";
    let sandbox = on_floor("", r#"viruses: [(sprite: "bug", x: 130, y: 180)]"#)
        .moving("crouch: 1")
        .hero("(kind: Death, x: 4, y: 4, w: 8, h: 8)", low)
        .hero("shot:", r#"animations: {"crouch": (frames: [1])}, shot:"#);
    assert_eq!(sandbox.play().hold(60, Buttons::RIGHT | Buttons::DOWN).at().x, 160);
    assert_eq!(sandbox.play().hold(60, Buttons::RIGHT).end(), (boxwright::Outcome::Died, 9));
}

#[test]
fn the_solver_uses_each_ability_and_imagines_none() {
    let ledge = "(x: 150, y: 100, w: 200, h: 100, kind: Solid), (x: 60, y: 100, w: 20, h: 100, kind: Solid)";
    let goal = "goal: (x: 300, y: 90, w: 10, h: 10)";
    for (ability, more) in [
        ("wall_jump: (across: 3, up: 7, ticks: 4)", ""),
        ("dash: (speed: 8, ticks: 10, aim: true)", ""),
        ("climb: 1", "zones: [(kind: Ladder, x: 134, y: 100, w: 16, h: 100)]"),
        ("swim: (run: 1, gravity: 0.1, jump: 3, max_fall: 2)", "zones: [(kind: Water, x: 80, y: 80, w: 70, h: 120)]"),
        ("stomp: 11", r#"viruses: [(sprite: "bug", x: 135, y: 190)]"#),
    ] {
        let sandbox = on_floor(ledge, &format!("{goal}, {more}"));
        assert_eq!(sandbox.json("solve levels/level.ron", 1)["verdict"], "impossible", "{ability}");
        assert_eq!(sandbox.moving(ability).ok("solve levels/level.ron")["verdict"], "beatable");
    }
}

#[test]
fn the_generator_asks_for_the_abilities_of_its_player() {
    let sandbox = crate::sandbox::Sandbox::with_games();
    sandbox.ok("generate --seed 1 --player climber --length 1500 --out levels/level.ron");
    sandbox.ok("solve levels/level.ron");
    let sprite = sandbox.read("sprites/climber.ron");
    let plain = sprite.lines().filter(|line| !line.contains("dash: (") && !line.contains("wall_jump: ("));
    sandbox.write("sprites/climber.ron", plain.collect::<Vec<_>>().join("\n"));
    sandbox.json("solve levels/level.ron", 1);
}
