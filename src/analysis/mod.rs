//! Questions about levels, sprites and attempts. The physics behind every answer is the game's own tick.

pub mod attack;
pub mod attempts;
mod bisect;
pub mod coverage;
pub mod duel;
pub mod explain;
pub mod feel;
pub mod findings;
pub mod fit;
pub mod frames;
pub mod generator;
pub mod jump;
pub mod landing;
pub mod leeway;
pub mod patrol;
pub mod problems;
pub mod rooms;
pub mod solver;
pub mod stomp;
pub mod tiles;
pub mod trace;
pub mod vary;
