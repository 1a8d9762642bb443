//! Turns another tool's file into levels and sprites of a project. Nothing is written until all of it is sound.

mod level;
mod outcome;
mod platforms;
mod scenery;
mod sheet;
mod spots;
mod stand_in;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use self::outcome::Imported;
use super::generate::built_in_sprite;
use super::{Loader, Progress};
use crate::files::names::{self, UniqueNames};
use crate::files::{self, Disk, Error, Layout, Source};
use crate::formats::{self, Decision, Foreign, Mapping, Meaning, Notes, ReadOptions};
use crate::geometry::Size;
use crate::model::{Level, Name, Sprite, Sprites};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Once one of these gives a role, nothing else is guessed to have it.
    pub mappings: Vec<Mapping>,
    /// Roles for single parts, by title, that leave the other guesses alone.
    pub changes: BTreeMap<String, Meaning>,
    pub player: Option<Name>,
    pub overwrite: bool,
}

/// Everything in a file that has one role for one reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub decision: Decision,
    pub count: usize,
}

/// What an import would write.
#[derive(Clone, Debug)]
pub struct Plan {
    project: Layout,
    overwrite: bool,
    pub parts: Vec<Group>,
    pub levels: Vec<(Name, Level)>,
    /// The new sprites, in the source's order.
    pub made: Vec<Name>,
    /// The project's sprites, and the new ones.
    pub sprites: Sprites,
    pub notes: Notes,
    level_names: UniqueNames,
    sprite_names: UniqueNames,
}

pub fn read(path: &Path, options: ReadOptions) -> Result<Foreign, Error> {
    formats::read(path, Disk.read(path)?, options)
}

pub fn plan(
    path: &Path,
    source: &Foreign,
    choices: &Choices,
    loader: &Loader,
    project: &Layout,
    progress: &Progress,
) -> Result<Plan, Error> {
    let decisions = formats::decide(source, &choices.mappings, &choices.changes);
    let set = loader.sprites(project);
    let mut plan = Plan {
        project: project.clone(),
        overwrite: choices.overwrite,
        parts: parts(source, &decisions),
        levels: Vec::new(),
        made: Vec::new(),
        sprites: if set.folder.is_built_in { Sprites::default() } else { set.sprites.clone() },
        notes: source.notes.clone(),
        level_names: UniqueNames::default(),
        sprite_names: UniqueNames::default(),
    };
    plan.note_roles(source, &choices.mappings);
    let in_file = |why: String| Error::new(path, why);

    if let Some(player) = &choices.player {
        let missing = |_| Error::new(&project.sprites(), format!("there is no sprite \"{player}\" to play as"));
        plan.borrow(player).map_err(missing)?;
    }
    for sheet in &source.sheets {
        let sprite = sheet::sprite(sheet, &decisions, &mut plan.notes).map_err(in_file)?;
        plan.add_sprite(&sheet.name, sprite);
    }
    plan.add_own_kind(source, choices.player.as_ref()).map_err(in_file)?;
    progress.add_work(source.maps.len());
    let mut importer = level::Importer::new(source, &decisions, choices.player.clone(), &mut plan);
    for map in source.maps.iter().take_while(|_| !progress.is_cancelled()) {
        importer.add(map).map_err(|why| in_file(format!("{}: {why}", map.name)))?;
        progress.step();
    }
    Ok(plan)
}

fn parts(source: &Foreign, decisions: &[Decision]) -> Vec<Group> {
    let mut counts = vec![0; decisions.len()];
    for piece in source.maps.iter().flat_map(|map| &map.pieces) {
        counts[piece.labels] += 1;
    }
    for slice in source.sheets.iter().flat_map(|sheet| &sheet.slices) {
        counts[slice.labels] += 1;
    }
    let mut parts = Vec::<Group>::new();
    let mut known = BTreeMap::new();
    for (decision, count) in decisions.iter().zip(counts).filter(|&(_, count)| count > 0) {
        let at = *known.entry((&decision.title, decision.meaning.to_string())).or_insert_with(|| {
            parts.push(Group { decision: decision.clone(), count: 0 });
            parts.len() - 1
        });
        parts[at].count += count;
    }
    parts
}

impl Plan {
    fn note_roles(&mut self, source: &Foreign, mappings: &[Mapping]) {
        for meaning in Meaning::OF_PIECES.into_iter().chain(Meaning::of_slices()) {
            let guessed = self.parts.iter().filter(|part| part.decision.is_guess && part.decision.meaning == meaning);
            let titles: Vec<_> = guessed.map(|part| format!("\"{}\" ({})", part.decision.title, part.count)).collect();
            let lead = match meaning {
                _ if titles.is_empty() => continue,
                Meaning::Scenery => "Left out of the game, but for any art".into(),
                Meaning::Custom => "Kept as custom boxes, which have no rule".into(),
                _ => format!("Guessed to be {meaning}"),
            };
            self.notes.add(format!("{lead}: {}", titles.join(", ")));
        }
        for mapping in mappings {
            if !source.labels.iter().any(|labels| labels.in_order().any(|name| mapping.names(name, labels.kind))) {
                self.notes
                    .add(format!("Nothing that can be {} is named \"{}\" in this file", mapping.meaning, mapping.name));
            }
        }
    }

    /// Adds a sprite under a name like `wanted` that is safe, and that no other new sprite has.
    fn add_sprite(&mut self, wanted: &str, sprite: Sprite) -> Name {
        let name = Name::from(self.sprite_names.give(wanted, "sprite").as_str());
        self.sprites.insert(name.clone(), sprite);
        self.made.push(name.clone());
        name
    }

    fn add_level(&mut self, wanted: &str, level: Level) {
        let name = Name::from(self.level_names.give(wanted, "level").as_str());
        if *name != *wanted {
            self.notes.add(format!("The level {wanted:?} is saved as \"{name}\""));
        }
        self.levels.push((name, level));
    }

    /// Makes sure of a sprite and of its shot, from the built-in ones if need be.
    fn borrow(&mut self, name: &Name) -> Result<(), Error> {
        if self.sprites.get(name).is_some() {
            return Ok(());
        }
        let sprite = built_in_sprite(&self.project, name)?;
        self.add_sprite(name, sprite.clone());
        sprite.shot.map_or(Ok(()), |weapon| self.borrow(&weapon.sprite))
    }

    /// Levels and sprites that were exported from Boxwright keep their names, if those are safe.
    fn add_own_kind(&mut self, source: &Foreign, player: Option<&Name>) -> Result<(), String> {
        let check =
            |name: &Name| names::check(name).map_err(|why| format!("the sprite {:?} cannot be a file. {why}", &**name));
        let borrowed = self.made.clone();
        let mut seen: BTreeSet<_> = borrowed.iter().collect();
        for (name, sprite) in &source.sprites {
            check(name)?;
            files::art::check_grid(sprite).map_err(|why| format!("{name}: {why}"))?;
            let is_new = seen.insert(name);
            if is_new {
                self.add_sprite(name, sprite.clone());
            }
        }
        let shots = source.sprites.iter().filter_map(|(_, sprite)| Some(sprite.shot.as_ref()?.sprite.clone()));
        let used = source.levels.iter().flat_map(|(_, level)| level.sprites().cloned());
        for name in shots.chain(used) {
            if self.borrow(&name).is_err() {
                check(&name)?;
                self.notes.add(format!("The sprite \"{name}\" was not found, so a stand-in has its name"));
                let is_player = source.levels.iter().any(|(_, level)| *level.player() == name);
                let size = Size::new(16, if is_player { 24 } else { 16 });
                self.add_sprite(&name, if is_player { stand_in::player(size, size, None) } else { Sprite::new(size) });
            }
        }
        for (name, level) in &source.levels {
            let mut level = level.clone();
            level.change([crate::model::ThingId::START], |start| start.set_sprite(player.cloned()));
            self.add_level(name, level);
        }
        Ok(())
    }
}
