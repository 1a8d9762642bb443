//! The editor's game keeps time as the play-tester's does.

pub use crate::playtest::Ticker;
