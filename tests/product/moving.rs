//! Things on paths.

use boxwright::{Buttons, Layer, Outcome, Part, Point, Project, Side};

use crate::world::{on_floor, project};

/// Where a pickup that starts at the origin is on each of `ticks`.
fn places<const N: usize>(path: &str, ticks: [u32; N]) -> [(i32, i32); N] {
    let world = project(&format!(r#"pickups: [(sprite: "coin", x: 0, y: 0, path: ({path}))]"#));
    let project = Project::load(world.path("")).unwrap();
    let mut things = project.level("level").unwrap().things();
    let (_, coin) = things.find(|(_, thing)| thing.layer() == Layer::Pickup).unwrap();
    ticks.map(|tick| (coin.place(tick).x, coin.place(tick).y))
}

#[test]
fn a_path_goes_out_waits_and_comes_back() {
    assert_eq!(places("to: [(30, 40)], speed: 5", [0, 2, 10, 12, 20]), [(0, 0), (6, 8), (30, 40), (24, 32), (0, 0)]);
    assert_eq!(places("to: [(10, 0)], speed: 1, wait: 5", [10, 15, 16, 30, 31]).map(|at| at.0), [10, 10, 9, 0, 1]);
    assert_eq!(places("to: [(10, 0)], speed: 1, phase: 3", [0]), [(3, 0)]);
}

#[test]
fn a_loop_goes_straight_home() {
    assert_eq!(places("to: [(30, 0), (30, 40)], speed: 1, loops: true", [70, 95, 120]), [(30, 40), (15, 20), (0, 0)]);
}

#[test]
fn a_platform_carries_its_rider_and_adds_no_speed() {
    for (to, at) in [("(200, 200)", (110, 184)), ("(90, 100)", (100, 174)), ("(90, 290)", (100, 194))] {
        let mut play =
            project(&format!("platforms: [(x: 90, y: 200, w: 40, h: 8, path: (to: [{to}], speed: 1))]")).play();
        assert_eq!(play.wait(10).at(), Point::new(at.0, at.1));
        assert!(play.0.state().is_grounded());
        let x = play.hold(1, Buttons::JUMP).at().x;
        assert_eq!(play.hold(5, Buttons::JUMP).at().x, x);
    }
}

#[test]
fn a_rider_that_a_wall_scrapes_across_a_seam_still_goes_down_with_the_platform() {
    //  |@
    // <==+====
    let part = |x: i32, w| format!("(x: {x}, y: 200, w: {w}, h: 8, path: (to: [({}, 240)], speed: 5)),", x - 30);
    let wall = "(x: 80, y: 0, w: 20, h: 195, kind: Solid)";
    let mut play = project(&format!("platforms: [{}{}{wall}]", part(50, 52), part(102, 90))).play();
    assert_eq!(play.wait(1).at(), Point::new(100, 188));
}

#[test]
fn a_rising_top_catches_the_feet() {
    let mut play = project("platforms: [(x: 90, y: 290, w: 40, h: 1, path: (to: [(90, 0)], speed: 100))]").play();
    assert_eq!(play.wait(2).at().y, 90 - 16);
}

#[test]
fn a_solid_pushes_a_ring_and_crushes_it_with_no_room() {
    //  |  @ <=#
    let ram = "(x: 126, y: 150, w: 20, h: 50, kind: Solid, path: (to: [(0, 150)], speed: 1))";
    let mut play = on_floor(&format!("{ram}, (x: 70, y: 0, w: 10, h: 200, kind: Solid)"), "").play();
    assert_eq!((play.wait(20).at().x, play.side(Part::Right)), (90, Some(Side::Left)));
    assert_eq!(play.wait(60).end(), (Outcome::Crushed, 31));
}

#[test]
fn a_fast_virus_cannot_fly_through_the_player() {
    let mut play =
        on_floor("", r#"viruses: [(sprite: "bug", x: 900, y: 188, path: (to: [(0, 188)], speed: 900))]"#).play();
    assert_eq!((play.wait(1).end(), play.side(Part::Death)), ((Outcome::Died, 1), Some(Side::Left)));
}

#[test]
fn a_tick_that_collects_nothing_allocates_nothing() {
    let lift = "(x: 150, y: 170, w: 40, h: 8, kind: Solid, path: (to: [(300, 150)], speed: 1))";
    let mut play =
        on_floor(lift, r#"viruses: [(sprite: "rock", x: 700, y: 188, path: (to: [(800, 188)], speed: 1))]"#).play();
    let start = play.0.state().clone();
    let mut run = || {
        play.0.restore(&start);
        for _ in 0..5 {
            play.hold(30, Buttons::RIGHT | Buttons::FIRE).hold(20, Buttons::JUMP).hold(10, Buttons::LEFT);
        }
    };
    // Its lists grow to their working sizes first.
    run();
    let counted = allocation_counter::measure(run);
    assert_eq!((counted.count_total, play.end()), (0, (Outcome::Running, 300)));
}
