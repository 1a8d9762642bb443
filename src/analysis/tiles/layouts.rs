//! The usual ways that a terrain's frames are laid out in a sheet.

use crate::analysis::coverage;
use crate::geometry::{Point, Rect};
use crate::model::Sprite;
use crate::model::tiles::Joins;

/// Row by row, the bits of each frame's [`Joins`].
type Layout = &'static [&'static [i16]];

/// A frame that is no part of the terrain.
const NO: i16 = -1;

const BOX: Layout = &[&[20, 84, 80], &[21, 85, 81], &[5, 69, 65]];
const EDGES: Layout = &[&[16, 20, 84, 80], &[17, 21, 85, 81], &[1, 5, 69, 65], &[0, 4, 68, 64]];
const CORNERS: Layout = &[&[32, 10, 168, 40], &[136, 42, 170, 162], &[2, 130, 138, 160], &[NO, 8, 34, 128]];
const WIDE_BLOB: Layout = &[
    &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
    &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, NO, 245],
    &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
    &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
];
const SQUARE_BLOB: Layout = &[
    &[0, 4, 92, 124, 116, 80, NO],
    &[16, 20, 87, 223, 241, 21, 64],
    &[29, 117, 85, 71, 221, 125, 112],
    &[31, 253, 113, 28, 127, 247, 209],
    &[23, 199, 213, 95, 255, 245, 81],
    &[5, 84, 93, 119, 215, 193, 17],
    &[NO, 1, 7, 197, 69, 68, 65],
];

/// The sizes of block that have a layout, for a message.
pub const SIZES: &str = "3×3, 4×4 (16 edges or corners), and 12×4 or 7×7 (47 blob)";

/// The frame at a column and a row of the sheet.
pub fn frame_at(tileset: &Sprite, at: Point) -> u32 {
    (at.y * tileset.grid().map_or(1, |grid| grid.w) + at.x) as u32
}

/// How each frame of a block of the sheet joins, if a layout is of its size.
pub fn of_block(tileset: &Sprite, block: Rect) -> Option<Vec<(u32, Joins)>> {
    // The frame that joins nothing is blank among corners, and is an island among edges.
    let island = frame_at(tileset, Point::new(block.x, block.bottom() - 1));
    let layout = match [block.w, block.h] {
        [3, 3] => BOX,
        [4, 4] if coverage::art(tileset, island).next().is_none() => CORNERS,
        [4, 4] => EDGES,
        [12, 4] => WIDE_BLOB,
        [7, 7] => SQUARE_BLOB,
        _ => return None,
    };
    let frames = block.pixels().map(|at| frame_at(tileset, at)).zip(layout.concat());
    Some(frames.filter_map(|(frame, bits)| Some((frame, Joins(bits.try_into().ok()?)))).collect())
}
