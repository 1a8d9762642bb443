//! Joins the parts. It holds no feature of its own.

mod dispatch;
mod parts;
mod perform;
mod requests;
mod status;
mod tools;

pub use parts::Editor;
