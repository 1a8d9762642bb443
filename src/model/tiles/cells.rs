//! A sparse grid of cells, in shared chunks: a copy costs a pointer, and an edit copies the chunks that it changes.

use std::sync::{Arc, OnceLock};

use rpds::RedBlackTreeMapSync;

use super::{Block, Cell};
use crate::geometry::{Point, Rect, Size};

/// Of a chunk, in cells.
pub(super) const SIDE: i32 = 32;
const CELLS: usize = (SIDE * SIDE) as usize;
const SQUARE: usize = Cells::COARSE as usize;

#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// None of them is empty.
    chunks: RedBlackTreeMapSync<Key, Arc<Chunk>>,
    count: usize,
}

/// A chunk's place among chunks. They are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub row: i32,
    pub column: i32,
}

impl Key {
    pub fn of(cell: Point) -> Self {
        Self { row: cell.y.div_euclid(SIDE), column: cell.x.div_euclid(SIDE) }
    }

    /// Those of the first and the last cell of `area`.
    fn corners_of(area: Rect) -> [Self; 2] {
        [Self::of(area.corner()), Self::of(Point::new(area.right() - 1, area.bottom() - 1))]
    }

    pub fn area(self) -> Rect {
        Rect::new(self.column * SIDE, self.row * SIDE, SIDE, SIDE)
    }
}

#[derive(Debug)]
pub(super) struct Chunk {
    pub cells: [Cell; CELLS],
    count: usize,
    summary: OnceLock<Summary>,
    frames: OnceLock<Vec<u32>>,
}

/// What is known of a chunk without looking at all its cells.
#[derive(Debug)]
struct Summary {
    /// For each square of [`Cells::COARSE`], its cell with the highest frame.
    coarse: [Cell; CELLS / (SQUARE * SQUARE)],
    bounds: Rect,
    highest_frame: u32,
}

/// Of the cell at `at`, in its chunk.
pub(super) fn slot(at: Point) -> usize {
    (at.y.rem_euclid(SIDE) * SIDE + at.x.rem_euclid(SIDE)) as usize
}

impl Chunk {
    /// Its cells that are not empty, with the places that they have if it lies at `key`.
    fn iter(&self, key: Key) -> impl Iterator<Item = (Point, Cell)> {
        let corner = key.area().corner();
        let places = (0..CELLS as i32).map(move |slot| corner + Point::new(slot % SIDE, slot / SIDE));
        places.zip(self.cells.iter().copied()).filter(|(_, cell)| !cell.is_empty())
    }

    /// Those that its cells show, once each.
    fn frames(&self) -> &[u32] {
        self.frames.get_or_init(|| {
            let mut frames: Vec<_> = self.cells.iter().filter_map(|cell| cell.frame()).collect();
            frames.sort_unstable();
            frames.dedup();
            frames.shrink_to_fit();
            frames
        })
    }

    fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| {
            let mut coarse = [Cell::EMPTY; CELLS / (SQUARE * SQUARE)];
            let mut columns = 0_u32;
            let mut rows = 0_u32;

            // With no branch for each cell, since a whole level is summed up when it opens.
            for (y, row) in self.cells.chunks(SIDE as usize).enumerate() {
                let filled = row.iter().enumerate().fold(0, |bits, (x, cell)| bits | u32::from(!cell.is_empty()) << x);
                columns |= filled;
                rows |= u32::from(filled != 0) << y;
                let squares = &mut coarse[y / SQUARE * (SIDE as usize / SQUARE)..];
                for (square, cells) in squares.iter_mut().zip(row.chunks(SQUARE)) {
                    *square = cells.iter().copied().fold(*square, Cell::max);
                }
            }
            let highest_frame = coarse.iter().max().and_then(|cell| cell.frame());
            let [left, top] = [columns, rows].map(|bits| bits.trailing_zeros() as i32);
            let [right, bottom] = [columns, rows].map(|bits| SIDE - bits.leading_zeros() as i32);
            Summary {
                coarse,
                bounds: Rect::from_edges(left, top, right, bottom),
                highest_frame: highest_frame.unwrap_or(0),
            }
        })
    }
}

impl Cells {
    /// The side of the smallest squares that [`Self::visit_coarsely`] takes as one.
    pub const COARSE: i32 = 4;

    /// How many are not empty.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.size()
    }

    pub fn get(&self, at: Point) -> Cell {
        self.chunks.get(&Key::of(at)).map_or(Cell::EMPTY, |chunk| chunk.cells[slot(at)])
    }

    /// Those that are not empty, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.chunks.iter().flat_map(|(&key, chunk)| chunk.iter(key))
    }

    /// Those of [`Self::iter`] whose frames are `wanted`. A chunk that has none is passed over.
    pub fn showing(&self, wanted: impl Fn(u32) -> bool + Clone) -> impl Iterator<Item = (Point, Cell)> {
        let is_wanted = wanted.clone();
        let chunks = self.chunks.iter().filter(move |(_, chunk)| chunk.frames().iter().any(|&frame| is_wanted(frame)));
        let cells = chunks.flat_map(|(&key, chunk)| chunk.iter(key));
        cells.filter(move |(_, cell)| cell.frame().is_some_and(&wanted))
    }

    /// The columns and rows that hold them all.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.chunks.iter().map(|(key, chunk)| chunk.summary().bounds + key.area().corner()))
    }

    /// Down to the last that has any cell.
    pub(super) fn row_count(&self) -> i32 {
        let last = self.chunks.last().map_or(0, |(key, _)| key.row);
        let lowest = self.chunks.range(Key { row: last, column: i32::MIN }..);
        lowest.map(|(key, chunk)| key.area().y + chunk.summary().bounds.bottom()).max().unwrap_or(0)
    }

    /// [`Self::bounds`], widened to whole chunks, which is quicker.
    pub fn rough_bounds(&self) -> Option<Rect> {
        Rect::around(self.areas())
    }

    /// The topmost cell that shows this frame or a later one.
    pub fn first_from_frame(&self, frame: u32) -> Option<Point> {
        let suspects = self.chunks.iter().filter(|(_, chunk)| chunk.summary().highest_frame >= frame);
        let firsts = suspects.filter_map(|(&key, chunk)| chunk.iter(key).find(|(_, cell)| cell.frame() >= Some(frame)));
        firsts.map(|(at, _)| at).min_by_key(|at| (at.y, at.x))
    }

    /// The chunks that `area` touches.
    pub(super) fn chunks_in(&self, area: Rect) -> impl Iterator<Item = (Key, &Chunk)> {
        let [first, last] = Key::corners_of(area);
        let ends = self.chunks.first().zip(self.chunks.last()).filter(|_| area.w > 0 && area.h > 0);
        let rows =
            ends.into_iter().flat_map(move |((top, _), (bottom, _))| first.row.max(top.row)..=last.row.min(bottom.row));
        let found = rows.flat_map(move |row| self.chunks.range(Key { row, ..first }..=Key { row, ..last }));
        found.map(|(&key, chunk)| (key, &**chunk))
    }

    /// Calls `visit` for each cell of `area` that is not empty.
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(Point, Cell)) {
        for (key, chunk) in self.chunks_in(area) {
            let part = key.area().intersection(area).unwrap_or_default();
            for y in part.y..part.bottom() {
                let run = &chunk.cells[slot(Point::new(part.x, y))..][..part.w as usize];
                for (x, &cell) in (part.x..).zip(run).filter(|(_, cell)| !cell.is_empty()) {
                    visit(Point::new(x, y), cell);
                }
            }
        }
    }

    /// The same for at least one cell of each square of `side`, which is a power of two from [`Self::COARSE`] up. It may
    /// stray past `area`.
    pub fn visit_coarsely(&self, area: Rect, side: i32, mut visit: impl FnMut(Point, Cell)) {
        let across = SIDE / Self::COARSE;
        for (key, chunk) in self.chunks_in(area) {
            let filled = (0..).zip(&chunk.summary().coarse).filter(|(_, cell)| !cell.is_empty());
            for (slot, &cell) in filled.take(if side < SIDE { CELLS } else { 1 }) {
                visit(key.area().corner() + Point::new(slot % across, slot / across) * Self::COARSE, cell);
            }
        }
    }

    pub fn read(&self, area: Rect) -> Block {
        let mut block = Block::empty(area);
        for (key, chunk) in self.chunks_in(area) {
            let part = key.area().intersection(area).unwrap_or_default();
            for from in (part.y..part.bottom()).map(|y| Point::new(part.x, y)) {
                block.run_mut(from, part.w).copy_from_slice(&chunk.cells[slot(from)..][..part.w as usize]);
            }
        }
        block
    }

    /// Puts `block` in place of what is in its area.
    pub fn write(&mut self, block: &Block) {
        let area = block.area;
        let [first, last] = Key::corners_of(area);
        let keys_in = |row| (first.column..=last.column).map(move |column| Key { row, column });
        for key in (first.row..=last.row).flat_map(keys_in) {
            let part = key.area().intersection(area).unwrap_or_default();
            let before = self.chunks.get(&key).map_or(&[Cell::EMPTY; CELLS], |chunk| &chunk.cells);
            let mut cells = *before;
            for from in (part.y..part.bottom()).map(|y| Point::new(part.x, y)) {
                cells[slot(from)..][..part.w as usize].copy_from_slice(block.run(from, part.w));
            }
            if cells != *before {
                self.set_chunk(key, cells);
            }
        }
    }

    pub(super) fn set_chunk(&mut self, key: Key, cells: [Cell; CELLS]) {
        let count = cells.iter().filter(|cell| !cell.is_empty()).count();
        self.count = self.count + count - self.chunks.get(&key).map_or(0, |old| old.count);
        if count == 0 {
            self.chunks.remove_mut(&key);
        } else {
            self.chunks
                .insert_mut(key, Arc::new(Chunk { cells, count, summary: OnceLock::new(), frames: OnceLock::new() }));
        }
    }

    /// Squares that hold all its cells. Those of any two layers are the same or apart.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.chunks.keys().map(|key| key.area())
    }

    /// The parts of `area` that may hold any cells.
    fn parts_of(&self, area: Rect) -> Vec<Rect> {
        self.chunks_in(area).filter_map(|(key, _)| key.area().intersection(area)).collect()
    }

    pub fn clear(&mut self, area: Rect) {
        for part in self.parts_of(area) {
            self.write(&Block::empty(part));
        }
    }

    /// Lays the cells that `other` has in `area` over these, moved by `by`.
    pub fn overlay(&mut self, other: &Self, area: Rect, by: Point) {
        for part in other.parts_of(area) {
            let mut block = self.read(part + by);
            other.visit(part, |at, cell| block.run_mut(at + by, 1).fill(cell));
            self.write(&block);
        }
    }

    /// Only those in `area`, moved by `by`.
    pub fn cut_out(&self, area: Rect, by: Point) -> Self {
        let mut part = Self::default();
        part.overlay(self, area, by);
        part
    }

    pub fn set(&mut self, at: Point, cell: Cell) {
        self.write(&Block::from_fn(Rect::at(at, Size::UNIT), |_| cell));
    }

    /// Whether `other` is an unedited copy of these.
    pub fn is_snapshot_of(&self, other: &Self) -> bool {
        self.chunks.ptr_eq(&other.chunks) || (self.count == 0 && other.count == 0)
    }
}

impl FromIterator<(Point, Cell)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, Cell)>>(placed: I) -> Self {
        let mut chunks = std::collections::BTreeMap::new();
        for (at, cell) in placed {
            chunks.entry(Key::of(at)).or_insert_with(|| Box::new([Cell::EMPTY; CELLS]))[slot(at)] = cell;
        }
        let mut cells = Self::default();
        for (key, chunk) in chunks {
            cells.set_chunk(key, *chunk);
        }
        cells
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |key, own: &Arc<Chunk>| {
            other.chunks.get(key).is_some_and(|theirs| Arc::ptr_eq(own, theirs) || own.cells == theirs.cells)
        };
        self.is_snapshot_of(other)
            || (self.count == other.count && self.chunks.iter().all(|(key, own)| is_alike(key, own)))
    }
}
