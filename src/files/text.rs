//! Bytes to text, for files as people really save them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Disk, Error, Source};

/// How a file ends its lines. A save keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineEnd {
    #[default]
    Lf,
    CrLf,
}

impl LineEnd {
    pub fn apply(self, text: String) -> String {
        match self {
            Self::Lf => text,
            Self::CrLf => text.replace('\n', "\r\n"),
        }
    }
}

/// Tells whether a file still holds what it held, whatever its times say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    length: u64,
    checksum: u32,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u64, checksum: crc32fast::hash(bytes) }
    }

    /// `None` if the file is not there, or cannot be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        Disk.read(path).ok().map(|bytes| Self::of(&bytes))
    }
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(decode(path, Disk.read(path)?)?.0)
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and makes every line end in `\n`.
pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<(String, LineEnd), Error> {
    let mut text = match *bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(path, &bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(path, &bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| not_utf8(path, &error))?,
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return Ok((text, LineEnd::Lf));
    }
    let mostly_crlf = 2 * text.matches("\r\n").count() > text.matches('\n').count();
    Ok((text.replace("\r\n", "\n").replace('\r', "\n"), if mostly_crlf { LineEnd::CrLf } else { LineEnd::Lf }))
}

fn utf16(path: &Path, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| Error::new(path, "the file starts as UTF-16 text, but is damaged"))
}

fn not_utf8(path: &Path, error: &std::string::FromUtf8Error) -> Error {
    let bytes = error.as_bytes();
    let at = error.utf8_error().valid_up_to();
    let message = match error.utf8_error().error_len() {
        _ if bytes.contains(&0) => return Error::new(path, "this is not a text file"),
        None => "the file ends in the middle of a character: it may have been cut short".into(),
        Some(_) => {
            format!("byte 0x{:02X} is not UTF-8, and its letter depends on the code page: save as UTF-8", bytes[at])
        }
    };
    Error::new(path, message).at(1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count() as u32)
}
