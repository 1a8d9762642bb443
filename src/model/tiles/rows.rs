//! Cells to and from the rows of text that a file has: `3*. 0 4*1x 2`.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use super::cells::{Key, SIDE, slot};
use super::{Cell, Cells, Turn};
use crate::geometry::{Point, Rect};
use crate::model::{Flip, limits};

/// Fewer alike than this are written out.
const LEAST_RUN: usize = 3;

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
            rest = read_plain_cells(rest, &mut self.line, room);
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

/// Reads at most so many cells that are a dot or up to three digits with a space after, and returns what is left.
///
/// Most cells are such. How long the next is cannot be predicted, so nothing here branches on that.
fn read_plain_cells<'a>(mut rest: &'a [u8], line: &mut Vec<Cell>, most: usize) -> &'a [u8] {
    for _ in 0..most {
        let Some(&bytes) = rest.first_chunk::<4>() else { break };
        // A digit becomes its value, and any other byte has a high bit or is over 9.
        let values = u32::from_le_bytes(bytes) ^ 0x3030_3030;
        let others = (values | (values & 0x0F0F_0F0F).wrapping_add(0x0606_0606)) & 0xF0F0_F0F0;
        let digits = others.trailing_zeros() / 8;
        let is_dot = bytes[0] == b'.';
        let length = select_unpredictable(is_dot, 1, digits as usize);
        if (length == 0) | (bytes.get(length) != Some(&b' ')) {
            break;
        }
        let [_, hundreds, tens, units] = values.unbounded_shl(32 - 8 * digits).to_le_bytes().map(u32::from);
        line.push(select_unpredictable(is_dot, Cell::EMPTY, Cell::of(100 * hundreds + 10 * tens + units)));
        rest = &rest[length + 1..];
    }
    rest.trim_ascii_start()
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

impl Cells {
    /// Each row as text, down to the last that has any cell.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let mut words = Words::default();
        (0..self.row_count()).map(move |row| self.row(row, &mut words))
    }

    fn row(&self, row: i32, words: &mut Words) -> String {
        let mut line = Line { text: Vec::new(), words, last: Cell::EMPTY, count: 0, start: 0 };
        let mut column = 0;
        for (key, chunk) in self.chunks_in(Rect::new(0, row, limits::TILE_SIDE, 1)) {
            line.skip((key.area().x - column) as usize);
            for &cell in &chunk.cells[slot(Point::new(0, row))..][..SIDE as usize] {
                line.push(cell);
            }
            column = key.area().right();
        }
        line.push(Cell::EMPTY);
        line.text.truncate(line.start.saturating_sub(1));
        String::from_utf8(line.text).unwrap_or_default()
    }
}

/// A row as it is written. Each cell is written as it comes and a run is shortened at its end, which leaves the
/// processor fewer guesses to get wrong than counting first would.
struct Line<'a> {
    text: Vec<u8>,
    words: &'a mut Words,
    /// The present run: its cell, its length, and where its text begins.
    last: Cell,
    count: usize,
    start: usize,
}

impl Line<'_> {
    #[inline]
    fn push(&mut self, cell: Cell) {
        let is_new = cell != self.last;
        if is_new & (self.count >= LEAST_RUN) {
            self.shorten_run();
        }
        self.start = select_unpredictable(is_new, self.text.len(), self.start);
        self.count = select_unpredictable(is_new, 1, self.count + 1);
        self.last = cell;
        self.words.of(cell).append_to(&mut self.text);
    }

    #[inline(never)]
    fn shorten_run(&mut self) {
        self.text.truncate(self.start);
        self.text.extend(itoa::Buffer::new().format(self.count).bytes());
        self.text.push(b'*');
        self.words.of(self.last).append_to(&mut self.text);
    }

    /// Passes over empty cells.
    fn skip(&mut self, count: usize) {
        let written = count.min(LEAST_RUN);
        (0..written).for_each(|_| self.push(Cell::EMPTY));
        self.count += count - written;
    }
}

/// The text of each cell that has been written, with a space after it. Formatting one takes most of a save.
#[derive(Default)]
struct Words(Vec<Option<Word>>);

/// Room for the longest, since copying a fixed length needs no call.
#[derive(Clone, Copy)]
struct Word {
    bytes: [u8; 16],
    length: u8,
}

impl Words {
    #[inline]
    fn of(&mut self, cell: Cell) -> Word {
        self.0.get(cell.number()).copied().flatten().unwrap_or_else(|| self.learn(cell))
    }

    #[cold]
    fn learn(&mut self, cell: Cell) -> Word {
        let text = format!("{cell} ");
        let mut word = Word { bytes: [0; _], length: text.len() as u8 };
        word.bytes[..text.len()].copy_from_slice(text.as_bytes());
        self.0.resize(self.0.len().max(cell.number() + 1), None);
        *self.0[cell.number()].insert(word)
    }
}

impl Word {
    #[inline]
    fn append_to(self, text: &mut Vec<u8>) {
        let end = text.len() + usize::from(self.length);
        text.extend_from_slice(&self.bytes);
        text.truncate(end);
    }
}
