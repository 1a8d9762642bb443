//! The settings of a movement, as a match sees them.

use strum::{IntoStaticStr, VariantArray};

use crate::geometry::{Axis, Subpixels};
use crate::model::field::quantity::{AIR_JUMPS, DURATION, SHARE, SPEED, TICKS};
use crate::model::{Decimal, Movement, Named};

/// The smallest change of a speed that the game notices.
const GRAIN: f64 = 1.0 / Subpixels::PER_PIXEL as f64;

/// Each is named as in a file. They are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    JumpCut,
    AirJumps,
    Buffer,
    MaxFall,
    Jump,
    Gravity,
    FallGravity,
    Accel,
    Brake,
    AirAccel,
    Run,
    Crouch,
    #[strum(serialize = "dash.ticks")]
    DashTicks,
    #[strum(serialize = "dash.speed")]
    DashSpeed,
    Coyote,
    WallJump,
    WallSlide,
    Climb,
    Swim,
    Stomp,
}

impl Setting {
    /// The axis that it shows on. `None` if level ground cannot show it.
    pub(super) fn axis(self) -> Option<Axis> {
        use Setting::*;
        match self {
            JumpCut | AirJumps | Buffer | MaxFall | Jump | Gravity | FallGravity => Some(Axis::Y),
            Accel | Brake | AirAccel | Run | Crouch | DashTicks | DashSpeed => Some(Axis::X),
            Coyote | WallJump | WallSlide | Climb | Swim | Stomp => None,
        }
    }

    pub(super) fn along(axis: Axis, movement: &Movement) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|own| own.axis() == Some(axis) && own.get(movement).is_some()).collect()
    }

    pub(super) fn off_level_ground(movement: &Movement) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|own| own.axis().is_none() && own.get(movement).is_some())
    }

    /// What to play so that a trace shows it.
    pub fn advice(self) -> &'static str {
        use Setting::*;
        match self {
            JumpCut => "tap Jump",
            AirJumps => "press Jump again near the top of a jump, and then once more",
            Buffer => "press Jump just before landing, a little earlier each time",
            MaxFall => "begin the trace high above the ground",
            Jump | Gravity | FallGravity => "jump with the button held",
            Accel | Run => "run from a standstill for a second",
            Brake => "let go at full speed",
            AirAccel => "turn round in the air",
            Crouch => "hold Down and run",
            DashTicks | DashSpeed => "dash along the ground",
            Coyote | WallJump | WallSlide | Climb | Swim | Stomp => {
                "level ground cannot show it; set it by hand, and see where Boxwright parts from a trace of a level"
            }
        }
    }

    /// `None` if the player has no such ability. For one of several numbers, it is the first.
    pub fn get(self, movement: &Movement) -> Option<f64> {
        use Setting::*;
        let speed = match self {
            AirJumps => return Some(movement.air_jumps.into()),
            Buffer => return Some(movement.buffer.into()),
            Coyote => return Some(movement.coyote.into()),
            DashTicks => return Some(movement.dash?.ticks.into()),
            JumpCut => movement.jump_cut,
            MaxFall => movement.max_fall,
            Jump => movement.jump,
            Gravity => movement.gravity,
            FallGravity => movement.fall_gravity?,
            Accel => movement.accel,
            Brake => movement.brake?,
            AirAccel => movement.air_accel?,
            Run => movement.run,
            Crouch => movement.crouch?,
            DashSpeed => movement.dash?.speed,
            WallJump => movement.wall_jump?.across,
            WallSlide => movement.wall_slide?,
            Climb => movement.climb?,
            Swim => movement.swim?.run,
            Stomp => movement.stomp?,
        };
        Some(speed.get())
    }

    /// With this at the nearest value to `value` that the game tells from the next.
    pub(super) fn set(self, mut movement: Movement, value: f64) -> Movement {
        use Setting::*;
        let on_grain = shortest(value);
        let speed = Decimal::new(SPEED.nearest(on_grain));
        match (self, &mut movement.dash) {
            (JumpCut, _) => movement.jump_cut = Decimal::new(SHARE.nearest(on_grain)),
            (AirJumps, _) => movement.air_jumps = AIR_JUMPS.nearest(value) as u32,
            (Buffer, _) => movement.buffer = TICKS.nearest(value) as u32,
            (MaxFall, _) => movement.max_fall = speed,
            (Jump, _) => movement.jump = speed,
            (Gravity, _) => movement.gravity = speed,
            (FallGravity, _) => movement.fall_gravity = Some(speed),
            (Accel, _) => movement.accel = speed,
            (Brake, _) => movement.brake = Some(speed),
            (AirAccel, _) => movement.air_accel = Some(speed),
            (Run, _) => movement.run = speed,
            (Crouch, _) => movement.crouch = Some(speed),
            (DashTicks, Some(dash)) => dash.ticks = DURATION.nearest(value) as u32,
            (DashSpeed, Some(dash)) => dash.speed = speed,
            (DashTicks | DashSpeed | Coyote | WallJump | WallSlide | Climb | Swim | Stomp, _) => {}
        }
        movement
    }

    /// Without it, if it only refines another.
    pub(super) fn left_out(self, movement: Movement) -> Option<Movement> {
        match self {
            Self::FallGravity => Some(Movement { fall_gravity: None, ..movement }),
            Self::Brake => Some(Movement { brake: None, ..movement }),
            Self::AirAccel => Some(Movement { air_accel: None, ..movement }),
            _ => None,
        }
    }

    pub(super) fn is_whole(self) -> bool {
        matches!(self, Self::AirJumps | Self::Buffer | Self::DashTicks)
    }

    pub(super) fn grain(self) -> f64 {
        if self.is_whole() { 1.0 } else { GRAIN }
    }

    /// Values that are far apart, to try before any close fitting.
    pub(super) fn spread(self, present: f64) -> Vec<f64> {
        match self {
            Self::JumpCut => (0..=8).map(|eighths| f64::from(eighths) / 8.0).collect(),
            Self::AirJumps => vec![0.0, 1.0, 2.0, 3.0],
            Self::Buffer => vec![0.0, 2.0, 4.0, 6.0, 8.0, 10.0, 14.0],
            Self::DashTicks => vec![4.0, 6.0, 8.0, 10.0, 12.0, 15.0, 18.0, 24.0],
            Self::Accel | Self::Brake | Self::AirAccel => (-5..=3).map(|power| 2_f64.powi(power)).collect(),
            Self::MaxFall | Self::Crouch | Self::DashSpeed => {
                [0.4, 0.55, 0.7, 0.85, 1.2, 1.5].map(|by| by * present).into()
            }
            _ => Vec::new(),
        }
    }
}

/// The number of fewest digits that the game takes for `value`.
fn shortest(value: f64) -> f64 {
    let grains = (value / GRAIN).round();
    let mut rounded = [1.0, 10.0, 100.0, 1000.0].into_iter().map(|scale| (grains * GRAIN * scale).round() / scale);
    rounded.find(|rounded| (rounded / GRAIN).round() == grains).unwrap_or_default()
}
