//! The tiles that a map is painted with.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Art, Contour, Labels};
use crate::geometry::Size;
use crate::model::tiles::TerrainTile;

#[derive(Debug, Default)]
pub struct SourceTileset {
    pub name: String,
    /// Its own file, or else its sheet's. Maps whose tilesets agree in this and in their names share them.
    pub file: Option<PathBuf>,
    /// How many tiles its sheet has in a row; 0 if each has a picture of its own.
    pub columns: u32,
    /// All of them, used or not, by their numbers.
    pub tiles: BTreeMap<u32, SourceTile>,
    /// With a tile's number as the frame.
    pub terrains: Vec<TerrainTile>,
    /// Whether its art only marks cells for the designer, as an IntGrid's colours do. Its pieces have no art.
    pub is_marks: bool,
}

#[derive(Clone, Debug)]
pub struct SourceTile {
    /// What a cell of it has, less its layer's.
    pub labels: Labels,
    pub size: Size,
    /// For an animated tile, the first frame's.
    pub art: Option<Art>,
    /// Its own art, if its animation begins with another tile. This is what an animation shows for it.
    pub still: Option<Art>,
    /// With the tile as the unit square.
    pub contours: Option<Arc<[Contour]>>,
    pub animation: Vec<TimedTile>,
}

#[derive(Clone, Copy, Debug)]
pub struct TimedTile {
    pub number: u32,
    pub milliseconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId {
    /// Its tileset's place in [`Foreign::tilesets`](super::Foreign::tilesets).
    pub set: usize,
    pub number: u32,
}
