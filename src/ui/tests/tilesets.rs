//! From a PNG to a tileset with shapes, terrains and animations.

use eframe::egui::{Key, Modifiers, vec2};
use image::{Rgba, RgbaImage};

use super::driver::Driver;
use crate::geometry::{Point, Rect, Size};
use crate::model::Sprite;

fn shipped_sheet() -> RgbaImage {
    image::open(concat!(env!("CARGO_MANIFEST_DIR"), "/sprites/wick.png")).unwrap().into_rgba8()
}

fn dropping(sheet: &RgbaImage) -> Driver {
    let mut app = Driver::new();
    let file = app.folder.path().join("bare.png");
    sheet.save(&file).unwrap();
    app.drop_file(&file).until_shown("New tileset");
    app
}

/// The workbench, with a tileset that has only art.
fn bare() -> Driver {
    let mut app = dropping(&shipped_sheet());
    app.press("Make the sprite");
    app
}

fn tileset(app: &Driver) -> &Sprite {
    app.editor().documents().sprites().get("bare").unwrap()
}

fn shapes(app: &Driver, frame: u32) -> Vec<(&str, Rect)> {
    tileset(app).shapes.of_frame(frame).map(|(_, shape)| (shape.thing.noun(), shape.thing.rect().unwrap())).collect()
}

impl Driver {
    fn brush(&mut self, brush: &str, from: u32, to: u32) -> &mut Self {
        self.press(brush);
        let [from, to] = [from, to].map(|frame| self.frame_pos("Sheet", frame));
        self.drag_between([from, to]).frames(1)
    }
}

#[test]
fn a_sheet_with_gaps_is_offered_as_a_tileset_and_enter_in_a_number_does_not_make_it() {
    let plain = shipped_sheet();
    let gapped = RgbaImage::from_fn(2 + 12 * 18 - 2, 2 + 20 * 18 - 2, |x, y| {
        let [x, y] = [x, y].map(|at| at.checked_sub(1).filter(|at| at % 18 < 16).map(|at| at / 18 * 16 + at % 18));
        x.zip(y).map_or(Rgba([255, 0, 255, 255]), |(x, y)| *plain.get_pixel(x, y))
    });
    let mut app = dropping(&gapped);
    assert!(app.press("Frame w").enter("16").shows("New tileset"));
    app.press("Make the sprite");
    assert_eq!(
        (tileset(&app).source(13), &**app.editor().level().player()),
        (Some(Rect::new(19, 19, 16, 16)), "walker")
    );
}

#[test]
fn fit_proposes_the_shapes_that_the_art_shows() {
    let mut app = bare();
    assert_eq!(tileset(&app).size, Size::new(16, 16));
    assert!(shapes(app.press("Fit boxes to the art"), 33).is_empty());
    app.press("Accept");
    let whole = Rect::new(0, 0, 16, 16);
    for (frame, noun) in [(33, "platform"), (149, "slope"), (165, "ladder"), (184, "water")] {
        assert_eq!(shapes(&app, frame), [(noun, whole)]);
    }
    assert_eq!(shapes(&app, 150), [("slope", Rect::new(0, 8, 16, 8))]);
    assert_eq!([shapes(&app, 154)[0].0, shapes(&app, 174)[0].0], ["hazard", "platform"]);
    assert!(shapes(&app, 22).is_empty() && shapes(&app, 195).is_empty());
}

#[test]
fn a_block_becomes_a_terrain_in_one_gesture_and_says_what_it_lacks() {
    let mut app = bare();
    assert!(app.brush("Terrain", 0, 13).shows("The layouts are"));
    app.brush("Terrain", 0, 47);
    let shipped = &app.editor().documents().sprites().get("wick").unwrap().terrains;
    assert!(
        tileset(&app)
            .terrains
            .iter()
            .map(|tile| (tile.frame, tile.joins))
            .eq(shipped[..47].iter().map(|tile| (tile.frame, tile.joins)))
    );
    assert_eq!(shapes(&app, 47).len(), 1);

    app.brush("Terrain", 49, 75).key(Key::F2).click([200, 100]);
    assert!(app.shows("has no frame for a cell by itself"));
}

#[test]
fn joins_are_marked_by_hand_and_a_frame_has_a_weight() {
    let mut app = bare();
    app.press("Joins by hand");
    for offset in [vec2(13.0, 0.0), vec2(-13.0, 13.0)] {
        let pos = app.frame_pos("Sheet", 5) + offset;
        app.button(pos, true, Modifiers::NONE).button(pos, false, Modifiers::NONE).frames(30);
    }
    app.press("Weight").enter("4").press("Terrain's name").enter("rock").ctrl(Key::S);
    assert!(app.read("sprites/bare.ron").contains(r#"(name: "rock", frame: 5, joins: [E, SW], weight: 4.0),"#));
}

#[test]
fn a_hazard_is_fitted_dragged_and_measured_as_any_box() {
    let mut app = bare();
    let fitted = shapes(app.brush("Hazard", 154, 154), 154)[0].1;
    assert!(fitted.y >= 8 && !app.shows("will feel unfair"));
    let [from, to] = [fitted.centre(), fitted.centre() - Point::new(0, 8)].map(|pixel| app.sprite_pos(pixel));
    app.drag_between([from, to]).frames(1);
    assert_eq!(shapes(&app, 154)[0].1, fitted + Point::new(0, -8));
    assert!(app.shows("of the Hazard area is blank in frame 154"));
    assert_eq!(tileset(app.brush("Animate", 1, 4)).animations["tile 1"].frames, [1, 2, 3, 4]);
}

#[test]
fn a_box_that_is_spread_over_the_sheet_is_a_terrain_and_its_gaps_are_not_painted() {
    let plain = shipped_sheet();
    let is_gap = |x: u32, y: u32| y < 80 && (x / 16 % 2 == 1 || y / 16 % 2 == 1);
    let mut app = dropping(&RgbaImage::from_fn(192, 320, |x, y| match (is_gap(x, y), y < 80) {
        (true, _) => Rgba([0; 4]),
        (false, true) => *plain.get_pixel(16 * 9 + x % 16, 16 * 2 + y % 16),
        (false, false) => *plain.get_pixel(x, y),
    }));
    app.press("Tile").press("16").press("Make the sprite").brush("Terrain", 0, 52);
    app.key(Key::F2).chord(Modifiers::SHIFT, Key::P).drag([24, 24], [56, 56]);
    let [from, to] = [0, 2].map(|frame| app.frame_pos("Palette", frame));
    app.pull(from, to).button(to, false, Modifiers::NONE).drag([24, 88], [56, 88]);
    let rows: Vec<_> = app.editor().level().tiles()[0].rows.rows().collect();
    assert_eq!(rows, ["", ". 0 2 4", ". 24 26 28", ". 48 50 52", "", ". 0 . 2"]);
}
