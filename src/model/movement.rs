//! How a player runs and jumps.

use super::Decimal;
use super::field::quantity::{AIR_JUMPS, SHARE, SPEED, TICKS};
use super::field::record;

record! {
    /// How a player runs and jumps.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Movement as "Movement" {
        /// The top speed across.
        #[field(usually_to(10.0))]
        pub run: Decimal as SPEED = Decimal::new(3.0),
        /// How much the speed across can change in a tick.
        #[field(usually_to(3.0))]
        pub accel: Decimal as SPEED = Decimal::new(0.5),
        /// What is added to the falling speed each tick.
        #[field(usually_to(2.0))]
        pub gravity: Decimal as SPEED = Decimal::new(0.5),
        /// The upward speed that a jump starts with.
        #[field(usually_to(20.0))]
        pub jump: Decimal as SPEED = Decimal::new(9.0),
        /// The top falling speed.
        #[field(usually_to(30.0))]
        pub max_fall: Decimal as SPEED = Decimal::new(12.0),
        /// How long after walking off the ground a jump still works.
        #[field(usually_to(20.0))]
        pub coyote: u32 as TICKS = 0,
        /// How long a press that came too early is kept.
        #[field(usually_to(20.0))]
        pub buffer: u32 as TICKS = 0,
        /// What the upward speed is multiplied by when Jump is let go.
        #[field(usually_to(1.0))]
        pub jump_cut: Decimal as SHARE = Decimal::new(1.0),
        /// How many jumps can be made in the air.
        #[field(usually_to(4.0))]
        pub air_jumps: u32 as AIR_JUMPS = 0,
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::defaults()
    }
}

impl Movement {
    /// What makes a new player kind to the thumb.
    pub(crate) fn forgiving() -> Self {
        Self { coyote: 6, buffer: 6, jump_cut: Decimal::new(0.5), ..Self::default() }
    }
}
