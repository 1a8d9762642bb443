//! A state in the middle of a game, to and from the form that a replay stores.
//!
//! Both ways name every field, so that nothing which a state gains can be left out of a saved run.

use super::state::{Checkpoint, Motion};
use super::thing_states::Timer;
use super::{Facing, Player, Shot, Stage, State, ThingState, ThingStates};
use crate::geometry::{Axis, Point, Subpixels};
use crate::model::tiles::CellId;
use crate::model::{
    CellState, Condition, Layer, Outcome, PerLayer, QuotedPose, Resume, ResumedCell, ResumedShot, ResumedTimer,
    ThingId, Wound,
};

pub fn save(state: &State, stage: &Stage) -> Resume {
    let State {
        tick,
        outcome: _,
        player,
        view,
        view_remainder,
        shots,
        things,
        grazes,
        pickups: _,
        checkpoint,
        exit: _,
        told_frame: _,
    } = state;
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
        hits,
        mercy,
        unsteered,
        climbing,
        dashing,
        dash_spent,
        dash_rest,
        dash_held,
        fire_held,
    } = *player;
    let positions = stage.level.positions();
    let position = |thing| positions.of(thing) as u32;
    let timer = |&Timer { thing, condition, ticks }| ResumedTimer { state: condition, index: position(thing), ticks };
    let is_there = |&thing: &ThingId| stage.level.thing(thing).is_some();
    let banked = checkpoint.iter().flat_map(|checkpoint| checkpoint.banked.iter().copied()).filter(is_there);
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
        hits,
        mercy,
        unsteered,
        climbing,
        dashing,
        dash_spent,
        dash_rest,
        dash_held,
        fire_held,
        wounds: Vec::new(),
        broken: Vec::new(),
        timers: things.timers().iter().filter(|timer| is_there(&timer.thing)).map(timer).collect(),
        cells: save_cells(state),
        occupied: Vec::new(),
        checkpoint: state.checkpoint().filter(is_there).map(position),
        banked: banked.map(position).collect(),
    };
    let mut lasting: Vec<_> =
        things.iter().filter(|(thing, _)| is_there(thing)).map(|(thing, state)| (position(thing), state)).collect();
    lasting.sort_by_key(|&(position, _)| position);
    for (position, state) in lasting {
        match state {
            ThingState::Collected => resume.collected.push(position),
            ThingState::Destroyed => resume.destroyed.push(position),
            ThingState::Wounded(hits) => resume.wounds.push(Wound { virus: position, hits }),
            ThingState::Broken => resume.broken.push(position),
            ThingState::Occupied => resume.occupied.push(position),
            // It follows from the keys.
            ThingState::Opened => {}
        }
    }
    resume
}

/// Cells are in no list of the level's, so they are saved apart.
fn save_cells(state: &State) -> Vec<ResumedCell> {
    let lasting = [(ThingState::Broken, CellState::Broken), (ThingState::Occupied, CellState::Occupied)];
    let lasting = lasting.into_iter().flat_map(|(from, to)| state.things.all_that_are(from).map(move |id| (id, to, 0)));
    let timers = state.things.timers().iter().map(|timer| {
        (
            timer.thing,
            if timer.condition == Condition::Absent { CellState::Absent } else { CellState::Crumbling },
            timer.ticks,
        )
    });
    let all = lasting.chain(timers).chain(state.checkpoint().map(|zone| (zone, CellState::Checkpoint, 0)));
    let saved = |(id, state, ticks): (ThingId, _, _)| {
        let CellId { layer, shape, at } = id.cell()?;
        Some(ResumedCell { layer: layer as u32, cell: at, shape: shape as u32, state, ticks })
    };
    all.filter_map(saved).collect()
}

fn cell_id(saved: &ResumedCell) -> ThingId {
    CellId { layer: saved.layer as usize, shape: saved.shape as usize, at: saved.cell }.into()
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
    let ids = PerLayer::new(|layer| Vec::from_iter(stage.level.layer(layer).map(|(id, _)| id)));
    let find = |layer, position: u32| ids[layer].get(position as usize).copied();
    let mut banked: Vec<_> = saved.banked.iter().filter_map(|&position| find(Layer::Pickup, position)).collect();
    banked.sort_unstable();
    banked.dedup();
    let of_cell = saved.cells.iter().find(|cell| cell.state == CellState::Checkpoint).map(cell_id);
    let zone = saved.checkpoint.and_then(|position| find(Layer::Zone, position)).or(of_cell);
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
            hits: saved.hits,
            mercy: saved.mercy,
            unsteered: saved.unsteered,
            climbing: saved.climbing,
            dashing: saved.dashing,
            dash_spent: saved.dash_spent,
            dash_rest: saved.dash_rest,
            dash_held: saved.dash_held,
            fire_held: saved.fire_held,
        },
        view: saved.view.clamp(0, stage.last_view(Axis::X)),
        view_remainder: Subpixels(saved.view_remainder),
        shots: std::array::from_fn(|slot| saved.shots.get(slot).map(shot)),
        things: restore_things(saved, find),
        grazes: saved.grazes,
        // They are counted, and the doors opened, when the state is fitted to its level.
        pickups: 0,
        checkpoint: zone.map(|zone| Checkpoint { zone, banked: banked.into() }),
        exit: None,
        told_frame: None,
    }
}

fn restore_things(saved: &Resume, find: impl Fn(Layer, u32) -> Option<ThingId>) -> ThingStates {
    let mut things = ThingStates::default();
    let mut restore = |layer, positions: &[u32], state| {
        for id in positions.iter().filter_map(|&position| find(layer, position)) {
            things.set(id, state);
        }
    };
    for wound in &saved.wounds {
        restore(Layer::Virus, &[wound.virus], ThingState::Wounded(wound.hits));
    }
    restore(Layer::Pickup, &saved.collected, ThingState::Collected);
    restore(Layer::Virus, &saved.destroyed, ThingState::Destroyed);
    restore(Layer::Platform, &saved.broken, ThingState::Broken);
    restore(Layer::Zone, &saved.occupied, ThingState::Occupied);
    for &ResumedTimer { state: condition, index, ticks } in &saved.timers {
        let layer = if condition == Condition::Spared { Layer::Virus } else { Layer::Platform };
        if let Some(thing) = find(layer, index) {
            things.start_timer(Timer { thing, condition, ticks });
        }
    }
    for cell in &saved.cells {
        let timer = |condition| Timer { thing: cell_id(cell), condition, ticks: cell.ticks };
        match cell.state {
            CellState::Broken => things.set(cell_id(cell), ThingState::Broken),
            CellState::Occupied => things.set(cell_id(cell), ThingState::Occupied),
            CellState::Crumbling => things.start_timer(timer(Condition::Crumbling)),
            CellState::Absent => things.start_timer(timer(Condition::Absent)),
            CellState::Checkpoint => {}
        }
    }
    things
}
