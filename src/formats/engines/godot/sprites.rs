//! A sprite as a scene whose boxes follow its frames, and a player as a body round one.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::text::{Literal, NodePath, Scene, as_name, quoted};
use crate::files::names::UniqueNames;
use crate::formats::engines::fields;
use crate::geometry::{Point, Rect};
use crate::model::{Animation, BoxKind, Decimal, Movement, Named, Pose, Sprite, limits};
use crate::picture::palette;

/// The physics layer of every area, as a mask. Bodies are on the first.
const AREAS: u32 = 2;
pub const PER_SECOND: f64 = limits::TICKS_PER_SECOND as f64;

pub fn scene(name: &str, sprite: &Sprite) -> String {
    let mut scene = Scene::default();
    let root = scene.root(name, "Node2D");
    scene.set_script("boxed_sprite");
    scene.set("size", sprite.size.literal());
    scene.set("columns", sprite.grid().map_or(1, |grid| grid.w));
    scene.set("margin", sprite.margin);
    scene.set("spacing", sprite.spacing);
    scene.set("frame", sprite.frame_in(Pose::Idle, 0));
    scene.set_metadata(
        fields::of(sprite, |field| ["health", "mercy", "armored", "shield", "shot"].contains(&field)),
        &sprite.props,
    );

    let turning = scene.node(&root, "Turning", "Node2D", None);
    if sprite.grid().is_some() {
        scene.node(&turning, "Art", "Sprite2D", None);
        scene.set_file("texture", "Texture2D", &format!("art/{name}.png"));
        scene.set("centered", false);
        scene.set("region_enabled", true);
    } else {
        scene.node(&turning, "Blank", "Polygon2D", None);
        scene.set("color", palette::FAINT.literal());
        scene.set("polygon", corners(sprite.frame()).literal());
    }
    add_boxes(&mut scene, [&root, &turning], sprite);
    add_animations(&mut scene, &root, &sprite.animations);
    scene.finish()
}

pub fn corners(rect: Rect) -> [Point; 4] {
    [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[across, down]| rect.corner() + Point::new(across * rect.w, down * rect.h))
}

/// An area for each kind of box, and one for the frame. Terrain boxes do not turn with the art.
fn add_boxes(scene: &mut Scene, [root, turning]: [&NodePath; 2], sprite: &Sprite) {
    let frame = add_area(scene, root, "Frame");
    scene.rectangle(&frame, "Box", sprite.frame());
    let kinds = sprite.boxes.iter().into_group_map_by(|hitbox| &hitbox.kind);
    for (number, (kind, boxes)) in kinds.into_iter().sorted_by_key(|&(kind, _)| kind).enumerate() {
        let is_own = matches!(kind, BoxKind::Custom(_));
        let name = if is_own { format!("Custom{number} {kind}") } else { kind.to_string() };
        let area = add_area(scene, if kind.is_terrain() { root } else { turning }, &name);
        scene.set("metadata/kind", quoted(kind.name()));
        for (number, hitbox) in (1..).zip(boxes) {
            scene.rectangle(&area, &format!("Box{number}"), hitbox.rect);
            if !hitbox.frames.is_empty() {
                scene.set("metadata/frames", format_args!("PackedInt32Array({})", hitbox.frames.iter().join(", ")));
            }
        }
    }
}

/// It is seen by the player's areas, and looks for nothing itself.
fn add_area(scene: &mut Scene, parent: &NodePath, name: &str) -> NodePath {
    let area = scene.node(parent, name, "Area2D", None);
    set_area(scene);
    area
}

pub fn set_area(scene: &mut Scene) {
    scene.set("collision_layer", AREAS);
    scene.set("collision_mask", AREAS);
    scene.set("monitoring", false);
}

fn add_animations(scene: &mut Scene, root: &NodePath, animations: &BTreeMap<String, Animation>) {
    let mut names = UniqueNames::default();
    let mut entries = Vec::new();
    for (name, Animation { frames, ticks }) in animations {
        // A little early, so that a sum of ticks that falls just short still shows the frame.
        let times = (0..frames.len()).map(|at| ((at as f64 * f64::from(*ticks) - 0.01) / PER_SECOND).max(0.0));
        let lines = format!(
            "length = {:?}\nloop_mode = {}\ntracks/0/type = \"value\"\ntracks/0/path = NodePath(\".:frame\")\n\
             tracks/0/keys = {{\"times\": PackedFloat32Array({}), \"update\": 1, \"values\": [{}]}}\n",
            frames.len() as f64 * limits::seconds(*ticks),
            u8::from(name != Pose::Attack.name()),
            times.map(|time| format!("{time:.4}")).join(", "),
            frames.iter().join(", "),
        );
        entries.push(format!(
            "&{}: {}",
            quoted(&names.give(&as_name(name), "animation")),
            scene.resource("Animation", lines)
        ));
    }
    let library = scene.resource("AnimationLibrary", format!("_data = {{{}}}\n", entries.join(", ")));
    scene.node(root, "Animations", "AnimationPlayer", None);
    scene.set("callback_mode_process", 0);
    scene.set("libraries", format_args!("{{&\"\": {library}}}"));
}

pub fn player_scene(name: &str, sprite: &Sprite) -> String {
    let Movement { run, accel, gravity, jump, max_fall, brake, air_accel, fall_gravity, .. } = sprite.movement;
    let Movement { coyote, buffer, jump_cut, air_jumps, .. } = sprite.movement;
    let speed = |value: Decimal| value.fixed().pixels() * PER_SECOND;
    let change = |value: Decimal| speed(value) * PER_SECOND;
    let mut scene = Scene::default();
    let root = scene.root(name, "CharacterBody2D");
    scene.set("collision_layer", 0);
    scene.set("floor_max_angle", 1.2);
    scene.set("floor_snap_length", format_args!("{}.0", sprite.soles().h));
    // A jump takes no speed from what it leaves.
    scene.set("platform_on_leave", 2);
    scene.set_script("player");
    let numbers = [
        ("run_speed", speed(run)),
        ("accel", change(accel)),
        ("brake", change(brake.unwrap_or(accel))),
        ("air_accel", change(air_accel.unwrap_or(accel))),
        ("air_brake", change(air_accel.or(brake).unwrap_or(accel))),
        ("jump_speed", speed(jump)),
        ("gravity", change(gravity)),
        ("fall_gravity", change(fall_gravity.unwrap_or(gravity))),
        ("max_fall", speed(max_fall)),
        ("jump_cut", jump_cut.fixed().pixels()),
    ];
    numbers.iter().for_each(|(property, value)| scene.set(property, format_args!("{value:?}")));
    scene.set("coyote_ticks", coyote);
    scene.set("buffer_ticks", buffer);
    scene.set("air_jumps", air_jumps);
    let terrain = sprite.boxes.iter().filter(|hitbox| hitbox.kind.is_terrain()).map(|hitbox| hitbox.rect);
    let body = Rect::around(terrain).filter(|_| sprite.is_ring());
    scene.rectangle(&root, "Body", body.unwrap_or(sprite.soles()));
    scene.instance(&root, "Sprite", &format!("sprites/{name}.tscn"), None);
    scene.finish()
}
