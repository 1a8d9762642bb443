//! Guesses how a sheet is cut into frames.

use crate::geometry::{Axis, Size};
use crate::model::Image;

const LEAST_SIDE: i32 = 8;

/// The smallest frames whose borders cut through no art; failing that, squares if the sheet is a strip of them.
pub fn guess_size(sheet: &Image) -> Size {
    let whole = sheet.size();
    let [w, h] = Axis::BOTH.map(|axis| frame_length(sheet, axis));
    let side = whole.w.min(whole.h);
    let is_strip = whole.w % side == 0 && whole.h % side == 0 && whole.w.max(whole.h) >= 3 * side;
    if Size::new(w, h) == whole && is_strip { Size::new(side, side) } else { Size::new(w, h) }
}

fn frame_length(sheet: &Image, axis: Axis) -> i32 {
    let length = sheet.size().on(axis);
    let breadth = sheet.size().on(axis.other());
    let is_art = |along: i32, across: i32| sheet.is_opaque(axis.offset(along) + axis.other().offset(across));
    let has_art: Vec<_> = (0..length).map(|along| (0..breadth).any(|across| is_art(along, across))).collect();
    let cuts_art = |border: i32| (0..breadth).any(|across| is_art(border - 1, across) && is_art(border, across));
    let suits = |&frame: &i32| {
        // A frame that is blank along a whole row or column is a margin, and no frame.
        let all_drawn = || has_art.chunks(frame as usize).all(|lines| lines.contains(&true));
        length % frame == 0 && !(frame..length).step_by(frame as usize).any(cuts_art) && all_drawn()
    };
    (LEAST_SIDE..length).find(suits).unwrap_or(length)
}
