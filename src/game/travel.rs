//! Step 4: the speeds become a move.

use super::jump::set_dropping;
use super::mover::Mover;
use super::paths::Crushed;
use super::stance::Stance;
use super::state::Motion;
use super::{Event, Events, State, steer};
use crate::geometry::{Axis, Direction, Subpixels};
use crate::model::Dropping;

/// Across and then down.
pub fn travel(
    state: &mut State,
    mover: &mut Mover,
    stance: &Stance,
    scrolled: i32,
    events: &mut Events,
) -> Result<(), Crushed> {
    let player = &mut state.player;
    let stage = mover.stage;
    if stage.scroll().is_some() {
        let last = state.view + stage.level.settings().view.w - stage.player.size.w;
        mover.room = state.view..=last.min(*mover.room.end()).max(state.view);
    }
    travel_along(Axis::X, &mut player.across, stance.feel.belt, scrolled, mover);
    let squeezed = if stage.scroll().is_some() { keep_in_view(mover) } else { Ok(()) };

    travel_along(Axis::Y, &mut player.down, Subpixels::ZERO, 0, mover);
    mover.rising = player.is_rising();
    player.can_cut &= mover.rising;
    if player.climbing {
        steer::let_go(player, mover);
    }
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

fn travel_along(axis: Axis, motion: &mut Motion, belt: Subpixels, added: i32, mover: &mut Mover) {
    let speed = motion.speed + belt;
    let pixels = motion.remainder.advance(speed) + added;
    // Less than a pixel of speed still presses on a face.
    let leaning = if added == 0 { speed.0 } else { 0 };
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
