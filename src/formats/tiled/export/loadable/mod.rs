//! A whole project as maps that a game's loader takes as they are. Nothing in them is for coming back.
//!
//! Each map is written twice. The TMX names shared tilesets, and the JSON holds them, as Phaser requires.

mod maps;
mod tilesets;
mod typed;

use std::collections::BTreeMap;

use self::maps::MapMaker;
use super::{json, xml};
use crate::formats::engines::{Parcel, in_level, in_sprite};
use crate::game::Stage;
use crate::model::Project;

pub fn export(project: &Project) -> Result<Parcel, String> {
    let mut parcel = Parcel::default();
    let mut sets = BTreeMap::new();
    for (name, sprite) in project.sprites().iter() {
        let (set, pixels) = tilesets::of(name, sprite).map_err(|why| in_sprite(name, why))?;
        parcel.put_picture(&format!("tilesets/{name}.png"), &pixels)?;
        parcel.put(format!("tilesets/{name}.tsx"), xml::write_tileset(set.clone()));
        sets.insert(name.clone(), set);
    }
    for (name, level) in project.levels() {
        let stage = Stage::new(level, project.sprites());
        let map = MapMaker::new(project, name, &stage, &sets).finish().map_err(in_level(name))?;
        parcel.put(format!("maps/{name}.tmx"), xml::write(map.clone()));
        parcel.put(format!("maps/{name}.tmj"), json::write(map));
    }
    Ok(parcel)
}
