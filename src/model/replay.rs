//! A saved attempt.

use strum::{IntoStaticStr, VariantArray};

use super::field::quantity::{POSITION, TICKS};
use super::field::{choices, record};
use super::{FileComments, Inputs, Resume, Version};
use crate::geometry::Point;

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants")]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Running,
    /// The player reached the goal or an exit.
    Won,
    /// A virus took the player's last health, or a hazard killed it.
    Died,
    /// The player fell below the level.
    Fell,
    /// The player was pushed with no room to go.
    Crushed,
}

choices!(Outcome);

impl Outcome {
    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Self::Died | Self::Fell | Self::Crushed)
    }
}

record! {
    /// The buttons of one attempt at a level.
    #[derive(Clone, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Replay as "Replay" {
        /// The level's file, relative to the replay's own.
        #[field(required)]
        pub level: String = String::new(),
        /// How it should end.
        pub expect: Option<Outcome> = None,
        /// Where it begins, if not at the level's start.
        pub start: Option<Point> as POSITION = None,
        /// The state that it takes up from, if it began in the middle of a game.
        pub(crate) resume: Option<Resume> = None,
        /// Where it ended when it was recorded.
        pub(crate) end: Option<End> = None,
        /// For a play-tester's attempt, a checksum of the level and its sprites as they then were. An attempt is evidence, and no test.
        #[field(since(Version::SECOND))]
        pub(crate) played_on: Option<String> = None,
        /// What the play-tester said.
        #[field(since(Version::SECOND))]
        pub(crate) notes: Vec<Note> = Vec::new(),
        /// For how many ticks which buttons are held, in order.
        #[field(block)]
        pub inputs: Inputs = Inputs::default(),
    }
    unsaved {
        pub(crate) comments: FileComments,
    }
}

record! {
    /// Where an attempt ended when it was recorded.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct End as "End" {
        /// How long it lasted.
        #[field(required)]
        pub tick: u32 as TICKS = 0,
        /// The left edge of the player's frame.
        #[field(required)]
        pub x: i32 as POSITION = 0,
        /// Its top edge.
        #[field(required)]
        pub y: i32 as POSITION = 0,
    }
}

record! {
    /// A moment that a play-tester marked.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Note as "Note" {
        /// How far into the attempt it was.
        #[field(required)]
        pub tick: u32 as TICKS = 0,
        /// A few words.
        #[field(required)]
        pub text: String = String::new(),
    }
}

impl End {
    pub fn at(self) -> Point {
        Point::new(self.x, self.y)
    }
}
