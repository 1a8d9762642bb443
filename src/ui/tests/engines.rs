//! Exporting for an engine, and its traces in the editor.

use std::io::Write;

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use super::driver::Driver;
use crate::geometry::Point;

/// Holds Right at 4 px a tick, from a standstill.
fn rows(ticks: std::ops::Range<u32>) -> String {
    ticks.map(|tick| format!("{tick},{},276,{}\n", 40 + 4 * tick, if tick == 0 { "" } else { "Right" })).collect()
}

fn with_trace(ticks: u32) -> Driver {
    let mut app = Driver::new();
    app.write("run.csv", &format!("tick,x,y,buttons\n{}", rows(0..ticks)));
    app.drop_file(&app.path("run.csv")).until_shown("parts from it on tick 1");
    app
}

#[test]
fn an_export_is_remembered_and_repeated_on_every_save() {
    let mut app = Driver::new();
    app.command("Export the project for").press("JSON").press("Export again on every save");
    app.press("Export").until_shown("Exported");
    let has_both = |app: &Driver| app.read("export/json/levels/0-test.json").contains(r#""x":320"#);
    assert!(has_both(&app));

    app.frames(60);
    let folder = app.folder.clone();
    drop(app);
    let mut app = Driver::open(folder, 1.0);
    app.click([400, 310]).key(Key::Delete).frames(5);
    assert!(has_both(&app));
    app.ctrl(Key::S).until(|app| !has_both(app));
}

#[test]
fn a_trace_is_put_on_the_timeline_with_its_faults_and_followed_as_it_grows() {
    let mut app = with_trace(20);
    assert_eq!(app.player_at(), Point::new(116, 276));
    assert!(app.shows("No fault") && app.draws("by Boxwright's rules"));

    let mut file = std::fs::OpenOptions::new().append(true).open(app.path("run.csv")).unwrap();
    file.write_all((rows(20..70) + "70,320,2").as_bytes()).unwrap();
    app.until_shown("and nothing happened").until(|app| app.player_at() == Point::new(316, 276));
    app.window.get_by_label_contains("and nothing happened").click();
    assert!(app.frames(3).player_at().x < 220 && app.draws("missed hit"));

    app.drag([208, 280], [208, 200]).until_shown("No fault");
}

#[test]
fn a_death_in_a_trace_is_explained_as_any_other() {
    let mut app = Driver::new();
    app.write("run.csv", &format!("tick,x,y,buttons,event\n{}39,196,276,Right,died\n", rows(0..39)));
    app.drop_file(&app.path("run.csv")).until_shown("It would miss with");
}

#[test]
fn matching_changes_the_movement_in_one_step() {
    let mut app = with_trace(25);
    let run = |app: &Driver| app.editor().documents().sprites().or_placeholder("walker").movement.run.get();
    app.command("Match my game").until_shown("The worst miss is 0.0 px").until_shown("did not show jump");
    app.press("Use this movement").until_shown("stays within 2 px");
    assert_eq!(run(&app), 4.0);
    assert_eq!(run(app.ctrl(Key::Z)), 2.5);
}
