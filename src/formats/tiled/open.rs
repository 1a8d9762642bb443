//! A tileset that a file has named or held.

use std::path::PathBuf;
use std::rc::Rc;

use super::schema::Tileset;

/// A tileset as one map or template has it.
pub struct OpenTileset {
    pub first_gid: u32,
    /// The file that its paths start from.
    pub file: PathBuf,
    pub tileset: Rc<Tileset>,
    /// Its place in [`Foreign::tilesets`](crate::formats::Foreign::tilesets).
    pub set: usize,
}
