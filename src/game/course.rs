//! A tick whose move was made by another engine. What the player then touches and meets is found as in any other.

use std::sync::Arc;

use super::mover::Mover;
use super::stance::Stance;
use super::state::Motion;
use super::{Event, Facing, Game, Interval, Stage, State, pose, shots};
use crate::geometry::{Direction, Point, Subpixels};
use crate::model::{Buttons, Outcome, limits};

/// Where another engine had the player on each tick, from tick 0. Past its end, Boxwright's rules take over.
#[derive(Clone, Debug, PartialEq)]
pub struct Course(Arc<[Waypoint]>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub at: Point,
    pub frame: Option<u32>,
    pub facing: Option<Facing>,
    pub outcome: Outcome,
}

impl Course {
    pub fn new(start: Waypoint, rest: impl IntoIterator<Item = Waypoint>) -> Self {
        Self([start].into_iter().chain(rest).collect())
    }

    pub fn start(&self) -> Point {
        self.0[0].at
    }

    pub(super) fn first_state(&self, stage: &Stage) -> State {
        let Waypoint { at, frame, facing, .. } = self.0[0];
        let mut state = State { told_frame: frame, ..State::starting(stage, at) };
        state.player.facing = facing.unwrap_or_default();
        state
    }

    pub(super) fn on(&self, tick: u32) -> Option<Waypoint> {
        self.0.get(tick as usize).copied()
    }

    pub(super) fn until(&self, tick: u32) -> Self {
        Self(self.0.iter().copied().take(tick as usize + 1).collect())
    }
}

impl Game {
    /// Takes the place of steps 1 to 4, and of the outcome.
    pub(super) fn follow(&mut self, waypoint: Waypoint, buttons: Buttons) -> Outcome {
        let Self { stage, state, events, contacts, terrain, .. } = self;
        let before = state.player;
        let by = waypoint.at - before.at;
        // A leap that no speed could make is a game putting its player elsewhere, which meets nothing on the way.
        let by = if by.x.abs().max(by.y.abs()) > limits::SPEED as i32 { Point::ZERO } else { by };
        terrain.begin(stage, Interval::at(state.tick), &state.things, None);
        let mut mover = Mover::new(stage, terrain, contacts, waypoint.at);
        mover.from = waypoint.at - by;
        let mut stance = Stance::of(&mover, &mut self.round_player.zones);
        stance.grounded &= by.y >= 0 || before.grounded;
        press_on_faces(&mut mover, &stance, buttons, before.is_rising());
        mover.merge_contacts();

        let motion = |pixels: i32| Motion { speed: Subpixels(pixels * Subpixels::PER_PIXEL), ..Motion::default() };
        let player = &mut state.player;
        player.at = waypoint.at;
        player.across = motion(by.x);
        player.down = motion(if stance.grounded { 0 } else { by.y });
        player.grounded = stance.grounded;
        player.jump_held = buttons.has(Buttons::JUMP);
        player.facing = waypoint.facing.or(Facing::of(buttons.way().x)).or(Facing::of(by.x)).unwrap_or(player.facing);
        events.set(Event::Jump, before.grounded && player.is_rising());
        events.set(Event::Landing, stance.grounded && !before.grounded);
        state.view = stage.view_for(waypoint.at.x);
        state.told_frame = waypoint.frame;
        self.moved_from = mover.from;
        pose::animate(state, &mover, &stance, buttons, events);
        shots::fire(stage, state, buttons);
        shots::fly(stage, state, 0, &mut self.round_shots, contacts, events);
        self.meet(by.y > 0, false);

        let has_died = waypoint.outcome == Outcome::Died;
        self.events.set(Event::MissedHit, self.events.has(Event::Death) && !has_died);
        self.events.set(Event::Death, has_died);
        self.state.exit.take_if(|_| waypoint.outcome != Outcome::Won);
        self.state.outcome = if has_died && self.keeps_going { Outcome::Running } else { waypoint.outcome };
        self.state.outcome
    }
}

fn press_on_faces(mover: &mut Mover, stance: &Stance, buttons: Buttons, was_rising: bool) {
    if stance.grounded {
        mover.press(Direction::Down);
    }
    let across = Facing::of(buttons.way().x).map(Facing::direction);
    for way in across.into_iter().chain(was_rising.then_some(Direction::Up)) {
        if mover.is_against(way) {
            mover.press(way);
        }
    }
}
