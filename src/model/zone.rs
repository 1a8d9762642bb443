//! Areas that do not block the player.

use super::field::quantity::COORDINATE;
use super::field::{Choice, Data, Field, Kind, record};
use super::{Name, Value};
use crate::geometry::Point;

/// What a zone does.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[non_exhaustive]
pub enum ZoneKind {
    /// Is climbed, by a player that can.
    Ladder,
    /// Is swum in, by a player that can.
    Water,
    /// Kills, whatever the shield or health.
    Hazard,
    /// Is where a restart begins, once it has been reached.
    Checkpoint,
    /// Wins the level, and leads to another.
    Exit,
    /// Has no rule: a trigger or an area for the designer's own game.
    Custom(Name),
}

impl ZoneKind {
    pub(crate) const BUILT_IN: [Self; 5] = [Self::Ladder, Self::Water, Self::Hazard, Self::Checkpoint, Self::Exit];

    fn variant(&self) -> &'static str {
        self.into()
    }

    pub(crate) fn name(&self) -> &str {
        if let Self::Custom(name) = self { name } else { self.variant() }
    }
}

impl Data for ZoneKind {
    type Limits = ();

    fn kind((): ()) -> Kind {
        let name = Field::new("name", "What your own game calls it.", Kind::Text, Value::Text("area".into()));
        let custom = Choice { holds: Some(name), ..Choice::plain("Custom") };
        Kind::Choice(Self::BUILT_IN.iter().map(Self::variant).map(Choice::plain).chain([custom]).collect())
    }

    fn to_value(&self) -> Value {
        let name = if let Self::Custom(name) = self { Some(name.to_value().into()) } else { None };
        Value::Word(self.variant(), name)
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Word(_, Some(name)) => Name::from_value(*name).map(Self::Custom),
            Value::Word(word, None) => Self::BUILT_IN.into_iter().find(|kind| kind.variant() == word),
            _ => None,
        }
    }
}

record! {
    /// Where an exit leads.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Destination as "Destination" {
        /// The level that play goes on in, by its path from this level's file.
        pub to: Option<String> = None,
        /// Where the player's frame begins there. With none, it is at that level's start.
        #[field(offered(Point::ZERO))]
        pub at: Option<Point> as COORDINATE = None,
    }
}
