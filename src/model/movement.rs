//! How a player runs and jumps.

use std::ops::RangeInclusive;

use super::{Decimal, Named, limits};

/// How a player runs and jumps. Speeds are pixels a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The top speed across.
    pub run: Decimal,
    /// How much the speed across can change in a tick.
    pub accel: Decimal,
    /// What is added to the falling speed each tick.
    pub gravity: Decimal,
    /// The upward speed that a jump starts with.
    pub jump: Decimal,
    /// The top falling speed.
    pub max_fall: Decimal,
    /// For how many ticks after walking off the ground a jump still works.
    pub coyote: u32,
    /// For how many ticks a press that came too early is kept.
    pub buffer: u32,
    /// What the upward speed is multiplied by when Jump is let go.
    pub jump_cut: Decimal,
    /// How many jumps can be made in the air.
    pub air_jumps: u32,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            run: Decimal::new(3.0),
            accel: Decimal::new(0.5),
            gravity: Decimal::new(0.5),
            jump: Decimal::new(9.0),
            max_fall: Decimal::new(12.0),
            coyote: 0,
            buffer: 0,
            jump_cut: Decimal::new(1.0),
            air_jumps: 0,
        }
    }
}

/// One value of [`Movement`], for code that treats them alike: files, sliders and sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MovementField {
    Run,
    Accel,
    Gravity,
    Jump,
    MaxFall,
    Coyote,
    Buffer,
    JumpCut,
    AirJumps,
}

impl Named for MovementField {
    const ALL: &'static [Self] = &[
        Self::Run,
        Self::Accel,
        Self::Gravity,
        Self::Jump,
        Self::MaxFall,
        Self::Coyote,
        Self::Buffer,
        Self::JumpCut,
        Self::AirJumps,
    ];

    fn name(self) -> &'static str {
        ["run", "accel", "gravity", "jump", "max_fall", "coyote", "buffer", "jump_cut", "air_jumps"][self as usize]
    }
}

impl MovementField {
    /// What makes a new player kind to the thumb.
    pub const FORGIVING: [(Self, f64); 3] = [(Self::Coyote, 6.0), (Self::Buffer, 6.0), (Self::JumpCut, 0.5)];

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Coyote | Self::Buffer | Self::AirJumps)
    }

    pub fn range(self) -> RangeInclusive<f64> {
        0.0..=match self {
            Self::Coyote | Self::Buffer => limits::TICKS.into(),
            Self::AirJumps => limits::AIR_JUMPS.into(),
            Self::JumpCut => 1.0,
            _ => limits::SPEED,
        }
    }

    pub fn get(self, movement: &Movement) -> f64 {
        match self {
            Self::Run => movement.run.get(),
            Self::Accel => movement.accel.get(),
            Self::Gravity => movement.gravity.get(),
            Self::Jump => movement.jump.get(),
            Self::MaxFall => movement.max_fall.get(),
            Self::Coyote => movement.coyote.into(),
            Self::Buffer => movement.buffer.into(),
            Self::JumpCut => movement.jump_cut.get(),
            Self::AirJumps => movement.air_jumps.into(),
        }
    }

    /// Sets the nearest value that is allowed.
    pub fn set(self, movement: &mut Movement, value: f64) {
        let value = if value.is_nan() { 0.0 } else { value.clamp(0.0, *self.range().end()) };
        let (decimal, whole) = (Decimal::new(value), value.round() as u32);
        match self {
            Self::Run => movement.run = decimal,
            Self::Accel => movement.accel = decimal,
            Self::Gravity => movement.gravity = decimal,
            Self::Jump => movement.jump = decimal,
            Self::MaxFall => movement.max_fall = decimal,
            Self::Coyote => movement.coyote = whole,
            Self::Buffer => movement.buffer = whole,
            Self::JumpCut => movement.jump_cut = decimal,
            Self::AirJumps => movement.air_jumps = whole,
        }
    }
}
