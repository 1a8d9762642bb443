//! A state in the middle of a game, to and from the form that a replay stores.

use super::state::{Dropping, Motion};
use super::{Facing, Player, Shot, Stage, State};
use crate::geometry::{Axis, Point, Subpixels};
use crate::model::{IdSet, Layer, Named, Pose, Resume, ResumedDrop, ResumedShot};

pub fn save(state: &State, stage: &Stage) -> Resume {
    let player = &state.player;
    let gone = |layer| {
        let numbered = (0..).zip(stage.level.layer(layer));
        numbered.filter(|(_, (id, _))| state.gone.contains(*id)).map(|(position, _)| position).collect()
    };
    let shot = |shot: &Shot| ResumedShot {
        x: shot.at.x,
        y: shot.at.y,
        remainder: shot.remainder.0,
        flown: shot.flown,
        left: shot.facing == Facing::Left,
    };
    Resume {
        tick: state.tick,
        speed: (player.across.speed.0, player.down.speed.0),
        remainder: (player.across.remainder.0, player.down.remainder.0),
        facing_left: player.facing == Facing::Left,
        pose: player.pose.name().into(),
        pose_ticks: player.pose_ticks,
        jump_held: player.jump_held,
        can_cut: player.can_cut,
        coyote: player.coyote,
        buffer: player.buffer,
        air_jumps_used: player.air_jumps_used,
        dropping: player.dropping.map(|Dropping { tick, top }| ResumedDrop { tick, top }),
        view: state.view,
        view_remainder: state.view_remainder.0,
        shield: player.shield,
        cooldown: player.cooldown,
        shots: state.shots().map(shot).collect(),
        grazes: state.grazes,
        collected: gone(Layer::Pickup),
        destroyed: gone(Layer::Virus),
    }
}

pub fn restore(saved: &Resume, at: Point, stage: &Stage) -> State {
    let facing = |left| if left { Facing::Left } else { Facing::Right };
    let motion = |speed, remainder| Motion { speed: Subpixels(speed), remainder: Subpixels(remainder) };
    let gone = |layer, positions: &[u32]| -> IdSet {
        let ids: Vec<_> = stage.level.layer(layer).map(|(id, _)| id).collect();
        positions.iter().filter_map(|&position| ids.get(position as usize).copied()).collect()
    };
    let mut state = State::starting(stage, at);
    state.tick = saved.tick;
    state.player = Player {
        at,
        across: motion(saved.speed.0, saved.remainder.0),
        down: motion(saved.speed.1, saved.remainder.1),
        facing: facing(saved.facing_left),
        grounded: false,
        jump_held: saved.jump_held,
        can_cut: saved.can_cut,
        coyote: saved.coyote,
        buffer: saved.buffer,
        air_jumps_used: saved.air_jumps_used,
        dropping: saved.dropping.map(|ResumedDrop { tick, top }| Dropping { tick, top }),
        pose: Pose::named(&saved.pose).unwrap_or_default(),
        pose_ticks: saved.pose_ticks,
        shield: saved.shield,
        cooldown: saved.cooldown,
    };
    state.view = saved.view.clamp(0, stage.last_view(Axis::X));
    state.view_remainder = Subpixels(saved.view_remainder);
    for (slot, shot) in state.shots.iter_mut().zip(&saved.shots) {
        let (at, remainder) = (Point::new(shot.x, shot.y), Subpixels(shot.remainder));
        *slot = Some(Shot { at, facing: facing(shot.left), remainder, flown: shot.flown });
    }
    state.grazes = saved.grazes;
    state.gone = gone(Layer::Pickup, &saved.collected);
    state.pickups = state.gone.len() as u32;
    state.gone.extend(gone(Layer::Virus, &saved.destroyed).iter());
    state
}
