//! Files of other tools, followed while the editor runs.

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::driver::Driver;
use crate::model::{Layer, Outcome, ZoneKind};

/// Six cells of floor, of which the fourth may be another tile, with a coin over them.
fn map(fourth: u32, coin: i32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="6" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="plain" tilewidth="16" tileheight="16" tilecount="2" columns="2"/>
        <layer id="1" name="ground" width="6" height="2"><data encoding="csv">0,0,0,0,0,0,1,1,1,{fourth},1,1</data></layer>
        <objectgroup id="2" name="things"><object id="1" type="player" x="0" y="0" width="12" height="16"/>
        <object id="2" type="goal" x="80" y="0" width="16" height="16"/>
        <object id="3" type="coin" x="{coin}" y="0" width="8" height="8"/></objectgroup></map>"#
    )
}

impl Driver {
    fn dropping(text: &str) -> Self {
        let mut app = Self::new();
        std::fs::create_dir(app.path("maps")).unwrap();
        app.write("maps/m.tmx", text);
        app.drop_file(&app.path("maps/m.tmx")).until_shown("Meaning of ground").settled();
        app
    }

    fn linked() -> Self {
        let mut app = Self::dropping(&map(1, 32));
        app.press("Import").until(|app| app.editor().documents().links().count() == 1).settled();
        app
    }

    fn coin(&self) -> i32 {
        self.rects(Layer::Pickup)[0].x
    }
}

#[test]
fn a_save_of_the_source_is_followed_as_one_step_and_moves_the_run() {
    let mut app = Driver::linked();
    app.key(Key::F5).hold(Key::ArrowRight, 90).key(Key::Escape);
    assert_eq!(app.ending(), Outcome::Won);
    let steps = app.editor().documents().history.done();
    app.write("maps/m.tmx", &map(0, 40).replace("1,1,1,0,1,1", "1,0,0,0,0,1")).until(|app| app.coin() == 40).settled();
    assert_ne!(app.ending(), Outcome::Won);
    assert_eq!(app.editor().documents().history.done(), steps + 1);
    assert!(app.read("levels/m.ron").contains("x: 40"));

    app.ctrl(Key::Z).ctrl(Key::S).settled();
    assert_eq!(app.coin(), 32);
    app.press("Links").press("Sync now").until(|app| app.coin() == 40);
}

#[test]
fn a_conflict_is_settled_with_a_click_and_a_broken_source_says_so() {
    let mut app = Driver::linked();
    app.click([36, 4]).key(Key::ArrowRight).write("maps/m.tmx", &map(1, 48)).until_shown("Take the source's");
    assert_eq!(app.coin(), 33);
    app.press("Take the source's").until(|app| app.coin() == 48 && !app.shows("Keep mine"));

    app.write("maps/m.tmx", &map(1, 64)[..200]).until_shown("Links (1)");
    assert_eq!(app.coin(), 48);
    app.write("maps/m.tmx", &map(1, 64)).until(|app| app.coin() == 64 && !app.shows("Dismiss"));
}

#[test]
fn a_link_follows_into_a_renamed_level() {
    let mut app = Driver::linked();
    app.choose("m", "Rename…").enter("caves/deep").ctrl(Key::S);
    app.write("maps/m.tmx", &map(1, 48)).until(|app| app.coin() == 48).settled();
    assert!(app.read("levels/caves/deep.ron").contains("x: 48") && !app.path("levels/m.ron").exists());
}

#[test]
fn a_click_in_the_preview_gives_a_tile_its_role_and_what_is_made_up_is_confirmed() {
    let mut app = Driver::dropping(&map(2, 32));
    let preview = app.window.get_by_label("Preview").rect();
    let pos = preview.center() + eframe::egui::vec2(12.0, 12.0);
    app.button(pos, true, Modifiers::NONE).button(pos, false, Modifiers::NONE).frames(2).press("hazard").settled();
    app.press("Import").until_shown("Confirm what was made up");
    let shapes = &app.editor().documents().sprites().get("plain").unwrap().shapes;
    assert!(shapes.of_frame(1).all(|(_, shape)| shape.thing.is_zone(&ZoneKind::Hazard)) && shapes.0.len() == 2);

    app.press("Confirm what was made up").write("maps/m.tmx", &map(2, 48)).until(|app| app.coin() == 48);
    assert!(!app.shows("Confirm what was made up"));
}
