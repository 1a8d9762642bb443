//! Keeps a damaged file from the decoder, which trusts the sizes that it reads and panics on indices that are wrong.

use std::cell::Cell;
use std::io::{self, Read};
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use crate::model::limits;

const HEADER: usize = 128;
const PIXEL_RATIO: std::ops::Range<usize> = 34..36;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;
/// The most bytes that a file's pixels may come to.
const MOST_BYTES: u64 = 512 << 20;
/// The most frames times layers.
const MOST_CELS: u64 = 1 << 20;

const LAYER: u64 = 0x2004;
const CEL: u64 = 0x2005;
const EXTERNAL_FILES: u64 = 0x2008;
const COLOR_PROFILE: u64 = 0x2007;
const TAGS: u64 = 0x2018;
const TILESET: u64 = 0x2023;
const PING_PONG: u8 = 2;
const PING_PONG_REVERSE: u64 = 3;

/// The little-endian number of `size` bytes at `at`.
fn number(bytes: &[u8], at: usize, size: usize) -> Result<u64, String> {
    let digits = bytes.get(at..at + size).ok_or("it is cut short")?;
    Ok(digits.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

/// A file that is safe to decode.
pub struct Vetted {
    pub bytes: Vec<u8>,
    /// The tags that play ping-pong in reverse. The decoder refuses those, so in `bytes` they play plain ping-pong.
    pub reversed_tags: Vec<u32>,
}

/// Walks the frames and chunks, and checks each size that the decoder would allocate by.
pub fn vet(bytes: &[u8]) -> Result<Vetted, String> {
    if number(bytes, 4, 2)? != 0xA5E0 {
        return Err("it does not start like one".into());
    }
    let (frames, w, h) = (number(bytes, 6, 2)?, number(bytes, 8, 2)?, number(bytes, 10, 2)?);
    if w.max(h) > limits::IMAGE_SIDE.into()
        || frames * w * h == 0
        || frames * w * h > u64::from(limits::IMAGE_SIDE).pow(2)
    {
        return Err(format!("{frames} frames of {w}×{h} px do not fit a sheet of {} px a side", limits::IMAGE_SIDE));
    }
    let (mut rest, mut layers, mut total) = (bytes.get(HEADER..).ok_or("it is cut short")?, 0, 0);
    let mut vetted = Vetted { bytes: bytes.into(), reversed_tags: Vec::new() };
    // The decoder also refuses pixels that are not square, which makes no difference here.
    vetted.bytes[PIXEL_RATIO].fill(1);
    for _ in 0..frames {
        let count = Some(number(rest, 12, 4)?).filter(|&count| count > 0).unwrap_or(number(rest, 6, 2)?);
        rest = &rest[FRAME_HEADER..];
        for _ in 0..count {
            let (size, kind) = (number(rest, 0, 4)? as usize, number(rest, 4, 2)?);
            let chunk = rest.get(CHUNK_HEADER..size).ok_or("it is cut short")?;
            layers += u64::from(kind == LAYER);
            total += vet_chunk(kind, chunk, layers, MOST_BYTES - total)?;
            if total > MOST_BYTES || layers * frames > MOST_CELS {
                return Err(format!("its layers come to more than the limit of {} MiB", MOST_BYTES >> 20));
            }
            if kind == TAGS {
                vetted.mend_tags(chunk, bytes.len() - rest.len() + CHUNK_HEADER)?;
            }
            rest = &rest[size..];
        }
    }
    Ok(vetted)
}

impl Vetted {
    fn mend_tags(&mut self, chunk: &[u8], chunk_start: usize) -> Result<(), String> {
        let mut at = 10;
        for tag in 0..number(chunk, 0, 2)? as u32 {
            if number(chunk, at + 4, 1)? == PING_PONG_REVERSE {
                self.bytes[chunk_start + at + 4] = PING_PONG;
                self.reversed_tags.push(tag);
            }
            at += 19 + number(chunk, at + 17, 2)? as usize;
        }
        Ok(())
    }
}

/// How many bytes the chunk's pixels take. It counts no further than just past `most`.
fn vet_chunk(kind: u64, chunk: &[u8], layers: u64, most: u64) -> Result<u64, String> {
    let inflated = |at: usize| {
        let mut stream = flate2::read::ZlibDecoder::new(chunk.get(at..).unwrap_or_default()).take(most + 1);
        io::copy(&mut stream, &mut io::sink()).map_err(|_| "some of its pixels are damaged".to_string())
    };
    match kind {
        CEL if number(chunk, 0, 2)? >= layers => Err("a cel is on a layer that is not there".into()),
        CEL => {
            let declared = || Ok::<_, String>(4 * number(chunk, 16, 2)? * number(chunk, 18, 2)?);
            match number(chunk, 7, 2)? {
                0 => declared(),
                2 => Ok(declared()?.max(inflated(20)?)),
                3 => Ok(declared()?.max(inflated(48)?)),
                _ => Ok(0),
            }
        }
        TILESET => {
            let (flags, tile) = (number(chunk, 4, 4)?, 4 * number(chunk, 12, 2)? * number(chunk, 14, 2)?);
            let declared = number(chunk, 8, 4)?.saturating_mul(tile).min(most + 1);
            let pixels = 34 + number(chunk, 32, 2)? as usize + if flags & 1 == 0 { 4 } else { 12 };
            Ok(if flags & 2 == 0 { declared } else { declared.max(inflated(pixels)?) })
        }
        EXTERNAL_FILES if number(chunk, 0, 4)? > chunk.len() as u64 => Err("it lists more files than it holds".into()),
        COLOR_PROFILE if number(chunk, 0, 2)? == 2 => number(chunk, 16, 4),
        _ => Ok(0),
    }
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// `None` if `work` panics. Nothing is printed of that, since the caller reports it as a damaged file.
pub fn without_panic<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual(info);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(work).ok();
    IS_GUARDED.set(false);
    result
}
