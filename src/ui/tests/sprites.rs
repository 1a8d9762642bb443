//! The workbench.

use eframe::egui::Key;

use super::driver::Driver;
use crate::geometry::{Rect, Size};
use crate::model::BoxKind;

#[test]
fn a_dropped_picture_becomes_a_fitted_player() {
    let mut app = Driver::new();
    let picture = app.folder.path().join("newt.png");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/sprites/hero.png"), &picture).unwrap();
    app.drop_file(&picture)
        .until_shown("Make the sprite")
        .press("Player")
        .press("Make the sprite")
        .ctrl(Key::S)
        .key(Key::F5)
        .frames(30);
    let (stage, state) = (app.editor().session.stage(), &app.editor().session.moment().state);
    assert_eq!((&**stage.level.player(), stage.player.size, state.is_grounded()), ("newt", Size::new(16, 16), true));
    assert!(app.path("sprites/newt.png").exists() && app.read("sprites/newt.ron").contains("Death"));
}

#[test]
fn a_file_that_is_no_picture_is_refused_by_name() {
    let mut app = Driver::new();
    let file = app.write("notes.png", "words").path("notes.png");
    assert!(app.drop_file(&file).until_shown("notes.png").editor().project.dialog.is_none());
}

#[test]
fn a_phantom_box_is_warned_of_and_fitted_boxes_wait_to_be_accepted() {
    let mut app = Driver::new();
    app.key(Key::F2).press("Death box");
    for _ in 0..5 {
        app.press("Grow by a pixel all round");
    }
    assert!(app.shows("will feel unfair"));
    let grown = app.hitbox("walker", BoxKind::Death);
    assert_eq!(app.press("Fit boxes to the art").hitbox("walker", BoxKind::Death), grown);
    assert!(grown.encloses(app.press("Accept").hitbox("walker", BoxKind::Death)) && !app.shows("will feel unfair"));
}

#[test]
fn left_and_right_stay_symmetric() {
    let mut app = Driver::new();
    app.press("Left box").key(Key::ArrowLeft);
    assert_eq!(
        [BoxKind::Left, BoxKind::Right].map(|kind| app.hitbox("walker", kind)),
        [2, 14].map(|x| Rect::new(x, 7, 4, 17))
    );
}

#[test]
fn a_box_is_given_to_one_frame() {
    let mut app = Driver::new();
    app.press("Next frame").press("Death box").press("This frame").ctrl(Key::S);
    assert!(app.read("sprites/walker.ron").contains("(kind: Death, x: 6, y: 8, w: 8, h: 16, frames: [1])"));
}
