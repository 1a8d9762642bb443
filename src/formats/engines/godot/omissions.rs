//! What a project uses that the exported scripts leave out.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::game::Stage;
use crate::model::Project;

pub fn note(project: &Project) -> Option<String> {
    let stages = project.levels().map(|(_, level)| Stage::new(level, project.sprites()));
    let all: BTreeSet<_> = stages.flat_map(|stage| in_level(&stage)).collect();
    (!all.is_empty()).then(|| format!("the scripts leave out these, which the project uses: {}", all.iter().join(", ")))
}

fn in_level(stage: &Stage) -> Vec<&'static str> {
    let player = &stage.player;
    let movement = &player.movement;
    let sprites = || stage.level.sprites().map(|name| stage.sprites.or_placeholder(name));
    let uses = [
        (movement.wall_jump.is_some() || movement.wall_slide.is_some(), "wall moves"),
        (movement.dash.is_some(), "dashes"),
        (movement.stomp.is_some(), "stomps"),
        (movement.climb.is_some(), "climbing"),
        (movement.crouch.is_some(), "crouching"),
        (movement.swim.is_some(), "swimming"),
        (player.attack().is_some(), "attacks"),
        (player.shot.is_some(), "shots"),
        (sprites().any(|sprite| sprite.health > 1), "health"),
        (sprites().any(|sprite| sprite.shield > 0), "shields"),
        (stage.has(|thing| thing.traits().crumble.is_some() || thing.traits().breaks), "blocks that give way"),
    ];
    uses.into_iter().filter_map(|(is_used, what)| is_used.then_some(what)).collect()
}
