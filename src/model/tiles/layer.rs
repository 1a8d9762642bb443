//! A grid of frames of one sprite, in a level.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Cells;
use crate::geometry::{Point, Rect, Size};
use crate::model::field::quantity::{COORDINATE, PARALLAX, SHARE};
use crate::model::field::{Data, Kind, record};
use crate::model::{Color, Comments, Decimal, Name, Props, Value, limits};

/// A level's layers, from the back.
pub type TileLayers = Arc<Vec<TileLayer>>;

record! {
    /// A grid of frames of one sprite.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct TileLayer as "TileLayer" {
        /// What the editor calls it.
        pub name: String = String::new(),
        /// The sprite whose frames it shows.
        #[field(required)]
        pub tileset: Name = Name::empty(),
        /// The left edge of its first column.
        pub(crate) x: i32 as COORDINATE = 0,
        /// The top edge of its first row.
        pub(crate) y: i32 as COORDINATE = 0,
        /// How fast it passes: 1 with the level, 0 not at all. Unless this is 1, it is art alone.
        pub(crate) parallax: Decimal as PARALLAX = Decimal::new(1.0),
        /// The same up and down, if that differs.
        #[field(offered(Decimal::new(1.0)))]
        pub(crate) parallax_y: Option<Decimal> as PARALLAX = None,
        /// How much of it shows.
        #[field(usually_to(1.0))]
        pub opacity: Decimal as SHARE = Decimal::new(1.0),
        /// What its colours are multiplied by.
        #[field(offered(Color::hex(0x8088B0)))]
        pub tint: Option<Color> = None,
        /// Whether it is not drawn. That changes no rule.
        pub hidden: bool = false,
        /// Whether the editor keeps it from being changed.
        pub(crate) locked: bool = false,
        /// Whether it is drawn over the player.
        pub front: bool = false,
        /// Whether it is art alone, whatever shapes its frames have.
        pub(crate) ghost: bool = false,
        /// The designer's own values.
        pub props: Props = Props::new(),
        /// What the file that the level is linked to knows it by.
        #[field(hidden)]
        pub(crate) source: Option<String> = None,
        /// Its cells: a frame's number or a dot, then any of the flips d, x and y, with N* in front for N alike.
        #[field(written)]
        pub(crate) rows: Cells = Cells::default(),
    }
    unsaved {
        pub(crate) comments: Comments,
        pub(crate) row_comments: BTreeMap<usize, Comments>,
    }
}

impl Data for Cells {
    type Limits = ();

    fn kind((): ()) -> Kind {
        Kind::Rows
    }

    fn to_value(&self) -> Value {
        Value::Cells(self.clone().into())
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Cells(cells) = value { Some(*cells) } else { None }
    }
}

impl TileLayer {
    pub(crate) fn new(name: &str, tileset: Name) -> Self {
        Self { name: name.into(), tileset, ..Self::defaults() }
    }

    pub(crate) fn origin(&self) -> Point {
        Point::new(self.x, self.y)
    }

    pub(crate) fn shift(&mut self, by: Point) {
        self.x += by.x;
        self.y += by.y;
    }

    /// How fast it passes across, and up and down.
    pub fn passes_at(&self) -> [f64; 2] {
        [self.parallax, self.parallax_y.unwrap_or(self.parallax)].map(Decimal::get)
    }

    /// Whether it is drawn elsewhere than at its place.
    pub(crate) fn is_backdrop(&self) -> bool {
        self.passes_at() != [1.0; 2]
    }

    /// Whether its frames' shapes count.
    pub(crate) fn plays(&self) -> bool {
        !self.ghost && !self.is_backdrop()
    }

    /// The column and row that hold a pixel, with cells of this size.
    pub(crate) fn cell_at(&self, pixel: Point, size: Size) -> Point {
        Point::new((pixel.x - self.x).div_euclid(size.w), (pixel.y - self.y).div_euclid(size.h))
    }

    /// The columns and rows that hold any pixel of `area`.
    pub(crate) fn cells_under(&self, area: Rect, size: Size) -> Rect {
        let first = self.cell_at(area.corner(), size);
        let last = self.cell_at(Point::new(area.right() - 1, area.bottom() - 1), size);
        Rect::from_edges(first.x, first.y, last.x + 1, last.y + 1)
    }

    /// The pixels of some columns and rows. What lies beyond any level is left out.
    pub(crate) fn pixels_of(&self, cells: Rect, size: Size) -> Rect {
        let most = 2 * i64::from(limits::PIXELS);
        let edge = |origin: i32, count: i32, side: i32| {
            (i64::from(origin) + i64::from(count) * i64::from(side)).clamp(-most, most) as i32
        };
        let [left, right] = [cells.x, cells.right()].map(|column| edge(self.x, column, size.w));
        let [top, bottom] = [cells.y, cells.bottom()].map(|row| edge(self.y, row, size.h));
        Rect::from_edges(left, top, right, bottom)
    }

    /// A file has no row or column before the first, so this moves the first to wherever an edit has put cells.
    pub(crate) fn renumber(&mut self, size: Size) {
        if self.rows.rough_bounds().is_none_or(|rough| rough.x >= 0 && rough.y >= 0) {
            return;
        }
        let bounds = self.rows.bounds().unwrap_or_default();
        let first = Point::new(bounds.x.min(0), bounds.y.min(0));
        self.rows = self.rows.cut_out(bounds, -first);
        self.shift(Point::new(first.x * size.w, first.y * size.h));
        let comments = std::mem::take(&mut self.row_comments).into_iter();
        self.row_comments = comments.map(|(row, comments)| (row + first.y.unsigned_abs() as usize, comments)).collect();
    }
}

/// One shape of one cell, which plays as a thing would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellId {
    /// Its place in the level's list of layers, and the shape's in the tileset's list.
    pub layer: usize,
    pub shape: usize,
    /// The column and the row.
    pub at: Point,
}

impl CellId {
    /// Past its last row, for a message that is about no one cell.
    pub fn whole_layer(layer: usize) -> Self {
        Self { layer, shape: 0, at: Point::new(0, limits::TILE_SIDE) }
    }
}
