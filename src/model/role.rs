//! What sprites are for.

use strum::{IntoStaticStr, VariantArray};

/// What a sprite is for. It sorts the editor's palettes and has no rule of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants")]
#[non_exhaustive]
pub enum Role {
    /// Is played.
    Player,
    /// Kills.
    Virus,
    /// Is collected.
    Pickup,
    /// Is fired.
    Shot,
    /// Fills a platform or the goal, or is painted in a tile layer.
    Tile,
    /// Is only looked at.
    Scenery,
}
