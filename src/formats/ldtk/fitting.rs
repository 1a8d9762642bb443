//! Pictures of a tile that is fitted to a rectangle of another size.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::definitions::RenderMode;
use crate::formats::{Art, Notes};
use crate::geometry::{Axis, Place, Rect, Size};
use crate::model::limits;

/// The most pixels that one import composes.
const MOST_PIXELS: i64 = 64_000_000;

#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub mode: RenderMode,
    /// The share of the tile that lies on the same share of the rectangle.
    pub pivot: Place,
    /// Of a nine-slice: up, right, down and left.
    pub borders: [i16; 4],
}

/// Makes each picture once, so that equal entities are seen to be equal.
#[derive(Default)]
pub struct Fitter {
    made: BTreeMap<Recipe, Art>,
    pixels: i64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Recipe {
    image_address: usize,
    source: Rect,
    frame: Rect,
    mode: RenderMode,
    pivot_bits: [u64; 2],
    borders: [i16; 4],
}

impl Fitter {
    /// Art that shows `tile` as `fit` says when it is stretched over `size`.
    pub fn fitted(&mut self, tile: &Art, size: Size, fit: Fit, notes: &mut Notes) -> Option<Art> {
        if size.w <= 0 || size.h <= 0 {
            return None;
        }
        if fit.only_stretches(tile.source.size(), size) {
            return Some(tile.clone());
        }
        let frame = Rect::new(0, 0, size.w, size.h);
        let recipe = Recipe {
            image_address: Arc::as_ptr(&tile.image).addr(),
            source: tile.source,
            frame,
            mode: fit.mode,
            pivot_bits: [fit.pivot.x.to_bits(), fit.pivot.y.to_bits()],
            borders: fit.borders,
        };
        if let Some(known) = self.made.get(&recipe) {
            return Some(known.clone());
        }
        if size.w.max(size.h) > limits::IMAGE_SIDE as i32 || self.pixels + frame.area() > MOST_PIXELS {
            notes.add(format!("Art past {} px a side, or 64 million pixels in all, was left out", limits::IMAGE_SIDE));
            return None;
        }
        self.pixels += frame.area();
        let art = Art::whole(Arc::new(fit.compose(tile, size)));
        self.made.insert(recipe, art.clone());
        Some(art)
    }
}

impl Fit {
    fn only_stretches(self, tile: Size, size: Size) -> bool {
        let is_alike = i64::from(tile.w) * i64::from(size.h) == i64::from(tile.h) * i64::from(size.w);
        match self.mode {
            RenderMode::Stretch => true,
            RenderMode::FitInside | RenderMode::Cover | RenderMode::Unknown => is_alike,
            _ => tile == size,
        }
    }

    fn compose(self, tile: &Art, size: Size) -> RgbaImage {
        let [columns, rows] = Axis::BOTH.map(|axis| self.texels(axis, tile.source, size));
        RgbaImage::from_fn(size.w as u32, size.h as u32, |x, y| {
            let texel = columns[x as usize].zip(rows[y as usize]);
            texel.and_then(|(x, y)| tile.image.get_pixel_checked(x, y)).copied().unwrap_or(Rgba([0; 4]))
        })
    }

    /// The column or row of the tile's picture that each of the rectangle's shows.
    fn texels(self, axis: Axis, tile: Rect, size: Size) -> Vec<Option<u32>> {
        let length = size.on(axis);
        let own = tile.size().on(axis);
        let ratios = Axis::BOTH.map(|axis| f64::from(size.on(axis)) / f64::from(tile.size().on(axis)));
        let scaled = |at: i32, scale: f64| {
            let start = self.pivot.on(axis) * (f64::from(length) - f64::from(own) * scale);
            Some(((f64::from(at) + 0.5 - start) / scale).floor() as i32)
        };
        let [up, right, down, left] = self.borders.map(|border| i32::from(border).max(0));
        let borders = if axis == Axis::X { [left, right] } else { [up, down] };
        let texel = |at| match self.mode {
            RenderMode::Stretch => scaled(at, f64::from(length) / f64::from(own)),
            RenderMode::FitInside | RenderMode::Unknown => scaled(at, ratios[0].min(ratios[1])),
            RenderMode::Cover => scaled(at, ratios[0].max(ratios[1])),
            RenderMode::FullSizeCropped | RenderMode::FullSizeUncropped => scaled(at, 1.0),
            RenderMode::Repeat => Some(at % own),
            RenderMode::NineSlice => sliced(at, length, own, borders),
        };
        let in_picture = |texel: i32| u32::try_from(tile.start(axis) + texel).ok();
        (0..length).map(|at| texel(at).filter(|texel| (0..own).contains(texel)).and_then(in_picture)).collect()
    }
}

/// The borders stay at the ends, and what is between them repeats.
fn sliced(at: i32, length: i32, own: i32, [before, after]: [i32; 2]) -> Option<i32> {
    let middle = own - before - after;
    if at >= length - after {
        Some(own - (length - at))
    } else if at < before {
        Some(at)
    } else {
        (middle > 0).then(|| before + (at - before) % middle)
    }
}
