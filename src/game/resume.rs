//! A state in the middle of a game, to and from the form that a replay stores.
//!
//! Both ways name every field, so that nothing which a state gains can be left out of a saved run.

use super::state::Motion;
use super::{Facing, Player, Shot, Stage, State, ThingState, ThingStates};
use crate::geometry::{Axis, Point, Subpixels};
use crate::model::{Layer, Outcome, QuotedPose, Resume, ResumedShot};

pub fn save(state: &State, stage: &Stage) -> Resume {
    let State { tick, outcome: _, player, view, view_remainder, shots, things, grazes, pickups: _ } = state;
    let Player {
        at: _,
        across,
        down,
        facing,
        grounded: _,
        jump_held,
        can_cut,
        coyote,
        buffer,
        air_jumps_used,
        dropping,
        pose,
        pose_ticks,
        shield,
        cooldown,
    } = *player;
    let shot = |&Shot { at, facing, remainder, flown }| ResumedShot {
        x: at.x,
        y: at.y,
        remainder: remainder.0,
        flown,
        left: facing == Facing::Left,
    };
    let mut resume = Resume {
        tick: *tick,
        speed: Point::new(across.speed.0, down.speed.0),
        remainder: Point::new(across.remainder.0, down.remainder.0),
        facing_left: facing == Facing::Left,
        pose: QuotedPose(pose),
        pose_ticks,
        jump_held,
        can_cut,
        coyote,
        buffer,
        air_jumps_used,
        dropping,
        view: *view,
        view_remainder: view_remainder.0,
        shield,
        cooldown,
        shots: shots.iter().flatten().map(shot).collect(),
        grazes: *grazes,
        collected: Vec::new(),
        destroyed: Vec::new(),
    };
    for layer in [Layer::Pickup, Layer::Virus] {
        for (position, (id, _)) in (0..).zip(stage.level.layer(layer)) {
            match things.get(id) {
                None => {}
                Some(ThingState::Collected) => resume.collected.push(position),
                Some(ThingState::Destroyed) => resume.destroyed.push(position),
            }
        }
    }
    resume
}

pub fn restore(saved: &Resume, at: Point, stage: &Stage) -> State {
    let facing = |left| if left { Facing::Left } else { Facing::Right };
    let motion =
        |axis| Motion { speed: Subpixels(saved.speed.on(axis)), remainder: Subpixels(saved.remainder.on(axis)) };
    let shot = |&ResumedShot { x, y, remainder, flown, left }| Shot {
        at: Point::new(x, y),
        facing: facing(left),
        remainder: Subpixels(remainder),
        flown,
    };
    let mut things = ThingStates::default();
    restore_things(&mut things, stage, Layer::Pickup, &saved.collected, ThingState::Collected);
    let pickups = things.len() as u32;
    restore_things(&mut things, stage, Layer::Virus, &saved.destroyed, ThingState::Destroyed);
    State {
        tick: saved.tick,
        outcome: Outcome::Running,
        player: Player {
            at,
            across: motion(Axis::X),
            down: motion(Axis::Y),
            facing: facing(saved.facing_left),
            grounded: false,
            jump_held: saved.jump_held,
            can_cut: saved.can_cut,
            coyote: saved.coyote,
            buffer: saved.buffer,
            air_jumps_used: saved.air_jumps_used,
            dropping: saved.dropping,
            pose: saved.pose.0,
            pose_ticks: saved.pose_ticks,
            shield: saved.shield,
            cooldown: saved.cooldown,
        },
        view: saved.view.clamp(0, stage.last_view(Axis::X)),
        view_remainder: Subpixels(saved.view_remainder),
        shots: std::array::from_fn(|slot| saved.shots.get(slot).map(shot)),
        things,
        grazes: saved.grazes,
        pickups,
    }
}

fn restore_things(things: &mut ThingStates, stage: &Stage, layer: Layer, positions: &[u32], state: ThingState) {
    let ids: Vec<_> = stage.level.layer(layer).map(|(id, _)| id).collect();
    for &id in positions.iter().filter_map(|&position| ids.get(position as usize)) {
        things.set(id, state);
    }
}
