//! Gamepads, as the editor's commands.

use std::sync::Arc;

use eframe::egui;

use super::keyboard::KeyOwner;
use crate::editor::{Action, Command, Transport};
use crate::tasks::gamepad::{Gamepads, PadEvent};

/// This computer's pads, which wake the window.
pub fn connect(ctx: &egui::Context) -> Gamepads {
    let ctx = ctx.clone();
    Gamepads::connect(Arc::new(move || ctx.request_repaint()))
}

pub fn read(ctx: &egui::Context, gamepads: &Gamepads, owner: KeyOwner, commands: &mut Vec<Command>) {
    let is_heeded = ctx.input(|input| input.focused) && owner != KeyOwner::Other;
    commands.extend(gamepads.poll(is_heeded).into_iter().map(|event| match event {
        PadEvent::Held(buttons) => Command::GamePad(buttons),
        PadEvent::Start => Command::Act(Action::Play(Transport::PlayPause)),
    }));
}
