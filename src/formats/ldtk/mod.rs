//! LDtk projects, and their separate level files.

mod background;
mod cells;
mod definitions;
mod entities;
mod fitting;
mod level;
mod placement;
mod schema;
mod tilesets;
mod worlds;

use std::path::{Path, PathBuf};

use self::level::Reader;
use self::schema::{LdtkLevel, LdtkProject};
use self::worlds::ListedLevel;
use super::{Foreign, MOST_MAPS, parse_json};
use crate::files::{self, Error};

pub fn read(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    let project: LdtkProject = parse_json(path, text)?;
    if files::has_extension(path, "ldtkl") || project.layer_instances.is_some() {
        return read_lone_level(path, text, source);
    }
    let levels = worlds::list(&project, &mut source.notes);
    if levels.is_empty() {
        return Err(Error::new(path, "the project has no levels"));
    }
    if levels.len() > MOST_MAPS {
        return Err(Error::new(path, format!("it has {} levels; the limit is {MOST_MAPS}", levels.len())));
    }
    let mut reader = Reader::new(path, &project, source);
    for listed in levels {
        let separate = listed.level.external_rel_path.as_ref().filter(|_| listed.level.layer_instances.is_none());
        let Some(separate) = separate else {
            reader.add_level(&listed, None)?;
            continue;
        };
        let file = files::resolve(path, separate);
        let level = parse_json(&file, &reader.source.read_text(&file)?)?;
        reader.add_level(&ListedLevel { level: &level, ..listed }, Some(&file))?;
    }
    Ok(())
}

/// A level file lies in a folder that is named after its project, which holds the definitions.
fn read_lone_level(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    let level: LdtkLevel = parse_json(path, text)?;
    let file = files::absolute(path);
    let project_path = PathBuf::from(format!("{}.ldtk", file.parent().unwrap_or(&file).display()));
    let project = match source.read_text(&project_path) {
        Ok(text) => parse_json(&project_path, &text)?,
        Err(error) if project_path.exists() => return Err(error),
        Err(_) => {
            source.notes.add(format!(
                "The level's project, {}, is not there: IntGrid values have no names, and entities no art",
                files::shown(&project_path)
            ));
            LdtkProject::default()
        }
    };
    let in_project = worlds::list(&project, &mut source.notes).into_iter().find(|one| one.level.id() == level.id());
    let listed =
        ListedLevel { name: level.identifier.clone(), world: in_project.and_then(|one| one.world), level: &level };
    Reader::new(&project_path, &project, source).add_level(&listed, Some(path))
}
