//! One cell of a tile layer.

use std::fmt;

use crate::geometry::{Axis, Point, Rect, Size};
use crate::model::Flip;

/// One of the eight ways that a tile can lie: it is flipped on its diagonal first, and then mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub is_diagonal: bool,
    pub flip: Flip,
}

impl Turn {
    pub const DIAGONAL: Self = Self { is_diagonal: true, flip: Flip::None };
    pub const ANTICLOCKWISE: Self = Self { is_diagonal: true, flip: Flip::Y };

    pub fn mirror(axis: Axis) -> Self {
        Self { is_diagonal: false, flip: Flip::None.toggled(axis) }
    }

    /// This, and then `next`.
    pub fn then(self, next: Self) -> Self {
        let carried = |axis: Axis| self.flip.on(if next.is_diagonal { axis.other() } else { axis });
        let [x, y] = Axis::BOTH.map(|axis| carried(axis) != next.flip.on(axis));
        Self { is_diagonal: self.is_diagonal != next.is_diagonal, flip: Flip::new(x, y) }
    }

    /// Where `rect` lies once it is turned, in a frame that is then of this size.
    pub fn apply(self, rect: Rect, frame: Size) -> Rect {
        let rect = if self.is_diagonal { Rect::new(rect.y, rect.x, rect.h, rect.w) } else { rect };
        self.flip.apply(rect, frame)
    }

    /// The pixel of the art that a turned frame shows at `pixel`.
    pub fn source(self, pixel: Point, frame: Size) -> Point {
        let Point { x, y } = self.flip.apply(Rect::at(pixel, Size::UNIT), frame).corner();
        if self.is_diagonal { Point::new(y, x) } else { Point::new(x, y) }
    }
}

/// A frame of the layer's tileset and its [`Turn`], or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u32);

impl Cell {
    pub const EMPTY: Self = Self(0);

    pub fn new(frame: u32, Turn { is_diagonal, flip }: Turn) -> Self {
        let [d, x, y] = [is_diagonal, flip.on(Axis::X), flip.on(Axis::Y)].map(u32::from);
        Self((frame + 1) << 3 | d << 2 | x << 1 | y)
    }

    pub fn of(frame: u32) -> Self {
        Self::new(frame, Turn::default())
    }

    /// A small number that only this cell has.
    pub(super) fn number(self) -> usize {
        self.0 as usize
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn frame(self) -> Option<u32> {
        (self.0 >> 3).checked_sub(1)
    }

    pub fn turn(self) -> Turn {
        Turn { is_diagonal: self.0 & 4 != 0, flip: Flip::new(self.0 & 2 != 0, self.0 & 1 != 0) }
    }

    pub fn turned(self, turn: Turn) -> Self {
        self.frame().map_or(self, |frame| Self::new(frame, self.turn().then(turn)))
    }
}

/// As a row of a file has it.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(frame) = self.frame() else { return f.write_str(".") };
        frame.fmt(f)?;
        f.write_str(["", "y", "x", "xy", "d", "dy", "dx", "dxy"][self.0 as usize & 7])
    }
}
