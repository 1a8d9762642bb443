//! Rebinding the game's keys.

use eframe::egui::{self, Event, Ui};
use egui_phosphor::regular as icons;

use super::foot::close_or;
use crate::editor::{Command, Key};
use crate::model::{Button, Named};
use crate::ui::PanelContext;
use crate::ui::keyboard::key_of;
use crate::ui::widgets::{named, note, remember, row};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.heading("The game's keys");
    note(ui, "A key goes by its place on the keyboard. Up also jumps, for a player that neither climbs nor aims.");
    remember(ui, "waiting", |ui, waiting: &mut Option<Button>| {
        if let Some(button) = *waiting
            && let Some(key) = take_key(ui)
        {
            cx.send(Command::Bind(key, Some(button)));
            *waiting = None;
        }
        for &button in Button::ALL {
            row(ui, button.name(), |ui| ui.horizontal_wrapped(|ui| keys(ui, cx, button, waiting)));
        }
    });
    note(ui, "A gamepad's buttons are fixed. The list of keys has them.");
    if close_or(ui, cx, "Back to the usual keys") {
        cx.send(Command::ResetBindings);
    }
}

/// A key that is being bound does nothing else.
fn take_key(ui: &Ui) -> Option<Key> {
    ui.input_mut(|input| {
        let pressed = input.events.iter().find_map(|event| match *event {
            Event::Key { key, physical_key, pressed: true, .. } => key_of(physical_key.unwrap_or(key)),
            _ => None,
        });
        input.events.retain(|event| !matches!(event, Event::Key { pressed: true, .. }));
        pressed
    })
}

fn keys(ui: &mut Ui, cx: &mut PanelContext, button: Button, waiting: &mut Option<Button>) {
    for &key in cx.editor.preferences.bindings.keys(button) {
        if named(ui.button(format!("{key} {}", icons::X)), &format!("Unbind {key}")).clicked() {
            cx.send(Command::Bind(key, None));
        }
    }
    let is_waiting = *waiting == Some(button);
    let add = egui::Button::selectable(is_waiting, if is_waiting { "Press a key…" } else { icons::PLUS });
    if named(ui.add(add), &format!("Add a key for {}", button.name())).clicked() {
        *waiting = (!is_waiting).then_some(button);
    }
}
