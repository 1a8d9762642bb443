//! What a level holds besides its things.

use super::field::quantity::{COORDINATE, LENGTH, SPEED};
use super::field::{Choice, Data, Field, Kind, choices, record};
use super::{Color, Decimal, FileComments, Props, Value, Version};
use crate::geometry::{Edges, Point, Size};

record! {
    /// What a level holds besides its things.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Settings as "Settings" {
        /// The title that players see.
        #[field(shown_as("title"))]
        pub name: String = String::new(),
        /// The level's extent, from the origin.
        #[field(required)]
        pub size: Size as LENGTH = Settings::DEFAULT_VIEW,
        /// How much of it the game shows at once.
        pub view: Size as LENGTH = Settings::DEFAULT_VIEW,
        /// How the view moves: it follows the player, or scrolls right and takes the player along.
        pub camera: Camera = Camera::Follow,
        /// Whether touching a virus, a pickup or the goal is enough, or it takes an overlap.
        pub edges: Edges = Edges::Inclusive,
        /// The colour behind everything.
        pub sky: Option<Color> = None,
        /// Where the editor's world view has its top-left corner.
        #[field(since(Version::SECOND))]
        pub(crate) world: Option<Point> as COORDINATE = None,
        /// The designer's own values.
        pub props: Props = Props::new(),
    }
    unsaved {
        pub(crate) comments: FileComments,
    }
}

choices!(Edges);

impl Settings {
    pub(crate) const DEFAULT_VIEW: Size = Size::new(640, 360);

    pub(crate) fn new(size: Size) -> Self {
        Self { size, ..Self::defaults() }
    }
}

/// How the view moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Camera {
    /// It follows the player.
    #[default]
    Follow,
    /// It moves right by this many pixels a tick, and takes the player along.
    Scroll(Decimal),
}

impl Data for Camera {
    type Limits = ();

    fn kind((): ()) -> Kind {
        let speed = Field::new("speed", "How fast the view moves.", Kind::Number(SPEED), Value::Number(2.0));
        Kind::Choice(vec![Choice::plain("Follow"), Choice { holds: Some(speed), ..Choice::plain("Scroll") }])
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Follow => Value::word("Follow"),
            Self::Scroll(speed) => Value::Word("Scroll", Some(speed.to_value().into())),
        }
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Word(_, Some(speed)) => Decimal::from_value(*speed).map(Self::Scroll),
            Value::Word(_, None) => Some(Self::Follow),
            _ => None,
        }
    }
}
