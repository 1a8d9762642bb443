//! The limits of a project's own files.

use super::{Parts, number, table};
use crate::model::limits::*;

pub fn parts() -> Parts {
    let rows = [
        ("Size of a file, in MiB", (FILE_BYTES >> 20) as f64),
        ("Things in a level", THINGS as f64),
        ("Width or height of a level, in pixels", PIXELS.into()),
        ("Tile layers in a level", TILE_LAYERS as f64),
        ("Columns or rows of a layer", TILE_SIDE.into()),
        ("Painted cells in a level", CELLS as f64),
        ("Blocks of 32×32 cells that those may be spread over", CHUNKS as f64),
        ("Points of a path", PATH_POINTS as f64),
        ("Width or height of an image, in pixels", IMAGE_SIDE.into()),
        ("Frames of a sprite", FRAMES.into()),
        ("Boxes of a sprite", BOXES as f64),
        ("Platforms of a tileset, and likewise zones", (SHAPES / 2) as f64),
        ("Length of a replay, in hours", seconds(TICKS) / 3600.0),
        ("Shots in flight", SHOTS as f64),
    ];
    Parts::from([("project".into(), table(["What", "At most"], rows.map(|(what, most)| [what.into(), number(most)])))])
}
