//! Levels, sprites and replays as RON text.
//!
//! The `ron` crate parses. It drops comments and lines, so one light scan of the same text finds those.

mod document;
mod explain;
mod lexer;
mod outline;
mod writer;

pub use self::document::{deserialize, finish, parse, parse_things, write, write_things};
pub use self::outline::Outline;
