//! Stomps, attacks and health.

use boxwright::{Buttons, Outcome, Part, Side};

use crate::sandbox::{Sandbox, items, rects};
use crate::world::on_floor;

fn facing(sprite: &str, x: i32, y: i32) -> Sandbox {
    on_floor("", &format!(r#"viruses: [(sprite: "{sprite}", x: {x}, y: {y})]"#))
}

/// A player 100 px above a virus.
fn above(sprite: &str) -> Sandbox {
    let sandbox = facing(sprite, 103, 190).moving("stomp: 5");
    sandbox.replace("levels/level.ron", "y: 184", "y: 74");
    sandbox
}

/// The sword reaches 20 px past the frame, on the third and fourth of six ticks.
fn with_sword(sandbox: Sandbox) -> Sandbox {
    let sword = "boxes: [(kind: Attack, x: 16, y: 4, w: 20, h: 8, frames: [2]), ";
    let swing = r#"animations: {"attack": (frames: [1, 2, 1], ticks: 2)}"#;
    sandbox.hero("boxes: [", sword).hero(r#"shot: (sprite: "dart", speed: 5, cooldown: 10)"#, swing)
}

#[test]
fn a_stomp_destroys_and_bounces_unless_the_virus_is_armored_or_met_from_the_side() {
    let mut play = above("bug").play();
    assert_eq!((play.wait(20).side(Part::Feet), play.0.state().destroyed()), (Some(Side::Top), 1));
    assert_eq!(play.at().y - play.peak(20, Buttons::NONE), 22);
    assert_eq!(above("rock").play().wait(30).end().0, Outcome::Died);
    assert_eq!(facing("bug", 150, 190).moving("stomp: 5").play().hold(30, Buttons::RIGHT).end().0, Outcome::Died);
}

#[test]
fn a_tough_virus_is_bounced_on_but_not_hurt_within_its_mercy() {
    let after = |mercy: u32, ticks| {
        let sandbox = above("bug");
        sandbox.replace("sprites/bug.ron", "boxes", &format!("health: 2, mercy: {mercy}, boxes"));
        let mut play = sandbox.play();
        (play.wait(ticks).end().0, play.0.state().destroyed())
    };
    assert_eq!(
        [after(5, 30), after(5, 45), after(30, 45), after(30, 70)],
        [0, 1, 0, 1].map(|gone| (Outcome::Running, gone))
    );
}

#[test]
fn an_attack_strikes_on_its_frames_the_way_faced_and_once_for_a_press() {
    let destroyed = |x, turn, ticks| {
        let mut play = with_sword(facing("bug", x, 190)).play();
        play.hold(1, turn).hold(ticks, Buttons::FIRE).0.state().destroyed()
    };
    assert_eq!([2, 3].map(|ticks| destroyed(130, Buttons::NONE, ticks)), [0, 1]);
    assert_eq!([130, 72].map(|x| destroyed(x, Buttons::LEFT, 6)), [0, 1]);
    let mut play = with_sword(facing("bug", 150, 190)).play();
    assert_eq!(play.hold(60, Buttons::FIRE | Buttons::RIGHT).end().0, Outcome::Died);
}

#[test]
fn a_virus_attack_box_hurts_and_cannot_be_stomped() {
    let sandbox = above("bug");
    sandbox.replace("sprites/bug.ron", "boxes: [", "boxes: [(kind: Attack, x: 0, y: -40, w: 10, h: 10), ");
    assert_eq!(sandbox.play().wait(30).end().0, Outcome::Died);
}

#[test]
fn a_hit_costs_one_health_and_the_next_comes_after_the_mercy() {
    let mut play = facing("bug", 104, 188).hero("boxes", "health: 3, mercy: 10, boxes").play();
    assert_eq!([1, 10, 1, 10].map(|ticks| play.wait(ticks).0.health()), [2, 2, 1, 1]);
    assert_eq!((play.wait(1).end(), play.0.health()), ((Outcome::Died, 23), 0));
}

#[test]
fn a_replay_reports_strikes_and_health_and_a_sweep_finds_the_least_sword() {
    let sandbox = with_sword(facing("bug", 130, 190));
    let inputs = "[(6, [Fire]), (30, [Right])]";
    sandbox.write(
        "levels/replays/run.ron",
        format!(r#"Replay(version: 1, level: "../level.ron", expect: Running, inputs: {inputs})"#),
    );
    let report = sandbox.ok("replay levels/replays/run.ron --trace");
    assert_eq!([&report["health"], &report["destroyed"]], [1, 1]);
    assert!(items(&report["trace"][2]["contacts"]).iter().any(|contact| contact["box"] == "attack"));
    assert_eq!(sandbox.ok("sweep --vary hero.attack.w=5..20")["holds"]["from"], 14.0);
}

#[test]
fn a_frame_that_is_shown_with_no_death_box_is_warned_of() {
    let sandbox = with_sword(on_floor("", "")).hero("w: 8, h: 8)", "w: 8, h: 8, frames: [0, 1])");
    let said = sandbox.run("check sprites/hero.ron").out;
    assert!(said.contains("warning[frame-without-death]") && said.contains("frame 2"), "{said}");
}

#[test]
fn fit_takes_the_body_from_the_resting_frames_and_offers_the_sword_as_an_attack() {
    let sandbox = Sandbox::new();
    let row = |sword| format!("......####......{}", if sword { "......##########" } else { "......####......" });
    let rows = [false, false, false, true, true, false, false, false].map(row);
    sandbox.draw("sprites/hero.png", &rows.each_ref().map(String::as_str));
    let animations = r#"{"idle": (frames: [0]), "attack": (frames: [0, 1])}"#;
    let sprite =
        format!(r#"Sprite(version: 1, role: Player, image: "hero.png", size: (16, 8), animations: {animations})"#);
    let boxes = &sandbox.write("sprites/hero.ron", sprite).ok("fit sprites/hero.ron")["boxes"];
    let of_kind = |kind| items(boxes).iter().filter(|hitbox| hitbox["kind"] == kind).cloned().collect();
    assert_eq!(rects(&of_kind("Feet"))[0][2], 4);
    assert_eq!((rects(&of_kind("Attack")), &of_kind("Attack")[0]["frames"]), (vec![[10, 3, 6, 2]], &[1].into()));
}
