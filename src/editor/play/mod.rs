//! Playing: the running game, its past, and what can be said about it.

mod breakpoint;
mod controls;
mod insight;
mod session;
mod tester;
mod ticker;

pub use breakpoint::{Breakpoint, Target};

pub use insight::{Focus, Insight};
pub use session::{Earlier, Mode, SPEEDS, Session, Transport};
pub use tester::Tester;
