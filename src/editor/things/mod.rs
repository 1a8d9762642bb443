//! What can be done to the selected things with no tool.

mod arrange;
pub mod clipboard;
mod edits;

pub use arrange::{Align, align, distribute};
pub use edits::{ThingEdit, delete, patrol, play_as, splice_path};
