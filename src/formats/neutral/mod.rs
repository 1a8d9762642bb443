//! What any outside file holds, before anything has been given a meaning.

mod art;
mod foreign;
mod labels;
mod map;
mod notes;
mod shape;
mod sheet;
mod tileset;

pub use self::art::Art;
pub use self::foreign::{FURTHEST, Foreign, MOST_MAPS, MOST_PIECES};
pub use self::labels::{LabelKind, Labels, Property, bytes_of_props, check_shared_name, shortened_name};
pub use self::map::{Map, MapLayer, Piece, Ties, WorldPlace};
pub use self::notes::Notes;
pub use self::shape::{Contour, Quad};
pub use self::sheet::{Frame, Sheet, Slice, Tag};
pub use self::tileset::{SourceTile, SourceTileset, TileId, TimedTile};
