//! Guesses whether a sheet is a tileset, and how it is cut.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::analysis::{coverage, frames};
use crate::geometry::{Axis, Size};
use crate::model::{Image, Role, Sprite};

/// The sides that tiles with no gaps between them usually have, from the least.
const SIDES: [i32; 10] = [8, 12, 16, 18, 20, 24, 32, 48, 64, 128];
/// Only so much of a large sheet is looked at along each line.
const MOST_BREADTH: i32 = 1024;

/// A tileset of `sheet`, if it looks like one: a grid of squares, several of which are filled with art.
pub fn guess(sheet: &Arc<Image>) -> Option<Sprite> {
    let cut = |size, margin, spacing| Sprite {
        role: Some(Role::Tile),
        sheet: Some(sheet.clone()),
        margin,
        spacing,
        ..Sprite::new(size)
    };
    let lines = Axis::BOTH.map(|axis| Lines::of(sheet, axis));
    let gapped = iproduct!(8..=128, 0..=4, 1..=4)
        .filter(|&(side, margin, spacing)| lines.iter().all(|lines| lines.has_gaps(side, margin, spacing)));
    let mut gapped = gapped.map(|(side, margin, spacing)| cut(Size::new(side, side), margin, spacing));
    gapped.find(has_ground).or_else(|| {
        // A character's frames have no art on their borders, and are not filled.
        let apart = cut(frames::guess_size(sheet), 0, 0);
        let is_small = sheet.size().w.max(sheet.size().h) < 128;
        let is_character =
            (apart.frame_count() > 1 && apart.size.w.max(apart.size.h) <= 128 || is_small) && filled(&apart) == 0;
        let side = plain_side(&lines)?;
        Some(cut(Size::new(side, side), 0, 0)).filter(|tileset| !is_character && has_ground(tileset))
    })
}

/// How many frames have art nearly all over, of the first few.
fn filled(sprite: &Sprite) -> usize {
    let is_filled = |&frame: &u32| 10 * coverage::art(sprite, frame).count() as i64 >= 9 * sprite.frame().area();
    (0..sprite.frame_count().min(512)).filter(is_filled).count()
}

fn has_ground(tileset: &Sprite) -> bool {
    tileset.grid().is_some_and(|grid| grid.w.min(grid.h) >= 2 && grid.w * grid.h >= 9) && filled(tileset) >= 3
}

/// The least side whose borders stand out, and about as much as those of twice that side.
fn plain_side(lines: &[Lines; 2]) -> Option<i32> {
    let contrast = |side: i32| Some(lines[0].contrast(side)?.min(lines[1].contrast(side)?));
    SIDES.into_iter().find(|&side| {
        contrast(side).is_some_and(|own| own >= 1.4 && contrast(2 * side).is_none_or(|double| own >= 0.7 * double))
    })
}

/// The columns of a sheet, or its rows.
struct Lines {
    /// Whether each is of one colour, or clear.
    is_plain: Vec<bool>,
    /// How much each differs from the one before.
    changes: Vec<f64>,
}

impl Lines {
    fn of(sheet: &Image, axis: Axis) -> Self {
        let line = |along: i32| {
            let pixels = (0..MOST_BREADTH)
                .map_while(move |across| sheet.pixel(axis.offset(along) + axis.other().offset(across)));
            pixels.map(|color| if color.a == 0 { [0; 4] } else { [color.r, color.g, color.b, color.a] })
        };
        let difference =
            |(a, b): ([u8; 4], [u8; 4])| (0..4).map(|channel| f64::from(a[channel].abs_diff(b[channel]))).sum::<f64>();
        let all = 0..sheet.size().on(axis);
        Self {
            is_plain: all.clone().map(|along| line(along).all_equal()).collect(),
            changes: all.map(|along| line(along - 1).zip(line(along)).map(difference).sum()).collect(),
        }
    }

    fn length(&self) -> i32 {
        self.changes.len() as i32
    }

    fn has_gaps(&self, side: i32, margin: i32, spacing: i32) -> bool {
        let is_gap = |along: &i32| *along < margin || (along - margin) % (side + spacing) >= side;
        let rest = (self.length() - margin + spacing) % (side + spacing);
        rest <= margin + spacing && (0..self.length()).filter(is_gap).all(|along| self.is_plain[along as usize])
    }

    /// How much more the art changes at the borders of frames of this side than beside them, leaving out the borders that
    /// frames twice as large would have too. `None` if they do not fit.
    fn contrast(&self, side: i32) -> Option<f64> {
        let borders = (side..self.length()).step_by(2 * side as usize).map(|border| border as usize);
        let at_borders: f64 = borders.clone().map(|border| self.changes[border]).sum();
        let round: f64 = borders.filter_map(|border| self.changes.get(border - 3..=border + 3)).flatten().sum();
        (self.length() % side == 0 && self.length() > side).then(|| 6.0 * at_borders / (round - at_borders).max(1.0))
    }
}
