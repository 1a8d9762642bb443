//! The numbers and texts of a `.aseprite` file.

use crate::geometry::Size;

pub fn take<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8], String> {
    rest.split_off(..count).ok_or_else(|| "it is cut short".into())
}

pub fn take_text(rest: &mut &[u8]) -> Result<String, String> {
    let length = word(take(rest, 2)?, 0);
    Ok(String::from_utf8_lossy(take(rest, length.into())?).into())
}

pub fn word(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([record[at], record[at + 1]])
}

pub fn dword(record: &[u8], at: usize) -> u32 {
    u32::from(word(record, at)) | u32::from(word(record, at + 2)) << 16
}

pub fn size(record: &[u8], at: usize) -> Size {
    Size::new(word(record, at).into(), word(record, at + 2).into())
}
