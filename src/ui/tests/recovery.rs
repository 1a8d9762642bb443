//! Work that an editor had not saved when it ended.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Key;
use tempfile::TempDir;

use super::driver::{Driver, LEVEL, LEVEL_FILE};
use super::keeping::{platforms, with_unsaved_platform};
use crate::files::preferences::Home;

/// Ends the editor with no proper exit, once it has made its copy.
fn crash(mut app: Driver) -> Arc<TempDir> {
    app.settled().folder.clone()
}

/// The files among the recovery copies that hold `text`.
fn holding(folder: &TempDir, text: &str) -> Vec<PathBuf> {
    let all =
        walkdir::WalkDir::new(Home::inside(folder.path()).recovery).into_iter().map(|entry| entry.unwrap().into_path());
    all.filter(|file| fs::read_to_string(file).is_ok_and(|held| held.contains(text))).collect()
}

fn change_copy(folder: &TempDir, change: impl Fn(&str) -> String) -> PathBuf {
    let copy = holding(folder, "x: 96").remove(0);
    fs::write(&copy, change(&fs::read_to_string(&copy).unwrap())).unwrap();
    copy
}

#[test]
fn unsaved_work_is_offered_after_a_crash_but_not_to_a_second_editor() {
    let mut app = with_unsaved_platform();
    app.settled();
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
    app.settled().ctrl(Key::Q);
    assert!(app.shows("Save your work first?"));
    assert_eq!(platforms(app.press("Cancel")), 3);
    app.ctrl(Key::Q).press("Don't save");
    let folder = app.folder.clone();
    drop(app);
    assert!(!Driver::open(folder, 1.0).shows("Recover"));
}

#[test]
fn work_that_is_put_off_is_offered_again() {
    let folder = crash(with_unsaved_platform());
    Driver::open(folder.clone(), 1.0).press("Not now").ctrl(Key::Q);
    assert_eq!(platforms(Driver::open(folder, 1.0).press("Recover")), 3);
}

#[test]
fn a_draft_with_a_damaged_word_is_kept_and_is_not_called_recovered() {
    let folder = crash(with_unsaved_platform());
    change_copy(&folder, |text| text.replace("Solid", "Sol1d"));
    let mut app = Driver::open(folder.clone(), 1.0);
    assert!(app.press("Recover").shows("Could not recover") && !app.shows("Recovered"));
    let kept = holding(&folder, "Sol1d").into_iter().find(|file| app.shows(file.to_str().unwrap())).unwrap();
    app.settled().ctrl(Key::Q);
    Driver::open(folder.clone(), 1.0).ctrl(Key::Q);
    assert!(fs::read_to_string(kept).unwrap().contains("x: 96"));
}

#[test]
fn a_copy_that_is_cut_short_is_kept_and_named() {
    let folder = crash(with_unsaved_platform());
    let copy = change_copy(&folder, |text| text[..text.len() - 40].into());
    let mut app = Driver::open(folder, 1.0);
    assert!(app.shows(copy.to_str().unwrap()));
    app.ctrl(Key::Q);
    assert!(copy.exists());
}

#[cfg(unix)]
#[test]
fn work_done_through_a_link_is_offered_at_the_projects_own_path() {
    let folder = Driver::new().folder;
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("project", &link).unwrap();
    let mut app = Driver::open_at(folder, &link, 1.0);
    app.key(Key::R).drag([96, 96], [160, 112]);
    let mut app = Driver::open(crash(app), 1.0);
    assert!(app.press("Recover").ctrl(Key::S).read(LEVEL_FILE).contains("x: 96, y: 96"));
}

#[test]
fn a_new_sprite_is_recovered_with_its_picture() {
    let mut app = Driver::new();
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/sprites/hero.png");
    app.drop_file(picture.as_ref()).until_shown("Make the sprite").press("Make the sprite");
    let mut app = Driver::open(crash(app), 1.0);
    assert_eq!(
        fs::read(app.press("Recover").ctrl(Key::S).path("sprites/hero.png")).unwrap(),
        fs::read(picture).unwrap()
    );
}
