//! Playing: the running game, its past, and what can be said about it.

mod breakpoint;
mod controls;
mod earlier;
mod insight;
mod session;
mod tester;

pub use breakpoint::{Breakpoint, Target};

pub use earlier::Earlier;
pub use insight::{Focus, Insight};
pub use session::{Mode, SPEEDS, Session, Transport};
pub use tester::Tester;
