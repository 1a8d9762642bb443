//! The largest values that files and edits may hold. They keep every sum in a tick inside 32 bits.

use std::ops::RangeInclusive;

use crate::geometry::Rect;

pub const TICKS_PER_SECOND: u32 = 60;

pub const FILE_BYTES: u64 = 128 << 20;
pub const THINGS: usize = 1_000_000;
pub const PIXELS: i32 = 10_000_000;
pub const COORDINATE: RangeInclusive<i32> = -PIXELS..=PIXELS;
pub const LENGTH: RangeInclusive<i32> = 1..=PIXELS;
/// Pixels a tick.
pub const SPEED: f64 = 1000.0;
pub const PARALLAX: f64 = 10.0;
pub const IMAGE_SIDE: u32 = 8192;
/// Ten hours.
pub const TICKS: u32 = 10 * 60 * 60 * TICKS_PER_SECOND;
pub const FRAMES: u32 = 65_536;
pub const BOXES: usize = 4096;
/// Of a tileset: half may be platforms, and half zones.
pub const SHAPES: usize = 8192;
pub const TILE_LAYERS: usize = 256;
/// The columns of a layer, and its rows.
pub const TILE_SIDE: i32 = 1_000_000;
/// That are not empty, in all of a level's layers; and the chunks that they may be spread over.
pub const CELLS: usize = 1 << 24;
pub const CHUNKS: usize = 1 << 16;
pub const PATH_POINTS: usize = 10_000;
pub const AIR_JUMPS: u32 = 1000;
pub const HEALTH: u32 = 1_000_000;
/// Shots in flight at once. One more takes the place of the oldest.
pub const SHOTS: usize = 8;

/// Whether a file may hold this place and size.
pub fn holds(rect: Rect) -> bool {
    [rect.x, rect.y].iter().all(|at| COORDINATE.contains(at))
        && [rect.w, rect.h].iter().all(|side| LENGTH.contains(side))
}

pub fn ticks_in_milliseconds(milliseconds: u32) -> f64 {
    f64::from(milliseconds) * f64::from(TICKS_PER_SECOND) / 1000.0
}

pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}
