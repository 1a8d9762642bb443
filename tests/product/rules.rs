//! Running, jumping and stopping among platforms that stand still.

use boxwright::{Buttons, Outcome, Part, Point, Side};

use crate::world::{REST_OF_RING, on_floor, project};

const LEFT: Buttons = Buttons::LEFT;
const RIGHT: Buttons = Buttons::RIGHT;
const JUMP: Buttons = Buttons::JUMP;

#[test]
fn speed_builds_by_accel_and_left_is_like_right() {
    let world = on_floor("", "").hero("accel: 2", "accel: 0.25");
    // 0.25 + 0.5 + … + 1.5 is 5.25.
    assert_eq!(world.play().hold(6, RIGHT).at().x, 105);
    assert_eq!(world.play().hold(6, LEFT).at().x, 95);
    assert_eq!(world.play().hold(6, LEFT | RIGHT).at().x, 100);
}

#[test]
fn a_held_jump_rises_once_and_lands_on_the_top() {
    let mut play = on_floor("", "").play();
    assert_eq!(play.peak(30, JUMP), 184 - 39);
    assert_eq!(play.peak(30, JUMP), 184, "holding Jump is no fresh press");
    assert_eq!(play.side(Part::Feet), Some(Side::Top));
}

#[test]
fn letting_go_cuts_a_jump() {
    // 6, and then 3 less gravity: 2.5 + 2 + 1.5 + 1 + 0.5.
    assert_eq!(on_floor("", "").moving("jump_cut: 0.5").play().hold(1, JUMP).peak(30, Buttons::NONE), 184 - 13);
}

#[test]
fn coyote_time_lasts_as_long_as_it_says() {
    let world = project("platforms: [(x: 0, y: 200, w: 102, h: 8)]").moving("coyote: 3");
    let jumps_after = |ticks| world.play().hold(1, RIGHT).wait(ticks).peak(20, JUMP) < 170;
    assert_eq!([0, 2, 3].map(jumps_after), [true, true, false]);
}

#[test]
fn an_early_press_is_kept_for_the_buffer() {
    // A jump lands on its 25th tick.
    let world = on_floor("", "").moving("buffer: 5");
    let jumps_again = |early: u32| world.play().hold(1, JUMP).wait(24 - early).hold(early, JUMP).peak(20, JUMP) < 150;
    assert_eq!([2, 10].map(jumps_again), [true, false]);
}

#[test]
fn landing_restores_air_jumps() {
    let mut play = on_floor("", "").moving("air_jumps: 1").play();
    for _ in 0..2 {
        assert_eq!(play.hold(12, JUMP).wait(1).hold(12, JUMP).wait(1).peak(80, JUMP), 184 - 2 * 39);
        play.wait(1);
    }
}

#[test]
fn a_one_way_is_jumped_through_and_dropped_through() {
    let mut play = on_floor("(x: 0, y: 170, w: 108, h: 8), (x: 108, y: 170, w: 100, h: 8)", "").play();
    assert_eq!(play.hold(40, JUMP).wait(1).at().y, 154);
    assert_eq!(play.hold(1, Buttons::DOWN | JUMP).wait(30).at().y, 184);
    assert_eq!(play.peak(20, Buttons::DOWN | JUMP), 184 - 39, "on a Solid it is a plain jump");
}

#[test]
fn a_ring_is_stopped_by_each_side_of_a_solid() {
    //  |  ====  |
    //  |   @    |
    //  ==========
    let room = "(x: 50, y: 0, w: 10, h: 200, kind: Solid), (x: 150, y: 0, w: 10, h: 200, kind: Solid), \
                (x: 90, y: 160, w: 40, h: 10, kind: Solid)";
    let world = on_floor(room, "");
    for (buttons, ticks, at, part, side) in [
        (RIGHT, 30, Point::new(134, 184), Part::Right, Side::Left),
        (LEFT, 30, Point::new(60, 184), Part::Left, Side::Right),
        (JUMP, 3, Point::new(100, 170), Part::Head, Side::Bottom),
    ] {
        let mut play = world.play();
        assert_eq!((play.hold(ticks, buttons).at(), play.side(part)), (at, Some(side)));
    }
}

#[test]
fn a_player_meets_only_what_it_has_a_box_for() {
    let world = on_floor("(x: 150, y: 0, w: 10, h: 200, kind: Solid)", "").hero(REST_OF_RING, "");
    assert_eq!(world.play().hold(50, RIGHT).at(), Point::new(200, 184));
}

#[test]
fn feet_step_onto_a_ledge_within_their_height() {
    let at = |height: i32| {
        let ledge = format!("(x: 130, y: {}, w: 100, h: {height}, kind: Solid)", 200 - height);
        on_floor(&ledge, "").play().hold(20, RIGHT).at()
    };
    assert_eq!([3, 12].map(at), [Point::new(140, 181), Point::new(114, 184)]);
}

#[test]
fn a_jump_slides_round_a_corner_that_only_a_side_box_clips() {
    //  ====
    //     @
    let mut play = on_floor("(x: 0, y: 150, w: 103, h: 20, kind: Solid)", "").play();
    assert_eq!((play.peak(12, JUMP), play.at().x), (184 - 39, 103));
}

#[test]
fn a_ring_that_starts_in_a_solid_rises_out() {
    assert_eq!(on_floor("(x: 0, y: 150, w: 300, h: 50, kind: Solid)", "").play().wait(1).at(), Point::new(100, 134));
}

#[test]
fn nothing_is_passed_through_at_top_speed() {
    let fast = "run: 1000, accel: 1000, gravity: 1000, max_fall: 1000";
    let world = project("platforms: [(x: 0, y: 290, w: 1000, h: 1), (x: 700, y: 0, w: 1, h: 300, kind: Solid)]");
    assert_eq!(world.hero("run: 2, accel: 2", fast).play().hold(1, RIGHT).at(), Point::new(684, 274));
}

#[test]
fn the_levels_sides_stop_the_frame_and_its_bottom_is_a_fall() {
    assert_eq!(on_floor("", "").play().hold(600, RIGHT).at().x, 984);
    assert_eq!(on_floor("", "").play().hold(60, LEFT).at().x, 0);
    // 0.5 + 1 + … + 11 is the first such sum to pass 116.
    assert_eq!(project("").play().wait(60).end(), (Outcome::Fell, 22));
}

#[test]
fn a_scrolling_view_takes_the_player_along_and_crushes_it_on_a_wall() {
    assert_eq!(on_floor("", "camera: Scroll(1.5)").play().wait(10).at().x, 115);
    let mut play = on_floor("(x: 150, y: 0, w: 10, h: 200, kind: Solid)", "camera: Scroll(1)").play();
    assert_eq!(play.wait(200).end(), (Outcome::Crushed, 135));
}

#[test]
fn the_animation_follows_the_movement() {
    let animations = r#"animations: {"idle": (frames: [1]), "run": (frames: [2, 3], ticks: 2), "jump": (frames: [4])}"#;
    let mut play = on_floor("", "").hero("version: 1", &format!("version: 1, {animations}")).play();
    let frames = [Buttons::NONE, RIGHT, RIGHT, RIGHT, JUMP].map(|buttons| play.hold(1, buttons).0.player_frame());
    assert_eq!(frames, [1, 2, 2, 3, 4]);
    assert_eq!(play.hold(15, JUMP).0.player_frame(), 1, "with no `fall` it shows `idle`");
}
