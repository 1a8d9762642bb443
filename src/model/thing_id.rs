//! How a thing is known.

use super::tiles::CellId;
use crate::geometry::Point;

/// Names a thing for as long as its level is in memory. Ids are not saved; a loaded level's rise in file order.
///
/// Each shape of a tile layer's cell has one too, for which [`Level::thing`](super::Level::thing) has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(u64);

/// A cell's id has the top bit set, and under that its layer, row, column and shape, in fields of these widths.
const WIDTHS: [u32; 4] = [9, 20, 20, 14];
const OF_CELL: u64 = 1 << 63;

impl ThingId {
    pub(crate) const START: Self = Self(0);
    pub(crate) const GOAL: Self = Self(1);

    pub(super) fn at(slot: usize) -> Self {
        Self(slot as u64)
    }

    /// That of a cell lies past the end of any list.
    pub(super) fn slot(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }

    pub(crate) fn cell(self) -> Option<CellId> {
        let mut shift = 63;
        let [layer, row, column, shape] = WIDTHS.map(|width| {
            shift -= width;
            (self.0 >> shift & ((1 << width) - 1)) as usize
        });
        (self.0 >= OF_CELL).then(|| CellId { layer, shape, at: Point::new(column as i32, row as i32) })
    }
}

impl From<CellId> for ThingId {
    fn from(CellId { layer, shape, at }: CellId) -> Self {
        let fields = [layer as u64, at.y as u64, at.x as u64, shape as u64].into_iter().zip(WIDTHS);
        Self(OF_CELL | fields.fold(0, |bits, (field, width)| bits << width | field.min((1 << width) - 1)))
    }
}
