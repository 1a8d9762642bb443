//! Buttons and outcomes as the numbers that the header gives them.

use boxwright::{Buttons, Outcome};

/// From the lowest bit up.
const BUTTONS: [Buttons; 7] =
    [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN, Buttons::JUMP, Buttons::FIRE, Buttons::DASH];
const OUTCOMES: [Outcome; 5] = [Outcome::Running, Outcome::Won, Outcome::Died, Outcome::Fell, Outcome::Crushed];

pub fn buttons(bits: u32) -> Buttons {
    (0..).zip(BUTTONS).fold(Buttons::NONE, |all, (bit, button)| all.with(button, bits >> bit & 1 == 1))
}

pub fn of_buttons(buttons: Buttons) -> u32 {
    (0..).zip(BUTTONS).map(|(bit, button)| u32::from(buttons.has(button)) << bit).sum()
}

pub fn of_outcome(outcome: Outcome) -> u32 {
    OUTCOMES.iter().position(|&own| own == outcome).unwrap_or_default() as u32
}
