//! Draws a crowd of rectangles that are too small to tell apart, as one coarse image instead of a shape each.

use std::ops::Range;
use std::sync::Arc;

use image::RgbaImage;

use super::{Area, Place, Pos, Sketch};
use crate::geometry::{Grain, Point, Rect};
use crate::model::{Color, Flip, Image};

/// The first few rectangles are shapes of their own, so that a small crowd stays crisp.
const EXACT: usize = 256;
/// So is one that would cover more cells than this.
const MOST_CELLS: usize = 48;
/// How much of each cell under it a group is taken to cover.
const GROUP_SHARE: f32 = 0.1;
/// How many cells there may be, for each shape of the picture's budget.
const CELLS_PER_SHAPE: f32 = 4.0;

pub struct DensityMap {
    color: Color,
    /// Whether there are more things than fine cells.
    is_packed: bool,
    /// Of the rectangles so far, at least until it is past [`EXACT`].
    count: usize,
    /// How much of each cell is covered, row by row. It is empty until it is needed.
    cells: Vec<f32>,
    /// The rows that have any of it.
    filled: Range<usize>,
    columns: usize,
    rows: usize,
    /// The side of a cell on the screen.
    cell: f32,
    /// The place at the first cell's corner, and the cells to a pixel of the level.
    origin: Place,
    scale: f64,
}

impl DensityMap {
    /// For a picture of so many `things`. It is coarser if they are very many.
    pub fn new(sketch: &Sketch, color: Color, things: usize) -> Self {
        let view = sketch.view;
        let size = sketch.view.area.size();
        let most_cells = CELLS_PER_SHAPE * sketch.budget as f32;
        let finest = (size.x * size.y / most_cells).sqrt().ceil().max(1.0);
        let is_packed = things as f32 > size.x * size.y / finest.powi(2);
        let cell = if is_packed { 2.0 * finest } else { finest };
        let [columns, rows] = [size.x, size.y].map(|side| ((side / cell).ceil() as usize).max(1));
        let origin = view.place(view.area.min);
        let scale = view.zoom / f64::from(cell);
        Self { color, is_packed, count: 0, cells: Vec::new(), filled: 0..0, columns, rows, cell, origin, scale }
    }

    /// A few things within a few cells would light most of those anyway.
    pub fn grain(&self) -> Grain {
        let pixels = |cells: f64| (cells / self.scale) as i32;
        Grain { of_a_few: pixels(if self.is_packed { 6.0 } else { 2.0 }), of_many: pixels(2.0) }
    }

    #[inline]
    pub fn add(&mut self, sketch: &mut Sketch, rect: Rect) {
        let (corner, size) = self.in_cells(rect);
        if self.count <= EXACT || size.x > 1.0 || size.y > 1.0 {
            return self.add_across_cells(sketch, rect);
        }
        // Most of a crowd are smaller than a cell, and count in the one that has their middle.
        let middle = corner + size * 0.5;
        // This rounds down from -1 up, and is quicker than `floor`. What is less is outside the map either way.
        let [column, row] = [middle.x, middle.y].map(|at| ((at + 1.0) as i32).wrapping_sub(1) as usize);
        if column < self.columns && row < self.rows {
            self.cover([column..column + 1, row..row + 1], (size.x * size.y) as f32);
        }
    }

    fn add_across_cells(&mut self, sketch: &mut Sketch, rect: Rect) {
        let cells = self.cells_under(rect);
        let touched = cells[0].len() * cells[1].len();
        self.count += 1;
        if self.count > EXACT && touched <= MOST_CELLS {
            let (_, size) = self.in_cells(rect);
            self.cover(cells, (size.x * size.y) as f32 / touched.max(1) as f32);
        } else if sketch.room() > 0 {
            sketch.fill_at_least_a_dot(rect, self.color);
        }
    }

    /// Several things that lie somewhere in `bounds`.
    pub fn add_group(&mut self, bounds: Rect) {
        self.cover(self.cells_under(bounds), GROUP_SHARE);
    }

    /// The corner and the size of `rect`.
    fn in_cells(&self, rect: Rect) -> (Place, Place) {
        ((Place::from(rect.corner()) - self.origin) * self.scale, Place::from(rect.size()) * self.scale)
    }

    /// The columns and the rows.
    fn cells_under(&self, rect: Rect) -> [Range<usize>; 2] {
        let (corner, size) = self.in_cells(rect);
        let span = |start: f64, length: f64, cells: usize| {
            // By way of `i32`, which a processor converts to in one step.
            let cell = |at: f64| (at as i32).clamp(0, cells as i32) as usize;
            cell(start)..cell(start + length + 1.0)
        };
        [span(corner.x, size.x, self.columns), span(corner.y, size.y, self.rows)]
    }

    #[inline(always)]
    fn cover(&mut self, [across, down]: [Range<usize>; 2], share: f32) {
        if self.cells.is_empty() {
            self.cells = vec![0.0; self.columns * self.rows];
            self.filled = down.clone();
        }
        self.filled = self.filled.start.min(down.start)..self.filled.end.max(down.end);
        for row in down {
            for covered in &mut self.cells[row * self.columns..][across.clone()] {
                *covered += share + f32::EPSILON;
            }
        }
    }

    pub fn finish(self, sketch: &mut Sketch) {
        let Color { r, g, b, a } = self.color;
        // However little of a cell is covered, it shows.
        let opacity = |covered: f32| if covered > 0.0 { (0.3 + covered).min(1.0) } else { 0.0 };
        let cells = &self.cells[self.filled.start * self.columns..self.filled.end * self.columns];
        let pixels: Vec<_> = cells.iter().map(|&covered| [r, g, b, (f32::from(a) * opacity(covered)) as u8]).collect();
        let pixels = RgbaImage::from_raw(self.columns as u32, self.filled.len() as u32, pixels.into_flattened());
        if let Some(pixels) = pixels.filter(|pixels| !pixels.is_empty()) {
            let image = Arc::new(Image::new(pixels));
            let corner = sketch.view.area.min + Pos::new(0.0, self.filled.start as f32 * self.cell);
            let area = Area::at(corner, Pos::new(self.columns as f32, self.filled.len() as f32) * self.cell);
            sketch.image(&image, Rect::at(Point::ZERO, image.size()), Flip::None, area, 1.0);
        }
    }
}
