//! A world: maps that lie side by side.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use regex_lite::Regex;
use serde::Deserialize;

use super::library::Library;
use super::schema::MapOrTileset;
use super::ties::has_map_extension;
use super::{load, pieces};
use crate::files::{self, Error};
use crate::formats::{FURTHEST, Foreign, MOST_MAPS, Map, WorldPlace, parse_json};
use crate::geometry::Point;

const MOST_PATTERNS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Stands for each map beside the world whose name matches. Two numbers in the name say where it lies.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

impl Pattern {
    fn entries(&self, names: &[String]) -> Result<Vec<Entry>, String> {
        let in_pattern = |why: &str| format!("the pattern `{:.80}`: {why}", self.regexp);
        let regex = Regex::new(&self.regexp).map_err(|error| in_pattern(&error.to_string()))?;
        if regex.captures_len() != 3 {
            return Err(in_pattern("it needs two groups, for x and y"));
        }
        let entry = |name: &String| {
            let found = regex.captures(name)?;
            let number =
                |group| f64::from(found.get(group).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0));
            let x = number(1) * self.multiplier_x.unwrap_or(1.0) + self.offset_x;
            let y = number(2) * self.multiplier_y.unwrap_or(1.0) + self.offset_y;
            Some(Entry { file_name: name.clone(), x, y })
        };
        Ok(names.iter().filter_map(entry).collect())
    }
}

pub fn read_world(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    let places = places(path, parse_json(path, text)?).map_err(|why| Error::new(path, why))?;
    let mut library = Library::new(source);
    for (file, at) in places {
        let text = load::text(path, &file, "map", library.source)?;
        let MapOrTileset::Map(written) = load::map_or_tileset(&file, &text)? else {
            return Err(Error::new(path, format!("{} is not a map", files::shown(&file))));
        };
        if let Some(map) = pieces::read_map(&file, written, &mut library)? {
            let world = Some(WorldPlace { at, plane: 0 });
            library.source.maps.push(Map { id: files::relative(path, &file), world, ..map });
        }
    }
    library.list_unused_tiles();
    Ok(())
}

/// Each map's file and corner. One that is named twice lies where it is named first.
fn places(path: &Path, World { maps: mut entries, patterns }: World) -> Result<Vec<(PathBuf, Point)>, String> {
    if patterns.len() > MOST_PATTERNS {
        return Err(format!("it has {} patterns; the limit is {MOST_PATTERNS}", patterns.len()));
    }
    let names = maps_beside(path);
    for pattern in &patterns {
        entries.extend(pattern.entries(&names)?);
    }
    match entries.len() {
        0 => return Err("this is not a Tiled world with maps: it lists none, and no pattern matches any".into()),
        1..=MOST_MAPS => {}
        count => return Err(format!("it has {count} maps; the limit is {MOST_MAPS}")),
    }
    if let Some(Entry { file_name, x, y }) = entries.iter().find(|entry| entry.x.abs().max(entry.y.abs()) > FURTHEST) {
        return Err(format!("{file_name} lies at {x}, {y}; the limit for an import is {FURTHEST} px"));
    }
    let place = |entry: Entry| (files::resolve(path, &entry.file_name), Point::new(entry.x as i32, entry.y as i32));
    Ok(entries.into_iter().map(place).unique_by(|(file, _)| file.clone()).collect())
}

/// The names of the files beside the world that could be maps, in order.
fn maps_beside(world: &Path) -> Vec<String> {
    let entries = files::absolute(world).with_file_name("").read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| has_map_extension(Path::new(name))).sorted().collect()
}
