//! A rectangle of cells, all in one list: a stamp, or a part of a layer that is being worked on.

use super::{Cell, Turn};
use crate::geometry::{Point, Rect, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// In columns and rows.
    pub area: Rect,
    cells: Vec<Cell>,
}

impl Block {
    pub fn empty(area: Rect) -> Self {
        Self { area, cells: vec![Cell::EMPTY; area.area() as usize] }
    }

    pub fn from_fn(area: Rect, mut cell: impl FnMut(Point) -> Cell) -> Self {
        let mut cells = Vec::with_capacity(area.area() as usize);
        for y in area.y..area.bottom() {
            cells.extend((area.x..area.right()).map(|x| cell(Point::new(x, y))));
        }
        Self { area, cells }
    }

    fn slot(&self, at: Point) -> usize {
        (at.y - self.area.y) as usize * self.area.w as usize + (at.x - self.area.x) as usize
    }

    /// Outside its area there is nothing.
    pub fn get(&self, at: Point) -> Cell {
        if self.area.contains(at) { self.cells[self.slot(at)] } else { Cell::EMPTY }
    }

    /// The cell at `at` of a plane that is covered with copies of it.
    pub fn repeated(&self, at: Point) -> Cell {
        let Point { x, y } = at - self.area.corner();
        self.get(self.area.corner() + Point::new(x.rem_euclid(self.area.w), y.rem_euclid(self.area.h)))
    }

    /// So many cells of one row, which must all be in its area.
    pub fn run(&self, from: Point, length: i32) -> &[Cell] {
        &self.cells[self.slot(from)..][..length as usize]
    }

    pub fn run_mut(&mut self, from: Point, length: i32) -> &mut [Cell] {
        let slot = self.slot(from);
        &mut self.cells[slot..][..length as usize]
    }

    /// The cells that are not empty.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.area.pixels().zip(self.cells.iter().copied()).filter(|(_, cell)| !cell.is_empty())
    }

    pub fn moved_to(self, corner: Point) -> Self {
        Self { area: Rect::at(corner, self.area.size()), ..self }
    }

    /// The whole of it turned, with each cell.
    pub fn turned(&self, turn: Turn) -> Self {
        let Rect { w, h, .. } = self.area;
        let size = if turn.is_diagonal { Size::new(h, w) } else { Size::new(w, h) };
        let corner = self.area.corner();
        Self::from_fn(Rect::at(corner, size), |at| self.get(corner + turn.source(at - corner, size)).turned(turn))
    }
}
