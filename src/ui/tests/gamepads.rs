//! Playing with a gamepad.

use eframe::egui::Key;

use super::driver::Driver;
use crate::editor::{Mode, Tester};
use crate::geometry::Point;
use crate::model::Outcome;
use crate::tasks::gamepad::{Axis, PadButton, PadId, Signal};
use crate::ui::tester::TesterApp;

const START: Point = Point::new(40, 276);

fn mode(app: &Driver) -> Mode {
    app.editor().session.mode()
}

/// Down and up again between two frames.
fn tap(app: &mut Driver, button: PadButton) -> &mut Driver {
    app.pad(Signal::Button(button, true)).pad(Signal::Button(button, false)).frames(4)
}

#[test]
fn start_plays_and_pauses_but_not_behind_a_dialog() {
    let mut app = Driver::new();
    assert_eq!(mode(tap(&mut app, PadButton::Start)), Mode::Live);
    assert_eq!(mode(tap(&mut app, PadButton::Start)), Mode::Paused);
    assert_eq!(mode(tap(app.key(Key::F1), PadButton::Start)), Mode::Paused);
}

#[test]
fn the_stick_runs_until_the_pad_is_unplugged() {
    let mut app = Driver::new();
    tap(&mut app, PadButton::Start).pad(Signal::Stick(Axis::Across, 0.9)).frames(15);
    let stopped = app.pad(Signal::Unplugged).frames(30).player_at();
    assert!(stopped.x > START.x);
    assert_eq!(app.frames(10).player_at(), stopped);
}

#[test]
fn a_key_that_comes_up_does_not_let_go_of_the_pad() {
    let mut app = Driver::new();
    app.key(Key::F5).pad(Signal::Button(PadButton::Right, true)).hold(Key::ArrowRight, 2).frames(80);
    assert_eq!(app.ending(), Outcome::Died);
}

#[test]
fn a_tap_shorter_than_a_frame_jumps_and_up_does_not() {
    let mut app = Driver::new();
    tap(&mut app, PadButton::Start).pad(Signal::Stick(Axis::Down, -1.0)).frames(4);
    assert_eq!(app.player_at(), START);
    assert!(tap(&mut app, PadButton::South).player_at().y < START.y);
}

#[test]
fn a_jump_that_is_held_into_a_new_game_counts_only_when_pressed_again() {
    let mut app = Driver::new();
    app.pad(Signal::Button(PadButton::South, true));
    tap(&mut app, PadButton::Start).pad(Signal::Button(PadButton::Right, true)).frames(4);
    assert_eq!(app.player_at().y, START.y);
    app.pad(Signal::Button(PadButton::South, false));
    assert!(tap(&mut app, PadButton::South).player_at().y < START.y);
}

#[test]
fn a_window_that_is_not_in_front_ignores_the_pad() {
    let mut app = Driver::new();
    app.window.input_mut().focused = false;
    assert_eq!(mode(tap(app.frames(1), PadButton::Start)), Mode::Paused);
}

#[test]
fn a_play_tester_can_use_one() {
    let folder = crate::tests::copy_of_games();
    let (level, sent) = (folder.path().join("project/levels/1-first-sector.ron"), folder.path().join("sent"));
    let tester = Tester::new(&level, Some(sent.clone()), Default::default()).unwrap();
    let app = TesterApp::new(&Default::default(), tester, Default::default());
    let mut window = egui_kittest::Harness::builder().with_step_dt(0.05).build_ui_state(|ui, app| app.frame(ui), app);
    window.state().gamepads.fake(PadId(0), Signal::Stick(Axis::Across, 1.0));
    window.run_steps(5);
    window.key_press(Key::R);
    window.run_steps(2);
    let kept = crate::Replay::load(sent.join("1-first-sector-running.ron")).unwrap();
    assert_eq!(kept.inputs.last(), crate::Buttons::RIGHT);
}
