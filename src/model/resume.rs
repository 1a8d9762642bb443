//! A game in mid-play, as a replay stores it. It is kept apart from the game's own state so that the two can change apart.

use super::field::quantity::{AIR_JUMPS, EXACT_SPEED, GRAZES, HITS, INDEX, POSITION, REMAINDER, SIGN, TICKS};
use super::field::{Choice, Data, Kind, choices, record};
use super::{Named, Pose, Value, Version, limits};
use crate::geometry::Point;

// Format 1 writes each of its fields, so those are `written`. A later field is left out at its default.
record! {
    /// The state that an attempt takes up from, when an edit began it in the middle of a game.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Resume as "Resume" {
        /// How long the level had been played.
        #[field(written)]
        pub tick: u32 as TICKS = 0,
        /// The player's speed across and down.
        #[field(written)]
        pub speed: Point as EXACT_SPEED = Point::ZERO,
        /// What is left over of its last moves.
        #[field(written)]
        pub remainder: Point as REMAINDER = Point::ZERO,
        /// Whether it faces left.
        #[field(written)]
        pub facing_left: bool = false,
        /// The animation that it shows.
        #[field(written)]
        pub pose: QuotedPose = QuotedPose(Pose::Idle),
        /// How long it has shown that.
        #[field(written)]
        pub pose_ticks: u32 as TICKS = 0,
        /// Whether Jump is held.
        #[field(written)]
        pub jump_held: bool = false,
        /// Whether letting go of Jump would cut the jump.
        #[field(written)]
        pub can_cut: bool = false,
        /// How much longer a press counts as made on the ground.
        #[field(written)]
        pub coyote: u32 as TICKS = 0,
        /// How much longer an early press is kept.
        #[field(written)]
        pub buffer: u32 as TICKS = 0,
        /// How many jumps it has made since it last landed.
        #[field(written)]
        pub air_jumps_used: u32 as AIR_JUMPS = 0,
        /// The OneWays that it is dropping through.
        #[field(written)]
        pub dropping: Option<Dropping> = None,
        /// The left edge of the view.
        #[field(written)]
        pub view: i32 as POSITION = 0,
        /// What is left over of the view's last move.
        #[field(written)]
        pub view_remainder: i32 as REMAINDER = 0,
        /// How much longer the player is shielded.
        #[field(written)]
        pub shield: u32 as TICKS = 0,
        /// How long until it can fire again.
        #[field(written)]
        pub cooldown: u32 as TICKS = 0,
        /// The shots in flight, the newest first.
        #[field(written, count(0..=limits::SHOTS))]
        pub shots: Vec<ResumedShot> = Vec::new(),
        /// How many grazes there have been.
        #[field(written)]
        pub grazes: u64 as GRAZES = 0,
        /// The pickups that were collected, by their places in the level's list.
        #[field(written)]
        pub collected: Vec<u32> as INDEX = Vec::new(),
        /// The viruses that were destroyed, likewise.
        #[field(written)]
        pub destroyed: Vec<u32> as INDEX = Vec::new(),
        /// How much health the player has lost.
        #[field(since(Version::SECOND))]
        pub hits: u32 as HITS = 0,
        /// How much longer it is spared after the last hit.
        #[field(since(Version::SECOND))]
        pub mercy: u32 as TICKS = 0,
        /// How much longer a wall jump keeps it from being steered.
        #[field(since(Version::SECOND))]
        pub unsteered: u32 as TICKS = 0,
        /// Whether it holds a ladder.
        #[field(since(Version::SECOND))]
        pub climbing: bool = false,
        /// The dash that it is in.
        #[field(since(Version::SECOND))]
        pub dashing: Option<Dashing> = None,
        /// Whether it has dashed since it was last charged.
        #[field(since(Version::SECOND))]
        pub dash_spent: bool = false,
        /// How long until it can be charged.
        #[field(since(Version::SECOND))]
        pub dash_rest: u32 as TICKS = 0,
        /// Whether Dash is held.
        #[field(since(Version::SECOND))]
        pub dash_held: bool = false,
        /// Whether Fire is held, by a player that can attack.
        #[field(since(Version::SECOND))]
        pub fire_held: bool = false,
        /// The viruses that have lost some health.
        #[field(since(Version::SECOND))]
        pub wounds: Vec<Wound> = Vec::new(),
        /// The platforms that are gone for good, by their places in the level's list.
        #[field(since(Version::SECOND))]
        pub broken: Vec<u32> as INDEX = Vec::new(),
        /// What is about to happen to platforms and viruses.
        #[field(since(Version::SECOND))]
        pub timers: Vec<ResumedTimer> = Vec::new(),
        /// What has happened to the shapes of tile layers' cells.
        #[field(since(Version::SECOND))]
        pub cells: Vec<ResumedCell> = Vec::new(),
        /// The exits that the player began in and has not left.
        #[field(since(Version::SECOND))]
        pub occupied: Vec<u32> as INDEX = Vec::new(),
        /// The zone that is the last checkpoint reached.
        #[field(since(Version::SECOND))]
        pub checkpoint: Option<u32> as INDEX = None,
        /// The pickups that had been collected by then.
        #[field(since(Version::SECOND))]
        pub banked: Vec<u32> as INDEX = Vec::new(),
    }
}

record! {
    /// A drop through the OneWays at one height.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Dropping as "ResumedDrop" {
        /// When it began.
        #[field(required)]
        pub tick: u32 as TICKS = 0,
        /// Where their tops were then.
        #[field(required)]
        pub top: i32 as POSITION = 0,
    }
}

record! {
    /// What has happened to one shape of one cell.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ResumedCell as "ResumedCell" {
        /// Its layer's place in the level's list.
        #[field(required)]
        pub layer: u32 as INDEX = 0,
        /// Its column and row.
        #[field(required)]
        pub cell: Point as INDEX = Point::ZERO,
        /// The shape's place among the tileset's platforms and then its zones.
        #[field(required)]
        pub shape: u32 as INDEX = 0,
        /// What has happened.
        #[field(required)]
        pub state: CellState = CellState::Broken,
        /// For how much longer, if it is crumbling or absent.
        pub ticks: u32 as TICKS = 0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
pub enum CellState {
    Broken,
    Crumbling,
    Absent,
    Occupied,
    /// It is the last checkpoint reached.
    Checkpoint,
}

choices!(CellState);

record! {
    /// A shot in flight.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ResumedShot as "ResumedShot" {
        /// The left edge of its frame.
        #[field(required)]
        pub x: i32 as POSITION = 0,
        /// Its top edge.
        #[field(required)]
        pub y: i32 as POSITION = 0,
        /// What is left over of its last move.
        #[field(required)]
        pub remainder: i32 as REMAINDER = 0,
        /// How far it has flown.
        #[field(required)]
        pub flown: i32 as POSITION = 0,
        /// Whether it flies left.
        #[field(required)]
        pub left: bool = false,
    }
}

record! {
    /// A dash that is under way.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Dashing as "Dashing" {
        /// How many more ticks it has.
        #[field(required)]
        pub ticks: u32 as TICKS = 0,
        /// Which way it goes across and down.
        #[field(required)]
        pub way: Point as SIGN = Point::ZERO,
    }
}

record! {
    /// A virus that has been struck.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Wound as "Wound" {
        /// Its place in the level's list.
        #[field(required)]
        pub virus: u32 as INDEX = 0,
        /// How much health it has lost.
        #[field(required)]
        pub hits: u32 as HITS = 0,
    }
}

record! {
    /// A countdown on a thing.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct ResumedTimer as "ResumedTimer" {
        /// What the thing is meanwhile.
        #[field(required)]
        pub state: Condition = Condition::Crumbling,
        /// Its place in the level's list of platforms or, if it is spared, of viruses.
        #[field(required)]
        pub index: u32 as INDEX = 0,
        /// How many more ticks it lasts.
        #[field(required)]
        pub ticks: u32 as TICKS = 0,
    }
}

/// What a thing is for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
pub enum Condition {
    /// A platform that has been stood on, and still holds.
    Crumbling,
    /// One that has crumbled, and will come back.
    Absent,
    /// A virus that has just been struck.
    Spared,
}

choices!(Condition);

/// A pose, which a file gives in quotes like the name of its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuotedPose(pub Pose);

impl Data for QuotedPose {
    type Limits = ();

    fn kind((): ()) -> Kind {
        Kind::Quoted(Choice::each(Pose::since))
    }

    fn to_value(&self) -> Value {
        Value::Text(self.0.name().into())
    }

    fn from_value(value: Value) -> Option<Self> {
        Pose::named(&String::from_value(value)?).map(Self)
    }
}
