//! What can be done to the selected things with no tool.

mod arrange;
pub mod cells;
pub mod clipboard;
mod edits;

pub use arrange::{Align, align, distribute};
pub use edits::{ThingEdit, delete, nudge_cells, patrol, place_prop, play_as, restack, splice_path};
