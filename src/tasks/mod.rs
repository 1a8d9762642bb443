//! Whole operations that the window and the command line share. This is the one place that starts threads.

pub mod check;
pub mod deaths;
pub mod export;
pub mod generate;
pub mod import;
mod job;
pub mod render;
pub mod runs;
mod shelf;
pub mod solve;
pub mod survey;
pub mod sweep;
pub mod tidy;

pub use job::{Job, Progress, Waker};
pub use shelf::{Entry, FileCache, Shelf};
