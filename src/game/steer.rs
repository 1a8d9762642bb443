//! Step 2: the buttons become a speed across or, on a ladder or in a dash, both speeds.

use super::mover::Mover;
use super::stance::Stance;
use super::state::Motion;
use super::surface::Feel;
use super::{Event, Events, Facing, Player, Stage, State};
use crate::geometry::{Axis, Direction, Point, Subpixels};
use crate::model::{Buttons, Dash, Dashing, Movement};

/// What a diagonal dash has of its speed on each axis.
pub const DIAGONAL: Subpixels = Subpixels(181);

pub fn steer(player: &mut Player, mover: &mut Mover, stance: &Stance, buttons: Buttons, events: &mut Events) {
    let movement = &mover.stage.player.movement;
    let is_steered = player.unsteered == 0 && player.dashing.is_none();
    player.unsteered = player.unsteered.saturating_sub(1);
    if is_steered {
        player.facing = Facing::of(buttons.way().x).unwrap_or(player.facing);
        if movement.climb.is_some() {
            take_hold(player, mover, buttons);
        }
        match movement.climb.filter(|_| player.climbing) {
            Some(speed) => set_speeds(player, speed.fixed(), buttons.way()),
            None => run(player, movement, stance, buttons),
        }
    }
    if let Some(dash) = movement.dash {
        charge_and_dash(player, dash, stance, buttons, events);
    }
    mover.climbing = player.climbing;
}

fn run(player: &mut Player, movement: &Movement, stance: &Stance, buttons: Buttons) {
    let way = buttons.way().x;
    let crouch = movement.crouch.filter(|_| stance.grounded && buttons.has(Buttons::DOWN));
    let top = crouch.or(stance.swim.map(|swim| swim.run)).unwrap_or(movement.run);
    let in_air = movement.air_accel.filter(|_| !stance.grounded);
    let braking = movement.brake.filter(|_| way == 0);
    let mut accel = in_air.or(braking).unwrap_or(movement.accel).fixed();
    if stance.feel.grip != Feel::PLAIN.grip {
        accel = accel.scaled(stance.feel.grip).max(Subpixels(1));
    }
    player.across.speed = player.across.speed.toward(top.fixed() * way, accel);
}

fn set_speeds(player: &mut Player, speed: Subpixels, way: Point) {
    player.across.speed = speed * way.x;
    player.down.speed = speed * way.y;
}

/// Up takes hold of a ladder below its top, and Down of one that the player could go down.
fn take_hold(player: &mut Player, mover: &mut Mover, buttons: Buttons) {
    if player.climbing || player.is_rising() || !mover.is_at_ladder() {
        return;
    }
    // Asked as a climber, whom the ladder's own top does not stop.
    mover.climbing = true;
    let goes_up = buttons.has(Buttons::UP) && !mover.is_at_ladder_top();
    let goes_down = buttons.has(Buttons::DOWN) && !mover.is_blocked(Direction::Down);
    player.climbing = goes_up || goes_down;
}

/// After the move: lets go of a ladder that has been left, or climbed to its top or its foot.
pub fn let_go(player: &mut Player, mover: &mut Mover) {
    if !mover.is_at_ladder() || (mover.is_at_ladder_top() && !player.is_falling()) || mover.is_grounded() {
        player.climbing = false;
        player.down = Motion::default();
        mover.climbing = false;
        mover.rising = false;
    }
}

fn charge_and_dash(player: &mut Player, dash: Dash, stance: &Stance, buttons: Buttons, events: &mut Events) {
    let is_fresh = buttons.has(Buttons::DASH) && !player.dash_held;
    player.dash_held = buttons.has(Buttons::DASH);
    if player.dashing.is_none() {
        player.dash_rest = player.dash_rest.saturating_sub(1);
        if player.dash_rest == 0 && (stance.grounded || player.climbing) {
            player.dash_spent = false;
        }
    }
    if is_fresh && !player.dash_spent {
        let is_aimed = dash.aim && buttons.way() != Point::ZERO;
        let way = if is_aimed { buttons.way() } else { player.facing.direction().step() };
        player.facing = Facing::of(way.x).unwrap_or(player.facing);
        player.dashing = Some(Dashing { ticks: dash.ticks, way });
        player.dash_spent = true;
        player.dash_rest = dash.cooldown;
        player.unsteered = 0;
        player.climbing = false;
        player.can_cut = false;
        events.insert(Event::Dash);
    }
    if let Some(Dashing { way, .. }) = player.dashing {
        let is_diagonal = way.x != 0 && way.y != 0;
        let speed = dash.speed.fixed();
        set_speeds(player, if is_diagonal { speed.scaled(DIAGONAL) } else { speed }, way);
    }
}

/// After the move: counts a tick off a dash.
pub fn count_down_dash(player: &mut Player, movement: &Movement) {
    match &mut player.dashing {
        Some(Dashing { ticks: ticks @ 2.., .. }) => *ticks -= 1,
        Some(_) => end_dash(player, movement),
        None => {}
    }
}

pub fn end_dash(player: &mut Player, movement: &Movement) {
    let top = movement.run.fixed();
    player.dashing = None;
    player.across.speed = player.across.speed.clamp(-top, top);
    player.down.speed = Subpixels::ZERO;
}

/// The rest of step 2: moves a scrolling view, and returns by how many pixels.
pub fn scroll(state: &mut State, stage: &Stage) -> i32 {
    let Some(speed) = stage.scroll() else { return 0 };
    let left = (stage.last_view(Axis::X) - state.view).max(0);
    let pixels = state.view_remainder.advance(speed).min(left);
    if pixels == left {
        state.view_remainder = Subpixels::ZERO;
    }
    state.view += pixels;
    pixels
}
