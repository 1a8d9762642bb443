//! Working with tilesets and their layers.

pub mod grid;
pub mod layouts;
pub mod merging;
pub mod regions;
pub mod shapes;
pub mod terrains;
