//! Image layers, and the copies of those that repeat.

use std::ops::Range;

use crate::formats::{Art, Foreign, Map, Piece, Quad};
use crate::geometry::{Axis, Place, Point, Rect, Size};

/// The most copies of one image.
const MOST_COPIES: usize = 20_000;
/// The largest view that an imported level gets.
const LARGEST_VIEW: Size = Size::new(1920, 1080);

pub struct Backdrop {
    /// Its places in [`Map::layers`] and in [`Foreign::labels`].
    pub layer: usize,
    pub labels: usize,
    pub art: Art,
    pub offset: Place,
    pub repeats_across: bool,
    pub repeats_down: bool,
}

impl Backdrop {
    /// Its pieces come after all others, whatever its layer.
    pub fn add(&self, extent: Option<Rect>, map: &mut Map, source: &mut Foreign) -> Result<(), String> {
        let size = self.art.source.size();
        let across = self.seen(Axis::X, extent.filter(|_| self.repeats_across), map);
        let down = self.seen(Axis::Y, extent.filter(|_| self.repeats_down), map);
        let seen = Rect::from_edges(across.start, down.start, across.end, down.end);
        let copies =
            |pixels: Range<i32>, side: i32| pixels.start.div_euclid(side)..(pixels.end - 1).div_euclid(side) + 1;
        let columns = copies(across, size.w);
        let rows = copies(down, size.h);
        let grid = Rect::from_edges(columns.start, rows.start, columns.end, rows.end);
        if grid.area() > MOST_COPIES as i64 {
            let name = &map.layers[self.layer].name;
            source.notes.add(format!("The image of \"{name}\" is repeated only {MOST_COPIES} times"));
        }
        for Point { x, y } in grid.pixels().take(MOST_COPIES) {
            let whole = Rect::new(x * size.w, y * size.h, size.w, size.h);
            // An infinite map is as large as its pieces, so a copy must not stick out.
            let shown = whole.intersection(seen).filter(|_| map.size.is_none()).unwrap_or(whole);
            let piece = Piece {
                layer: self.layer,
                id: Some(format!("{}@{x},{y}", map.layers[self.layer].id).into()),
                art: Some(self.art.part(Rect::at(shown.corner() - whole.corner(), shown.size()))),
                ..map.piece(self.labels, Quad::from(shown).moved(self.offset), false)
            };
            source.add_piece(map, piece)?;
        }
        Ok(())
    }

    /// The pixels along `axis`, from the image's corner, that a view inside `extent` can show. With none, the image's.
    fn seen(&self, axis: Axis, extent: Option<Rect>, map: &Map) -> Range<i32> {
        let Some(extent) = extent else { return 0..self.art.source.size().on(axis) };
        let factor = map.layers[self.layer].parallax.on(axis);
        let behind =
            |edge: i32| f64::from(edge) * factor + map.parallax_origin.on(axis) * (1.0 - factor) - self.offset.on(axis);
        let [first, last] = [extent.start(axis), extent.end(axis)].map(behind);
        let margin = f64::from(LARGEST_VIEW.on(axis) / 2) * (1.0 - factor).abs().min(1.0);
        let rounded = |pixel: f64| Place::new(pixel, pixel).round().on(axis);
        let start = rounded(first.min(last) - margin);
        let end = rounded(first.max(last) + margin);
        start..end.max(start + 1)
    }
}
