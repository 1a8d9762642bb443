//! Playing: the running game, its past, and what can be said about it.

mod breakpoint;
mod controls;
mod earlier;
mod insight;
mod session;
mod tester;
mod transport;

pub use breakpoint::{Breakpoint, Target};
pub use earlier::Earlier;
pub use insight::{Focus, Insight};
pub use session::{Mode, Session};
pub use tester::Tester;
pub use transport::{SPEEDS, Transport};
