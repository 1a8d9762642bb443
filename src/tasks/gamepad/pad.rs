//! One pad, whatever the system: what it signals, and which of the game's buttons that holds.

use std::collections::BTreeSet;

use crate::model::Buttons;

/// How far the stick must lean to count.
const LEANS_AT: f32 = 0.5;
/// How far back it must then come. The gap keeps a stick at the edge of the dead zone from chattering.
const RESTS_AT: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// The four buttons on the right go by the compass, since makers disagree about their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PadButton {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    West,
    North,
    RightShoulder,
    Start,
}

/// Of the left stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// With whether it is now down.
    Button(PadButton, bool),
    /// From -1 to 1.
    Stick(Axis, f32),
    Unplugged,
}

#[derive(Default)]
pub struct Pad {
    down: BTreeSet<PadButton>,
    stick: Buttons,
}

impl Pad {
    pub fn take(&mut self, signal: Signal) {
        match signal {
            Signal::Button(button, true) => self.down.extend([button]),
            Signal::Button(button, false) => self.down.retain(|&other| other != button),
            Signal::Stick(Axis::Across, lean) => self.lean([(Buttons::LEFT, -lean), (Buttons::RIGHT, lean)]),
            Signal::Stick(Axis::Down, lean) => self.lean([(Buttons::UP, -lean), (Buttons::DOWN, lean)]),
            Signal::Unplugged => *self = Self::default(),
        }
    }

    fn lean(&mut self, ways: [(Buttons, f32); 2]) {
        for (way, lean) in ways {
            let least = if self.stick.has(way) { RESTS_AT } else { LEANS_AT };
            self.stick = self.stick.with(way, lean >= least);
        }
    }

    pub fn held(&self) -> Buttons {
        self.down.iter().fold(self.stick, |held, &button| held | game_button(button))
    }

    pub fn holds_start(&self) -> bool {
        self.down.contains(&PadButton::Start)
    }
}

fn game_button(button: PadButton) -> Buttons {
    match button {
        PadButton::Left => Buttons::LEFT,
        PadButton::Right => Buttons::RIGHT,
        PadButton::Up => Buttons::UP,
        PadButton::Down => Buttons::DOWN,
        PadButton::South => Buttons::JUMP,
        // Linux's drivers disagree about which of these two is which.
        PadButton::West | PadButton::North => Buttons::FIRE,
        PadButton::East | PadButton::RightShoulder => Buttons::DASH,
        PadButton::Start => Buttons::NONE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter_at_its_edge() {
        let mut pad = Pad::default();
        let held = [0.45, 0.55, 0.45, 0.3, -1.0, 1.0].map(|lean| {
            pad.take(Signal::Stick(Axis::Across, lean));
            pad.held()
        });
        assert_eq!(held, [Buttons::NONE, Buttons::RIGHT, Buttons::RIGHT, Buttons::NONE, Buttons::LEFT, Buttons::RIGHT]);
    }

    #[test]
    fn a_resting_stick_does_not_let_go_of_the_d_pad() {
        let mut pad = Pad::default();
        pad.take(Signal::Button(PadButton::Left, true));
        pad.take(Signal::Stick(Axis::Across, 0.1));
        pad.take(Signal::Stick(Axis::Down, 0.9));
        assert_eq!(pad.held(), Buttons::LEFT | Buttons::DOWN);
    }
}
