//! The panels for tiles: layers, the palette, and a tileset in the workbench.

pub mod layers;
pub mod palette;
mod sheet;
pub mod tileset;
