//! Tile layers, and what a sprite has as their tileset.

mod block;
mod cell;
mod cells;
mod layer;
mod rows;
mod shape;
mod terrain;

pub use block::Block;
pub use cell::{Cell, Turn};
pub use cells::Cells;
pub use layer::{CellId, TileLayer, TileLayers};
pub use rows::RowReader;
pub use shape::TileShapes;
pub use terrain::{Joins, Neighbour, TerrainTile};
