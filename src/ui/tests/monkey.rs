//! Random clicks, drags and keys, and every tool among them.

use std::cell::RefCell;

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::driver::Driver;
use super::tools::{self, Stroke, Use, stroke};
use crate::editor::Dialog;
use crate::files::ron;
use crate::tests::holds_for;

const TYPED: [&str; 8] = ["0", "-1", "7", "99999999999", "1e-9", "a\"b", "é/..", "NaN"];

#[derive(Clone, Debug)]
enum Input {
    ClickControl(Index),
    Events(Vec<Event>),
}

fn click(pos: egui::Pos2, button: PointerButton, modifiers: Modifiers) -> Vec<Event> {
    let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
    vec![Event::PointerMoved(pos), press(true), press(false)]
}

fn input() -> impl Strategy<Value = Input> {
    let pos = || (-10.0..1290.0_f32, -10.0..730.0_f32).prop_map(|(x, y)| pos2(x, y));
    let held = || select(&[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT]);
    let button = || prop_oneof![10 => Just(PointerButton::Primary), 2 => select(&[PointerButton::Secondary, PointerButton::Middle])];
    let key = |key, pressed, modifiers| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let tap = move |which, modifiers| vec![key(which, true, modifiers), key(which, false, modifiers)];
    // Quitting would end the test.
    let any_key = select(Key::ALL).prop_filter("not Q", |&key| key != Key::Q);
    let drag = (pos(), pos(), button(), held(), prop::bool::weighted(0.8)).prop_map(
        |(from, to, button, held, is_released)| {
            let [from, to] = [from, to].map(|pos| click(pos, button, held));
            vec![from[0].clone(), from[1].clone(), to[0].clone(), to[if is_released { 2 } else { 1 }].clone()]
        },
    );
    let events = prop_oneof![
        2 => (pos(), button(), held()).prop_map(|(pos, button, held)| click(pos, button, held)),
        3 => drag,
        1 => (0.2..2.2_f32).prop_map(|times| vec![Event::Zoom(times)]),
        1 => select(&TYPED).prop_map(move |text| [vec![Event::Text(text.into())], tap(Key::Enter, Modifiers::NONE)].concat()),
        1 => (select(&[Key::ArrowRight, Key::ArrowLeft, Key::Space]), any::<bool>()).prop_map(move |(which, is_down)| vec![key(which, is_down, Modifiers::NONE)]),
        1 => select(&[Key::F5, Key::Escape]).prop_map(move |which| tap(which, Modifiers::NONE)),
        6 => (any_key, held()).prop_map(move |(which, held)| tap(which, held)),
    ];
    prop_oneof![1 => any::<Index>().prop_map(Input::ClickControl), 3 => events.prop_map(Input::Events)]
}

fn act(app: &mut Driver, input: Input) {
    let events = match input {
        Input::Events(events) => events,
        Input::ClickControl(index) => {
            let controls: Vec<_> = app.window.query_all_by(is_control).map(|node| node.rect().center()).collect();
            click(*index.get(&controls), PointerButton::Primary, Modifiers::NONE)
        }
    };
    for event in events {
        app.send(event);
    }
    // A file dialog could lead out of the test's own folder.
    while matches!(app.editor().project.dialog, Some(Dialog::Pick(_) | Dialog::Unsaved)) {
        app.key(Key::Escape);
    }
}

fn is_control(node: &egui_kittest::kittest::AccessKitNode) -> bool {
    node.data().supports_action(egui::accesskit::Action::Focus) && node.label().is_none_or(|label| label != "Quit")
}

fn assert_saves_read_back(app: &Driver) {
    for (file, open) in app.editor().documents().unsaved() {
        let Some(text) = open.now.content.as_ref().map(ron::write) else { continue };
        let (read, _) = ron::parse(file, &text, None).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(ron::write(&read), text);
    }
}

#[test]
fn nothing_panics_and_what_would_be_saved_reads_back_the_same() {
    let steps = std::cell::Cell::new(0);
    holds_for(3, vec(input(), 0..700), |inputs| {
        let mut app = Driver::new();
        for input in inputs {
            act(&mut app, input);
        }
        assert_saves_read_back(&app);
        steps.update(|count| count + app.editor().documents().history.len());
    });
    assert!(steps.get() > 0, "nothing was edited");
}

/// Each use once, in any order, with some other input after each.
fn tour(most_inputs: usize) -> impl Strategy<Value = Vec<(Use, Stroke, Vec<Input>)>> {
    let stop = |used| (Just(used), stroke(), vec(input(), 0..=most_inputs));
    Vec::from_iter(Use::all().into_iter().map(stop)).prop_shuffle()
}

/// Returns the uses that did their work in no tour.
fn missed_by(tours: impl Strategy<Value = Vec<(Use, Stroke, Vec<Input>)>>) -> Vec<Use> {
    let missed = RefCell::new(Use::all());
    holds_for(1, tours, |tour| {
        let mut app = tools::rooms();
        for (used, stroke, inputs) in tour {
            if used.perform(&mut app, stroke) {
                missed.borrow_mut().retain(|&other| other != used);
            }
            for input in inputs {
                act(&mut app, input);
            }
        }
        assert_saves_read_back(&app);
    });
    missed.into_inner()
}

#[test]
fn every_tool_does_its_work_on_what_the_others_have_left() {
    assert_eq!(missed_by(tour(0)), []);
}

/// Other input may take away what a tool needs, so not every one can be counted on.
#[test]
fn nothing_panics_when_other_input_comes_between_the_tools() {
    let missed = missed_by(tour(12));
    assert!(2 * missed.len() < Use::all().len(), "{missed:?}");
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
    check(app.click([208, 282]).press("Moves").press("Death 1 box").press("Things"));
    check(app.key(Key::F5).hold(Key::ArrowRight, 80).key(Key::Escape));
    check(app.press("Contacts").press("History"));
    check(app.key(Key::F2));
    check(app.key(Key::F3).until_shown("Duel map"));
    for dialog in ["collision lab", "new level from seed", "sweep", "rebind", "keys"] {
        check(app.command(dialog));
        app.key(Key::Escape);
    }
}
