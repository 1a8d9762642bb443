//! Which animation the player shows. It matters to the rules through boxes that have frames.

use super::mover::Mover;
use super::stance::Stance;
use super::{Event, Events, State, jump};
use crate::geometry::{Axis, Subpixels};
use crate::model::{Buttons, Pose};

/// An animation restarts on a change. An attack plays once, above all others.
pub fn animate(state: &mut State, mover: &Mover, stance: &Stance, buttons: Buttons, events: &mut Events) {
    let mut pose = wanted(state, mover, stance, buttons);
    let player = &mut state.player;
    let mut restarts = false;
    if let Some(attack_ticks) = mover.stage.poses.attack_ticks {
        let goes_on = player.pose == Pose::Attack && u64::from(player.pose_ticks) + 1 < attack_ticks;
        restarts = !goes_on && buttons.has(Buttons::FIRE) && !player.fire_held;
        player.fire_held = buttons.has(Buttons::FIRE);
        events.set(Event::Swing, restarts);
        if goes_on || restarts {
            pose = Pose::Attack;
        }
    }
    player.pose_ticks = if pose == player.pose && !restarts { player.pose_ticks.saturating_add(1) } else { 0 };
    player.pose = pose;
}

/// The first that applies, of those that the sprite has.
fn wanted(state: &State, mover: &Mover, stance: &Stance, buttons: Buttons) -> Pose {
    let stage = mover.stage;
    let player = &state.player;
    let movement = &stage.player.movement;
    let is_falling = !player.grounded && !player.is_rising();
    let scrolls = stage.scroll().is_some_and(|speed| speed > Subpixels::ZERO) && state.view < stage.last_view(Axis::X);
    let poses = [
        (Pose::Dash, player.dashing.is_some()),
        (Pose::Climb, player.climbing),
        (Pose::Swim, stance.swim.is_some() && !player.grounded),
        (Pose::Slide, movement.wall_slide.is_some() && is_falling && jump::holds_toward_wall(mover, buttons)),
        (Pose::Crouch, movement.crouch.is_some() && player.grounded && buttons.has(Buttons::DOWN)),
        (Pose::Jump, player.is_rising()),
        (Pose::Fall, is_falling),
        (Pose::Run, player.grounded && (player.across.speed != Subpixels::ZERO || scrolls)),
    ];
    let is_shown = |&(pose, applies): &(Pose, bool)| applies && stage.poses.has(pose);
    poses.iter().copied().find(is_shown).map_or(Pose::Idle, |(pose, _)| pose)
}
