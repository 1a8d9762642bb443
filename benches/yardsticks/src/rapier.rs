//! The whole tick against one move of Rapier's kinematic character controller, among the same boxes.
//!
//! Rapier's world is never stepped and no box moves, so it pays for nothing but the move.

use boxwright::{Body, Buttons, Inputs, Level, Movement, Project, Rect, Replay, Sprite};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, Pose, Vector};

use crate::projects::{PITCH, columns};
use crate::{Comparison, LEVEL, REPLAY, THINGS, TICKS, project_with, race, replayer};

/// No box of the grid lies in this, so that the player has a walled floor with a low, broken ceiling.
const ROOM: Rect = Rect::new(0, 344, 656, 80);

fn level() -> String {
    let columns = columns(THINGS);
    let grid = (0..).map(|at| Rect::new((at % columns * PITCH[0]) as i32, (at / columns * PITCH[1]) as i32, 32, 8));
    let room = [Rect::new(0, 408, 656, 16), Rect::new(0, 200, 16, 208), Rect::new(320, 200, 16, 208)];
    let boxes = room.into_iter().chain(grid.filter(|rect| !rect.overlaps(ROOM))).take(THINGS);
    let rows: String =
        boxes.map(|Rect { x, y, w, h }| format!("(x: {x}, y: {y}, w: {w}, h: {h}, kind: Solid),")).collect();
    format!(
        "Level(version: 1, size: (40000, 12000), player: (sprite: \"walker\", x: 100, y: 378), platforms: [{rows}])"
    )
}

fn half_of(rect: Rect) -> Vector {
    Vector::new(rect.w as f32, rect.h as f32) / 2.0
}

fn centre_of(rect: Rect) -> Vector {
    Vector::new(rect.x as f32, rect.y as f32) + half_of(rect)
}

fn world_of(level: &Level) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for (_, thing) in level.things() {
        let Body::Platform { size, .. } = thing.body else { continue };
        let rect = Rect::new(thing.at.x, thing.at.y, size.w, size.h);
        let half = half_of(rect);
        world.insert_collider(ColliderBuilder::cuboid(half.x, half.y).translation(centre_of(rect)), None);
    }
    assert_eq!(world.colliders.len(), THINGS);
    world.detect_collisions(&(), &());
    world
}

/// The speed of a player that runs, jumps and falls as `movement` has it.
fn steered(speed: Vector, movement: &Movement, held: Buttons, jumps: bool) -> Vector {
    let Movement { run, accel, gravity, jump, max_fall, .. } = *movement;
    let [run, accel, gravity, jump, max_fall] = [run, accel, gravity, jump, max_fall].map(|value| value.get() as f32);
    let way = f32::from(held.has(Buttons::RIGHT)) - f32::from(held.has(Buttons::LEFT));
    let across = speed.x + (way * run - speed.x).clamp(-accel, accel);
    Vector::new(across, if jumps { -jump } else { (speed.y + gravity).min(max_fall) })
}

/// Plays `inputs` with the player's frame as one box.
fn play(world: &PhysicsWorld, player: &Sprite, start: Rect, inputs: &Inputs) {
    let controller = KinematicCharacterController { up: Vector::NEG_Y, ..Default::default() };
    let queries = world.query_pipeline();
    let shape = Cuboid::new(half_of(start));
    let mut centre = centre_of(start);
    let mut speed = Vector::ZERO;
    let mut is_grounded = false;
    let mut was_held = Buttons::NONE;
    let mut jump_count = 0;
    for held in inputs.each_tick() {
        let jumps = is_grounded && held.has(Buttons::JUMP) && !was_held.has(Buttons::JUMP);
        speed = steered(speed, &player.movement, held, jumps);
        let moved = controller.move_shape(1.0, &queries, &shape, &Pose::from_translation(centre), speed, |_| {});
        centre += moved.translation;
        speed = moved.translation;
        is_grounded = moved.grounded;
        was_held = held;
        jump_count += usize::from(jumps);
    }
    assert!(jump_count > TICKS / 150 && centre.y < 408.0, "it jumped {jump_count} times, and ended at {centre}");
}

pub fn among_boxes() -> Comparison {
    let folder = project_with(&level());
    let tick = replayer!(boxwright, folder);
    let project = Project::load(folder.path()).unwrap();
    let inputs = Replay::load(folder.path().join(REPLAY)).unwrap().inputs;
    let level = project.level(LEVEL).unwrap();
    let player = project.sprites().get("walker").unwrap();
    let start = Rect::new(level.start().at.x, level.start().at.y, player.size.w, player.size.h);
    let world = world_of(level);
    let [ours, theirs] = race([&|| _ = tick(), &|| play(&world, player, start, &inputs)]);
    Comparison { what: "a tick, against one move of Rapier's character controller", ours, theirs, most: 1.0 }
}
