//! Random clicks, drags and keys.

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;

use super::driver::Driver;
use crate::editor::Dialog;
use crate::files::ron;

const EVENTS: usize = 1000;
const TYPED: [&str; 8] = ["0", "-1", "7", "99999999999", "1e-9", "a\"b", "é/..", "NaN"];

fn act(app: &mut Driver, rng: &mut Rng) {
    let mut anywhere = || pos2(rng.f32() * 1300.0 - 10.0, rng.f32() * 740.0 - 10.0);
    let (from, to) = (anywhere(), anywhere());
    let modifiers =
        [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT][rng.usize(..5)];
    let button = [PointerButton::Secondary, PointerButton::Middle]
        .get(rng.usize(..12))
        .copied()
        .unwrap_or(PointerButton::Primary);
    let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let key = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let events = match rng.u8(..20) {
        0..5 => {
            let controls: Vec<_> = app.window.query_all_by(is_control).map(|node| node.rect().center()).collect();
            let pos = rng.choice(controls).unwrap_or(from);
            vec![Event::PointerMoved(pos), press(pos, true), press(pos, false)]
        }
        5..7 => vec![Event::PointerMoved(from), press(from, true), press(from, false)],
        7..10 => {
            vec![Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, rng.u8(..5) == 0)]
        }
        10 => vec![Event::Zoom(0.2 + 2.0 * rng.f32())],
        11 => vec![Event::Text(TYPED[rng.usize(..TYPED.len())].into()), key(Key::Enter, true), key(Key::Enter, false)],
        12 => vec![key([Key::ArrowRight, Key::ArrowLeft, Key::Space][rng.usize(..3)], rng.bool())],
        13 => [true, false].map(|pressed| key(if rng.bool() { Key::F5 } else { Key::Escape }, pressed)).into(),
        _ => {
            let any = Key::ALL[rng.usize(..Key::ALL.len())];
            // Quitting would end the test.
            [true, false].map(|pressed| key(if any == Key::Q { Key::Z } else { any }, pressed)).into()
        }
    };
    for event in events {
        app.send(event);
    }
    // A file dialog could lead out of the test's own folder.
    while matches!(app.editor().dialog, Some(Dialog::Pick(_) | Dialog::Unsaved)) {
        app.key(Key::Escape);
    }
}

fn is_control(node: &egui_kittest::kittest::AccessKitNode) -> bool {
    node.data().supports_action(egui::accesskit::Action::Focus) && node.label().is_none_or(|label| label != "Quit")
}

#[test]
fn nothing_panics_and_what_would_be_saved_reads_back_the_same() {
    for seed in crate::tests::seeds(1) {
        let (mut app, rng) = (Driver::new(), &mut Rng::with_seed(seed));
        for count in 1..=EVENTS {
            act(&mut app, rng);
            for (file, doc) in app.editor().workspace.unsaved().filter(|_| count % 50 == 0) {
                let Some(text) = doc.now.content.as_ref().map(ron::write) else { continue };
                let read = ron::parse(file, &text, None).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
                assert_eq!(ron::write(&read.0), text, "seed {seed}");
            }
        }
        assert_ne!(app.editor().history.counts(), [0, 0], "seed {seed} edited nothing");
    }
}

#[test]
fn every_control_has_a_name_and_lies_inside_the_window() {
    let mut app = Driver::new();
    let check = |app: &mut Driver| {
        for node in app.window.query_all_by(is_control) {
            let (label, rect) = (node.accesskit_node().label().unwrap_or_default(), node.rect());
            let is_handle = node.accesskit_node().role() == egui::accesskit::Role::Unknown;
            assert!(is_handle || label.chars().any(char::is_alphanumeric), "{node:?}");
            assert!(rect.right() <= 1281.0, "{label} is cut off");
        }
    };
    check(&mut app);
    check(app.click([208, 282]).press("Moves").press("Death box").press("Things"));
    check(app.key(Key::F5).hold(Key::ArrowRight, 80).key(Key::Escape));
    check(app.press("Contacts").press("History"));
    check(app.key(Key::F2));
    for dialog in ["collision lab", "new level from seed", "sweep"] {
        check(app.command(dialog));
        app.key(Key::Escape);
    }
}
