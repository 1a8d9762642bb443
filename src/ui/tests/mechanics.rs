//! Placing and playing terrain and zones, and what is said of stomps and swings.

use eframe::egui::Key;

use super::driver::{Driver, LEVEL, LEVEL_FILE};
use crate::model::Outcome;

/// The usual level, with another player and with `fields` in place of its virus.
fn level(player: &str, fields: &str) -> Driver {
    let start = LEVEL.replace(r#""walker", x: 40, y: 276"#, &format!(r#""{player}", x: 40, y: 276"#));
    Driver::with(&format!("{}{fields})", &start[..start.find("viruses").unwrap()]), 1.0)
}

fn outcome(app: &Driver) -> Outcome {
    app.editor().session.moment().state.outcome()
}

#[test]
fn each_fixture_is_placed_with_one_gesture() {
    let mut app = Driver::new();
    for (name, saved) in [
        ("Slope", "slope: BottomRight"),
        ("Spring", "spring: 12.0"),
        ("Belt", "belt: 1.5"),
        ("Ice", "grip: 0.125"),
        ("Crumbling block", "crumble: (after: 30, back: 120)"),
        ("Breakable block", "breaks: true"),
        ("Door", r#"lock: "gold""#),
    ] {
        app.key(Key::R).press("What to draw").press(name).drag([400, 200], [464, 168]).ctrl(Key::S);
        assert!(app.read(LEVEL_FILE).contains(saved), "{name}");
        app.ctrl(Key::Z);
    }
    for name in ["Water", "Ladder", "Hazard", "Checkpoint", "Exit"] {
        app.key(Key::Z).press("What to draw").press(name).click([400, 300]).ctrl(Key::S);
        assert!(app.read(LEVEL_FILE).contains(&format!("(kind: {name}, x:")), "{name}");
        app.ctrl(Key::Z);
    }
    assert_eq!(app.ctrl(Key::S).read(LEVEL_FILE), LEVEL);
}

#[test]
fn a_platform_gets_a_trait_from_its_menu_and_loses_it_again() {
    let mut app = Driver::new();
    assert!(!app.click([400, 312]).shows("Spring"));
    app.press("Add a setting").press("Add Spring").ctrl(Key::S);
    assert!(app.read(LEVEL_FILE).contains("kind: Solid, spring: 12.0), // right"));
    assert_eq!(app.press("Remove Spring").ctrl(Key::S).read(LEVEL_FILE), LEVEL);
}

#[test]
fn one_click_makes_a_virus_patrol_from_a_wall_to_an_edge() {
    let mut app = level("hopper", r#"viruses: [(sprite: "beetle", x: 400, y: 292)]"#);
    app.key(Key::R).drag([256, 240], [272, 304]).press("Solid").key(Key::S).click([408, 298]).press("Patrol");
    let virus = app.editor().selection.single(app.editor().level()).unwrap().1;
    let places = || (0..2000).map(|tick| virus.place(tick).x);
    // Its Feet are 2 px in from its frame.
    assert_eq!([places().min(), Some(virus.place(0).x), places().max()], [270, 400, 626].map(Some));
    assert!(virus.path().unwrap().turns);
}

#[test]
fn a_restart_after_a_loss_begins_at_the_checkpoint() {
    let zones =
        "zones: [(kind: Checkpoint, x: 120, y: 272, w: 20, h: 32), (kind: Hazard, x: 200, y: 280, w: 8, h: 24)]";
    let mut app = level("hopper", zones);
    assert_eq!(outcome(app.key(Key::F5).hold(Key::ArrowRight, 120).frames(60)), Outcome::Died);
    assert!(app.shows("hazard"));
    app.key(Key::Space);
    assert_eq!((outcome(&app), app.player_at().x), (Outcome::Running, 120));
}

#[test]
fn an_exit_leads_on_to_its_level_and_follows_a_new_name() {
    let exit = r#"zones: [(kind: Exit, x: 120, y: 272, w: 20, h: 32, to: "6-the-climb.ron", at: (200, 1100))]"#;
    let mut app = level("hopper", exit);
    app.choose("6-the-climb", "Rename…").enter("6-cliff").press("0-test").ctrl(Key::S);
    assert!(app.read(LEVEL_FILE).contains(r#"to: "6-cliff.ron""#));
    app.key(Key::F5).hold(Key::ArrowRight, 60);
    let session = &app.editor().session;
    assert_eq!((&**session.stage().level.player(), session.run().trail()[0].at.x), ("walker", 200));
}

#[test]
fn a_hit_that_costs_health_is_explained_as_a_stomp_that_missed() {
    let mut app = level("hopper", r#"viruses: [(sprite: "beetle", x: 120, y: 292)]"#);
    app.key(Key::F5).hold(Key::ArrowRight, 50).key(Key::Escape);
    assert!(app.shows("Feet came in by the left, 9 px too low") && app.shows("cost"));
    assert_eq!(outcome(&app), Outcome::Running);
}

#[test]
fn a_swing_that_falls_short_says_by_how_much() {
    // The sword ends at 94, and the beetle's Death box begins at 103.
    let mut app = level("knight", r#"viruses: [(sprite: "beetle", x: 100, y: 292)]"#);
    app.key(Key::F5).frames(20).hold(Key::X, 12).key(Key::Escape).until(|app| app.draws("9 px short"));
    assert!(app.shows("9 px short"));
}

#[test]
fn up_jumps_unless_it_has_a_use_and_a_key_can_be_rebound() {
    let jumps = |app: &mut Driver, key| {
        let is_up = !app.key(Key::F5).frames(20).hold(key, 5).editor().session.moment().state.is_grounded();
        app.key(Key::Escape).key(Key::F8);
        is_up
    };
    assert!(jumps(&mut level("walker", ""), Key::ArrowUp));
    let mut app = level("knight", "");
    assert!(!jumps(&mut app, Key::ArrowUp) && !jumps(&mut app, Key::J));
    app.command("rebind").press("Add a key for Jump").key(Key::J).press("Unbind Space").press("Close");
    assert!(jumps(&mut app, Key::J) && !jumps(&mut app, Key::Space));
}
