//! All that changes from tick to tick. It is small, and cheap to copy.

use std::sync::Arc;

use super::{Stage, ThingState, ThingStates};
use crate::geometry::{Direction, Point, Rect, Subpixels};
use crate::model::{Dashing, Dropping, Flip, Layer, Outcome, Pose, ThingId, limits};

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
    /// The way of a move across; `None` if there is no move.
    pub(crate) fn of(across: i32) -> Option<Self> {
        (across != 0).then_some(if across < 0 { Self::Left } else { Self::Right })
    }

    pub(crate) fn turned(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// -1 or 1.
    pub(crate) fn sign(self) -> i32 {
        self.direction().step().x
    }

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
    /// How much health it has lost. A fatal hit is not counted.
    pub hits: u32,
    /// Ticks left for which it is spared after a hit.
    pub mercy: u32,
    /// Ticks left for which a wall jump keeps it from being steered.
    pub unsteered: u32,
    pub climbing: bool,
    pub dashing: Option<Dashing>,
    /// Whether it has dashed since it was last charged, and the ticks until it can be.
    pub dash_spent: bool,
    pub dash_rest: u32,
    /// Whether these were held on the last tick, by a player that has a use for a fresh press.
    pub dash_held: bool,
    pub fire_held: bool,
}

impl Player {
    pub fn is_rising(&self) -> bool {
        self.down.speed < Subpixels::ZERO
    }

    pub fn is_falling(&self) -> bool {
        self.down.speed > Subpixels::ZERO
    }

    /// Whether a virus cannot hurt it.
    pub fn is_spared(&self) -> bool {
        self.shield > 0 || self.mercy > 0
    }

    /// Throws it upward, in a way that letting go of Jump cannot cut.
    pub fn throw(&mut self, speed: Subpixels) {
        self.down.speed = -speed;
        self.can_cut = false;
        self.coyote = 0;
        self.buffer = 0;
        self.air_jumps_used = 0;
    }
}

/// The last checkpoint that was reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Checkpoint {
    pub zone: ThingId,
    /// The pickups that had been collected by then.
    pub banked: Arc<[ThingId]>,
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
    pub(crate) checkpoint: Option<Checkpoint>,
    pub(crate) exit: Option<ThingId>,
    /// The frame that the player shows, where a [`Course`](super::Course) says.
    pub(crate) told_frame: Option<u32>,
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
            things: ThingStates::starting(stage, at),
            grazes: 0,
            pickups: 0,
            checkpoint: None,
            exit: None,
            told_frame: None,
        }
    }

    /// Where a restart after a loss begins, if a checkpoint has been reached.
    pub(crate) fn respawned(&self, stage: &Stage) -> Option<Self> {
        let checkpoint = self.checkpoint.as_ref()?;
        let zone = stage.thing(checkpoint.zone)?.rect()?;
        let mut state =
            Self::starting(stage, zone.corner() + zone.size().bottom_centre() - stage.player.size.bottom_centre());
        for &pickup in checkpoint.banked.iter() {
            state.collect(stage, pickup);
        }
        state.checkpoint = Some(checkpoint.clone());
        Some(state)
    }

    /// The best that a restart at the checkpoint `zone` could be: with every pickup.
    pub(crate) fn with_everything_at(stage: &Stage, zone: ThingId) -> Option<Self> {
        let banked = stage.level.layer(Layer::Pickup).map(|(id, _)| id).collect();
        Self { checkpoint: Some(Checkpoint { zone, banked }), ..Self::starting(stage, Point::ZERO) }.respawned(stage)
    }

    /// Takes a pickup, and opens the doors that it is the key of.
    pub(super) fn collect(&mut self, stage: &Stage, pickup: ThingId) {
        let Some(thing) = stage.level.thing(pickup) else { return };
        self.things.set(pickup, ThingState::Collected);
        self.pickups += 1;
        for &door in thing.key().into_iter().flat_map(|key| stage.doors(key)) {
            if self.things.get(door).is_none() {
                self.things.set(door, ThingState::Opened);
            }
        }
    }

    /// The same game on a level that has been edited. A pickup that the level no longer has no longer counts, and the
    /// doors are as the keys that it has now leave them.
    pub(crate) fn fitted_to(mut self, stage: &Stage) -> Self {
        let before = self.things.clone();
        for (thing, state) in before.iter() {
            if state == ThingState::Opened || stage.thing(thing).is_none() {
                self.things.forget(thing);
            }
        }
        self.pickups = 0;
        for pickup in before.all_that_are(ThingState::Collected) {
            self.collect(stage, pickup);
        }
        self.player.climbing &= stage.player.movement.climb.is_some();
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

    /// Whether a pickup was collected, a virus destroyed, or a platform is broken, crumbled or opened.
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

    /// How many viruses were destroyed.
    pub fn destroyed(&self) -> u32 {
        self.things.all_that_are(ThingState::Destroyed).count() as u32
    }

    /// The zone that is the last checkpoint reached.
    pub fn checkpoint(&self) -> Option<ThingId> {
        self.checkpoint.as_ref().map(|checkpoint| checkpoint.zone)
    }

    /// The zone that the player left the level by.
    pub fn exit(&self) -> Option<ThingId> {
        self.exit
    }

    pub(crate) fn health(&self, stage: &Stage) -> u32 {
        if self.outcome == Outcome::Died { 0 } else { stage.player.health.saturating_sub(self.player.hits).max(1) }
    }

    pub(crate) fn score(&self) -> u64 {
        self.grazes * Self::GRAZE_POINTS + u64::from(self.pickups) * Self::PICKUP_POINTS
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome != Outcome::Running
    }

    /// The frame of its sheet that the player shows.
    pub(crate) fn frame(&self, stage: &Stage) -> u32 {
        self.told_frame.unwrap_or_else(|| stage.poses.frame(self.player.pose, self.player.pose_ticks))
    }

    pub(crate) fn player_rect(&self, stage: &Stage) -> Rect {
        Rect::at(self.player.at, stage.player.size)
    }
}
