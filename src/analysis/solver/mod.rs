//! Whether a level can be won.
//!
//! A win is an attempt that has been played. Searches that merge nearby states can find one, but prove no loss: only
//! the estimate, or an exact search that runs out of states, says *impossible*.

mod chart;
pub(crate) mod estimate;
mod forgiving;
mod frontier;
mod guide;
mod key;
mod known;
mod moves;
mod obstacle;
mod reachable;
mod remedy;
mod search;
mod strategies;
mod tidy;
mod traps;
mod verdict;
mod ways;

pub use self::forgiving::{FRAME_PERFECT, GENEROUS, Route, most_forgiving, with_slack};
pub use self::known::Known;
pub use self::obstacle::{Obstacle, ObstacleKind, Stuck};
#[cfg(test)]
pub use self::reachable::places_passed;
pub use self::reachable::{Reachable, footholds, reachable};
pub use self::remedy::{Change, Remedy, remedies};
pub use self::traps::{reachable_exits, traps};
pub use self::verdict::{Answer, Effort, Question, Verdict, solve};
