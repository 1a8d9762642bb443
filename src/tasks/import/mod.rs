//! Turns another tool's file into levels and sprites of a project. Nothing is written until all of it is sound.
//!
//! A linked import keeps all that format 2 can hold. A plain one flattens each meaning, and the cells, to format 1.

mod actors;
mod budget;
mod cast;
mod choices;
mod exits;
mod layers;
mod level;
mod links;
mod naming;
mod outcome;
mod own_kind;
mod parts;
mod plan;
mod platforms;
mod routes;
mod scenery;
mod sheet;
mod slopes;
mod spots;
mod stand_in;
mod steps;
mod things;
mod tilesets;

use std::path::Path;

pub use self::choices::Choices;
pub use self::links::Links;
pub use self::outcome::{Conflict, Imported};
pub use self::parts::Group;
pub use self::plan::{NewLevel, NewSprite, Plan};
use super::{Loader, Progress};
use crate::files::{Disk, Error, Layout, Source};
use crate::formats::{self, Foreign, Meanings, ReadOptions};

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
    let mut plan = Plan::new(path, source, choices, Links::of(loader, project), loader);
    let meanings = Meanings::decide(source, &plan.choices.casting, &mut plan.notes);
    plan.parts = parts::groups(source, &meanings.decisions);
    plan.meanings = meanings.decisions.iter().map(|decision| decision.meaning).collect();
    for note in parts::notes(&plan.parts, source, &choices.casting, plan.is_linked()) {
        plan.notes.add(note);
    }
    let in_file = |why: String| Error::new(path, why);

    let player = plan.choices.player.clone();
    if let Some(player) = &player {
        let missing = |_| Error::new(&project.sprites(), format!("there is no sprite \"{player}\" to play as"));
        plan.borrow(player).map_err(missing)?;
    }
    for sheet in &source.sheets {
        let sprite = sheet::sprite(sheet, &meanings.decisions, plan.is_linked(), &mut plan.notes).map_err(in_file)?;
        plan.add_named_sprite(&sheet.name, sprite);
    }
    own_kind::add(&mut plan, source, player.as_ref()).map_err(in_file)?;
    progress.add_work(source.maps.len());
    let mut importer = level::Importer::new(source, &meanings, &mut plan);
    for map in source.maps.iter().take_while(|_| !progress.is_cancelled()) {
        importer.add(map).map_err(|why| in_file(format!("{}: {why}", map.name)))?;
        progress.step();
    }
    importer.finish();
    Ok(plan)
}
