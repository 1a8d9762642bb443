//! Attempts that were logged by another engine: what went wrong in them, and the movement that would give them.

mod faults;
mod inquest;
mod log;
pub mod matching;

pub use faults::Fault;
#[cfg(test)]
pub use faults::FaultKind;
pub use inquest::{Inquest, OwnRun};
pub use log::{Anchor, Axes, Row, Trace};
