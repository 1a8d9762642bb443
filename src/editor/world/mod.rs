//! The world view: the levels as pictures that can be arranged, with their exits as arrows.

mod drawing;
mod joining;
mod pointer;
mod state;

pub use state::World;
