//! Joins the parts. It holds no feature of its own.

mod dispatch;
mod parts;
mod perform;
mod status;

pub use parts::Editor;
