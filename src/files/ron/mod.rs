//! Levels, sprites and replays as RON text.
//!
//! The `ron` crate parses. It drops comments and lines, so one light scan of the same text finds those.

mod carried;
mod document;
mod explain;
mod lexer;
mod outline;
mod writer;

pub use self::document::{Clipping, deserialize, finish, parse, parse_clipping, write, write_clipping};
pub use self::outline::Outline;
