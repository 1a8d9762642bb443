//! What holds of every run, in every level.

use std::cell::Cell;

use fastrand::Rng;

use super::random::{SIZE, World};
use super::seeds;
use crate::analysis::solver::{self, Effort, Verdict};
use crate::game::{Attempt, Game, Origin, Run};
use crate::geometry::{Axis, Point, Rect};
use crate::model::{Buttons, Camera, Layer, Outcome, Thing};

/// All of a tick that does not depend on how things are numbered.
fn progress(game: &Game) -> (Point, bool, Outcome, u64, u32) {
    let state = game.state();
    (state.position(), state.is_grounded(), state.outcome(), state.grazes(), state.pickups())
}

#[test]
fn a_ring_never_ends_a_tick_inside_a_solid_unless_crushed() {
    for (seed, world) in seeds(1500).map(|seed| (seed, World::new(seed))).filter(|(_, world)| world.player.is_ring()) {
        let ring: Vec<_> = world.player.boxes.iter().filter(|hitbox| hitbox.kind.is_terrain()).collect();
        world.watch(|game| {
            let state = game.state();
            let solids = world.things.iter().filter(|thing| thing.is_solid());
            let mut solids = solids.map(|thing| Rect::at(thing.place(state.tick()), thing.rect().unwrap().size()));
            let inside =
                solids.find(|solid| ring.iter().any(|hitbox| (hitbox.rect + state.position()).overlaps(*solid)));
            // Dying outranks being crushed.
            assert!(inside.is_none() || state.outcome().is_loss(), "seed {seed}, tick {}: {inside:?}", state.tick());
        });
    }
}

#[test]
fn cutting_a_platform_in_two_changes_no_run() {
    for seed in seeds(1000) {
        let (whole, rng) = (World::new(seed), &mut Rng::with_seed(!seed));
        let halves = |thing: &Thing| match thing.rect().filter(|rect| rect.w > 1) {
            None => vec![thing.clone()],
            Some(rect) => {
                let (w, mut parts) = (rng.i32(1..rect.w), vec![thing.clone(); 2]);
                parts[0].set_rect(Rect { w, ..rect });
                parts[1].set_rect(Rect { x: rect.x + w, w: rect.w - w, ..rect });
                parts
            }
        };
        let cut = World { things: whole.things.iter().flat_map(halves).collect(), ..whole.clone() };
        assert_same(&whole.watch(progress), &cut.watch(progress), seed);
    }
}

#[test]
fn the_order_of_the_lists_changes_no_run() {
    for seed in seeds(1000) {
        let mut world = World::new(seed);
        let before = world.watch(progress);
        Rng::with_seed(!seed).shuffle(&mut world.things);
        assert_same(&before, &world.watch(progress), seed);
    }
}

#[test]
fn a_mirrored_level_gives_a_mirrored_run() {
    for seed in seeds(1000) {
        let mut world = World::new(seed);
        // The player starts facing right, and that is where it would shoot.
        (world.settings.camera, world.player.shot) = (Camera::Follow, None);
        world.things.iter_mut().for_each(|thing| thing.set_path(None));
        let (sprites, mut mirror) = (world.stage().sprites, world.clone());
        let across = |rect: Rect| rect.mirrored(Axis::X, SIZE).corner();
        mirror.things.iter_mut().for_each(|thing| thing.at = across(sprites.frame_of(thing)));
        mirror.start = across(Rect::at(world.start, world.player.size));
        let swap = |held: Buttons| {
            held.with(Buttons::LEFT, held.has(Buttons::RIGHT)).with(Buttons::RIGHT, held.has(Buttons::LEFT))
        };
        mirror.inputs = world.inputs.each_tick().map(swap).collect();

        let mut seen = mirror.watch(progress);
        seen.iter_mut().for_each(|(at, ..)| *at = across(Rect::at(*at, world.player.size)));
        assert_same(&world.watch(progress), &seen, seed);
    }
}

#[test]
fn seeking_to_any_tick_equals_playing_straight_to_it() {
    for seed in seeds(12) {
        let world = World { inputs: super::random::inputs(&mut Rng::with_seed(seed), 600), ..World::new(seed) };
        let straight = world.watch(|game| game.state().clone());
        let run = Run::of(world.stage(), Attempt { origin: Origin::Start, inputs: world.inputs });
        for (tick, state) in straight.iter().enumerate().rev() {
            assert_eq!(run.seek(tick as u32 + 1).state, *state, "seed {seed}");
        }
    }
}

#[test]
fn a_run_saved_from_mid_game_ends_as_it_did() {
    for seed in seeds(300) {
        let world = World::new(seed);
        let (states, stage) = (world.watch(|game| game.state().clone()), world.stage());
        let Some(half) = (states.len() / 2).checked_sub(1) else { continue };
        let inputs = world.inputs.each_tick().skip(half + 1).collect();
        let replay =
            Attempt { origin: Origin::Midway(states[half].clone().into()), inputs }.to_replay(&stage, "a".into());
        let text = crate::files::ron::write(&replay.into());
        let (read, _) = crate::files::ron::parse("run.ron".as_ref(), &text, None).unwrap();
        assert_eq!(
            Some(Attempt::of(read.replay().unwrap(), &stage).play(&stage).state()),
            states.last(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_goal_planted_on_a_run_is_never_called_impossible() {
    let mut beaten = 0;
    for seed in seeds(150) {
        let mut world = World::new(seed);
        let alive = world.watch(|game| (!game.state().is_over()).then(|| game.state().position()));
        // The highest place is the hardest for a bound to allow.
        let Some(at) = alive.into_iter().flatten().min_by_key(|at| at.y) else { continue };
        world.things.push(Thing::goal(Rect::new(at.x + 2, at.y, 1, 1), None));
        let (stage, asked) = (world.stage(), Cell::new(0));
        assert_eq!(stage.level.count(Layer::Goal), 1);
        let answer = solver::solve(&stage, None, Effort::Full, &|| asked.replace(asked.get() + 1) > 200);
        assert_ne!(answer.verdict, Verdict::Impossible, "seed {seed}: {}", answer.reason);
        if let Verdict::Beatable(inputs) = answer.verdict {
            assert_eq!(Attempt { origin: Origin::Start, inputs }.play(&stage).state().outcome(), Outcome::Won);
            beaten += 1;
        }
    }
    assert!(beaten > 100, "{beaten}");
}

#[track_caller]
fn assert_same<T: PartialEq + std::fmt::Debug>(a: &[T], b: &[T], seed: u64) {
    for tick in 0..a.len().max(b.len()) {
        assert_eq!(a.get(tick), b.get(tick), "seed {seed}, tick {}", tick + 1);
    }
}
