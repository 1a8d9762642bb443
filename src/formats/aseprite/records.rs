//! The chunks that hold no pixels: tags, slices, and what only needs a note.

use super::bytes::{dword, take, take_text, word};
use super::timeline::{AseSlice, AseTag, PlayOrder, SliceKey};
use crate::geometry::Rect;

pub fn read_tags(mut chunk: &[u8]) -> Result<Vec<AseTag>, String> {
    let mut tags = Vec::new();
    for _ in 0..word(take(&mut chunk, 10)?, 0) {
        let head = take(&mut chunk, 17)?;
        let name = take_text(&mut chunk)?;
        let direction = match head[4] {
            1 => PlayOrder::Reverse,
            2 => PlayOrder::PingPong,
            3 => PlayOrder::PingPongReverse,
            _ => PlayOrder::Forward,
        };
        let [from, to, repeat] = [0, 2, 5].map(|at| word(head, at).into());
        tags.push(AseTag { name, from, to, direction, repeat });
    }
    Ok(tags)
}

pub fn read_slice(mut chunk: &[u8]) -> Result<AseSlice, String> {
    let head = take(&mut chunk, 12)?;
    let mut slice = AseSlice { name: take_text(&mut chunk)?, data: None, keys: Vec::new() };
    let has_centre = dword(head, 4) & 1 != 0;
    let has_pivot = dword(head, 4) & 2 != 0;
    for _ in 0..dword(head, 0) {
        let key = take(&mut chunk, 20 + 16 * usize::from(has_centre) + 8 * usize::from(has_pivot))?;
        let [x, y, w, h] = [4, 8, 12, 16].map(|at| dword(key, at) as i32);
        slice.keys.push(SliceKey { frame: dword(key, 0), bounds: Rect::new(x, y, w, h), has_centre, has_pivot });
    }
    Ok(slice)
}

/// Whether a colour profile is anything but plain sRGB.
pub fn changes_colors(mut chunk: &[u8]) -> Result<bool, String> {
    const ICC: u16 = 2;
    const FIXED_GAMMA: u16 = 1;
    let head = take(&mut chunk, 4)?;
    Ok(word(head, 0) == ICC || word(head, 2) & FIXED_GAMMA != 0)
}

/// The palettes among the other files that a file names.
pub fn external_palettes(mut chunk: &[u8]) -> Result<Vec<String>, String> {
    const PALETTE: u8 = 0;
    let mut palettes = Vec::new();
    for _ in 0..dword(take(&mut chunk, 12)?, 0) {
        let kind = take(&mut chunk, 12)?[4];
        let name = take_text(&mut chunk)?;
        palettes.extend((kind == PALETTE).then_some(name));
    }
    Ok(palettes)
}
