//! Painting with tiles, and their layers.

use eframe::egui::{Event, Key, Modifiers, PointerButton};

use super::driver::{Driver, LEVEL_FILE};
use crate::geometry::Rect;
use crate::model::{Layer, Outcome};

/// Twenty columns and twelve rows of the shipped tileset. The player stands on row 10.
pub fn level(rows: &[&str], more: &str) -> String {
    let rows: String = rows.iter().map(|row| format!("\"{row}\",")).collect();
    format!(
        r#"Level(version: 2, size: (320, 192), view: (320, 192), player: (sprite: "hopper", x: 8, y: 136), {more}
        tiles: [(name: "ground", tileset: "wick", rows: [{rows}])])"#
    )
}

/// With the tile tool in hand.
fn painting(rows: &[&str]) -> Driver {
    let mut app = Driver::with(&level(rows, ""), 1.0);
    app.key(Key::T);
    app
}

/// The middle of a cell.
fn cell(column: i32, row: i32) -> [i32; 2] {
    [16 * column + 8, 16 * row + 8]
}

fn rows(app: &Driver, layer: usize) -> Vec<String> {
    app.editor().level().tiles()[layer].rows.rows().collect()
}

impl Driver {
    fn take_frames(&mut self, from: u32, to: u32) -> &mut Self {
        let [from, to] = [from, to].map(|frame| self.frame_pos("Palette", frame));
        self.drag_between([from, to])
    }

    fn shift(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::SHIFT, key)
    }
}

#[test]
fn the_terrain_brush_mends_its_neighbours_as_it_paints_and_erases() {
    let mut app = painting(&[]);
    assert_eq!(rows(app.click(cell(2, 1)), 0), ["", ". . 36"]);
    assert_eq!(rows(app.drag(cell(3, 1), cell(5, 1)), 0), ["", ". . 37 38 38 39"]);
    assert_eq!(rows(app.click(cell(3, 2)), 0), ["", ". . 37 2 38 39", "3*. 24"]);
    assert_eq!(rows(app.key(Key::E).click(cell(4, 1)), 0), ["", ". . 37 3 . 36", "3*. 24"]);
    assert_eq!(app.editor().documents().history.done(), 4);
    assert_eq!(rows(app.ctrl(Key::Z).ctrl(Key::Z), 0), ["", ". . 37 38 38 39"]);
}

#[test]
fn a_stamp_from_the_palette_is_flipped_turned_and_repeated() {
    let mut app = painting(&[]);
    assert_eq!(rows(app.take_frames(1, 2).click(cell(0, 0)), 0), ["1 2"]);
    assert_eq!(rows(app.key(Key::X).click(cell(3, 0)), 0), ["1 2 . 2x 1x"]);
    assert_eq!(rows(app.key(Key::X).shift(Key::Z).click(cell(6, 0)), 0), ["1 2 . 2x 1x . 2dy", "6*. 1dy"]);
    app.take_frames(1, 2).shift(Key::P).drag(cell(1, 2), cell(5, 3));
    assert_eq!(rows(&app, 0)[2..], [". 1 2 1 2 1"; 2]);
    app.take_frames(5, 5).key(Key::L).drag(cell(0, 4), cell(3, 5));
    assert_eq!(rows(&app, 0)[4..], ["5 5", ". . 5 5"]);
}

#[test]
fn a_fill_stops_at_other_cells_and_may_draw_its_frames_at_random() {
    let mut app = painting(&["3*. 189", "3*. 189", "4*189"]);
    assert_eq!(rows(app.take_frames(5, 5).shift(Key::F).click(cell(1, 1)), 0), ["3*5 189", "3*5 189", "4*189"]);
    app.take_frames(1, 2).key(Key::D).click(cell(10, 8));
    let cells = &app.editor().level().tiles()[0].rows;
    let counts = [1, 2].map(|frame| cells.iter().filter(|(_, cell)| cell.frame() == Some(frame)).count());
    assert!(counts[0] + counts[1] == 240 - 12 && counts.iter().all(|&count| count > 80), "{counts:?}");
}

#[test]
fn cells_are_picked_from_the_level_as_a_stamp_or_as_their_terrain() {
    let mut app = painting(&["", ". 154 165x . 84"]);
    assert_eq!(rows(app.key(Key::K).drag(cell(1, 1), cell(2, 1)).click(cell(7, 0)), 0)[0], "7*. 154 165x");
    let pos = app.pos(cell(4, 1));
    app.send(Event::PointerMoved(pos));
    for pressed in [true, false] {
        app.send(Event::PointerButton { pos, button: PointerButton::Secondary, pressed, modifiers: Modifiers::NONE });
    }
    assert_eq!(rows(app.click(cell(5, 1)), 0)[1], ". 154 165x . 85 87");
}

#[test]
fn selected_cells_take_their_things_along_and_are_pasted_into_another_level() {
    let mut app =
        Driver::with(&level(&["", "", "", ". . 189 190"], r#"pickups: [(sprite: "spark", x: 35, y: 34)],"#), 1.0);
    app.shift(Key::R).drag(cell(2, 2), cell(3, 3)).drag(cell(2, 3), cell(5, 4)).key(Key::ArrowRight);
    assert_eq!(
        (rows(&app, 0)[3..].to_vec(), app.rects(Layer::Pickup)),
        (vec!["".into(), "6*. 189 190".into()], vec![Rect::new(99, 50, 10, 12)])
    );

    let copied = app.copy();
    assert!(rows(app.key(Key::Delete), 0).is_empty() && app.rects(Layer::Pickup).is_empty());
    app.press("4-collision-room").send(Event::Paste(copied)).frames(2);
    let pasted = &app.editor().level().tiles()[0];
    let (at, _) = pasted.rows.iter().next().unwrap();
    assert_eq!((pasted.name.as_str(), pasted.rows.count()), ("ground", 2));
    assert!(app.rects(Layer::Pickup).contains(&Rect::new(16 * at.x + 3, 16 * at.y - 14, 10, 12)));
}

#[test]
fn a_span_inserts_and_removes_whole_columns_and_stretches_what_crosses_it() {
    let mut app = Driver::with(&level(&["", ". 37 38 39", ". 189 . 190"], "goal: (x: 300, y: 0, w: 8, h: 8),"), 1.0);
    app.key(Key::I).drag([34, 100], [66, 100]);
    assert_eq!(
        (&rows(&app, 0)[1..], app.editor().level().goal().unwrap().x),
        (&[". 37 3*38 39", ". 189 3*. 190"].map(String::from)[..], 332)
    );
    assert_eq!(rows(app.drag([80, 100], [32, 100]), 0)[1..], [". 37 39", ". 189 190"]);
}

#[test]
fn layers_are_added_named_ordered_and_kept_from_being_painted() {
    let mut app = painting(&["189"]);
    app.press("Add a layer")
        .press("Name")
        .enter("leaves")
        .click(cell(2, 1))
        .press("Layer front")
        .press("Move the layer back");
    assert!(app.ctrl(Key::S).read(LEVEL_FILE).contains(r#"(name: "leaves", tileset: "wick", front: true, rows: ["#));
    assert_eq!([rows(&app, 0), rows(&app, 1)], [vec!["", ". . 36"], vec!["189"]]);
    for (verb, state) in [("Hide", "hidden"), ("Lock", "locked")] {
        assert!(app.press(&format!("{verb} leaves")).click(cell(5, 1)).shows(&format!("leaves is {state}")));
    }
    assert_eq!((rows(&app, 0).len(), app.press("Remove the layer").editor().level().tiles().len()), (2, 1));
}

#[test]
fn a_stroke_moves_the_badge_and_the_run_at_once() {
    let floor = [""; 10].into_iter().chain(["4*189 14*. 189 189"]).collect::<Vec<_>>();
    let mut app = Driver::with(&level(&floor, "goal: (x: 304, y: 128, w: 8, h: 32),"), 1.0);
    app.until_shown("Impossible").key(Key::F5).hold(Key::ArrowRight, 70).key(Key::Escape);
    assert_eq!(app.ending(), Outcome::Fell);
    app.key(Key::T).drag(cell(4, 10), cell(17, 10)).until_shown("Beatable in");
    assert_ne!(app.ending(), Outcome::Fell);
}

#[test]
fn a_frame_is_dragged_into_the_level_as_a_prop_and_sent_to_the_back() {
    let mut app = painting(&[]);
    for (frame, place) in [(5, [100, 40]), (7, [200, 40])] {
        let (from, to) = (app.frame_pos("Palette", frame), app.pos(place));
        app.drag_between([from, to]);
    }
    let frames = |app: &Driver| {
        app.editor().level().layer(Layer::Scenery).map(|(_, prop)| prop.fixed_frame()).collect::<Vec<_>>()
    };
    assert_eq!(frames(&app), [Some(5), Some(7)]);
    assert_eq!(frames(app.command("send to back")), [Some(7), Some(5)]);
    assert_eq!(frames(app.command("bring to front")), [Some(5), Some(7)]);
    let steps = app.editor().documents().history.done();
    assert_eq!(app.command("bring to front").editor().documents().history.done(), steps, "it is in front already");
}

#[test]
fn painting_goes_on_in_another_room_and_the_player_comes_back_afterward() {
    let mut app = painting(&[]);
    assert!(app.press("8-beetle-wood").shows("Palette"));
    assert!(app.key(Key::S).shows("SPRITE: HOPPER"));
    assert!(!app.key(Key::T).press("1-first-sector").shows("Palette"));
}
