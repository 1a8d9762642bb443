//! Reads cells from the rows of text that a file has: `3*. 0 4*1x 2`.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use super::cells::{Key, SIDE, slot};
use super::{Cell, Cells, Turn};
use crate::geometry::Point;
use crate::model::{Flip, limits};

/// Reads the rows of a level's layers, one layer after another, and holds them all together to the limits.
#[derive(Default)]
pub struct RowReader {
    cells: Cells,
    row: i32,
    /// The chunks that the present row is in, by their columns.
    band: BTreeMap<i32, Box<[Cell; (SIDE * SIDE) as usize]>>,
    /// The part of the present row that is not yet in the band, and its first column, which is that of a chunk.
    line: Vec<Cell>,
    line_start: usize,
    words: KnownWords,
    cell_count: usize,
    chunk_count: usize,
}

impl RowReader {
    /// Takes the next row, or says what is wrong with it.
    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let row = self.row;
        self.read_line(text).map_err(|why| format!("row {row}, column {}: {why}", self.column()))?;
        if row >= limits::TILE_SIDE {
            return Err(too_large());
        }
        self.end_line(0);
        if self.cell_count > limits::CELLS {
            return Err(format!("row {row}: a level can have {} cells that are not empty", limits::CELLS));
        }
        if self.chunk_count + self.band.len() > limits::CHUNKS {
            return Err(format!(
                "row {row}: a level's cells can lie in {} squares of {SIDE} by {SIDE}",
                limits::CHUNKS
            ));
        }
        if (row + 1) % SIDE == 0 {
            self.end_band();
        }
        self.row += 1;
        Ok(())
    }

    /// That of the next cell.
    fn column(&self) -> usize {
        self.line_start + self.line.len()
    }

    fn read_line(&mut self, text: &str) -> Result<(), String> {
        let mut rest = text.as_bytes().trim_ascii_start();
        while !rest.is_empty() {
            let room = limits::TILE_SIDE as usize - self.column();
            rest = self.words.read(rest, &mut self.line, room);
            if rest.is_empty() {
                break;
            }
            let (count, cell, after) = first_word(rest).ok_or_else(|| malformed(&text[text.len() - rest.len()..]))?;
            if count > limits::TILE_SIDE as usize - self.column() {
                return Err(too_large());
            }
            if cell.is_empty() && count > 2 * SIDE as usize {
                self.end_line(self.column() + count);
            } else {
                self.line.resize(self.line.len() + count, cell);
            }
            rest = after.trim_ascii_start();
        }
        Ok(())
    }

    /// Moves the line's cells into the band, and begins it again at `column`.
    fn end_line(&mut self, column: usize) {
        let first = self.line_start as i32 / SIDE;
        for (column, part) in (first..).zip(self.line.chunks(SIDE as usize)) {
            let count = part.iter().filter(|cell| !cell.is_empty()).count();
            if count > 0 {
                self.cell_count += count;
                let chunk = self.band.entry(column).or_insert_with(|| Box::new([Cell::EMPTY; _]));
                chunk[slot(Point::new(0, self.row))..][..part.len()].copy_from_slice(part);
            }
        }
        self.line_start = column - column % SIDE as usize;
        self.line.clear();
        self.line.resize(column - self.line_start, Cell::EMPTY);
    }

    fn end_band(&mut self) {
        self.chunk_count += self.band.len();
        for (column, cells) in std::mem::take(&mut self.band) {
            self.cells.set_chunk(Key { row: self.row / SIDE, column }, *cells);
        }
    }

    /// The layer whose rows it has had. It is then ready for the next.
    pub fn finish(&mut self) -> Cells {
        self.end_band();
        self.row = 0;
        std::mem::take(&mut self.cells)
    }
}

fn too_large() -> String {
    format!("a layer can have {} columns and as many rows", limits::TILE_SIDE)
}

/// Words of one cell that have been read, each in a place that follows from its bytes. A layer has few different ones.
#[derive(Default)]
struct KnownWords(Vec<Option<(NonZeroU64, Cell)>>);

impl KnownWords {
    const BITS: u32 = 12;

    /// Reads at most so many words that are each one cell with one space after it, and returns what is left.
    ///
    /// Most words are such. The spaces are found first, so that nothing waits for the length of a word, or branches on it.
    fn read<'a>(&mut self, text: &'a [u8], line: &mut Vec<Cell>, most: usize) -> &'a [u8] {
        self.0.resize(1 << Self::BITS, None);
        let (blocks, _) = text[..text.len().min(2 * most)].as_chunks::<64>();
        let mut start = 0;
        for (number, block) in blocks.iter().enumerate() {
            let mut spaces = spaces_in(block);
            while spaces != 0 {
                let end = 64 * number + spaces.trailing_zeros() as usize + 1;
                let Some(cell) = self.cell(&text[start..], end - start) else {
                    return text[start..].trim_ascii_start();
                };
                line.push(cell);
                start = end;
                spaces &= spaces - 1;
            }
        }
        text[start..].trim_ascii_start()
    }

    /// That of the word at the start of `text`, which is `length` bytes with its space.
    #[inline(always)]
    fn cell(&mut self, text: &[u8], length: usize) -> Option<Cell> {
        let bytes = u64::from_le_bytes(*text.first_chunk()?);
        let word = NonZeroU64::new(bytes & u64::MAX >> (8 * 8_usize.checked_sub(length)?))?;
        let known = self.0.get_mut((word.get().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::BITS)) as usize)?;
        match *known {
            Some((same, cell)) if same == word => Some(cell),
            _ => Some(known.insert((word, single_cell(&text[..length])?)).1),
        }
    }
}

#[cold]
fn single_cell(word: &[u8]) -> Option<Cell> {
    if let (1, cell, b" ") = first_word(word)? { Some(cell) } else { None }
}

/// A bit for each byte, from the lowest.
fn spaces_in(block: &[u8; 64]) -> u64 {
    let flags = block.map(|byte| u8::from(byte == b' '));
    // This gathers the lowest bit of each of eight bytes into the highest byte.
    let bits = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |all, eight| all << 8 | bits(eight))
}

fn malformed(rest: &str) -> String {
    let word: String = rest.chars().take_while(|c| !c.is_ascii_whitespace()).take(24).collect();
    format!("{word:?} is not a cell such as 7, 7x, . or 3*7, with a frame under {}", limits::FRAMES)
}

/// How many cells it stands for, which, and what follows it.
fn first_word(bytes: &[u8]) -> Option<(usize, Cell, &[u8])> {
    let (count, (frame, mut rest)) = match number(bytes) {
        (Some(count), [b'*', rest @ ..]) => (count as usize, number(rest)),
        alone => (1, alone),
    };
    let cell = match frame {
        None => {
            rest = rest.strip_prefix(b".")?;
            Cell::EMPTY
        }
        Some(limits::FRAMES..) => return None,
        Some(frame) => {
            let mut flips = [false; 3];
            while let [letter @ b'A'..=b'z', after @ ..] = rest {
                let flip =
                    b"dxy".iter().position(|own| own.eq_ignore_ascii_case(letter)).filter(|&flip| !flips[flip])?;
                flips[flip] = true;
                rest = after;
            }
            Cell::new(frame, Turn { is_diagonal: flips[0], flip: Flip::new(flips[1], flips[2]) })
        }
    };
    rest.first().is_none_or(u8::is_ascii_whitespace).then_some((count, cell, rest))
}

/// The number that `bytes` begin with, or the largest if it is more, and what follows it.
fn number(mut bytes: &[u8]) -> (Option<u32>, &[u8]) {
    let mut value = None::<u32>;
    while let [digit @ b'0'..=b'9', rest @ ..] = bytes {
        value = Some(value.unwrap_or(0).saturating_mul(10).saturating_add((digit - b'0').into()));
        bytes = rest;
    }
    (value, bytes)
}
