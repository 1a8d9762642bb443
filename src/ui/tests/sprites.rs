//! The workbench.

use eframe::egui::{Key, Modifiers, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::driver::Driver;
use crate::analysis::duel::Fortune;
use crate::analysis::jump::{Curve, JumpStyle};
use crate::geometry::{Rect, Size};
use crate::model::{BoxKind, Movement};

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
fn this_frame_makes_an_exception_and_all_frames_ends_it() {
    let mut app = Driver::new();
    app.press("Next frame").press("Death box").press("This frame").key(Key::ArrowRight).ctrl(Key::S);
    let saved = app.read("sprites/walker.ron");
    assert!(saved.contains("(kind: Death, x: 7, y: 8, w: 8, h: 16, frames: [1])"), "{saved}");
    assert!(saved.contains("(kind: Death, x: 6, y: 8, w: 8, h: 16, frames: [0, 2, 3, 4, 5, 6, 7])"), "{saved}");
    assert!(app.shows("Death 1 box") && app.shows("Death 2 box"));
    app.press("All frames").ctrl(Key::S);
    assert_eq!(app.read("sprites/walker.ron").matches("Death").count(), 1);
}

fn movement(app: &Driver) -> Movement {
    app.editor().documents().sprites().get("walker").unwrap().movement
}

#[test]
fn an_ability_shows_its_settings_once_it_is_added_and_the_version_follows() {
    let mut app = Driver::new();
    let before = app.read("sprites/walker.ron");
    assert!(!app.shows("Dash"));
    app.press("Add an ability").press("Add Dash").ctrl(Key::S);
    assert!(app.shows("Dash") && app.read("sprites/walker.ron").contains("version: 2"));
    app.key(Key::F5).hold(Key::C, 20).key(Key::Escape);
    assert!(app.player_at().x >= 120);
    assert_eq!(app.press("Remove Dash").ctrl(Key::S).read("sprites/walker.ron"), before);
}

#[test]
fn movement_is_set_in_pixels_and_seconds_and_a_preset_keeps_its_reach() {
    let mut app = Driver::new();
    let height = |app: &Driver| Curve::new(&movement(app), JumpStyle::Running).height();
    app.press("Jump height").enter("100").press("Top speed").enter("240");
    assert_eq!((height(&app), movement(&app).run.get()), (100, 4.0));
    let gravity = movement(&app).gravity.get();
    app.press("Presets of feel").press("Floaty");
    assert_eq!((height(&app), movement(&app).run.get()), (100, 4.0));
    assert!(movement(&app).gravity.get() < gravity / 2.0);
}

/// The workbench, with the sprite `name` in it.
fn tuning(name: &str) -> Driver {
    let mut app = Driver::new();
    app.command(name).key(Key::F2);
    app
}

#[test]
fn a_range_of_frames_may_run_backward() {
    let mut app = tuning("knight");
    app.press("Animation").press("Frames of attack").ctrl(Key::A).enter("0 7-5");
    assert_eq!(app.editor().documents().sprites().get("knight").unwrap().animations["attack"].frames, [0, 7, 6, 5]);
}

#[test]
fn an_attack_is_dragged_out_like_a_clip_and_shows_its_timing() {
    let mut app = tuning("knight");
    assert!(app.shows("Start-up 4, active 8, recovery 4 ticks. Reach 23 px."));
    app.press("Animation").press("attack");
    let row = app.window.get_by_label("Frames of the Attack box").rect();
    let [from, to] =
        ["Frame 12", "Frame 13"].map(|frame| pos2(app.window.get_by_label(frame).rect().center().x, row.center().y));
    app.drag_between([from, to]).frames(1);
    assert!(app.shows("Start-up 4, active 12, recovery 0 ticks."));
    assert!(app.ctrl(Key::Z).shows("Start-up 4, active 8"));
}

#[test]
fn the_duel_follows_a_box_and_a_spot_on_its_map_can_be_watched() {
    let mut app = tuning("knight");
    app.key(Key::F3).press("Opponent").press("beetle").until_shown("Window: ");
    let window = |app: &Driver| {
        let duel = app.editor().duel.map.value().unwrap();
        duel.window(duel.typical().unwrap().column).len()
    };
    let before = window(&app);
    // The knight runs 2 px a tick.
    app.press("Attack box").press("Box w").enter("30").until(|app| window(app) == before + 5);

    let map = app.window.get_by_label("Duel map").rect();
    let too_late = map.right_bottom() - vec2(30.0, 5.0);
    app.button(too_late, true, Modifiers::NONE).button(too_late, false, Modifiers::NONE);
    app.until(|app| !app.editor().duel.is_playing());
    let playback = app.editor().duel.playback.as_ref().unwrap();
    assert_eq!(app.editor().duel.map.value().unwrap().fortune(playback.spot), Some(Fortune::Hurt));
    assert_eq!(playback.moment().state.health(playback.run.stage()), 2);
}

#[test]
fn a_sprite_with_only_a_sword_is_a_player_and_duels_a_virus_that_it_can_strike() {
    let mut app = Driver::new();
    let sword = r#"Sprite(version: 2, image: "knight.png", size: (56, 24),
        boxes: [(kind: Attack, x: 34, y: 5, w: 20, h: 18)], animations: {"attack": (frames: [10, 11, 12, 13])})"#;
    app.write("sprites/hero.ron", sword).until(|app| app.editor().documents().sprites().get("hero").is_some());
    app.press("hero").key(Key::F2).press("Fit boxes to the art").press("Accept").key(Key::F3).until_shown("Window: ");
    let duel = app.editor().duel.wanted.as_ref().unwrap();
    assert_eq!([&*duel.player, &*duel.virus], ["hero", "beetle"]);
    app.press("Opponent").press("drone").until_shown("Nothing strikes an armored virus.");
}

#[test]
fn fit_says_beforehand_which_runs_it_would_break() {
    let mut app = tuning("knight");
    app.press("Fit boxes to the art").until_shown("would break these replays: 10-the-crypt");
    assert!(!app.editor().documents().has_unsaved());
}

#[test]
fn an_imported_swordsman_is_made_the_player_and_given_its_swing() {
    let mut app = Driver::new();
    let file = app.folder.path().join("hero.aseprite");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/outside/knight.aseprite"), &file).unwrap();
    app.drop_file(&file).until_shown("Meaning of sword").press("Import").until_shown("Its role is Virus");
    app.press("Role").press("Player").press("Play this level as it").press("Make one of that box's frames");
    let player = &app.editor().session.stage().player;
    assert_eq!(player.attack().unwrap().frames, [1, 2]);
    assert!(app.shows("Reach") && !app.shows("Play this level as it"));
}
