//! A recorded run.

use serde::{Deserialize, Serialize};

use super::name::named;
use super::{FileComments, Inputs};
use crate::geometry::Point;

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Running,
    /// The player reached the goal.
    Won,
    /// The player's Death box met a virus's.
    Died,
    /// The player fell below the level.
    Fell,
    /// The player was pushed with no room to go.
    Crushed,
}

named!(Outcome: Running, Won, Died, Fell, Crushed);

impl Outcome {
    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Self::Died | Self::Fell | Self::Crushed)
    }
}

/// The buttons of one run through a level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// The level's file, relative to the replay's own.
    pub level: String,
    /// The buttons.
    pub inputs: Inputs,
    /// How it should end.
    pub expect: Option<Outcome>,
    /// Where it begins, if not at the level's start.
    pub start: Option<Point>,
    pub(crate) resume: Option<Box<Resume>>,
    pub(crate) end: Option<End>,
    pub(crate) comments: FileComments,
}

/// Where a run ended when it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    pub tick: u32,
    pub at: Point,
}

/// The state that a run takes up from, when an edit began it in the middle of a game.
///
/// This is part of the file format, and is kept apart from the game's own state so that the two can change apart.
/// Speeds and remainders are in 1/256 px, and things are named by their place in their list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resume {
    pub tick: u32,
    pub speed: (i32, i32),
    pub remainder: (i32, i32),
    pub facing_left: bool,
    pub pose: String,
    pub pose_ticks: u32,
    pub jump_held: bool,
    pub can_cut: bool,
    pub coyote: u32,
    pub buffer: u32,
    pub air_jumps_used: u32,
    pub dropping: Option<ResumedDrop>,
    pub view: i32,
    pub view_remainder: i32,
    pub shield: u32,
    pub cooldown: u32,
    pub shots: Vec<ResumedShot>,
    pub grazes: u64,
    pub collected: Vec<u32>,
    pub destroyed: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResumedDrop {
    pub tick: u32,
    pub top: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResumedShot {
    pub x: i32,
    pub y: i32,
    pub remainder: i32,
    pub flown: i32,
    pub left: bool,
}
