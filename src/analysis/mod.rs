//! Questions about levels, sprites and runs. The physics behind every answer is the game's own tick.

pub mod coverage;
pub mod explain;
pub mod findings;
pub mod fit;
pub mod frames;
pub mod generator;
pub mod jump;
pub mod landing;
pub mod leeway;
pub mod problems;
pub mod solver;
pub mod vary;
