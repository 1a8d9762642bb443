//! A file's `version` field, which has the lowest version that holds the rest.

use super::field::{Choice, Entries, Field, Kind, Schema};
use super::{Record, Thing, Value, Version};

const NAME: &str = "version";

pub fn version_field() -> Field {
    let help = "The lowest version of the format that holds the file.";
    Field::new(NAME, help, Kind::Version, Value::Number(Version::FIRST.number()))
}

impl Version {
    /// Adds it to a file's entries.
    pub fn put(self, entries: &mut Entries) {
        entries.push(NAME, Value::Number(self.number()));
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
