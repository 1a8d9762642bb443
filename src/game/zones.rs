//! The end of step 5: the player's frame meets checkpoints, exits and the goal.

use super::nearby::Nearby;
use super::state::Checkpoint;
use super::{Event, Events, Figure, Stage, State, ThingState};
use crate::geometry::{Point, Rect, Sweep};
use crate::model::{Thing, ThingId, ZoneKind};

/// Notes the checkpoint and the exit that the frame meets, if any.
pub fn visit(stage: &Stage, state: &mut State, player: Figure, zones: &mut Nearby, events: &mut Events) {
    let frame = player.sweep(stage.player.frame());
    let edges = stage.level.settings().edges;
    let mut checkpoint = None;
    let mut exit = None;
    let mut was_in_exit = false;
    let mut is_in_exit = false;
    for (id, zone) in zones.find(stage, frame.bounds().grown(1)) {
        let Some(rect) = zone.rect() else { continue };
        let Some(hit) = frame.hit(Sweep::still(rect), edges) else { continue };
        // The rectangle settles a tie, so that the order of the list cannot matter.
        let meeting = (hit.time, rect, id);
        match zone.zone_kind() {
            Some(ZoneKind::Checkpoint) => checkpoint = checkpoint.max(Some(meeting)),
            Some(ZoneKind::Exit) if state.things.get(id) == Some(ThingState::Occupied) => {
                was_in_exit = true;
                is_in_exit |= edges.meet(frame.to(), rect);
            }
            Some(ZoneKind::Exit) => exit = Some(exit.map_or(meeting, |first| meeting.min(first))),
            _ => {}
        }
    }
    if was_in_exit && !is_in_exit {
        for left in state.things.clone().all_that_are(ThingState::Occupied) {
            state.things.forget(left);
        }
    }
    if let Some((.., zone)) = checkpoint {
        reach_checkpoint(state, zone, events);
    }
    state.exit = exit.map(|(.., zone)| zone);
}

fn reach_checkpoint(state: &mut State, zone: ThingId, events: &mut Events) {
    let is_new = state.checkpoint() != Some(zone);
    let has_more = state.checkpoint.as_ref().is_some_and(|old| old.banked.len() != state.pickups as usize);
    if is_new || has_more {
        state.checkpoint =
            Some(Checkpoint { zone, banked: state.things.all_that_are(ThingState::Collected).collect() });
    }
    events.set(Event::Checkpoint, is_new);
}

pub fn reaches_goal(stage: &Stage, state: &State, moved_from: Point) -> bool {
    let frame = Sweep { from: stage.player.frame() + moved_from, by: state.player.at - moved_from };
    let goal = stage.level.thing(ThingId::GOAL).filter(|goal| state.pickups >= goal.needs());
    let meets = |goal: Rect| frame.hit(Sweep::still(goal), stage.level.settings().edges).is_some();
    goal.and_then(Thing::rect).is_some_and(meets)
}
