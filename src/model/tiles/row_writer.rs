//! Writes cells as the rows of text that a file has: `3*. 0 4*1x 2`.

use std::hint::select_unpredictable;

use super::cells::{SIDE, slot};
use super::{Cell, Cells};
use crate::geometry::{Point, Rect};
use crate::model::limits;

/// Fewer alike than this are written out.
const LEAST_RUN: usize = 3;

/// A cell's text and a space, with their length in the last byte. Copying a fixed length needs no call.
type Word = [u8; 16];

impl Cells {
    /// Each row as text, down to the last that has any cell.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let mut writer = RowWriter::default();
        (0..self.row_count()).map(move |row| writer.row(self, row))
    }
}

#[derive(Default)]
struct RowWriter {
    /// It is longer than the row so far.
    text: Vec<u8>,
    /// By the cells' numbers. One of no length has not been needed yet.
    words: Vec<Word>,
}

/// The last cells of a row so far, which are alike, and where their text lies.
#[derive(Clone, Copy, Default)]
struct Run {
    cell: Cell,
    count: usize,
    start: usize,
    end: usize,
}

impl RowWriter {
    fn row(&mut self, cells: &Cells, row: i32) -> String {
        let mut run = Run::default();
        let mut column = 0;
        for (key, chunk) in cells.chunks_in(Rect::new(0, row, limits::TILE_SIDE, 1)) {
            let skipped = (key.area().x - column) as usize;
            let written = skipped.min(LEAST_RUN);
            run = self.add(run, &[Cell::EMPTY; LEAST_RUN][..written]);
            run.count += skipped - written;
            run = self.add(run, &chunk.cells[slot(Point::new(0, row))..][..SIDE as usize]);
            column = key.area().right();
        }
        let trailing = self.add(run, &[Cell::EMPTY]);
        str::from_utf8(&self.text[..trailing.start.saturating_sub(1)]).unwrap_or_default().into()
    }

    /// Each cell is written as it comes and a run is shortened at its end, which leaves the processor fewer guesses to get
    /// wrong than counting first would.
    fn add(&mut self, mut run: Run, cells: &[Cell]) -> Run {
        let room = run.end + (cells.len() + 2) * size_of::<Word>();
        self.text.resize(self.text.len().max(room), 0);
        for &cell in cells {
            let is_new = cell != run.cell;
            if is_new & (run.count >= LEAST_RUN) {
                let after_count = self.write_count(run.start, run.count);
                run.end = self.write(after_count, run.cell);
            }
            run.start = select_unpredictable(is_new, run.end, run.start);
            run.count = select_unpredictable(is_new, 1, run.count + 1);
            run.cell = cell;
            run.end = self.write(run.end, cell);
        }
        run
    }

    /// These two return where their text ends.
    fn write_count(&mut self, at: usize, count: usize) -> usize {
        let mut end = at;
        for byte in itoa::Buffer::new().format(count).bytes().chain(*b"*") {
            self.text[end] = byte;
            end += 1;
        }
        end
    }

    #[inline(always)]
    fn write(&mut self, at: usize, cell: Cell) -> usize {
        if !matches!(self.words.get(cell.number()), Some([.., 1..=u8::MAX])) {
            self.learn(cell);
        }
        let word @ [.., length] = &self.words[cell.number()];
        self.text[at..][..word.len()].copy_from_slice(word);
        at + usize::from(*length)
    }

    #[cold]
    fn learn(&mut self, cell: Cell) {
        let text = format!("{cell} ");
        self.words.resize(self.words.len().max(cell.number() + 1), Word::default());
        let [bytes @ .., length] = &mut self.words[cell.number()];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        *length = text.len() as u8;
    }
}
