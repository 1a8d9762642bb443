//! The chunks that hold a palette.

use super::bytes::{dword, take, take_text, word};

/// A pixel's index is one byte, so further colours are not kept.
fn set_color(palette: &mut Vec<[u8; 4]>, index: usize, color: [u8; 4]) {
    if index < 256 {
        palette.resize(palette.len().max(index + 1), [0; 4]);
        palette[index] = color;
    }
}

pub fn read_palette(mut chunk: &[u8], palette: &mut Vec<[u8; 4]>) -> Result<(), String> {
    let head = take(&mut chunk, 20)?;
    for index in dword(head, 4)..=dword(head, 8) {
        let entry = take(&mut chunk, 6)?;
        set_color(palette, index as usize, dword(entry, 2).to_le_bytes());
        let has_name = word(entry, 0) & 1 != 0;
        if has_name {
            take_text(&mut chunk)?;
        }
    }
    Ok(())
}

pub fn read_old_palette(mut chunk: &[u8], has_6_bits: bool, palette: &mut Vec<[u8; 4]>) -> Result<(), String> {
    let widened = |channel: u8| if has_6_bits { channel << 2 | channel >> 4 } else { channel };
    let mut first = 0;
    for _ in 0..word(take(&mut chunk, 2)?, 0) {
        let packet = take(&mut chunk, 2)?;
        first += usize::from(packet[0]);
        let count = if packet[1] == 0 { 256 } else { usize::from(packet[1]) };
        for (index, &[r, g, b]) in (first..).zip(take(&mut chunk, 3 * count)?.as_chunks().0) {
            set_color(palette, index, [widened(r), widened(g), widened(b), u8::MAX]);
        }
    }
    Ok(())
}
