//! Play-testers' attempts in the editor.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use super::driver::Driver;
use crate::editor::{Command, Mode};
use crate::game::{Attempt, Origin};
use crate::model::{Buttons, Note, Replay};

/// Runs into the spikes after a wait.
fn death(app: &Driver, wait: usize, note: Option<&str>) -> String {
    let stage = app.editor().session.stage();
    let inputs = [vec![Buttons::NONE; wait], vec![Buttons::RIGHT; 200]].concat().into_iter().collect();
    let mut attempt = Attempt { origin: Origin::Start, inputs };
    attempt.inputs.truncate(attempt.play(stage).state.tick);
    let notes = Vec::from_iter(note.map(|text| Note { tick: attempt.inputs.ticks(), text: text.into() }));
    let played_on = Some(crate::files::edition(&stage.level, &stage.sprites));
    crate::files::ron::write(&Replay { played_on, notes, ..attempt.to_replay(stage, "../0-test.ron".into()) }.into())
}

#[test]
fn dropped_attempts_are_summed_up_watched_and_cured_with_no_replay_turning_red() {
    let mut app = Driver::new();
    let [first, second] = [death(&app, 1, Some("unfair")) + &death(&app, 2, None), death(&app, 3, None)];
    app.write("ana.playtest", &first).write("bo.playtest", &second).write("cy.playtest", "Replay(oops");
    let dropped = Command::for_dropped(["ana", "bo", "cy"].map(|name| app.path(&format!("{name}.playtest"))).into());
    app.editor_mut().apply(dropped.unwrap());
    app.until_shown("3 attempts by 2 testers, 0 won");
    assert!(app.shows("cy.playtest:1") && app.draws("3 lost") && app.draws("\"unfair\"") && app.draws("gave up"));

    app.press("Dismiss").window.get_by_label_contains("3 lost to the virus").click();
    assert_eq!(app.frames(3).editor().session.mode(), Mode::Watching);
    assert!(app.shows("It would miss with"));
    app.key(Key::Escape)
        .key(Key::Home)
        .drag([208, 280], [208, 240])
        .until(|app| app.draws("3 of these 3 deaths would now miss"));
    assert!(app.shows("3 on an older version") && app.shows("3 lost to the virus"));
    app.press("Replays").until_shown("10 of 10 replays hold");
}

#[test]
fn a_single_attempt_in_the_project_is_watched_and_is_no_test() {
    let mut app = Driver::new();
    let attempt = death(&app, 1, None).replace("../0-test.ron", "C:/game/levels/0-test.ron");
    let unmarked: String = attempt.split_inclusive('\n').filter(|line| !line.contains("played_on")).collect();
    app.write("sent.ron", &unmarked);
    app.drop_file(&app.path("sent.ron")).until_shown("Testers");
    app.key(Key::Escape)
        .key(Key::Home)
        .drag([208, 280], [208, 240])
        .until(|app| app.draws("this death would now miss"));
    app.press("Replays").settled();
    assert!(app.shows("10 of 10 replays hold"));
}

#[test]
fn the_file_that_a_tester_sends_back_is_opened_from_the_menu() {
    let mut app = Driver::new();
    let attempt = death(&app, 1, None);
    app.write("ana.playtest", &attempt).press("File").press("Open a play-tester's file…").until_shown("ana.playtest");
    app.window.get_by_label_contains("ana.playtest").click();
    assert!(app.frames(3).press("Open").until_shown("1 attempt by 1 tester").shows("1 lost to the virus"));
}
