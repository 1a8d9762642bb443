//! Steps 2 to 4: the buttons become speeds, and the speeds a move.

use super::mover::Mover;
use super::paths::Crushed;
use super::state::Motion;
use super::{Event, Events, Facing, Player, Stage, State};
use crate::geometry::{Axis, Direction, Subpixels};
use crate::model::{Buttons, Dropping, Movement, Named, Pose};

/// Step 2. Left with Right is neither.
pub fn run(player: &mut Player, movement: &Movement, buttons: Buttons) {
    let top = movement.run.fixed();
    let (facing, target) = match (buttons.has(Buttons::LEFT), buttons.has(Buttons::RIGHT)) {
        (true, false) => (Facing::Left, -top),
        (false, true) => (Facing::Right, top),
        _ => (player.facing, Subpixels::ZERO),
    };
    player.facing = facing;
    player.across.speed = player.across.speed.toward(target, movement.accel.fixed());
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

/// Step 3.
pub fn jump(state: &mut State, mover: &mut Mover, buttons: Buttons, events: &mut Events) {
    let player = &mut state.player;
    let movement = &mover.stage.player.movement;
    let held = buttons.has(Buttons::JUMP);
    let fresh = held && !player.jump_held;
    player.jump_held = held;
    let wanted = fresh || player.buffer > 0;
    let grounded = mover.is_grounded();
    let has_ground = grounded || player.coyote > 0;

    player.buffer = if fresh { movement.buffer } else { player.buffer.saturating_sub(1) };
    player.coyote = if grounded { movement.coyote } else { player.coyote.saturating_sub(1) };
    if grounded {
        player.air_jumps_used = 0;
    }

    let drops = wanted && grounded && buttons.has(Buttons::DOWN) && stands_on_one_ways(mover);
    let jumps = wanted && !drops && (has_ground || player.air_jumps_used < movement.air_jumps);
    if drops || jumps {
        player.buffer = 0;
        player.coyote = 0;
        let dropping = mover.feet().filter(|_| drops).map(|feet| Dropping { tick: state.tick, top: feet.bottom() });
        set_dropping(player, mover, dropping);
    }
    if jumps {
        player.air_jumps_used += u32::from(!has_ground);
        player.down.speed = -movement.jump.fixed();
        player.can_cut = true;
        events.insert(Event::Jump);
    } else {
        fall(player, movement, held);
    }
    player.can_cut &= player.is_rising();
    mover.rising = player.is_rising();
}

fn stands_on_one_ways(mover: &Mover) -> bool {
    mover.blockers(Direction::Down).all(|(_, platform)| !platform.is_solid())
}

fn set_dropping(player: &mut Player, mover: &mut Mover, dropping: Option<Dropping>) {
    if player.dropping != dropping {
        player.dropping = dropping;
        mover.terrain.set_dropping(dropping);
        mover.go_to(mover.at);
    }
}

fn fall(player: &mut Player, movement: &Movement, jump_held: bool) {
    if player.can_cut && !jump_held {
        player.down.speed = player.down.speed.scaled(movement.jump_cut.fixed());
        player.can_cut = false;
    }
    player.down.speed = (player.down.speed + movement.gravity.fixed()).min(movement.max_fall.fixed());
}

/// Step 4, across and then down.
pub fn travel(state: &mut State, mover: &mut Mover, scrolled: i32, events: &mut Events) -> Result<(), Crushed> {
    let player = &mut state.player;
    let stage = mover.stage;
    if stage.scroll().is_some() {
        let last = state.view + stage.level.settings().view.w - stage.player.size.w;
        mover.room = state.view..=last.min(*mover.room.end()).max(state.view);
    }
    travel_along(Axis::X, &mut player.across, scrolled, mover);
    let squeezed = if stage.scroll().is_some() { keep_in_view(mover) } else { Ok(()) };

    travel_along(Axis::Y, &mut player.down, 0, mover);
    mover.rising = player.is_rising();
    player.can_cut &= mover.rising;
    mover.step_onto_ledge();

    let was_grounded = player.grounded;
    player.grounded = mover.is_grounded();
    if player.grounded {
        events.set(Event::Landing, !was_grounded);
        player.down = Motion::default();
        player.air_jumps_used = 0;
        mover.press(Direction::Down);
    }
    if player.dropping.is_some_and(|dropping| is_through(mover, dropping)) {
        set_dropping(player, mover, None);
    }
    player.at = mover.at;
    squeezed
}

fn travel_along(axis: Axis, motion: &mut Motion, added: i32, mover: &mut Mover) {
    let pixels = motion.advance() + added;
    // Less than a pixel of speed still presses on a face.
    let leaning = if added == 0 { motion.speed.0 } else { 0 };
    let Some(way) = Direction::of(axis, pixels).or(Direction::of(axis, leaning)) else { return };
    let stopped = if pixels == 0 { mover.is_blocked(way) } else { !mover.travel(way, pixels.abs()) };
    if stopped {
        *motion = Motion::default();
        if way != Direction::Down {
            mover.press(way);
        }
    }
}

/// The view's left edge pushes; its right edge only takes back what a platform carried past it.
fn keep_in_view(mover: &mut Mover) -> Result<(), Crushed> {
    mover.travel(Direction::Left, mover.at.x - mover.room.end());
    if mover.travel(Direction::Right, mover.room.start() - mover.at.x) {
        return Ok(());
    }
    mover.press(Direction::Right);
    Err(Crushed)
}

fn is_through(mover: &Mover, dropping: Dropping) -> bool {
    mover.feet().is_none_or(|feet| {
        let mut ignored = mover.terrain.obstacles().filter(|platform| platform.is_ignored);
        feet.y > dropping.top && !ignored.any(|platform| platform.rect.y >= feet.y && platform.rect.touches(feet))
    })
}

/// Picks the player's animation, which restarts on a change.
pub fn animate(state: &mut State, stage: &Stage) {
    let scrolls = stage.scroll().is_some_and(|speed| speed > Subpixels::ZERO) && state.view < stage.last_view(Axis::X);
    let player = &mut state.player;
    let wanted = if player.is_rising() {
        Pose::Jump
    } else if !player.grounded {
        Pose::Fall
    } else if player.across.speed != Subpixels::ZERO || scrolls {
        Pose::Run
    } else {
        Pose::Idle
    };
    let pose = if stage.player.animations.contains_key(wanted.name()) { wanted } else { Pose::Idle };
    player.pose_ticks = if pose == player.pose { player.pose_ticks.saturating_add(1) } else { 0 };
    player.pose = pose;
}
