//! The badge, and what comes with it.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, LEVEL_FILE};
use crate::editor::Mode;
use crate::model::Layer;
use crate::picture::Shape;

fn level(platforms: &str) -> Driver {
    let start = r#"player: (sprite: "walker", x: 40, y: 176), goal: (x: 600, y: 140, w: 16, h: 64)"#;
    Driver::with(&format!("Level(version: 1, size: (640, 360), {start}, platforms: [{platforms}])"), 1.0)
}

fn banks(gap: i32) -> String {
    format!(
        "(x: 0, y: 204, w: 200, h: 156, kind: Solid), (x: {}, y: 204, w: {}, h: 156, kind: Solid),",
        200 + gap,
        440 - gap
    )
}

#[test]
fn a_change_on_offer_makes_the_level_beatable_in_one_step() {
    let mut app = level(&(banks(0) + "(x: 300, y: 120, w: 16, h: 84, kind: Solid)"));
    assert!(app.until_shown("This ledge 8 px lower").shows("Impossible") && app.draws("a ledge 84 px up"));
    app.press("This ledge 8 px lower").until_shown("Beatable");
    assert_eq!(app.rects(Layer::Platform)[2].y, 128);
    app.ctrl(Key::Z).until_shown("Jump 8.1").press("Jump 8.1").until_shown("Beatable").ctrl(Key::S);
    assert!(app.read("sprites/walker.ron").contains("jump: 8.1") && app.read(LEVEL_FILE).contains("y: 120"));
}

#[test]
fn the_badge_and_the_strip_tell_a_tight_jump_from_a_frame_perfect_one() {
    let mut app = level(&banks(104));
    app.until(|app| app.draws(" ticks"));
    assert!(app.shows("Beatable in"));
    app.command("difficulty along");
    assert!(!app.draws(" ticks"));
    level(&banks(118)).until_shown("Beatable, but only frame-perfect");
}

#[test]
fn a_trap_is_shown_on_the_canvas_and_in_the_world_with_a_run_that_gets_there() {
    let mut app = level(&(banks(48) + "(x: 200, y: 340, w: 48, h: 20, kind: Solid)"));
    app.until(|app| app.draws("dead end"));
    app.window.get_by_label_contains("Problems").click();
    app.until_shown("stuck for good").window.get_by_label_contains("stuck for good").click();
    assert_eq!(app.frames(3).editor().session.mode(), Mode::Watching);
    assert_eq!(app.key(Key::Escape).key(Key::End).player_at().y, 312);

    for other in app.editor().documents().levels().to_vec().iter().filter(|file| !file.ends_with(LEVEL_FILE)) {
        std::fs::remove_file(other).unwrap();
    }
    let is_named = |shape: &Shape| matches!(shape, Shape::Text { text, .. } if text.contains("dead end"));
    app.key(Key::F4).until(|app| app.editor().world_picture().iter().any(is_named));
}
