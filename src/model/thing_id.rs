//! How a thing is known.

use super::tiles::CellId;
use crate::geometry::Point;

/// Names a thing for as long as its level is in memory. Ids are not saved; a loaded level's rise in file order.
///
/// Each shape of a tile layer's cell has one too, for which [`Level::thing`](super::Level::thing) has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(u64);

/// A cell's id has the top bit set, and under that its layer, row, column and shape.
const OF_CELL: u64 = 1 << 63;
const LAYER: Bits = Bits { lowest: 54, width: 9 };
const ROW: Bits = Bits { lowest: 34, width: 20 };
const COLUMN: Bits = Bits { lowest: 14, width: 20 };
const SHAPE: Bits = Bits { lowest: 0, width: 14 };

struct Bits {
    lowest: u32,
    width: u32,
}

impl Bits {
    fn most(&self) -> u64 {
        (1 << self.width) - 1
    }

    fn pack(&self, value: u64) -> u64 {
        value.min(self.most()) << self.lowest
    }

    fn unpack(&self, id: ThingId) -> u64 {
        id.0 >> self.lowest & self.most()
    }
}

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
        (self.0 >= OF_CELL).then(|| CellId {
            layer: LAYER.unpack(self) as usize,
            shape: SHAPE.unpack(self) as usize,
            at: Point::new(COLUMN.unpack(self) as i32, ROW.unpack(self) as i32),
        })
    }
}

impl From<CellId> for ThingId {
    fn from(CellId { layer, shape, at }: CellId) -> Self {
        let place = ROW.pack(at.y as u64) | COLUMN.pack(at.x as u64);
        Self(OF_CELL | LAYER.pack(layer as u64) | place | SHAPE.pack(shape as u64))
    }
}
