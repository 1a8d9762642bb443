//! The tile tool: its ways of painting, what it paints with, and the layers that it paints on.

mod kit;
mod layers;
mod marquee;
mod paint;
mod target;

pub use kit::{Kit, KitChange, Material, TileMode};
pub use layers::LayerEdit;
pub(super) use paint::TileTool;
