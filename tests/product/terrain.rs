//! Platforms that do more than stop the player, and the version of a file that has them.

use boxwright::{Buttons, Outcome};

use crate::sandbox::Sandbox;
use crate::world::{on_floor, project};

/// The player stands on a platform with `traits`, and there is nothing else under it.
fn standing_on(traits: &str) -> Sandbox {
    project(&format!("platforms: [(x: 0, y: 200, w: 1000, h: 8, {traits})]"))
}

#[test]
fn a_hill_is_walked_at_full_speed_and_never_left() {
    let hill = "(x: 130, y: 168, w: 64, h: 32, kind: Solid, slope: BottomRight), \
                (x: 194, y: 168, w: 32, h: 32, kind: Solid, slope: BottomLeft)";
    let mut play = on_floor(hill, "").play();
    for tick in 1..=80 {
        assert_eq!((play.hold(1, Buttons::RIGHT).at().x, play.0.state().is_grounded()), (100 + 2 * tick, true));
        assert_eq!(play.at().y == 152, (39..=47).contains(&tick), "{tick}");
    }
}

#[test]
fn a_slope_too_steep_for_the_feet_is_a_wall() {
    let mut play = on_floor("(x: 130, y: 100, w: 10, h: 100, kind: Solid, slope: BottomRight)", "").play();
    assert_eq!(play.hold(40, Buttons::RIGHT).xy(), [114, 184]);
}

#[test]
fn a_belt_carries_and_gives_no_speed() {
    let mut play = standing_on("belt: -1.5").play();
    assert_eq!(play.wait(10).at().x, 85);
    assert_eq!(play.hold(10, Buttons::RIGHT).at().x, 90);
    assert_eq!(play.hold(10, Buttons::JUMP).at().x, 89);
}

#[test]
fn ice_is_slow_to_start_on_and_slow_to_stop_on() {
    let mut play = standing_on("grip: 0.125").play();
    assert_eq!([play.hold(8, Buttons::RIGHT).at().x, play.wait(20).at().x], [109, 116]);
}

#[test]
fn a_spring_outranks_jump_and_cannot_be_cut() {
    let sandbox = standing_on("spring: 10").moving("jump_cut: 0");
    assert_eq!([Buttons::NONE, Buttons::JUMP].map(|held| sandbox.play().peak(30, held)), [184 - 105; 2]);
}

#[test]
fn a_platform_crumbles_and_may_come_back() {
    let mut play = standing_on("crumble: (after: 5)").play();
    assert_eq!([6, 1].map(|ticks| play.wait(ticks).0.state().is_grounded()), [true, false]);
    let mut play = on_floor("(x: 90, y: 170, w: 40, h: 8, crumble: (after: 5, back: 30))", "").play();
    assert_eq!(play.hold(45, Buttons::JUMP).at().y, 184);
    assert_eq!(play.wait(5).hold(20, Buttons::JUMP).at().y, 154);
}

#[test]
fn a_block_is_broken_by_a_head_or_a_shot_and_not_by_a_side() {
    let mut play = on_floor("(x: 100, y: 160, w: 16, h: 16, kind: Solid, breaks: true)", "").play();
    assert_eq!([play.peak(30, Buttons::JUMP), play.wait(1).peak(30, Buttons::JUMP)], [176, 145]);
    let mut play = on_floor("(x: 130, y: 184, w: 16, h: 16, kind: Solid, breaks: true)", "").play();
    assert_eq!(play.hold(30, Buttons::RIGHT).at().x, 114);
    assert_eq!(play.hold(5, Buttons::FIRE).hold(30, Buttons::RIGHT).at().x, 174);
}

#[test]
fn a_key_opens_its_own_doors_only() {
    let door = |x, lock| format!(r#"(x: {x}, y: 0, w: 8, h: 200, kind: Solid, lock: "{lock}"),"#);
    let sandbox = on_floor(
        &(door(200, "red") + &door(300, "blue") + "(x: 0, y: 0, w: 1, h: 1)"),
        r#"pickups: [(sprite: "coin", x: 150, y: 188, key: "red")]"#,
    );
    assert_eq!(sandbox.play().hold(200, Buttons::RIGHT).at().x, 284);
    let said = sandbox.run("check").out;
    assert!(said.contains("error[missing-key]") && said.contains("blue") && !said.contains("red"), "{said}");
}

#[test]
fn a_goal_waits_for_the_pickups_that_it_needs() {
    let sandbox =
        on_floor("", r#"goal: (x: 150, y: 0, w: 10, h: 200, needs: 1), pickups: [(sprite: "coin", x: 250, y: 188)]"#);
    let mut play = sandbox.play();
    assert_eq!(play.hold(80, Buttons::RIGHT).end().0, Outcome::Running);
    assert_eq!(play.hold(80, Buttons::LEFT).end().0, Outcome::Won);
    sandbox.ok("solve levels/level.ron");
    sandbox.replace("levels/level.ron", "needs: 1", "needs: 2");
    assert!(sandbox.run("check").out.contains("error[too-few-pickups]"));
    assert_eq!(sandbox.json("solve levels/level.ron", 1)["verdict"], "impossible");
}

#[test]
fn a_virus_that_turns_takes_its_boxes_round() {
    let outcome = |turns| {
        let path = format!("(to: [(130, 188)], speed: 1, turns: {turns})");
        let sandbox = on_floor("", &format!(r#"viruses: [(sprite: "bug", x: 160, y: 188, path: {path})]"#));
        sandbox.replace("sprites/bug.ron", "w: 10, h: 10", "w: 30, h: 10");
        sandbox.play().wait(60).end().0
    };
    assert_eq!([false, true].map(outcome), [Outcome::Running, Outcome::Died]);
}

#[test]
fn a_file_gets_the_lowest_version_that_holds_it() {
    for (traits, version) in [("belt: 1", 2), ("belt: 0, grip: 1, breaks: false", 1), ("slope: TopLeft", 2)] {
        for given in ["version: 1", "version: 2"] {
            let sandbox = standing_on(traits);
            sandbox.replace("levels/level.ron", "version: 1", given);
            sandbox.ok("fmt levels/level.ron");
            assert!(sandbox.read("levels/level.ron").contains(&format!("version: {version},")), "{traits}");
        }
    }
}

#[test]
fn every_mechanic_comes_back_from_each_export() {
    let sandbox = Sandbox::with_games();
    for level in ["8-beetle-wood", "9-bell-tower", "10-the-crypt"] {
        for format in ["json", "tmx", "tmj"] {
            sandbox.ok(&format!("export levels/{level}.ron --out {format}/{level}.{format}"));
            sandbox.ok(&format!("import {format}/{level}.{format} --into back-{format} --overwrite"));
            let [before, after] = [String::new(), format!("back-{format}/")]
                .map(|project| sandbox.fields(&format!("{project}levels/{level}.ron")));
            for list in ["goal", "platforms", "viruses", "pickups", "zones", "tiles"] {
                assert_eq!(before[list], after[list], "{level}.{format}");
            }
        }
    }
}
