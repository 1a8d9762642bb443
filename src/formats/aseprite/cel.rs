//! A cel's pixels, which are its own or a tileset's.

use std::rc::Rc;

use super::bytes::dword;
use crate::geometry::{Point, Rect, Size};

/// What one layer has in one frame.
pub struct Cel {
    pub rect: Rect,
    pub opacity: u8,
    pub z_index: i16,
    /// Row by row: its pixels or, in a tilemap, four bytes for each cell.
    pub data: Rc<Vec<u8>>,
    pub tilemap: Option<Tilemap>,
}

#[derive(Clone)]
pub struct Tilemap {
    pub tileset: Rc<AseTileset>,
    pub columns: usize,
    /// The bits of a cell that hold its tile, its flip across, its flip down and its diagonal flip.
    pub masks: [u32; 4],
}

pub struct AseTileset {
    pub tile: Size,
    /// One tile under another.
    pub pixels: Vec<u8>,
}

/// The bytes of the pixel `at` from the cel's corner. A tile that is not in the tileset has none.
pub fn stored_pixel(cel: &Cel, at: Point, pixel_bytes: usize) -> Option<&[u8]> {
    let Some(tilemap) = &cel.tilemap else {
        return cel.data.chunks_exact(pixel_bytes).nth(at.y as usize * cel.rect.w as usize + at.x as usize);
    };
    let tile = Rect::at(Point::ZERO, tilemap.tileset.tile);
    let cell = dword(&cel.data, 4 * ((at.y / tile.h) as usize * tilemap.columns + (at.x / tile.w) as usize));
    let [id, flip_x, flip_y, flip_diagonal] = tilemap.masks.map(|mask| cell & mask);
    let x = if flip_x == 0 { at.x % tile.w } else { tile.w - 1 - at.x % tile.w };
    let y = if flip_y == 0 { at.y % tile.h } else { tile.h - 1 - at.y % tile.h };
    let inside = if flip_diagonal == 0 { Point::new(x, y) } else { Point::new(y, x) };
    if !tile.contains(inside) {
        return None;
    }
    let pixels = tilemap.tileset.pixels.chunks_exact(tile.area() as usize * pixel_bytes).nth(id as usize)?;
    pixels.chunks_exact(pixel_bytes).nth(inside.y as usize * tile.w as usize + inside.x as usize)
}
