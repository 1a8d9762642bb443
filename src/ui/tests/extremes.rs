//! Levels at the limits.

use eframe::egui::Key;

use super::driver::Driver;
use crate::model::Layer;
use crate::picture::{Area, Shape};

fn level(start: i32, platforms: &str) -> String {
    let player = format!("(sprite: \"walker\", x: {start}, y: 1000)");
    format!("Level(version: 1, size: (10000000, 2000), player: {player}, platforms: [{platforms}])")
}

/// Where each piece of art is on the canvas.
fn art(app: &Driver) -> Vec<Area> {
    let area = |shape| if let Shape::Image { area, .. } = shape { Some(area) } else { None };
    app.editor().canvas_picture().draw().into_iter().filter_map(area).collect()
}

#[test]
fn a_game_far_from_the_origin_is_drawn_exactly_as_one_near_it() {
    let [near, far] = [5000, 9_005_000].map(|x| {
        let mut app =
            Driver::with(&level(x, &format!("(x: {}, y: 1028, w: 400, h: 32, tile: \"snow\")", x - 100)), 1.0);
        app.key(Key::F5).window.key_down(Key::ArrowRight);
        (0..40).map(|_| art(app.frames(1))).collect::<Vec<_>>()
    });
    assert!(near[39].len() > 20 && near[0] != near[39]);
    assert_eq!(near, far);
}

#[test]
fn a_huge_tiled_platform_costs_no_more_than_the_screen_holds_at_any_zoom() {
    let mut app =
        Driver::with(&level(50, "(x: 0, y: 1028, w: 10000000, h: 10000000, kind: Solid, tile: \"snow\")"), 1.0);
    assert!(art(&app).len() > 100);
    for _ in 0..20 {
        assert!(app.ctrl(Key::Minus).editor().canvas_picture().draw().len() < 30_000);
    }
    assert!(app.editor().canvas.view.visible().w > 10_000_000);
}

#[test]
fn ten_thousand_things_on_one_spot_are_played_on_selected_and_deleted() {
    let mut app = Driver::with(&level(50, &"(x: 0, y: 1028, w: 200, h: 16, kind: Solid),".repeat(10_000)), 1.0);
    assert!(app.key(Key::F5).frames(5).key(Key::Escape).editor().session.moment().state.is_grounded());
    assert_eq!(app.click([150, 1036]).editor().selection.things.len(), 1);
    assert_eq!(app.ctrl(Key::A).key(Key::Delete).editor().level().listed(), 0);
    assert_eq!(app.ctrl(Key::Z).editor().level().listed(), 10_000);
}

#[test]
fn a_step_of_thousands_of_things_is_undone_and_redone_like_any_other() {
    let row: String = (0..2000).map(|at| format!("(x: {}, y: 1028, w: 16, h: 16),", 16 * at)).collect();
    let mut app = Driver::with(&level(50, &row), 1.0);
    let ids = |app: &Driver| Vec::from_iter(app.editor().level().things().map(|(id, _)| id));
    let before = app.rects(Layer::Platform);
    let copies = ids(app.ctrl(Key::A).key(Key::ArrowDown).ctrl(Key::D));
    let after = app.rects(Layer::Platform);
    assert_eq!(after.len(), 4000);

    assert_eq!(app.key(Key::Escape).ctrl(Key::Z).ctrl(Key::Z).rects(Layer::Platform), before);
    assert!(app.editor().selection.things.len() >= 2000 && !app.editor().documents().has_unsaved());
    assert_eq!(app.ctrl(Key::Y).ctrl(Key::Y).rects(Layer::Platform), after);

    let newest = *ids(app.ctrl(Key::Z).ctrl(Key::A).ctrl(Key::D)).iter().max().unwrap();
    assert!(!copies.contains(&newest), "an id was given twice");
}
