//! Nothing is lost.

use eframe::egui::{Key, ViewportId};

use super::driver::{Driver, LEVEL, LEVEL_FILE};
use crate::model::Layer;

fn with_unsaved_platform() -> Driver {
    let mut app = Driver::new();
    app.key(Key::R).drag([96, 96], [160, 112]);
    app
}

fn platforms(app: &Driver) -> usize {
    app.rects(Layer::Platform).len()
}

fn is_at_rest(app: &Driver) -> bool {
    !app.editor().is_busy()
}

#[test]
fn unsaved_work_is_offered_after_a_crash_but_not_to_a_second_editor() {
    let mut app = with_unsaved_platform();
    app.until(is_at_rest);
    let folder = app.folder.clone();
    assert!(!Driver::open(folder.clone(), 1.0).shows("Recover"));
    // Dropped with no proper exit.
    drop(app);
    let mut app = Driver::open(folder, 1.0);
    assert_eq!(app.read(LEVEL_FILE), LEVEL);
    assert_eq!(platforms(app.press("Recover")), 3);
    assert!(app.ctrl(Key::S).read(LEVEL_FILE).contains("x: 96, y: 96"));
}

#[test]
fn quitting_asks_first_and_work_that_is_given_up_is_not_offered_again() {
    let mut app = with_unsaved_platform();
    app.until(is_at_rest).ctrl(Key::Q);
    assert!(app.shows("Save your work first?"));
    assert_eq!(platforms(app.press("Cancel")), 3);
    app.ctrl(Key::Q).press("Don't save");
    let folder = app.folder.clone();
    drop(app);
    assert!(!Driver::open(folder, 1.0).shows("Recover"));
}

#[test]
fn a_clean_level_reloads_as_a_step_and_a_half_written_one_does_not() {
    let mut app = Driver::new();
    app.until(is_at_rest).write(LEVEL_FILE, &LEVEL[..200]).until_shown("The last good version stays open");
    assert_eq!(platforms(&app), 2);
    app.write(LEVEL_FILE, &LEVEL.replace("x: 200", "x: 222")).until(|app| app.rects(Layer::Virus)[0].x == 222);
    assert_eq!(app.ctrl(Key::Z).rects(Layer::Virus)[0].x, 200);
}

#[test]
fn a_save_never_overwrites_a_change_on_disk_unasked() {
    let (mut app, theirs) = (with_unsaved_platform(), LEVEL.replace("x: 200", "x: 222"));
    app.until(is_at_rest).write(LEVEL_FILE, &theirs).until_shown("changed on disk").press("Decide later").ctrl(Key::S);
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
    assert!(platforms(app.press("Close")) == 3 && app.editor().workspace.is_unsaved(&app.path(LEVEL_FILE)));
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
    app.ctrl(Key::G).press("Runs").ctrl(Key::Q);
    let again = Driver::open(app.folder.clone(), 1.0);
    assert!(again.editor().preferences.grid && again.shows("Sweep"));
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut app = with_unsaved_platform();
    let is_asleep = |app: &Driver| app.window.output().viewport_output[&ViewportId::ROOT].repaint_delay.as_secs() > 60;
    assert!(!is_asleep(&app));
    app.until(is_at_rest).until(is_asleep).frames(60).until(is_at_rest).until(is_asleep);
    assert!(is_asleep(&app));
}
