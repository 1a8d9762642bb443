//! The game's controls: one table from what the player presses to the buttons of each tick.

use crate::editor::bindings::Bindings;
use crate::editor::input::Key;
use crate::model::{Button, Buttons, Sprite};
use crate::playtest::{Input, Presses};

/// Merges the keys and the gamepads.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub bindings: Bindings,
    /// For a player that has no other use for Up.
    up_jumps: bool,
    down: Vec<Key>,
    pad: Buttons,
    presses: Presses,
}

impl Controls {
    fn button(&self, key: Key) -> Buttons {
        match self.bindings.button(key) {
            Some(Button::Up) if self.up_jumps => Buttons::JUMP,
            button => button.map_or(Buttons::NONE, Button::alone),
        }
    }

    /// Call for each change, in order.
    pub fn set(&mut self, key: Key, is_down: bool) {
        self.down.retain(|&other| other != key);
        self.down.extend(is_down.then_some(key));
        self.merge();
    }

    /// Takes all that the gamepads hold. Call for each change, in order.
    pub fn set_pad(&mut self, buttons: Buttons) {
        self.pad = buttons;
        self.merge();
    }

    fn merge(&mut self) {
        // A thumb strays upwards as it runs, so a pad's Up never jumps.
        let pad = if self.up_jumps { self.pad.with(Buttons::UP, false) } else { self.pad };
        self.presses.hold(self.down.iter().fold(pad, |held, &key| held | self.button(key)));
    }
}

impl Input for Controls {
    fn presses(&mut self) -> &mut Presses {
        &mut self.presses
    }

    fn suit(&mut self, player: &Sprite) {
        self.up_jumps = !player.movement.uses_up();
    }
}
