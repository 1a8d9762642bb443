//! Levels, sprites and runs as a list of shapes, and that list as pixels.
//!
//! The window and the PNG renderer paint the same list, so an overlay is written once and can be tested with no screen.

mod art;
mod blots;
pub mod boxes;
pub mod camera;
mod contacts;
pub mod hud;
mod labels;
pub mod palette;
pub mod raster;
mod scene;
mod shape;
mod sketch;
pub mod sprite;
pub mod trail;
mod view;

pub use art::draw_thing;
pub use blots::Blots;
pub use contacts::{describe_contact, draw_meeting};
pub use labels::Label;
pub use scene::{Layers, Overlay, Overlays, Scene};
pub use shape::{Area, Pos, Shape};
pub use sketch::Sketch;
pub use view::{Place, View};
