//! The boxes of a sprite.

use std::fmt;

use super::field::quantity::FRAME;
use super::field::{Choice, Data, Field, Kind, record};
use super::{Comments, Name, Value, Version};
use crate::geometry::Rect;

/// The job of a box.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[non_exhaustive]
pub enum BoxKind {
    /// Stands on platforms.
    Feet,
    /// Stops a jump at a ceiling.
    Head,
    /// Stops at a wall on the left.
    Left,
    /// Stops at a wall on the right.
    Right,
    /// Kills, or is killed.
    Death,
    /// Collects pickups and grazes viruses.
    Bonus,
    /// Drawn and exported, with no rule.
    Custom(Name),
    /// Strikes a virus or, on a virus, hurts the player without being open to harm.
    Attack,
}

impl BoxKind {
    pub(crate) const BUILT_IN: [Self; 7] =
        [Self::Feet, Self::Death, Self::Bonus, Self::Attack, Self::Head, Self::Left, Self::Right];
    pub(crate) const TERRAIN: [Self; 4] = [Self::Feet, Self::Head, Self::Left, Self::Right];

    fn variant(&self) -> &'static str {
        self.into()
    }

    pub(crate) fn name(&self) -> &str {
        if let Self::Custom(name) = self { name } else { self.variant() }
    }

    pub(crate) fn since(&self) -> Version {
        if *self == Self::Attack { Version::SECOND } else { Version::FIRST }
    }

    /// Reads the name of a built-in kind, in any letter case.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    /// Terrain boxes are the same in every frame and facing, so that turning never pushes a player into a wall.
    pub(crate) fn is_terrain(&self) -> bool {
        Self::TERRAIN.contains(self)
    }
}

impl fmt::Display for BoxKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Data for BoxKind {
    type Limits = ();

    fn kind((): ()) -> Kind {
        let name = Field::new("name", "What your own game calls it.", Kind::Text, Value::Text(Name::empty()));
        let custom = Choice { holds: Some(name), ..Choice::plain("Custom") };
        let built_in = Self::BUILT_IN.map(|kind| Choice { since: kind.since(), ..Choice::plain(kind.variant()) });
        Kind::Choice(built_in.into_iter().chain([custom]).collect())
    }

    fn to_value(&self) -> Value {
        let name = if let Self::Custom(name) = self { Some(name.to_value().into()) } else { None };
        Value::Word(self.variant(), name)
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Word(_, Some(name)) => Name::from_value(*name).map(Self::Custom),
            Value::Word(word, None) => Self::named(word),
            _ => None,
        }
    }
}

record! {
    /// A box of a sprite.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Hitbox as "Box" {
        /// Its job.
        #[field(required)]
        pub kind: BoxKind = BoxKind::Death,
        /// From the frame's top-left corner, facing right.
        pub rect: Rect as flat = Rect::new(0, 0, 1, 1),
        /// The frames that have it, in rising order. Empty means all.
        pub frames: Vec<u32> as FRAME = Vec::new(),
    }
    unsaved {
        pub(crate) comments: Comments,
    }
}

impl Hitbox {
    pub(crate) fn new(kind: BoxKind, rect: Rect) -> Self {
        Self { kind, rect, ..Self::defaults() }
    }

    /// Whether `frame` has this box.
    pub fn is_in(&self, frame: u32) -> bool {
        self.frames.is_empty() || self.frames.binary_search(&frame).is_ok()
    }
}
