//! Step 3: the speed up or down, from a spring, a jump or gravity.

use super::mover::Mover;
use super::stance::Stance;
use super::terrain::Obstacle;
use super::{Event, Events, Facing, Player, State};
use crate::geometry::Subpixels;
use crate::model::{Buttons, Dropping, WallJump};

/// What a press of Jump does.
#[derive(Clone, Copy)]
enum Press {
    Drop,
    /// From the ground, a ladder or water, at this speed.
    Jump(Subpixels),
    OffWall(WallJump, Facing),
    InAir,
}

pub fn jump(state: &mut State, mover: &mut Mover, stance: &Stance, buttons: Buttons, events: &mut Events) {
    let player = &mut state.player;
    let movement = &mover.stage.player.movement;
    let is_fresh = buttons.has(Buttons::JUMP) && !player.jump_held;
    player.jump_held = buttons.has(Buttons::JUMP);
    if stance.grounded {
        player.air_jumps_used = 0;
    }
    let is_wanted = (is_fresh || player.buffer > 0) && player.dashing.is_none();
    let press = if is_wanted { choose(player, mover, stance, buttons) } else { None };
    player.buffer = if is_fresh { movement.buffer } else { player.buffer.saturating_sub(1) };
    player.coyote = if stance.grounded { movement.coyote } else { player.coyote.saturating_sub(1) };

    let is_free = player.dashing.is_none() && !player.climbing;
    match (stance.feel.spring.filter(|_| is_free), press) {
        (Some(speed), _) => {
            player.throw(speed);
            events.insert(Event::Spring);
        }
        (None, Some(Press::Drop)) => {
            use_press(player, mover, mover.feet().map(|feet| Dropping { tick: state.tick, top: feet.bottom() }));
            fall(player, mover, stance, buttons);
        }
        (None, Some(press)) => {
            use_press(player, mover, None);
            leap(player, mover, press);
            events.insert(Event::Jump);
        }
        (None, None) if is_free => fall(player, mover, stance, buttons),
        (None, None) => {}
    }
    player.can_cut &= player.is_rising();
    mover.rising = player.is_rising();
}

/// The first use that a press has.
fn choose(player: &Player, mover: &Mover, stance: &Stance, buttons: Buttons) -> Option<Press> {
    let movement = &mover.stage.player.movement;
    let wall = || [player.facing, player.facing.turned()].into_iter().find(|side| mover.is_against(side.direction()));
    if stance.grounded && !player.climbing && buttons.has(Buttons::DOWN) && !mover.stands_on(Obstacle::is_solid) {
        Some(Press::Drop)
    } else if let Some(swim) = stance.swim {
        Some(Press::Jump(swim.jump.fixed()))
    } else if stance.grounded || player.coyote > 0 || player.climbing {
        Some(Press::Jump(movement.jump.fixed()))
    } else if let Some(wall_jump) = movement.wall_jump
        && let Some(side) = wall()
    {
        Some(Press::OffWall(wall_jump, side.turned()))
    } else {
        (player.air_jumps_used < movement.air_jumps).then_some(Press::InAir)
    }
}

fn use_press(player: &mut Player, mover: &mut Mover, dropping: Option<Dropping>) {
    player.buffer = 0;
    player.coyote = 0;
    set_dropping(player, mover, dropping);
}

pub fn set_dropping(player: &mut Player, mover: &mut Mover, dropping: Option<Dropping>) {
    if player.dropping != dropping {
        player.dropping = dropping;
        mover.terrain.set_dropping(dropping);
        mover.go_to(mover.at);
    }
}

fn leap(player: &mut Player, mover: &mut Mover, press: Press) {
    match press {
        Press::Jump(speed) => player.down.speed = -speed,
        Press::OffWall(wall_jump, away) => {
            player.facing = away;
            player.across.speed = wall_jump.across.fixed() * away.sign();
            player.down.speed = -wall_jump.up.fixed();
            player.unsteered = wall_jump.ticks;
        }
        Press::InAir => {
            player.down.speed = -mover.stage.player.movement.jump.fixed();
            player.air_jumps_used += 1;
        }
        Press::Drop => {}
    }
    if player.climbing {
        player.air_jumps_used = 0;
    }
    player.can_cut = true;
    player.climbing = false;
    mover.climbing = false;
}

fn fall(player: &mut Player, mover: &Mover, stance: &Stance, buttons: Buttons) {
    let movement = &mover.stage.player.movement;
    let falling = movement.fall_gravity.filter(|_| !player.is_rising());
    let gravity = stance.swim.map(|swim| swim.gravity).or(falling).unwrap_or(movement.gravity);
    let sliding = movement.wall_slide.filter(|_| !stance.grounded && holds_toward_wall(mover, buttons));
    let top = sliding.or(stance.swim.map(|swim| swim.max_fall)).unwrap_or(movement.max_fall);
    if player.can_cut && !player.jump_held {
        player.down.speed = player.down.speed.scaled(movement.jump_cut.fixed());
        player.can_cut = false;
    }
    player.down.speed = (player.down.speed + gravity.fixed()).min(top.fixed());
}

pub fn holds_toward_wall(mover: &Mover, buttons: Buttons) -> bool {
    Facing::of(buttons.way().x).is_some_and(|way| mover.is_against(way.direction()))
}
