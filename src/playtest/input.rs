//! What the tester presses, as the buttons of each tick.

use crate::model::{Buttons, Sprite};

/// These count when they are pressed afresh.
const TAPPED: [Buttons; 3] = [Buttons::JUMP, Buttons::FIRE, Buttons::DASH];

/// A host's devices, which it turns into presses.
pub trait Input {
    fn presses(&mut self) -> &mut Presses;

    /// Hears who is about to be played, for a host whose keys depend on that.
    fn suit(&mut self, _player: &Sprite) {}
}

/// For a host that says which buttons are down.
impl Input for Presses {
    fn presses(&mut self) -> &mut Presses {
        self
    }
}

/// A tap that falls between two ticks still counts, and so does a quick second press.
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

    pub fn is_idle(&self) -> bool {
        self.held | self.pressed == Buttons::NONE
    }

    /// Whether `button` has been pressed afresh. Asking uses the press up.
    pub fn take_press(&mut self, button: Buttons) -> bool {
        let was_pressed = self.pressed.has(button);
        self.pressed = self.pressed.with(button, false);
        was_pressed
    }

    /// For a new game: what is held now is no fresh press of Jump.
    pub fn start_over(&mut self) {
        *self = Self {
            held: self.held.with(Buttons::JUMP, false),
            is_jump_stale: self.is_jump_stale || self.held.has(Buttons::JUMP),
            ..Self::default()
        };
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
