//! Levels, sprites and replays as RON text.
//!
//! The `ron` crate parses, unless `plain` can. Both drop comments and lines, so one light scan of the text finds those.

mod carried;
mod document;
mod explain;
mod inline;
mod lexer;
mod outline;
mod plain;
mod writer;

pub use self::document::{Clipping, deserialize, finish, parse, parse_clipping, write, write_clipping};
pub use self::outline::Outline;
#[cfg(test)]
pub use self::{document::read_any, plain::read as read_plain};
