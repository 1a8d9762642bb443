//! Tiled's maps, tilesets and worlds, as XML or JSON, in and out.

mod backdrops;
mod cells;
mod classes;
mod export;
mod images;
mod layers;
mod library;
mod load;
mod native;
mod objects;
mod open;
mod outline;
mod pieces;
mod properties;
mod schema;
mod sprites;
mod terrains;
#[cfg(test)]
mod tests;
mod ties;
mod tiles;
mod unique;
mod wang;
mod world;
mod xml_in;
mod xml_tileset;

use std::path::Path;

pub use self::export::{Export, Syntax, export, loadable};
use self::library::Library;
use self::schema::MapOrTileset;
pub(super) use self::world::read_world;
use super::Foreign;
use crate::files::Error;

pub(super) fn read(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    match load::map_or_tileset(path, text)? {
        MapOrTileset::Map(map) => {
            let mut library = Library::new(source);
            let map = pieces::read_map(path, map, &mut library)?;
            library.source.maps.extend(map);
            library.list_unused_tiles();
            Ok(())
        }
        MapOrTileset::Tileset(tileset) => sprites::read_sprites(path, tileset, source),
    }
}
