//! The three tests on two rectangles, and the command line's basics.

use boxwright::{Rect, Side};
use serde_json::json;

use crate::sandbox::Sandbox;

const OBSTACLE: Rect = Rect::new(10, 10, 10, 10);

#[test]
fn sharing_an_edge_or_a_corner_touches_and_does_not_overlap() {
    //  +--+
    //  |a |--+
    //  +--+ b|
    //     +--+
    for (x, y, touches, overlaps) in
        [(0, 5, true, false), (0, 0, true, false), (1, 1, true, true), (-1, 5, false, false)]
    {
        let mover = Rect::new(x, y, 10, 10);
        assert_eq!((mover.touches(OBSTACLE), mover.overlaps(OBSTACLE)), (touches, overlaps), "{mover:?}");
    }
}

#[test]
fn the_centre_test_names_the_obstacles_side() {
    for (x, y, side) in [(10, 0, Side::Top), (10, 20, Side::Bottom), (0, 10, Side::Left), (20, 10, Side::Right)] {
        assert_eq!(Rect::new(x, y, 10, 10).side_of(OBSTACLE), Some(side));
    }
    assert_eq!(Rect::new(21, 10, 10, 10).side_of(OBSTACLE), None);
}

/// Halving an odd size in integers would put both centres on 1, and answer `top`.
#[test]
fn odd_sizes_keep_their_half_pixel() {
    assert_eq!(Rect::new(0, 0, 3, 2).side_of(Rect::new(0, 0, 2, 2)), Some(Side::Right));
}

#[test]
fn collide_takes_negative_and_huge_rectangles() {
    let sandbox = Sandbox::new();
    let answer = sandbox.ok("collide -10000000,-10000000,10000000,10000000 -5000000,0,10000000,10000000");
    assert_eq!(answer, json!({ "touching": true, "overlapping": false, "side": "top" }));
    sandbox.refuses("collide 0,0,1.5,1 0,0,1,1", &["1.5", "whole"]);
    sandbox.refuses("collide 0,0,0,1 0,0,1,1", &["at least 1"]);
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let written = sandbox.ok("new game")["files"][0].as_str().unwrap().to_owned();
    sandbox.write(&written, "mine");
    sandbox.refuses("new game", &["already there"]);
    assert_eq!(sandbox.read(&written), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_says_so() {
    let sandbox = Sandbox::with_games();
    sandbox.refuses("", &["no display"]);
    sandbox.refuses("play levels/1-first-sector.ron", &["no display"]);
}
