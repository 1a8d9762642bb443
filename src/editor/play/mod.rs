//! Playing: the running game, its past, and what can be said about it.

mod breakpoint;
mod clock;
mod insight;
mod pad;
mod replays;
mod session;
mod tester;

pub use breakpoint::{Breakpoint, Target};
pub use insight::{Focus, Insight};
pub use pad::Pad;
pub use replays::Repair;
pub use session::{Mode, SPEEDS, Session};
pub use tester::Tester;
