//! Playing, rewinding, and what the editor says of a run.

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::driver::{Driver, LEVEL, LEVEL_FILE, tester_window};
use crate::editor::{Mode, Tester};
use crate::geometry::Point;
use crate::model::{BoxKind, Outcome};

fn run_into_the_spikes() -> Driver {
    let mut app = Driver::new();
    app.key(Key::F5).hold(Key::ArrowRight, 80);
    assert_eq!(app.ending(), Outcome::Died);
    app
}

#[test]
fn playing_labels_the_struck_side_and_changes_no_level() {
    let mut app = Driver::new();
    app.key(Key::R).drag([96, 240], [112, 304]).ctrl(Key::S).key(Key::F5).hold(Key::D, 40);
    assert_eq!(app.player_at(), Point::new(79, 276));
    assert!(app.draws("Right box on wall's left") && app.draws("top"));
    assert!(!app.ctrl(Key::L).draws("Right box on wall's left"));
    assert!(app.shows("Saved"));
}

#[test]
fn points_that_would_cover_each_other_are_added_up() {
    let pickups = r#"pickups: [(sprite: "bit", x: 80, y: 284), (sprite: "bit", x: 96, y: 284)], viruses"#;
    let mut app = Driver::with(&LEVEL.replace("viruses", pickups), 1.0);
    app.key(Key::F5).hold(Key::ArrowRight, 30);
    assert!(app.draws("+500") && !app.draws("+250"));
}

#[test]
fn a_tap_shorter_than_a_tick_still_jumps() {
    let mut app = Driver::new();
    app.key(Key::F5);
    for pressed in [true, false] {
        let tap = eframe::egui::Event::Key {
            key: Key::Space,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        app.window.input_mut().events.push(tap);
    }
    assert!(app.frames(4).player_at().y < 276);
}

#[test]
fn a_box_that_is_dragged_shows_in_the_running_game_in_the_same_frame() {
    let mut app = Driver::new();
    app.key(Key::F5).hold(Key::ArrowRight, 10).frames(20).press("Death box");
    let (before, death) = (app.player_at(), app.hitbox("walker", BoxKind::Death));
    let (from, to) = (app.sprite_pos(death.centre()), app.sprite_pos(death.centre() + Point::new(2, 0)));
    app.pull(from, to);
    assert_eq!(app.editor().session.stage().player.first(&BoxKind::Death), Some(death + Point::new(2, 0)));
    assert_eq!((app.player_at(), app.editor().session.mode()), (before, Mode::Live));
}

#[test]
fn a_death_is_explained_and_its_remedy_wins_the_run_which_is_then_saved() {
    let mut app = run_into_the_spikes();
    assert!(app.shows("the Death box met spikes' Death box on its left, moving 2 px right"));
    app.press("Other changes").press("spikes' Death box 3 px shorter at the bottom");
    assert_eq!(app.ending(), Outcome::Won);
    assert!(app.draws("wins") && app.editor().session.run().has_coasted());
    app.ctrl(Key::R);
    let saved = crate::files::ron_files(&crate::files::Disk, &app.path("levels/replays"), 1)
        .into_iter()
        .map(crate::Replay::load);
    assert!(saved.flatten().any(|replay| replay.level == "../0-test.ron" && replay.expect == Some(Outcome::Won)));
}

#[test]
fn the_trail_is_run_again_during_a_drag() {
    let mut app = run_into_the_spikes();
    app.key(Key::Escape).key(Key::F);
    let (from, to) = (app.pos([208, 280]), app.pos([208, 200]));
    assert_eq!(app.pull(from, to).ending(), Outcome::Won);
    assert_eq!(app.editor().session.old.as_ref().unwrap().fate.outcome, Outcome::Died);
    assert_eq!(app.key(Key::Escape).ending(), Outcome::Died);
}

#[test]
fn a_run_is_stepped_back_and_taken_over_from_the_playhead() {
    let mut app = run_into_the_spikes();
    let end = app.player_at();
    for _ in 0..20 {
        app.key(Key::Comma);
    }
    assert_eq!(app.player_at(), end - Point::new(50, 0));
    app.key(Key::F5).hold(Key::ArrowLeft, 30);
    assert_eq!((app.ending(), app.editor().session.earlier().count()), (Outcome::Running, 1));
}

#[test]
fn keep_going_marks_a_death_and_plays_on_whatever_the_overlays() {
    let ends = [false, true].map(|switches_overlays| {
        let mut app = Driver::new();
        app.press("Keep going").key(Key::F5).window.key_down(Key::ArrowRight);
        if switches_overlays {
            app.frames(1).ctrl(Key::B).ctrl(Key::L).ctrl(Key::T).ctrl(Key::J);
        }
        app.frames(230);
        assert_eq!(app.ending(), Outcome::Died);
        app.editor().session.moment().state.clone()
    });
    assert_eq!((ends[0].outcome(), ends[0].position()), (Outcome::Won, ends[1].position()));
}

#[test]
fn playing_from_the_pointer_leaves_the_start_alone() {
    let mut app = Driver::new();
    app.click([450, 200]).key(Key::F6).frames(40).chord(Modifiers::SHIFT, Key::F5).frames(40);
    assert_eq!((app.player_at(), app.editor().level().start().at), (Point::new(440, 276), Point::new(40, 276)));
}

#[test]
fn widening_a_gap_flips_the_badge_and_a_click_plays_the_solution() {
    let mut app = Driver::new();
    app.until_shown("Beatable in").drag([400, 312], [640, 312]).until_shown("Impossible");
    app.ctrl(Key::Z).until_shown("Beatable in").window.get_by_label_contains("Beatable in").click();
    assert_eq!((app.frames(3).editor().session.mode(), app.ending()), (Mode::Watching, Outcome::Won));
}

#[test]
fn a_change_that_breaks_replays_says_so_and_one_can_be_accepted() {
    let mut app = Driver::new();
    app.press("Replays")
        .until_shown("10 of 10 replays hold")
        .press("Death box")
        .press("Box h")
        .enter("40")
        .until_shown("breaks");
    let button = app.window.query_all_by_label_contains("Accept: ").next().unwrap().accesskit_node().label().unwrap();
    app.press(&button).until(|app| !app.shows(&button));
}

#[test]
fn a_problem_leads_to_its_thing() {
    let mut app = Driver::new();
    app.settled().write(LEVEL_FILE, &LEVEL.replace("x: 200", "x: 2000")).press("Problems");
    app.until_shown("outside").window.get_by_label_contains("outside").click();
    let editor = app.frames(3).editor();
    assert_eq!(editor.selection.single(editor.level()).unwrap().1.at.x, 2000);
}

#[test]
fn a_play_tester_goes_on_to_the_next_level_and_each_attempt_is_kept() {
    let folder = crate::tests::copy_of_games();
    let (level, sent) = (folder.path().join("project").join(LEVEL_FILE), folder.path().join("sent"));
    std::fs::write(&level, LEVEL.replace("y: 270", "y: 100")).unwrap();
    let mut window = tester_window(Tester::new(&level, Some(sent.clone()), Default::default()).unwrap());
    // It waits for the first button, so these are not played.
    window.run_steps(50);
    window.key_down(Key::ArrowRight);
    window.run_steps(100);
    for key in [Key::Space, Key::R] {
        window.key_press(key);
        window.run_steps(5);
    }
    assert_eq!(crate::Replay::load(sent.join("0-test-won.ron")).unwrap().inputs.holds().count(), 1);
    let kept = |name| crate::Replay::load(sent.join(name)).unwrap().expect;
    assert_eq!(
        ["0-test-won.ron", "1-first-sector-running.ron"].map(kept),
        [Some(Outcome::Won), Some(Outcome::Running)]
    );
}

#[test]
fn a_key_that_went_down_for_the_game_never_edits() {
    let stops: [fn(&mut Driver); 2] = [
        |app| {
            app.until_shown("Paused on a breakpoint");
        },
        |app| {
            app.press("Play or pause");
        },
    ];
    for (has_breakpoint, stop) in [true, false].into_iter().zip(stops) {
        let mut app = Driver::new();
        app.key(Key::R).drag([96, 240], [112, 304]).key(Key::S).ctrl(Key::S);
        if has_breakpoint {
            app.press("Contacts").press("Which box").press("Right").press("Pause on these");
        }
        let held = [Key::ArrowRight, Key::X];
        app.key(Key::F5);
        held.iter().for_each(|&key| app.window.key_down(key));
        stop(&mut app);
        assert_eq!(app.editor().session.mode(), Mode::Paused);
        // The system repeats a held key, and with Ctrl it reports X as a cut.
        held.iter().for_each(|&key| app.window.key_down(key));
        app.send(eframe::egui::Event::Cut).frames(3);
        assert!(!app.editor().documents().has_unsaved());
        app.window.key_up(Key::ArrowRight);
        assert_eq!(
            app.key(Key::ArrowRight).rects(crate::Layer::Platform).iter().filter(|wall| wall.x == 97).count(),
            1
        );
    }
}
