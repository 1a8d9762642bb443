//! Which frames of a tileset fit together, for the editor's brush. No game reads this.

use strum::{IntoStaticStr, VariantArray};

use crate::geometry::Point;
use crate::model::field::quantity::{FRAME, WEIGHT};
use crate::model::field::{Data, Kind, choices, record};
use crate::model::{Comments, Decimal, Named, Value};

/// One of the eight cells round a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Neighbour {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

choices!(Neighbour);

impl Neighbour {
    pub fn offset(self) -> Point {
        let [x, y] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]][self as usize];
        Point::new(x, y)
    }
}

/// The edges and corners of a tile at which its terrain goes on. Each [`Neighbour`] is a bit, from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joins(pub u8);

impl Joins {
    pub const EDGES: Self = Self(0b0101_0101);
    pub const CORNERS: Self = Self(0b1010_1010);

    pub fn has(self, neighbour: Neighbour) -> bool {
        self.0 >> neighbour as u8 & 1 == 1
    }

    pub fn toggled(self, neighbour: Neighbour) -> Self {
        Self(self.0 ^ 1 << neighbour as u8)
    }

    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Without the corners whose two edges are not both joined, which no tile could show.
    pub fn tidied(self) -> Self {
        self.within(Self(Self::EDGES.0 | (self.0.rotate_left(1) & self.0.rotate_right(1))))
    }

    pub fn iter(self) -> impl Iterator<Item = Neighbour> {
        Neighbour::ALL.iter().copied().filter(move |&neighbour| self.has(neighbour))
    }
}

impl FromIterator<Neighbour> for Joins {
    fn from_iter<I: IntoIterator<Item = Neighbour>>(neighbours: I) -> Self {
        Self(neighbours.into_iter().fold(0, |bits, neighbour| bits | 1 << neighbour as u8))
    }
}

impl Data for Joins {
    type Limits = ();

    fn kind((): ()) -> Kind {
        Vec::<Neighbour>::kind(())
    }

    fn to_value(&self) -> Value {
        Vec::from_iter(self.iter()).to_value()
    }

    fn from_value(value: Value) -> Option<Self> {
        Vec::from_value(value).map(Self::from_iter)
    }
}

record! {
    /// One frame of a terrain.
    #[derive(Clone, Debug, PartialEq)]
    pub struct TerrainTile as "TerrainTile" {
        /// The terrain's name.
        #[field(required)]
        pub name: String = String::new(),
        /// The frame.
        #[field(required)]
        pub frame: u32 as FRAME = 0,
        /// The edges and corners at which the terrain goes on.
        pub joins: Joins = Joins::default(),
        /// How often it is chosen among frames that join alike. At 0 the brush joins up to it, and never paints it.
        #[field(usually_to(10.0))]
        pub weight: Decimal as WEIGHT = Decimal::new(1.0),
    }
    unsaved {
        pub comments: Comments,
    }
}
