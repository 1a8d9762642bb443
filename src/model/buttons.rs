//! The buttons of the game, and runs of them.

use std::ops::{BitOr, BitOrAssign};

use strum::{IntoStaticStr, VariantArray};

use super::field::quantity::TICKS;
use super::field::{Data, Kind, choices};
use super::{Named, Value, Version};
use crate::geometry::Point;

/// A set of held buttons. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Buttons(u16);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Runs left.
    pub const LEFT: Self = Self(1);
    /// Runs right.
    pub const RIGHT: Self = Self(2);
    /// Crouches, climbs down or, with [`Self::JUMP`], drops through a one-way platform.
    pub const DOWN: Self = Self(4);
    /// Jumps, on a fresh press.
    pub const JUMP: Self = Self(8);
    /// Shoots or attacks, if the player can.
    pub const FIRE: Self = Self(16);

    /// Climbs a ladder, and aims a dash.
    pub const UP: Self = Self(32);
    /// Dashes, on a fresh press.
    pub const DASH: Self = Self(64);

    /// Whether all of `buttons` are held.
    pub fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// This set, with `buttons` held or let go.
    #[must_use]
    pub fn with(self, buttons: Self, held: bool) -> Self {
        Self(if held { self.0 | buttons.0 } else { self.0 & !buttons.0 })
    }

    /// The way that is held, as -1, 0 or 1 along each axis. Opposite buttons cancel.
    pub(crate) fn way(self) -> Point {
        let held = |button| i32::from(self.has(button));
        Point::new(held(Self::RIGHT) - held(Self::LEFT), held(Self::DOWN) - held(Self::UP))
    }

    pub(crate) fn each(self) -> impl Iterator<Item = Button> {
        Button::ALL.iter().copied().filter(move |button| self.has(button.alone()))
    }
}

/// One of the [`Buttons`], for code that must deal with every one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Fire,
    Dash,
}

choices!(Button => |button| if matches!(button, Button::Up | Button::Dash) { Version::SECOND } else { Version::FIRST });

impl Button {
    pub fn alone(self) -> Buttons {
        match self {
            Self::Left => Buttons::LEFT,
            Self::Right => Buttons::RIGHT,
            Self::Down => Buttons::DOWN,
            Self::Jump => Buttons::JUMP,
            Self::Fire => Buttons::FIRE,
            Self::Up => Buttons::UP,
            Self::Dash => Buttons::DASH,
        }
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.with(other, true)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Buttons held for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    /// For how long.
    pub ticks: u32,
    /// What is held.
    pub buttons: Buttons,
}

/// The buttons held on each tick of an attempt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    rows: Vec<TimedHold>,
}

/// A hold, by the count of ticks at its end so that any tick can be found by bisection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TimedHold {
    until: u32,
    buttons: Buttons,
}

impl Inputs {
    /// How many ticks there are.
    pub fn ticks(&self) -> u32 {
        self.rows.last().map_or(0, |row| row.until)
    }

    /// The holds, in order.
    pub fn holds(&self) -> impl Iterator<Item = Hold> {
        let starts = std::iter::once(0).chain(self.rows.iter().map(|row| row.until));
        self.rows.iter().zip(starts).map(|(row, start)| Hold { ticks: row.until - start, buttons: row.buttons })
    }

    /// The buttons of each tick, in order.
    pub fn each_tick(&self) -> impl Iterator<Item = Buttons> {
        self.holds().flat_map(|hold| std::iter::repeat_n(hold.buttons, hold.ticks as usize))
    }

    /// The buttons of the tick that follows `done` ticks.
    pub(crate) fn after(&self, done: u32) -> Option<Buttons> {
        self.hold_after(done).map(|hold| hold.buttons)
    }

    /// What is left of the hold that follows `done` ticks.
    pub(crate) fn hold_after(&self, done: u32) -> Option<Hold> {
        let row = self.rows.get(self.rows.partition_point(|row| row.until <= done))?;
        Some(Hold { ticks: row.until - done, buttons: row.buttons })
    }

    pub(crate) fn last(&self) -> Buttons {
        self.rows.last().map_or(Buttons::NONE, |row| row.buttons)
    }

    pub(crate) fn push(&mut self, buttons: Buttons) {
        let until = self.ticks() + 1;
        match self.rows.last_mut() {
            Some(row) if row.buttons == buttons => row.until = until,
            _ => self.rows.push(TimedHold { until, buttons }),
        }
    }

    pub(crate) fn truncate(&mut self, ticks: u32) {
        let kept = if ticks == 0 { 0 } else { self.rows.partition_point(|row| row.until < ticks) + 1 };
        self.rows.truncate(kept);
        if let Some(row) = self.rows.last_mut() {
            row.until = row.until.min(ticks);
        }
    }
}

impl FromIterator<Buttons> for Inputs {
    fn from_iter<I: IntoIterator<Item = Buttons>>(ticks: I) -> Self {
        let mut inputs = Self::default();
        for buttons in ticks {
            inputs.push(buttons);
        }
        inputs
    }
}

/// A list of `(ticks, [buttons])`. The rows stay as they are given, even where neighbours hold the same buttons.
impl Data for Inputs {
    type Limits = ();

    fn kind((): ()) -> Kind {
        Kind::list(Kind::Tuple(vec![u32::kind(TICKS), Vec::<Button>::kind(())]))
    }

    fn to_value(&self) -> Value {
        let row = |hold: Hold| vec![hold.ticks.to_value(), Vec::from_iter(hold.buttons.each()).to_value()];
        Value::List(self.holds().map(row).map(Value::List).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::List(rows) = value else { return None };
        let mut inputs = Self::default();
        for row in rows {
            let Value::List(row) = row else { return None };
            let [ticks, held] = row.try_into().ok()?;
            let until = inputs.ticks().saturating_add(u32::from_value(ticks)?);
            let buttons = Vec::from_value(held)?.into_iter().map(Button::alone).fold(Buttons::NONE, BitOr::bitor);
            inputs.rows.push(TimedHold { until, buttons });
        }
        Some(inputs)
    }
}
