//! The solver's estimate against the real tick: no state that the game reaches lies outside it.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;

use super::random::{World, inputs, point, tiled_world, world};
use super::{holds_for, stop_after};
use crate::analysis::solver::estimate::{Estimator, Prospect};
use crate::game::{Game, Origin, Stage, State, ThingState};
use crate::geometry::{Point, Rect, Size};
use crate::model::{Camera, Decimal, Inputs, Outcome, Thing, Traits};

/// An estimate that takes long is given up, to keep the tests quick.
fn judge(stage: &Stage, start: &State, places: &[Point]) -> Option<(Prospect, Vec<bool>)> {
    Estimator::new(stage, &stop_after(250)).judge(start, places)
}

/// Plays each of `runs` from `start`, and says whether there was an estimate to hold them against.
#[track_caller]
fn holds_runs(game: &mut Game, start: &State, runs: &[Inputs]) -> bool {
    let mut places = Vec::new();
    let mut ends = Vec::new();
    for inputs in runs {
        game.restore(start);
        for buttons in inputs.each_tick() {
            let outcome = game.tick(buttons);
            if outcome == Outcome::Running {
                places.push(game.state.clone());
            }
        }
        ends.push(game.state.clone());
    }
    let corners: Vec<_> = places.iter().map(State::position).collect();
    let Some((prospect, held)) = judge(&game.stage, start, &corners) else { return false };
    if let Some(at) = held.iter().position(|is_held| !is_held) {
        panic!("outside the estimate: {:?}, after {:?}", places[at].player, places[at.saturating_sub(1)].player);
    }
    ends.iter().for_each(|end| assert_foreseen(&prospect, start, end));
    true
}

#[track_caller]
fn assert_foreseen(prospect: &Prospect, start: &State, end: &State) {
    match (end.outcome, end.exit) {
        (Outcome::Won, Some(exit)) => assert!(prospect.exits.contains(&exit), "the exit"),
        (Outcome::Won, None) => assert!(prospect.may_reach_goal, "the goal"),
        (outcome, _) => assert!(!outcome.is_loss() || prospect.may_lose, "{outcome:?}"),
    }
    let mut taken = end.things.all_that_are(ThingState::Collected).filter(|&pickup| !start.is_gone(pickup));
    assert!(taken.all(|pickup| prospect.pickups.contains(&pickup)), "a pickup");
}

/// A very able player is estimated to get everywhere, and what moves or gives way is estimated loosely. So most levels
/// have a modest player, and half have nothing that changes. Those show up small faults.
fn levels() -> impl Strategy<Value = World> {
    let flags = (any::<bool>(), prop::bool::weighted(0.85));
    (prop_oneof![world(), tiled_world()], flags, point(0..400, 0..300)).prop_map(
        |(mut world, (is_still, is_modest), goal)| {
            let shapes = world.tileset.shapes.0.iter_mut().map(|shape| &mut shape.thing);
            for thing in world.things.iter_mut().chain(shapes).filter(|_| is_still) {
                thing.set_path(None);
                thing.set_traits(Traits { crumble: None, breaks: false, ..thing.traits().clone() });
            }
            if is_still {
                world.settings.camera = Camera::Follow;
            }
            let movement = &mut world.player.movement;
            if is_modest {
                movement.gravity = Decimal::new(movement.gravity.get() + 0.3);
                movement.jump = Decimal::new(movement.jump.get().min(8.0));
                movement.air_jumps = movement.air_jumps.saturating_sub(1).min(1);
                movement.dash.iter_mut().for_each(|dash| dash.ticks = dash.ticks.div_ceil(3));
            }
            world.things.push(Thing::goal(Rect::at(goal, Size::new(3, 3)), None));
            world
        },
    )
}

#[test]
fn no_run_leaves_the_estimate() {
    let estimated = Cell::new(0);
    holds_for(120, (levels(), vec(inputs(15), 12)), |(world, runs)| {
        let mut game = Game::on(world.stage(), &Origin::Start);
        let start = game.state.clone();
        estimated.update(|count| count + u32::from(holds_runs(&mut game, &start, &runs)));
    });
    assert!(estimated.get() > 60, "{estimated:?}");
}

#[test]
fn nor_does_one_that_goes_on_from_any_ground() {
    let estimated = Cell::new(0);
    holds_for(60, (levels(), vec(inputs(8), 12)), |(world, runs)| {
        let states = world.watch(|game| game.state.clone());
        let Some(start) = states.iter().rfind(|state| state.is_grounded() && !state.is_over()) else { return };
        let mut game = Game::on(world.stage(), &Origin::Start);
        estimated.update(|count| count + u32::from(holds_runs(&mut game, start, &runs)));
    });
    assert!(estimated.get() > 15, "{estimated:?}");
}

/// Random buttons seldom make the highest or the longest flight, which is where an estimate is tightest.
#[test]
fn nor_does_any_place_that_a_search_finds() {
    let estimated = Cell::new(0);
    holds_for(24, levels(), |world| {
        let stage = world.stage();
        let places: Vec<Point> = crate::analysis::solver::places_passed(&stage, 6000);
        if let Some((_, held)) = judge(&stage, &Origin::Start.state(&stage), &places) {
            assert_eq!(places.iter().zip(held).find(|(_, is_held)| !is_held), None);
            estimated.update(|count| count + 1);
        }
    });
    assert!(estimated.get() > 10, "{estimated:?}");
}
