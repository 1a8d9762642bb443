#![allow(dead_code, unused_imports)]
mod analysis;
mod cli;
mod files;
mod formats;
mod game;
mod geometry;
mod model;
mod picture;
mod tasks;
pub use cli::main;
