//! Rectangles in whole pixels, the tests between them, and an index to find them by place.

mod collide;
mod index;
mod place;
mod point;
mod rect;
mod side;
mod subpixel;
mod sweep;

pub use collide::Edges;
pub(crate) use collide::centre_test;
pub(crate) use index::{Grain, Index};
pub(crate) use place::Place;
pub(crate) use point::Axis;
pub use point::{Point, Size};
pub use rect::Rect;
pub(crate) use side::Direction;
pub use side::Side;
pub(crate) use subpixel::Subpixels;
pub use sweep::Sweep;
pub(crate) use sweep::{Fraction, Hit};
