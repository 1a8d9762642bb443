//! The world view, and levels that lead to each other.

use eframe::egui::{Key, Pos2};
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, LEVEL_FILE};
use super::tiles::level;
use crate::editor::{Dialog, Pick};
use crate::files::{Layout, Starter, new_project};
use crate::geometry::Point;
use crate::model::{Layer, Outcome};
use crate::ui::paint::to_egui;

const NEXT: &str = "levels/1-next.ron";

/// Two rooms with a floor each, the first of which has `more`.
fn two_rooms(more: &str) -> Driver {
    let floor: Vec<_> = ["20*33"].into_iter().chain([""; 9]).chain(["20*33"; 2]).collect();
    let folder = tempfile::tempdir().unwrap();
    let project = Layout::at(&folder.path().join("project"));
    new_project(&project, Starter::Empty).unwrap();
    std::fs::remove_file(project.levels().join("1-start.ron")).unwrap();
    std::fs::write(project.root.join(LEVEL_FILE), level(&floor, more)).unwrap();
    std::fs::write(project.root.join(NEXT), level(&floor, "world: (640, 0), goal: (x: 100, y: 128, w: 8, h: 32),"))
        .unwrap();
    let mut app = Driver::open(folder.into(), 1.0);
    app.key(Key::F4).frames(20);
    app
}

impl Driver {
    /// Where a pixel of a level is in the world view.
    pub fn world_pos(&self, file: &str, [x, y]: [i32; 2]) -> Pos2 {
        let world = &self.editor().world;
        to_egui(world.view.pos(world.rect_of(&self.path(file)).unwrap().corner() + Point::new(x, y)))
    }

    fn drag_in_world(&mut self, from: (&str, [i32; 2]), to: (&str, [i32; 2])) -> &mut Self {
        let [from, to] = [from, to].map(|(file, pixel)| self.world_pos(file, pixel));
        self.drag_between([from, to]).frames(1).ctrl(Key::S)
    }
}

#[test]
fn levels_that_are_butted_together_are_joined_walked_through_and_parted_again() {
    let mut app = two_rooms("");
    app.drag_in_world((LEVEL_FILE, [160, 90]), (NEXT, [-163, 92]));
    assert!(
        app.read(LEVEL_FILE).contains(r#"(kind: Exit, x: 318, y: 16, w: 2, h: 144, to: "1-next.ron", at: (4, 136)),"#)
    );
    assert!(app.read(NEXT).contains(r#"(kind: Exit, x: 0, y: 16, w: 2, h: 144, to: "0-test.ron", at: (296, 136)),"#));

    app.key(Key::F5).hold(Key::ArrowRight, 240).key(Key::Escape);
    assert_eq!(app.editor().documents().level_file(), Some(&*app.path(NEXT)));
    assert_eq!(app.ending(), Outcome::Won);

    app.key(Key::F4).drag_in_world((LEVEL_FILE, [160, 90]), (NEXT, [-300, 90]));
    assert!(!app.read(LEVEL_FILE).contains("Exit") && !app.read(NEXT).contains("Exit"));
}

#[test]
fn a_door_is_dragged_to_the_ground_of_another_level_and_follows_both_when_they_move() {
    let mut app = two_rooms("zones: [(kind: Exit, x: 200, y: 128, w: 16, h: 32)],");
    app.drag_in_world((LEVEL_FILE, [208, 144]), (NEXT, [250, 130]));
    let exit = app.editor().level().layer(Layer::Zone).next().unwrap().1.destination().clone();
    assert_eq!(
        (exit.to.as_deref(), exit.at.map(|at| ((at.x - 240).abs() <= 2, at.y))),
        (Some("1-next.ron"), Some((true, 136)))
    );

    app.key(Key::F5).hold(Key::ArrowRight, 10).key(Key::Escape).ctrl(Key::R);
    app.choose("1-next", "Rename…").enter("caves/deep").choose("0-test", "Rename…").enter("woods/edge").ctrl(Key::S);
    assert!(app.read("levels/woods/edge.ron").contains(r#"to: "../caves/deep.ron""#));
    assert!(app.read("levels/replays/0-test.ron").contains(r#""../woods/edge.ron""#));
}

#[test]
fn a_new_project_may_be_empty_and_an_error_does_not_cover_its_dialog() {
    let mut app = Driver::new();
    app.drop_file(&app.path("nowhere.tmx")).command("new project").press("Empty");
    let dialog = &app.editor().project.dialog;
    assert!(matches!(dialog, Some(Dialog::Pick(Pick::NewProject(Starter::Empty)))));
    let error = app.window.get_by_label_contains("is not there").rect();
    assert!(error.bottom() < 100.0, "{error:?}");
}

#[test]
fn a_door_still_arrives_on_the_same_ground_once_its_room_is_widened() {
    let mut app = two_rooms("world: (0, 0),");
    let door = r#"zones: [(kind: Exit, x: 200, y: 128, w: 16, h: 32, to: "0-test.ron", at: (240, 136))],"#;
    app.write(NEXT, &level(&["20*33"], door)).until_shown("Reloaded").key(Key::F4).key(Key::F).frames(2);

    app.key(Key::I).drag([160, 64], [192, 64]).ctrl(Key::S);
    assert!(app.read(NEXT).contains("at: (272, 136)"));

    let middle = app.editor().level().bounds().centre().y;
    let grip = app.key(Key::S).pos([0, middle]) - eframe::egui::vec2(3.0, 0.0);
    let beyond = app.pos([32, middle]) - eframe::egui::vec2(3.0, 0.0);
    app.drag_between([grip, beyond]).ctrl(Key::S);
    assert!(app.read(NEXT).contains("at: (240, 136)"));
    assert!(app.read(LEVEL_FILE).contains("world: (32, 0)"));

    app.ctrl(Key::Z).ctrl(Key::S);
    assert!(app.read(NEXT).contains("at: (272, 136)"));
}
