//! Levels, sprites and runs as a list of shapes, and that list as pixels.
//!
//! The window and the PNG renderer paint the same list, so an overlay is written once and can be tested with no screen.

mod art;
#[cfg(feature = "cli")]
pub mod attempts;
pub mod boxes;
pub mod camera;
mod contacts;
mod density;
pub mod hud;
#[cfg(feature = "cli")]
pub mod inquest;
mod labels;
mod overlay;
mod overview;
pub mod palette;
#[cfg(feature = "cli")]
pub mod raster;
mod scene;
mod scene_boxes;
mod shape;
mod sketch;
#[cfg(feature = "cli")]
pub mod sprite;
mod terrain;
pub mod tiles;
#[cfg(feature = "cli")]
pub mod trail;
#[cfg(feature = "cli")]
pub mod verdict;
mod view;

pub use art::{draw_thing, plain_color};
pub use contacts::{describe_contact, draw_meeting};
pub use density::DensityMap;
pub use labels::Label;
pub use overlay::{Overlay, Overlays};
pub use scene::Scene;
pub use shape::{Area, Pos, Quad, Shape};
pub use sketch::Sketch;
pub use view::View;

pub(crate) use crate::geometry::Place;
