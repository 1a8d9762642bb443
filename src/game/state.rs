//! All that changes from tick to tick. It is small, and cheap to copy.

use super::{Stage, ThingState, ThingStates};
use crate::geometry::{Direction, Point, Rect, Subpixels};
use crate::model::{Dropping, Flip, Level, Outcome, Pose, ThingId, limits};

/// The level's top is open, but a player with no gravity has to stop before its place overflows.
pub const SKY: i32 = -10 * limits::PIXELS;

/// Which way the player or a shot looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    /// As the art is drawn.
    #[default]
    Right,
    /// Mirrored.
    Left,
}

impl Facing {
    pub(crate) fn flip(self) -> Flip {
        Flip::new(self == Self::Left, false)
    }

    pub(crate) fn direction(self) -> Direction {
        if self == Self::Left { Direction::Left } else { Direction::Right }
    }
}

/// Motion along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Motion {
    pub speed: Subpixels,
    pub remainder: Subpixels,
}

impl Motion {
    /// The whole pixels of this tick's move.
    pub fn advance(&mut self) -> i32 {
        self.remainder.advance(self.speed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player {
    /// The frame's top-left corner.
    pub at: Point,
    pub across: Motion,
    pub down: Motion,
    pub facing: Facing,
    pub grounded: bool,
    /// Whether Jump was held on the last tick.
    pub jump_held: bool,
    /// Whether letting go of Jump would still cut this jump.
    pub can_cut: bool,
    /// Ticks left in which a press still counts as made on the ground.
    pub coyote: u32,
    /// Ticks left for which an early press is kept.
    pub buffer: u32,
    pub air_jumps_used: u32,
    pub dropping: Option<Dropping>,
    pub pose: Pose,
    pub pose_ticks: u32,
    /// Ticks of shield left.
    pub shield: u32,
    /// Ticks until it can fire again.
    pub cooldown: u32,
}

impl Player {
    pub fn is_rising(&self) -> bool {
        self.down.speed < Subpixels::ZERO
    }
}

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shot {
    /// Its frame's top-left corner.
    pub at: Point,
    /// Which way it flies.
    pub facing: Facing,
    pub(crate) remainder: Subpixels,
    /// Pixels flown so far.
    pub(crate) flown: i32,
}

/// A game between two ticks. Keep a clone to come back to it with [`Game::restore`](super::Game::restore).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) tick: u32,
    pub(crate) outcome: Outcome,
    pub(crate) player: Player,
    /// The left edge of the view. Only a scrolling view has a rule that reads it.
    pub(crate) view: i32,
    pub(crate) view_remainder: Subpixels,
    /// The newest first.
    pub(crate) shots: [Option<Shot>; limits::SHOTS],
    pub(crate) things: ThingStates,
    pub(crate) grazes: u64,
    pub(crate) pickups: u32,
}

impl State {
    pub(crate) const GRAZE_POINTS: u64 = 10;
    pub(crate) const PICKUP_POINTS: u64 = 250;

    /// A player at rest at `at`, facing right.
    pub(crate) fn starting(stage: &Stage, at: Point) -> Self {
        Self {
            tick: 0,
            outcome: Outcome::Running,
            player: Player { at, ..Player::default() },
            view: stage.view_for(at.x),
            view_remainder: Subpixels::ZERO,
            shots: [None; limits::SHOTS],
            things: ThingStates::default(),
            grazes: 0,
            pickups: 0,
        }
    }

    /// The same game on a level that has been edited. A pickup that the level no longer has no longer counts.
    pub(crate) fn fitted_to(mut self, level: &Level) -> Self {
        for (thing, state) in self.things.clone().iter().filter(|&(thing, _)| level.thing(thing).is_none()) {
            self.things.forget(thing);
            self.pickups -= u32::from(state == ThingState::Collected);
        }
        self
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The top-left corner of the player's frame.
    pub fn position(&self) -> Point {
        self.player.at
    }

    /// Which way the player looks.
    pub fn facing(&self) -> Facing {
        self.player.facing
    }

    /// Whether the player is not rising and could not move down.
    pub fn is_grounded(&self) -> bool {
        self.player.grounded
    }

    /// For how many more ticks the player is shielded.
    pub fn shield(&self) -> u32 {
        self.player.shield
    }

    /// The left edge of the view under [`Camera::Scroll`](crate::Camera::Scroll).
    pub fn scrolled(&self) -> i32 {
        self.view
    }

    /// The shots in flight.
    pub fn shots(&self) -> impl Iterator<Item = &Shot> {
        self.shots.iter().flatten()
    }

    /// Whether a pickup was collected or a virus destroyed.
    pub fn is_gone(&self, thing: ThingId) -> bool {
        self.things.is_gone(thing)
    }

    /// How many grazes there have been: one for each virus on each tick.
    pub fn grazes(&self) -> u64 {
        self.grazes
    }

    /// How many pickups were collected.
    pub fn pickups(&self) -> u32 {
        self.pickups
    }

    pub(crate) fn score(&self) -> u64 {
        self.grazes * Self::GRAZE_POINTS + u64::from(self.pickups) * Self::PICKUP_POINTS
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome != Outcome::Running
    }

    /// The frame of its sheet that the player shows.
    pub(crate) fn frame(&self, stage: &Stage) -> u32 {
        stage.player.frame_in(self.player.pose, self.player.pose_ticks)
    }

    pub(crate) fn player_rect(&self, stage: &Stage) -> Rect {
        Rect::at(self.player.at, stage.player.size)
    }
}
