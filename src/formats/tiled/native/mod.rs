//! How a level that was exported to Tiled comes back whole.
//!
//! What Tiled can edit is taken from the map: places, sizes, flips, classes, cells and properties. The rest travels as
//! RON in properties of Boxwright's own.

mod frames;
mod layers;
mod object_layer;
mod properties;
mod shown;
mod sprites;
mod things;

use std::path::Path;

pub use self::frames::{animations_by_frame, milliseconds, shapes_by_frame};
pub use self::layers::{PackedLayer, gid};
pub use self::object_layer::ObjectLayer;
pub use self::properties::*;
pub use self::shown::{Class, Shown};
use super::open::OpenTileset;
use crate::files::{Error, ron};
use crate::formats::{Foreign, Map};
use crate::geometry::Size;
use crate::model::{Document, DocumentKind};

pub fn is_exported(map: &Map) -> bool {
    map.props.contains_key(EXTRAS)
}

/// The columns and rows that cover a level of this size.
pub fn cells_over(size: Size, cell: Size) -> Size {
    Size::new((size.w + cell.w - 1) / cell.w, (size.h + cell.h - 1) / cell.h)
}

/// `packed` has the map's tile layers, whose cells are not among its pieces.
pub fn restore(
    path: &Path,
    map: Map,
    packed: Vec<PackedLayer>,
    sets: &[OpenTileset],
    source: &mut Foreign,
) -> Result<(), Error> {
    let Document::Level(mut level) = parse(path, EXTRAS, &map.props[EXTRAS], DocumentKind::Level)? else {
        return Ok(());
    };
    let settings = level.settings_mut();
    let resized = map.size.filter(|&size| cells_over(size, map.cell) != cells_over(settings.size, map.cell));
    settings.size = resized.unwrap_or(settings.size);
    settings.sky = map.sky;
    settings.props.extend(own_props(&map.props));

    let sheets = sprites::Sheets::read(path, sets, source)?;
    let player_layer = things::player_layer(&map, source);
    let things = things::restore(&map, level.start(), &sheets, player_layer, source);
    level.add(things.map_err(|error| damaged(path, EXTRAS, &error))?);
    let painter = layers::Painter { map: &map, carried: level.tiles(), sheets: &sheets, player_layer };
    *level.tiles_mut() = painter.restore(packed, &mut source.notes).map_err(|why| Error::new(path, why))?;
    sheets.give(&level, source);
    source.levels.push((map.name, level));
    Ok(())
}

fn parse(path: &Path, property: &str, text: &str, kind: DocumentKind) -> Result<Document, Error> {
    ron::parse(path, text, Some(kind)).map(|(document, _)| document).map_err(|error| damaged(path, property, &error))
}

fn damaged(path: &Path, property: &str, error: &Error) -> Error {
    Error::new(path, format!("the property \"{property}\" is damaged: {}", error.message()))
}
