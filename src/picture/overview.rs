//! A tile layer from far away: an image with a pixel for each cell, or for each square of cells.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use image::RgbaImage;

use super::palette;
use crate::geometry::{Point, Rect};
use crate::model::tiles::{Cell, Cells};
use crate::model::{Color, Image, Sprite};

/// Enough for the canvas and the minimap of a level with several layers.
const MOST_KEPT: usize = 24;
const MOST_PIXELS: i64 = 160_000;

#[derive(Clone)]
pub struct Overview {
    pub image: Arc<Image>,
    /// The columns and rows that it shows.
    pub area: Rect,
    stride: i32,
    cells: Cells,
    tileset: Arc<Sprite>,
}

thread_local! {
    /// Making one takes about as long as a whole frame, and most frames want the same as the last.
    static KEPT: RefCell<VecDeque<Overview>> = RefCell::default();
}

impl Overview {
    /// Of at least the cells that are `seen`, each of which is `on_screen` wide.
    pub fn of(cells: &Cells, tileset: &Arc<Sprite>, seen: Rect, on_screen: f64) -> Self {
        let mut stride = 1;
        let is_too_fine = |stride: i32| f64::from(stride) * on_screen < 1.0 && stride < seen.w.max(seen.h);
        let is_too_large = |stride: i32| seen.area() > MOST_PIXELS * i64::from(stride).pow(2);
        while is_too_fine(stride) || is_too_large(stride) {
            stride *= 2;
        }
        KEPT.with_borrow_mut(|kept| {
            let serves = |old: &Self| {
                old.stride == stride
                    && old.area.encloses(seen)
                    && old.cells.is_snapshot_of(cells)
                    && Arc::ptr_eq(&old.tileset, tileset)
            };
            let known = kept.iter().position(serves).and_then(|at| kept.remove(at));
            let overview = known.unwrap_or_else(|| Self::new(cells, tileset, seen, stride));
            kept.push_front(overview.clone());
            kept.truncate(MOST_KEPT);
            overview
        })
    }

    fn new(cells: &Cells, tileset: &Arc<Sprite>, seen: Rect, stride: i32) -> Self {
        // It is a little larger than is needed, so that it serves while the view moves.
        let step = 16 * stride;
        let area = Rect::from_edges(
            seen.x / step * step,
            seen.y / step * step,
            (seen.right() / step + 1) * step,
            (seen.bottom() / step + 1) * step,
        );
        let mut pixels = RgbaImage::new((area.w / stride) as u32, (area.h / stride) as u32);
        let mut colors = vec![None; tileset.frame_count() as usize];
        let put = |at: Point, cell: Cell| {
            let frame = cell.frame().unwrap_or(0);
            let average = || {
                tileset
                    .sheet
                    .as_ref()
                    .zip(tileset.source(frame))
                    .map_or(palette::FAINT, |(sheet, source)| sheet.average_of(source))
            };
            let Color { r, g, b, a } =
                colors.get_mut(frame as usize).map_or(palette::GUIDE, |color| *color.get_or_insert_with(average));
            let [x, y] = [at.x - area.x, at.y - area.y].map(|offset| (offset >> stride.ilog2()) as u32);
            if let Some(pixel) = pixels.get_pixel_mut_checked(x, y) {
                pixel.0 = [r, g, b, a];
            }
        };
        if stride < Cells::COARSE {
            cells.visit(area, put);
        } else {
            cells.visit_coarsely(area, stride, put);
        }
        Self { image: Arc::new(Image::new(pixels)), area, stride, cells: cells.clone(), tileset: tileset.clone() }
    }
}
