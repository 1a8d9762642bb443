//! What holds of every run, in every level.

use std::cell::Cell;

use proptest::prelude::*;

use super::random::{SIZE, World, inputs, tiled_world, world};
use super::{holds_for, stop_after};
use crate::analysis::solver::{self, Verdict};
use crate::files::ron;
use crate::game::{Attempt, Game, Origin, Run};
use crate::geometry::{Axis, Point, Rect};
use crate::model::{BoxKind, Buttons, Camera, Flip, Outcome, PlatformKind, Thing, Traits, ZoneKind};

/// All of a tick that does not depend on how things are numbered.
#[derive(Debug, PartialEq)]
struct Progress {
    at: Point,
    is_grounded: bool,
    outcome: Outcome,
    grazes: u64,
    pickups: u32,
    health: u32,
    destroyed: u32,
}

fn progress(game: &Game) -> Progress {
    let state = game.state();
    Progress {
        at: state.position(),
        is_grounded: state.is_grounded(),
        outcome: state.outcome(),
        grazes: state.grazes(),
        pickups: state.pickups(),
        health: game.health(),
        destroyed: state.destroyed(),
    }
}

#[track_caller]
fn assert_same(a: &[Progress], b: &[Progress]) {
    for tick in 0..a.len().max(b.len()) {
        assert_eq!(a.get(tick), b.get(tick), "tick {}", tick + 1);
    }
}

#[test]
fn a_ring_never_ends_a_tick_inside_a_solid_unless_crushed() {
    holds_for(1200, world().prop_filter("a ring", |world| world.player.is_ring()), |world| {
        let ring: Vec<_> = world.player.boxes.iter().filter(|hitbox| hitbox.kind.is_terrain()).collect();
        world.watch(|game| {
            let state = game.state();
            let solids = game.stage.level.things().filter(|&(id, thing)| thing.is_solid() && !state.is_gone(id));
            let mut solids = solids.flat_map(|(_, solid)| {
                let rect = game.stage.frame_of(solid, state.tick());
                solid.traits().slope.map_or(vec![rect], |corner| corner.columns(rect, rect).collect())
            });
            let inside =
                solids.find(|solid| ring.iter().any(|hitbox| (hitbox.rect + state.position()).overlaps(*solid)));
            // Dying outranks being crushed.
            assert!(inside.is_none() || state.outcome().is_loss(), "tick {}: {inside:?}", state.tick());
        });
    });
}

/// A ring that begins left of a barrier, which is a pixel thick and too tall to go over.
fn beside(barrier: impl Fn(Rect) -> Thing) -> impl Strategy<Value = World> {
    world().prop_filter("a ring", |world| world.player.is_ring()).prop_map(move |mut world| {
        world.start.x /= 3;
        world.things.push(barrier(Rect::new(BARRIER, -1_000_000, 1, 2_000_000)));
        world
    })
}

const BARRIER: i32 = 170;

#[test]
fn nothing_takes_a_ring_through_a_thin_wall_or_floor() {
    holds_for(800, beside(|rect| Thing::platform(rect, PlatformKind::Solid, None)), |mut world| {
        world.things.push(Thing::platform(Rect::new(0, 290, SIZE.w, 1), PlatformKind::Solid, None));
        let size = world.player.size;
        for Progress { at, outcome, .. } in world.watch(progress) {
            assert!(outcome.is_loss() || (at.x + size.w <= BARRIER && at.y + size.h <= 290), "{at:?}");
            assert_ne!(outcome, Outcome::Fell);
        }
    });
}

#[test]
fn nothing_takes_a_player_through_a_thin_hazard_alive() {
    let deaths = Cell::new(0);
    holds_for(600, beside(|rect| Thing::zone(rect, ZoneKind::Hazard)), |world| {
        let death = world.player.first(&BoxKind::Death).unwrap();
        for Progress { at, outcome, .. } in world.watch(progress) {
            if at.x + death.right() > BARRIER {
                assert_eq!(outcome, Outcome::Died);
                deaths.update(|count| count + 1);
            }
        }
    });
    assert!(deaths.get() > 100, "{deaths:?}");
}

#[test]
fn cutting_a_platform_or_a_zone_in_two_changes_no_run() {
    holds_for(1000, (world(), 0..1000), |(whole, cut)| {
        let halves = |thing: &Thing| {
            // Each half of these would slope, or give way, by itself.
            let Traits { slope, crumble, breaks, .. } = thing.traits();
            let acts_whole = slope.is_some() || crumble.is_some() || *breaks;
            let Some(rect) = thing.rect().filter(|rect| rect.w > 1 && !acts_whole) else { return vec![thing.clone()] };
            let w = 1 + cut % (rect.w - 1);
            let mut parts = vec![thing.clone(); 2];
            parts[0].set_rect(Rect { w, ..rect });
            parts[1].set_rect(Rect { x: rect.x + w, w: rect.w - w, ..rect });
            parts
        };
        let cut = World { things: whole.things.iter().flat_map(halves).collect(), ..whole.clone() };
        assert_same(&whole.watch(progress), &cut.watch(progress));
    });
}

#[test]
fn a_tile_layer_plays_as_its_shapes_would_one_by_one() {
    holds_for(1000, tiled_world(), |painted| {
        let layer = &painted.tiles[0];
        let size = painted.tileset.size;
        let mut placed = World { tiles: Vec::new(), ..painted.clone() };
        for (at, cell) in layer.rows.iter() {
            let corner = layer.origin() + Point::new(at.x * size.w, at.y * size.h);
            placed.things.extend(
                painted
                    .tileset
                    .shapes
                    .of_frame(cell.frame().unwrap())
                    .map(|(_, shape)| shape.placed(cell.turn(), corner, size)),
            );
        }
        assert_same(&painted.watch(progress), &placed.watch(progress));
    });
}

#[test]
fn the_order_of_the_lists_changes_no_run() {
    let shuffled = world().prop_flat_map(|world| (Just(world.things.clone()).prop_shuffle(), Just(world)));
    holds_for(1000, shuffled, |(things, world)| {
        assert_same(&world.watch(progress), &World { things, ..world }.watch(progress))
    });
}

#[test]
fn a_mirrored_level_gives_a_mirrored_run() {
    holds_for(1000, world(), |mut world| {
        world.settings.camera = Camera::Follow;
        // The player starts facing right, so it is first steered.
        world.inputs = [Buttons::RIGHT].into_iter().chain(world.inputs.each_tick()).collect();
        world.player.shot = None;
        // A frame of even width has its middle to one side.
        world.things.retain(|thing| thing.zone_kind().is_none() || world.player.size.w % 2 == 1);
        world.things.iter_mut().for_each(|thing| thing.set_path(None));
        let sprites = world.stage().sprites;
        let across = |rect: Rect| rect.mirrored(Axis::X, SIZE).corner();
        let swap = |held: Buttons| {
            held.with(Buttons::LEFT, held.has(Buttons::RIGHT)).with(Buttons::RIGHT, held.has(Buttons::LEFT))
        };
        let mut mirror = world.clone();
        for thing in &mut mirror.things {
            thing.at = across(sprites.frame_of(thing));
            thing.set_traits(thing.traits().mirrored(Axis::X));
            thing.set_flip(Flip::X);
        }
        mirror.start = across(Rect::at(world.start, world.player.size));
        mirror.inputs = world.inputs.each_tick().map(swap).collect();
        let seen = mirror.watch(|game| Progress {
            at: across(Rect::at(game.state().position(), world.player.size)),
            ..progress(game)
        });
        assert_same(&world.watch(progress), &seen);
    });
}

#[test]
fn seeking_to_any_tick_equals_playing_straight_to_it() {
    holds_for(24, (tiled_world(), inputs(50)), |(world, inputs)| {
        let world = World { inputs, ..world };
        let straight = world.watch(|game| game.state().clone());
        let run = Run::of(world.stage(), Attempt { origin: Origin::Start, inputs: world.inputs });
        for (tick, state) in straight.iter().enumerate().rev() {
            assert_eq!(run.seek(tick as u32 + 1).state, *state);
        }
    });
}

#[test]
fn what_a_game_remembers_of_its_surroundings_changes_no_tick() {
    holds_for(300, tiled_world(), |world| {
        let stage = world.stage();
        let mut game = Game::on(stage.clone(), &Origin::Start);
        for buttons in world.inputs.each_tick() {
            let mut fresh = Game::on(stage.clone(), &Origin::Start);
            fresh.restore(game.state());
            fresh.tick(buttons);
            game.tick(buttons);
            assert_eq!(fresh.state(), game.state());
            assert_eq!(fresh.contacts(), game.contacts());
            if game.state().is_over() {
                break;
            }
        }
    });
}

#[test]
fn a_run_saved_from_mid_game_ends_as_it_did() {
    holds_for(600, tiled_world(), |world| {
        let states = world.watch(|game| game.state().clone());
        let stage = world.stage();
        let Some(half) = (states.len() / 2).checked_sub(1) else { return };
        let inputs = world.inputs.each_tick().skip(half + 1).collect();
        let replay =
            Attempt { origin: Origin::Midway(states[half].clone().into()), inputs }.to_replay(&stage, "a".into());
        let (read, _) = ron::parse("run.ron".as_ref(), &ron::write(&replay.into()), None).unwrap();
        assert_eq!(Some(Attempt::of(read.replay().unwrap(), &stage).play(&stage).state()), states.last());
    });
}

#[test]
fn a_goal_planted_on_a_run_is_never_called_impossible() {
    let beaten = Cell::new(0);
    holds_for(240, (tiled_world(), 0..3), |(mut world, way)| {
        let alive = world.watch(|game| (!game.state().is_over()).then(|| game.state().position()));
        // The furthest places are the hardest for a bound to allow.
        let Some(at) = alive.into_iter().flatten().min_by_key(|at| [at.y, at.x, -at.x][way as usize]) else { return };
        world.things.push(Thing::goal(Rect::new(at.x + 2, at.y, 1, 1), None));
        let stage = world.stage();
        let answer = solver::solve(&stage, &Default::default(), &stop_after(1000));
        assert_ne!(answer.verdict, Verdict::Impossible, "{}", answer.reason);
        if let Verdict::Beatable(inputs) = answer.verdict {
            assert_eq!(Attempt { origin: Origin::Start, inputs }.play(&stage).state().outcome(), Outcome::Won);
            beaten.update(|count| count + 1);
        }
    });
    assert!(beaten.get() > 150, "{beaten:?}");
}
