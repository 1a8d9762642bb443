//! Boxwright's rules and its play-test behind a plain C interface, which `boxwright.h` and `playtest.h` document.
//!
//! This crate only carries values across. It is apart so that the main one can forbid `unsafe`.
//!
//! A handle is an `Option<Box<_>>` or an `Option<&_>`, which C sees as a pointer that may be null.

#![deny(unsafe_op_in_unsafe_fn)]

mod codes;
mod game;
mod memory;
mod pieces;
mod playtest;
mod project;
