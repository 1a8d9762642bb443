//! Movement in a designer's own terms, and a few presets of it.

use strum::{IntoStaticStr, VariantArray};

use super::jump::{Curve, JumpStyle};
use crate::model::field::quantity::SPEED;
use crate::model::{Decimal, Movement, limits};

const PER_SECOND: f64 = limits::TICKS_PER_SECOND as f64;

/// In pixels and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub height: f64,
    pub to_apex: f64,
    pub top_speed: f64,
    pub to_top_speed: f64,
}

impl Terms {
    /// `curve` is the running jump that `movement` makes.
    pub fn of(movement: &Movement, curve: &Curve) -> Self {
        let ticks = |speed: Decimal, change: Decimal| speed.get() / change.get().max(0.001);
        Self {
            height: curve.height().into(),
            to_apex: ticks(movement.jump, movement.gravity) / PER_SECOND,
            top_speed: movement.run.get() * PER_SECOND,
            to_top_speed: ticks(movement.run, movement.accel) / PER_SECOND,
        }
    }
}

fn speed(pixels_a_tick: f64) -> Decimal {
    Decimal::new(SPEED.nearest((pixels_a_tick * 1000.0).round() / 1000.0))
}

/// Sets `jump` and `gravity`. The height is met to the pixel, and the time as nearly as that allows.
pub fn set_jump(movement: &mut Movement, height: f64, to_apex: f64) {
    // With n rising ticks at speeds j, j - g, … g, the height is j(n + 1)/2 and j = ng.
    let ticks = (to_apex * PER_SECOND).clamp(2.0, 240.0);
    let height = height.round().max(1.0);
    let jump = 2.0 * (height + 0.5) / (ticks + 1.0);
    let falling = movement.fall_gravity.map(|gravity| gravity.get() / movement.gravity.get().max(0.001));
    movement.gravity = speed((jump / ticks).max(0.004));
    movement.fall_gravity = falling.map(|times| speed(times * movement.gravity.get()));
    // Speeds are rounded, so the real jump has the last word.
    movement.jump = speed(jump);
    for _ in 0..4 {
        let reached = f64::from(Curve::new(movement, JumpStyle::Running).height());
        if reached == height {
            break;
        }
        movement.jump = speed(movement.jump.get() * ((height + 0.5) / (reached + 0.5)).sqrt());
    }
}

/// Sets `run` and `accel`.
pub fn set_run(movement: &mut Movement, top_speed: f64, to_top_speed: f64) {
    movement.run = speed(top_speed / PER_SECOND);
    movement.accel = speed((movement.run.get() / (to_top_speed * PER_SECOND).max(1.0)).max(0.004));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Preset {
    Tight,
    Bouncy,
    Floaty,
    Heavy,
}

impl Preset {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Tight => "Starts and stops at once, with a quick jump.",
            Self::Bouncy => "Builds up speed, and falls faster than it rises.",
            Self::Floaty => "Hangs in the air, and is easy to steer there.",
            Self::Heavy => "Is slow to start, and hard to steer in the air.",
        }
    }

    /// It keeps the height of the jump, the top speed and the abilities, so that levels still fit.
    pub fn apply(self, movement: &mut Movement) {
        let terms = Terms::of(movement, &Curve::new(movement, JumpStyle::Running));
        // Seconds to the apex and to top speed; then brake, air accel and fall gravity, each against its namesake.
        let [to_apex, to_top_speed, brake, air_accel, fall_gravity] = match self {
            Self::Tight => [0.3, 0.05, 1.0, 1.0, 1.0],
            Self::Bouncy => [0.38, 0.25, 1.25, 0.75, 1.75],
            Self::Floaty => [0.55, 0.15, 1.0, 1.0, 1.0],
            Self::Heavy => [0.3, 0.4, 0.75, 0.35, 1.4],
        };
        movement.fall_gravity = None;
        set_jump(movement, terms.height, to_apex);
        set_run(movement, terms.top_speed, to_top_speed);
        let unless_same = |times: f64, of: Decimal| (times != 1.0).then(|| speed(times * of.get()));
        movement.brake = unless_same(brake, movement.accel);
        movement.air_accel = unless_same(air_accel, movement.accel);
        movement.fall_gravity = unless_same(fall_gravity, movement.gravity);
        movement.max_fall = speed(movement.jump.get() * if self == Self::Floaty { 0.8 } else { 1.3 });
        let kind = Movement::forgiving();
        *movement = Movement { coyote: kind.coyote, buffer: kind.buffer, jump_cut: kind.jump_cut, ..*movement };
    }
}
