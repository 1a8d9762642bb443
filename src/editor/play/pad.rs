//! Key presses, as the buttons of each tick.

use crate::model::Buttons;

/// For how many seconds after the end Jump does nothing, so that a late press does not wipe it away unseen.
pub(super) const GRACE: f64 = 0.3;

/// A tap that falls between two ticks still counts, and so does letting go and pressing again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pad {
    held: Buttons,
    /// Pressed, and not yet given to a tick.
    pressed: Buttons,
    last_tick: Buttons,
}

impl Pad {
    /// Call for each change, in order.
    pub fn hold(&mut self, held: Buttons) {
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
        *self = Self { held: self.held.with(Buttons::JUMP, false), ..Self::default() };
    }

    pub fn next_tick(&mut self) -> Buttons {
        // The game sees a fresh press only after a tick without it, so a quick second press waits for one.
        let waits = self.pressed.has(Buttons::JUMP) && self.last_tick.has(Buttons::JUMP);
        self.last_tick = (self.held | self.pressed).with(if waits { Buttons::JUMP } else { Buttons::NONE }, false);
        self.pressed = Buttons::NONE.with(Buttons::JUMP, waits);
        self.last_tick
    }
}
