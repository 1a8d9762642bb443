//! Viruses, pickups, shots and the goal.

use boxwright::{Buttons, Outcome, Part, Side};

use crate::world::on_floor;

const RIGHT: Buttons = Buttons::RIGHT;
/// Level with the Death box, whose right edge is 40 px short of it at the start.
const BUG: &str = r#"viruses: [(sprite: "bug", x: 152, y: 188)]"#;

#[test]
fn touching_kills_unless_edges_are_strict() {
    for (edges, tick) in [("Inclusive", 20), ("Strict", 21)] {
        let mut play = on_floor("", &format!("{BUG}, edges: {edges}")).play();
        assert_eq!(play.hold(60, RIGHT).end(), (Outcome::Died, tick));
        assert_eq!(play.side(Part::Death), Some(Side::Left));
    }
}

#[test]
fn a_virus_between_two_ticks_is_still_met() {
    let mut play = on_floor("", BUG).hero("run: 2, accel: 2", "run: 500, accel: 500").play();
    assert_eq!((play.hold(1, RIGHT).end(), play.side(Part::Death)), ((Outcome::Died, 1), Some(Side::Left)));
}

#[test]
fn each_virus_in_the_bonus_box_is_a_graze_on_each_tick() {
    let mut play = on_floor("", r#"viruses: [(sprite: "bug", x: 118, y: 188), (sprite: "bug", x: 88, y: 188)]"#).play();
    assert_eq!((play.wait(5).end().0, play.0.state().grazes()), (Outcome::Running, 10));
}

#[test]
fn dying_outranks_winning() {
    let goal = "goal: (x: 156, y: 0, w: 10, h: 200)";
    assert_eq!(on_floor("", goal).play().hold(60, RIGHT).end(), (Outcome::Won, 20));
    assert_eq!(on_floor("", &format!("{goal}, {BUG}")).play().hold(60, RIGHT).end(), (Outcome::Died, 20));
}

#[test]
fn a_flip_mirrors_the_boxes() {
    let dies_on = |flip| {
        let world = on_floor("", &format!(r#"viruses: [(sprite: "bug", x: 152, y: 188, flip: {flip})]"#));
        world.replace("sprites/bug.ron", "w: 10", "w: 2");
        world.play().hold(60, RIGHT).end().1
    };
    assert_eq!(["None", "X", "Y"].map(dies_on), [20, 24, 20]);
}

#[test]
fn a_box_of_one_frame_kills_only_while_that_shows() {
    let world = on_floor("", r#"viruses: [(sprite: "bug", x: 100, y: 188)]"#);
    let boxes = "boxes: [(kind: Death, x: 0, y: 0, w: 10, h: 10, frames: [1])]";
    let blink = r#"animations: {"idle": (frames: [0, 1], ticks: 30)}"#;
    world.write("sprites/bug.ron", format!("Sprite(version: 1, size: (10, 10), {boxes}, {blink})"));
    assert_eq!(world.play().wait(60).end(), (Outcome::Died, 30));
}

#[test]
fn a_pickup_is_collected_once() {
    let mut play = on_floor("", r#"pickups: [(sprite: "coin", x: 130, y: 188)]"#).play();
    assert_eq!(play.hold(30, RIGHT).hold(30, Buttons::LEFT).0.state().pickups(), 1);
}

#[test]
fn a_shield_saves_the_player_until_it_runs_out() {
    let world = on_floor("", &format!(r#"{BUG}, pickups: [(sprite: "star", x: 100, y: 188)]"#));
    assert_eq!(world.play().hold(100, RIGHT).end().0, Outcome::Running);
    assert_eq!(world.play().wait(60).hold(100, RIGHT).end().0, Outcome::Died);
}

#[test]
fn a_shot_destroys_a_virus_and_names_its_side() {
    let mut play = on_floor("", BUG).play();
    play.hold(1, Buttons::FIRE);
    assert_eq!((0..20).find_map(|_| play.wait(1).side(Part::Shot)), Some(Side::Left));
    assert_eq!(play.hold(60, RIGHT).end().0, Outcome::Running);
}

#[test]
fn armour_and_solids_stop_a_shot() {
    let wall = "(x: 130, y: 180, w: 1, h: 20, kind: Solid)";
    for world in [on_floor("", &BUG.replace("bug", "rock")), on_floor(wall, BUG)] {
        let mut play = world.hero("speed: 5", "speed: 100").play();
        let hit = play.hold(1, Buttons::FIRE).0.contacts().iter().find(|c| c.part == Part::Shot).unwrap().thing;
        assert!(!play.0.state().is_gone(hit));
        assert_eq!(play.0.state().shots().count(), 0);
    }
}

#[test]
fn shots_keep_to_their_cooldown() {
    assert_eq!(on_floor("", "").play().hold(25, Buttons::FIRE).0.state().shots().count(), 3);
}

#[test]
fn restoring_a_state_brings_back_what_was_collected() {
    let mut play = on_floor("", r#"pickups: [(sprite: "coin", x: 130, y: 188)]"#).play();
    let start = play.0.state().clone();
    let end = play.hold(30, RIGHT).0.state().clone();
    play.0.restore(&start);
    assert_eq!(play.0.state().pickups(), 0);
    assert_eq!(*play.hold(30, RIGHT).0.state(), end);
}
