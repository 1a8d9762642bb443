//! What the tester presses, as the buttons of each tick.

use crate::model::{Buttons, Sprite};

/// These count when they are pressed afresh.
const TAPPED: [Buttons; 3] = [Buttons::JUMP, Buttons::FIRE, Buttons::DASH];

pub trait Input {
    fn is_idle(&self) -> bool;

    /// Whether `button` has been pressed afresh. Asking uses the press up.
    fn take_press(&mut self, button: Buttons) -> bool;

    /// For a new game with `player`: what is held now is no fresh press of Jump.
    fn start_over(&mut self, player: &Sprite);

    fn next_tick(&mut self) -> Buttons;
}

/// The input of a host that says which buttons are down. A tap that falls between two ticks still counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presses {
    held: Buttons,
    /// Pressed, and not yet given to a tick.
    pressed: Buttons,
    last_tick: Buttons,
    /// Whether Jump has been down since before this game began.
    is_jump_stale: bool,
}

impl Presses {
    /// Call for each change, in order.
    pub fn hold(&mut self, down: Buttons) {
        self.is_jump_stale &= down.has(Buttons::JUMP);
        let held = if self.is_jump_stale { down.with(Buttons::JUMP, false) } else { down };
        self.pressed |= held.with(self.held, false);
        self.held = held;
    }
}

impl Input for Presses {
    fn is_idle(&self) -> bool {
        self.held | self.pressed == Buttons::NONE
    }

    fn take_press(&mut self, button: Buttons) -> bool {
        let was_pressed = self.pressed.has(button);
        self.pressed = self.pressed.with(button, false);
        was_pressed
    }

    fn start_over(&mut self, _: &Sprite) {
        *self = Self {
            held: self.held.with(Buttons::JUMP, false),
            is_jump_stale: self.is_jump_stale || self.held.has(Buttons::JUMP),
            ..Self::default()
        };
    }

    fn next_tick(&mut self) -> Buttons {
        // The game sees a fresh press only after a tick without it, so a quick second press waits for one.
        let waits = TAPPED.into_iter().filter(|&button| self.pressed.has(button) && self.last_tick.has(button));
        let waits = waits.fold(Buttons::NONE, |all, button| all | button);
        self.last_tick = (self.held | self.pressed).with(waits, false);
        self.pressed = waits;
        self.last_tick
    }
}
