//! Whole operations that the window and the command line share. This is the one place that starts threads.

pub mod check;
pub mod deaths;
pub mod doorways;
pub mod export;
#[cfg(feature = "window")]
pub mod gamepad;
pub mod generate;
pub mod import;
mod job;
pub mod links;
mod loader;
mod new_files;
pub mod playtests;
pub mod render;
pub mod runs;
pub mod share;
pub mod solve;
pub mod sweep;
pub mod tidy;
pub mod traces;

pub use job::{Failed, Job, Progress, Waker};
#[cfg(feature = "window")]
pub use job::{give_way, in_background};
pub use loader::{Entry, FileCache, Loader};
pub use new_files::NewFiles;
