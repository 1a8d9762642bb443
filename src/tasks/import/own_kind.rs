//! Levels and sprites that were exported from Boxwright, and need no meanings.

use std::collections::BTreeSet;

use super::{Plan, stand_in};
use crate::files::{self, names};
use crate::formats::Foreign;
use crate::geometry::{Point, Size};
use crate::model::{Name, Sprite, ThingId};

/// They keep their names, if those are safe.
pub fn add(plan: &mut Plan, source: &Foreign, player: Option<&Name>) -> Result<(), String> {
    let check =
        |name: &Name| names::check(name).map_err(|why| format!("the sprite {:?} cannot be a file. {why}", &**name));
    let borrowed = Vec::from_iter(plan.made.iter().map(|made| made.name.clone()));
    let mut seen: BTreeSet<_> = borrowed.iter().collect();
    for (name, sprite) in &source.sprites {
        check(name)?;
        files::art::check_grid(sprite).map_err(|why| format!("{name}: {why}"))?;
        let is_new = seen.insert(name);
        if is_new {
            plan.add_named_sprite(name, sprite.clone());
        }
    }
    let shots = source.sprites.iter().filter_map(|(_, sprite)| Some(sprite.shot.as_ref()?.sprite.clone()));
    let used = source.levels.iter().flat_map(|(_, level)| level.sprites().cloned());
    for name in shots.chain(used) {
        if plan.borrow(&name).is_err() {
            check(&name)?;
            plan.notes.add(format!("The sprite \"{name}\" was not found, so a stand-in has its name"));
            let is_player = source.levels.iter().any(|(_, level)| *level.player() == name);
            let size = Size::new(16, if is_player { 24 } else { 16 });
            plan.add_named_sprite(
                &name,
                if is_player { stand_in::player(size, size, None, false) } else { Sprite::new(size) },
            );
        }
    }
    for (name, level) in &source.levels {
        let mut level = level.clone();
        level.change([ThingId::START], |start| start.set_sprite(player.cloned()));
        plan.add_level(name, name, Point::ZERO, level);
    }
    Ok(())
}
