//! Rectangles in whole pixels, the tests between them, and an index to find them by place.

mod collide;
mod index;
mod place;
mod point;
mod rect;
mod subpixel;
mod sweep;

pub(crate) use collide::centre_test;
pub use collide::{Edges, Side};
pub(crate) use index::{Grain, Index};
pub(crate) use place::Place;
pub(crate) use point::{Axis, Direction};
pub use point::{Point, Size};
pub use rect::Rect;
pub(crate) use subpixel::Subpixels;
pub use sweep::Sweep;
pub(crate) use sweep::{Fraction, Hit};
