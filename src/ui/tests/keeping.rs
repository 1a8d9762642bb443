//! Nothing is lost.

use eframe::egui::{Key, ViewportId};

use super::driver::{Driver, LEVEL, LEVEL_FILE};
use crate::model::Layer;

pub fn with_unsaved_platform() -> Driver {
    let mut app = Driver::new();
    app.key(Key::R).drag([96, 96], [160, 112]);
    app
}

pub fn platforms(app: &Driver) -> usize {
    app.rects(Layer::Platform).len()
}

#[test]
fn a_clean_level_reloads_as_a_step_and_a_half_written_one_does_not() {
    let mut app = Driver::new();
    app.settled().write(LEVEL_FILE, &LEVEL[..200]).until_shown("The last good version stays open");
    assert_eq!(platforms(&app), 2);
    app.write(LEVEL_FILE, &LEVEL.replace("x: 200", "x: 222")).until(|app| app.rects(Layer::Virus)[0].x == 222);
    assert_eq!(app.ctrl(Key::Z).rects(Layer::Virus)[0].x, 200);
}

#[test]
fn a_save_never_overwrites_a_change_on_disk_unasked() {
    let (mut app, theirs) = (with_unsaved_platform(), LEVEL.replace("x: 200", "x: 222"));
    app.settled().write(LEVEL_FILE, &theirs).until_shown("changed on disk").press("Decide later").ctrl(Key::S);
    assert_eq!(app.read(LEVEL_FILE), theirs);
    assert_eq!(platforms(app.press("Take the one on disk")), 2);
    assert!(app.ctrl(Key::Z).ctrl(Key::S).read(LEVEL_FILE).contains("x: 96, y: 96"));
}

#[test]
fn a_failed_save_says_so_and_keeps_the_work() {
    let mut app = with_unsaved_platform();
    std::fs::remove_dir_all(app.path("")).unwrap();
    app.ctrl(Key::S);
    assert!(app.shows("Could not save") && app.shows("Save the project elsewhere"));
    assert!(platforms(app.press("Close")) == 3 && app.editor().documents().is_unsaved(&app.path(LEVEL_FILE)));
}

#[test]
fn a_project_whose_folder_is_gone_is_saved_into_a_new_one() {
    let mut app = with_unsaved_platform();
    let (old, new) = (app.path(""), app.folder.path().join("rescued"));
    std::fs::remove_dir_all(old).unwrap();
    app.ctrl(Key::S)
        .press("Save the project elsewhere…")
        .frames(5)
        .enter(new.to_str().unwrap())
        .until_shown("Saved the project");
    let project = crate::Project::load(new).unwrap();
    assert_eq!(project.level("0-test").unwrap().count(Layer::Platform), 3);
    assert!(project.sprites().get("walker").unwrap().sheet.is_some());
}

#[test]
fn a_broken_file_and_a_missing_sprite_leave_the_rest_open() {
    let mut app = Driver::new();
    app.write("levels/5-snowfield.ron", "Level(\n  version: 1,\n  size: oops");
    std::fs::remove_file(app.path("sprites/spikes.ron")).unwrap();
    let folder = app.folder.clone();
    drop(app);
    let mut app = Driver::open(folder, 1.0);
    assert!(app.press("5-snowfield").shows("5-snowfield.ron:3"));
    app.key(Key::R).drag([96, 96], [160, 112]).ctrl(Key::S);
    assert!(platforms(&app) == 3 && app.read(LEVEL_FILE).contains("\"spikes\""));
}

#[test]
fn view_settings_come_back() {
    let mut app = Driver::new();
    app.ctrl(Key::G).press("Replays").ctrl(Key::Q);
    let again = Driver::open(app.folder.clone(), 1.0);
    assert!(again.editor().preferences.grid && again.shows("Sweep"));
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut app = with_unsaved_platform();
    let is_asleep = |app: &Driver| app.window.output().viewport_output[&ViewportId::ROOT].repaint_delay.as_secs() > 60;
    assert!(!is_asleep(&app));
    app.settled().until(is_asleep).frames(60).settled().until(is_asleep);
    assert!(is_asleep(&app));
}

#[test]
fn a_save_makes_the_folder_that_was_removed() {
    let mut app = with_unsaved_platform();
    std::fs::remove_dir_all(app.path("levels")).unwrap();
    assert!(app.ctrl(Key::S).shows("Saved") && app.read(LEVEL_FILE).contains("x: 96, y: 96"));
}

#[test]
fn a_project_that_is_deleted_and_made_again_is_still_watched() {
    let mut app = Driver::new();
    std::fs::remove_dir_all(app.settled().path("")).unwrap();
    app.until(|app| app.editor().is_busy()).settled();
    crate::files::new_project(&crate::files::Layout::at(&app.path("")), crate::files::Starter::Games).unwrap();
    for x in [222, 244] {
        app.write(LEVEL_FILE, &LEVEL.replace("x: 200", &format!("x: {x}")));
        app.until(|app| app.rects(Layer::Virus).first().is_some_and(|virus| virus.x == x)).settled();
    }
}

#[test]
fn a_reload_while_playing_keeps_what_was_collected_and_adds_what_is_new() {
    let level = LEVEL
        .replace("x: 200", "x: 500")
        .replace("    ],\n)", "    ],\n    pickups: [(sprite: \"present\", x: 70, y: 284)],\n)");
    let mut app = Driver::with(&level, 1.0);
    let pickups = |app: &Driver| app.editor().session.moment().state.pickups();
    app.settled().key(Key::F5).hold(Key::ArrowRight, 14).frames(20);
    assert_eq!(pickups(&app), 1);
    app.write(LEVEL_FILE, &level.replace("viruses: [", "viruses: [(sprite: \"spikes\", x: 200, y: 270),"));
    app.until(|app| app.rects(Layer::Virus).len() == 2).hold(Key::ArrowRight, 80);
    let state = &app.editor().session.moment().state;
    assert_eq!((state.outcome(), pickups(&app)), (crate::Outcome::Died, 1));
    assert!(state.position().x < 200);
}

#[test]
fn things_added_far_apart_on_two_branches_are_written_far_apart() {
    let row: String =
        (1..=6).map(|count| format!("        (sprite: \"spikes\", x: {}, y: 100),\n", 80 * count)).collect();
    let level = LEVEL.replace("        (sprite: \"spikes\", x: 200, y: 270),\n", &row);
    let [left, right] = [120, 440].map(|x| {
        let saved = Driver::with(&level, 1.0).key(Key::V).click([x, 200]).ctrl(Key::S).read(LEVEL_FILE);
        saved.lines().zip(level.lines()).position(|(new, old)| new != old).unwrap()
    });
    // Git merges two changes that have an unchanged line between them.
    assert!(left + 2 < right, "{left} {right}");
}

#[test]
fn a_solver_that_fails_takes_its_last_answer_away() {
    let mut app = Driver::new();
    let editor = app.until_shown("Beatable in").editor_mut();
    editor.answers.solver.start(&editor.project.clock, |_| panic!("on purpose"));
    assert!(!app.until_shown("The solver failed").shows("Beatable"));
    app.key(Key::R).drag([96, 96], [160, 112]).until_shown("Beatable in");
}
