//! The versions of the file format. Nothing else knows their numbers.

use super::field::{Choice, Entries, Kind, Schema};
use super::{Record, Thing, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u32);

impl Version {
    pub const FIRST: Self = Self(1);
    pub const SECOND: Self = Self(2);
    /// The reader takes every version up to this one, and any field in any of them.
    pub const NEWEST: Self = Self::SECOND;

    pub fn number(self) -> f64 {
        self.0.into()
    }

    /// Says why a file with this number cannot be read.
    pub fn check(number: f64) -> Result<(), String> {
        let newest = Self::NEWEST.number();
        if number > newest {
            return Err(format!("version {number} is from a newer Boxwright; this one reads up to version {newest}"));
        }
        if number < Self::FIRST.number() || number.fract() != 0.0 {
            return Err(format!("there is no version {number}; the first is 1"));
        }
        Ok(())
    }

    /// The lowest version that holds all that a record uses, which is the one that it is written with.
    pub fn holding(schema: &Schema, entries: &Entries) -> Self {
        let used = entries.iter().filter_map(|(name, value)| Some((schema.field(name)?, value)));
        Self::highest(used.map(|(field, value)| field.since.max(Self::holding_value(&field.kind, value))))
    }

    /// The same for things and the lists that they are in.
    pub fn holding_things<'a>(things: impl Iterator<Item = &'a Thing>) -> Self {
        let mut version = Self::FIRST;
        let mut last = None;
        for thing in things {
            // Most of a large level's are like the one before.
            if last.is_none_or(|last| !thing.is_copy_of(last)) {
                version = version.max(thing.layer().since()).max(Self::holding(thing.schema(), &thing.entries()));
            }
            last = Some(thing);
        }
        version
    }

    fn holding_value(kind: &Kind, value: &Value) -> Self {
        match (kind.without_option(), value) {
            (Kind::Choice(choices), Value::Word(word, _)) => {
                Self::highest(Choice::find(choices, word).map(|c| c.since))
            }
            (Kind::Quoted(choices), Value::Text(word)) => Self::highest(Choice::find(choices, word).map(|c| c.since)),
            (Kind::Tuple(kinds), Value::List(items)) => {
                Self::highest(kinds.iter().zip(items).map(|(kind, item)| Self::holding_value(kind, item)))
            }
            (Kind::List { item: kind, .. }, Value::List(items)) => {
                Self::highest(items.iter().map(|item| Self::holding_value(kind, item)))
            }
            (Kind::Map(kind), Value::Map(items)) => {
                Self::highest(items.values().map(|item| Self::holding_value(kind, item)))
            }
            (Kind::Record(schema), Value::Record(entries)) => Self::holding(schema, entries),
            (_, Value::Thing(thing)) => Self::holding(thing.schema(), &thing.entries()),
            _ => Self::FIRST,
        }
    }

    fn highest(versions: impl IntoIterator<Item = Self>) -> Self {
        versions.into_iter().max().unwrap_or(Self::FIRST)
    }
}
