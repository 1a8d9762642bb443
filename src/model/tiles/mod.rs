//! Tile layers, and what a sprite has as their tileset.

mod block;
mod cell;
mod cells;
mod layer;
mod row_reader;
mod row_writer;
mod shape;
mod terrain;

pub use block::Block;
pub use cell::{Cell, Turn};
pub use cells::Cells;
pub use layer::{CellId, TileLayer, TileLayers};
pub use row_reader::RowReader;
pub use shape::TileShapes;
pub use terrain::{Joins, Neighbour, TerrainTile};
