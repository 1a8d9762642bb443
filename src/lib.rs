//! The physics of Boxwright, a level editor and hitbox debugger for 2D platformers.
//!
//! A game can load the levels and sprites that were made in the editor, and step exactly the physics that they were
//! tuned and proved with. With `default-features = false` that is all this crate holds.
//!
//! ```
//! use boxwright::{Buttons, Game, Outcome, Part, Project, Side};
//!
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1");
//! let project = Project::load(folder)?;
//! let (_, level) = project.levels().next().expect("the project has a level");
//! let mut game = Game::new(level, project.sprites());
//!
//! // One tick is 1/60 s. The same buttons always give the same attempt.
//! while !game.state().is_grounded() {
//!     assert_eq!(game.tick(Buttons::NONE), Outcome::Running);
//! }
//! let landing = game.contacts()[0];
//! assert_eq!((landing.part, landing.side), (Part::Feet, Side::Top));
//! # Ok::<(), boxwright::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]
// The lower modules hold much that only the window uses.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

// A module imports only from those above it.
mod variants;

mod geometry;

mod model;

mod game;

#[cfg(feature = "cli")]
mod analysis;

#[cfg(feature = "play")]
mod picture;

mod files;

#[cfg(feature = "play")]
mod playtest;

#[cfg(feature = "cli")]
mod formats;

#[cfg(feature = "cli")]
mod tasks;

#[cfg(feature = "window")]
mod editor;

#[cfg(feature = "window")]
mod ui;

#[cfg(feature = "cli")]
mod cli;

#[cfg(all(test, feature = "window"))]
mod tests;

pub use files::Error;
pub use game::{Contact, Facing, Game, Part, Shot, State, Tile};
pub use geometry::{Edges, Point, Rect, Side, Size, Sweep};
pub use model::tiles::TileLayer;
pub use model::{
    Animation, Body, BoxKind, Buttons, Camera, Color, Corner, Crumble, Dash, Decimal, Destination, Flip, Hitbox, Hold,
    Image, Inputs, Layer, Level, Movement, Name, Outcome, Path, PlatformKind, Pose, Project, Props, Replay, Role,
    Settings, Sprite, Sprites, Swim, Thing, ThingId, Traits, WallJump, Weapon, ZoneKind,
};

/// What the `engine` crate is built on. This is no part of the public API.
#[cfg(feature = "play")]
#[doc(hidden)]
pub use playtest::{Hosted, unpack};

/// The program itself. This is no part of the public API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod harness;
