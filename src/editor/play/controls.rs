//! The game's controls: one table from what the player presses to the buttons of each tick.

use crate::editor::bindings::Bindings;
use crate::editor::input::Key;
use crate::model::{Button, Buttons};

/// These count when they are pressed afresh.
const TAPPED: [Buttons; 3] = [Buttons::JUMP, Buttons::FIRE, Buttons::DASH];

/// Merges all that is pressed. A tap that falls between two ticks still counts, and so does a quick second press.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub bindings: Bindings,
    /// For a player that has no other use for Up.
    pub(super) up_jumps: bool,
    down: Vec<Key>,
    pad: Buttons,
    /// The pad's Jump has been down since before this game began.
    is_pad_jump_stale: bool,
    held: Buttons,
    /// Pressed, and not yet given to a tick.
    pressed: Buttons,
    last_tick: Buttons,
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
        self.is_pad_jump_stale &= buttons.has(Buttons::JUMP);
        self.merge();
    }

    fn merge(&mut self) {
        // A thumb strays upwards as it runs, so a pad's Up never jumps.
        let unwanted = Buttons::NONE.with(Buttons::UP, self.up_jumps).with(Buttons::JUMP, self.is_pad_jump_stale);
        let held = self.down.iter().fold(self.pad.with(unwanted, false), |held, &key| held | self.button(key));
        self.pressed |= held.with(self.held, false);
        self.held = held;
    }

    /// Whether `button` has been pressed afresh. Asking uses the press up.
    pub fn take_press(&mut self, button: Buttons) -> bool {
        let was_pressed = self.pressed.has(button);
        self.pressed = self.pressed.with(button, false);
        was_pressed
    }

    pub fn is_idle(&self) -> bool {
        self.held | self.pressed == Buttons::NONE
    }

    /// For a new game: what is held now is no fresh press of Jump.
    pub fn start_over(&mut self) {
        self.down = self.down.iter().copied().filter(|&key| self.button(key) != Buttons::JUMP).collect();
        self.is_pad_jump_stale = self.pad.has(Buttons::JUMP);
        self.held = self.held.with(Buttons::JUMP, false);
        self.pressed = Buttons::NONE;
        self.last_tick = Buttons::NONE;
    }

    pub fn next_tick(&mut self) -> Buttons {
        // The game sees a fresh press only after a tick without it, so a quick second press waits for one.
        let waits = TAPPED.into_iter().filter(|&button| self.pressed.has(button) && self.last_tick.has(button));
        let waits = waits.fold(Buttons::NONE, |all, button| all | button);
        self.last_tick = (self.held | self.pressed).with(waits, false);
        self.pressed = waits;
        self.last_tick
    }
}
