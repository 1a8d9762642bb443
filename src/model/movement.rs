//! How a player moves.

use super::field::quantity::{AIR_JUMPS, DURATION, SHARE, SPEED, TICKS};
use super::field::record;
use super::{Decimal, Version};

record! {
    /// How a player moves.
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
        /// A jump off a wall.
        #[field(since(Version::SECOND), offered(WallJump::defaults()))]
        pub wall_jump: Option<WallJump> = None,
        /// The top falling speed while it holds toward a wall.
        #[field(since(Version::SECOND), usually_to(6.0), offered(Decimal::new(1.5)))]
        pub wall_slide: Option<Decimal> as SPEED = None,
        /// A burst of speed, on a press of Dash.
        #[field(since(Version::SECOND), offered(Dash::defaults()))]
        pub dash: Option<Dash> = None,
        /// The speed that it bounces up at, after landing on a virus and striking it.
        #[field(since(Version::SECOND), usually_to(16.0), offered(Decimal::new(6.0)))]
        pub stomp: Option<Decimal> as SPEED = None,
        /// Its speed on a ladder.
        #[field(since(Version::SECOND), usually_to(5.0), offered(Decimal::new(1.5)))]
        pub climb: Option<Decimal> as SPEED = None,
        /// The top speed across while it holds Down on the ground.
        #[field(since(Version::SECOND), usually_to(4.0), offered(Decimal::new(1.0)))]
        pub crouch: Option<Decimal> as SPEED = None,
        /// How it moves in water.
        #[field(since(Version::SECOND), offered(Swim::defaults()))]
        pub swim: Option<Swim> = None,
        /// Takes the place of accel while no direction is held.
        #[field(since(Version::SECOND), usually_to(3.0), offered(Decimal::new(0.75)))]
        pub brake: Option<Decimal> as SPEED = None,
        /// Takes the place of accel and brake in the air.
        #[field(since(Version::SECOND), usually_to(3.0), offered(Decimal::new(0.25)))]
        pub air_accel: Option<Decimal> as SPEED = None,
        /// Takes the place of gravity once it has stopped rising.
        #[field(since(Version::SECOND), usually_to(2.0), offered(Decimal::new(0.875)))]
        pub fall_gravity: Option<Decimal> as SPEED = None,
    }
}

record! {
    /// A jump off a wall.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct WallJump as "WallJump" {
        /// The speed away from the wall.
        #[field(written, usually_to(10.0))]
        pub across: Decimal as SPEED = Decimal::new(3.0),
        /// The upward speed.
        #[field(written, usually_to(20.0))]
        pub up: Decimal as SPEED = Decimal::new(8.0),
        /// How long it cannot be steered afterward.
        #[field(written, usually_to(30.0))]
        pub ticks: u32 as TICKS = 8,
    }
}

record! {
    /// A burst of speed, once for each time that the player has been on the ground or a ladder.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Dash as "Dash" {
        /// How fast it goes.
        #[field(written, usually_to(16.0))]
        pub speed: Decimal as SPEED = Decimal::new(8.0),
        /// How long it lasts.
        #[field(written, usually_to(30.0))]
        pub ticks: u32 as DURATION = 10,
        /// How long after one before the next is charged.
        #[field(usually_to(60.0))]
        pub cooldown: u32 as TICKS = 0,
        /// Whether it goes the way that is held, of eight, and not the way that is faced.
        pub aim: bool = false,
    }
}

record! {
    /// How a player moves in water, where any press of Jump is a stroke.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Swim as "Swim" {
        /// The top speed across.
        #[field(written, usually_to(5.0))]
        pub run: Decimal as SPEED = Decimal::new(1.5),
        /// What is added to the sinking speed each tick.
        #[field(written, usually_to(1.0))]
        pub gravity: Decimal as SPEED = Decimal::new(0.125),
        /// The upward speed of a stroke.
        #[field(written, usually_to(10.0))]
        pub jump: Decimal as SPEED = Decimal::new(3.0),
        /// The top sinking speed.
        #[field(written, usually_to(8.0))]
        pub max_fall: Decimal as SPEED = Decimal::new(2.0),
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::defaults()
    }
}

impl Movement {
    /// Whether Up does anything.
    pub(crate) fn uses_up(&self) -> bool {
        self.climb.is_some() || self.dash.is_some_and(|dash| dash.aim)
    }

    /// What makes a new player kind to the thumb.
    pub(crate) fn forgiving() -> Self {
        Self { coyote: 6, buffer: 6, jump_cut: Decimal::new(0.5), ..Self::default() }
    }
}
