//! The game alone, as a play-tester is handed it. The `play` window and the web page both run this.
//!
//! It has no screen, keys or files of its own: its host gives it [`Levels`] and an [`Input`], paints its shapes, and
//! keeps its attempts.

mod hosted;
mod input;
mod legend;
mod levels;
mod pack;
mod paint_list;
mod play;
mod recording;
mod screen;
mod ticker;
mod viewpoint;

pub use hosted::Hosted;
pub use input::{Input, Presses};
pub use legend::Legend;
pub use levels::Levels;
pub use pack::{pack, unpack};
pub use play::{GRACE, Playtest, way_on};
pub use recording::Recording;
pub use ticker::Ticker;
