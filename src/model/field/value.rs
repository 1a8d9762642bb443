//! The value of any field.

use std::collections::BTreeMap;
use std::fmt;

use super::{Field, Kind, Presence, Schema};
use crate::model::tiles::Cells;
use crate::model::{Color, Name, Thing};

/// A value of some [`Kind`].
#[derive(Clone, Debug, PartialEq)]
// With a tag of one byte, each move of a value is in odd pieces, which slows the reading of a large file.
#[repr(u64)]
pub enum Value {
    None,
    Flag(bool),
    Number(f64),
    Text(Name),
    Color(Color),
    /// The name of a choice, and what it holds.
    Word(&'static str, Option<Box<Value>>),
    /// A list or a tuple.
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
    Record(Entries),
    Thing(Box<Thing>),
    Cells(Box<Cells>),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn word(name: &'static str) -> Self {
        Self::Word(name, None)
    }
}

/// Names are a few bytes long and are compared for every field of a file, where `==` would cost a call.
pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}

/// The fields of a record that are not at their defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries(Vec<(&'static str, Value)>);

impl Entries {
    /// With room for those of most things.
    pub fn roomy() -> Self {
        Self(Vec::with_capacity(8))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.0.iter().map(|(name, value)| (*name, value))
    }

    /// Those of `fields` that a file has, with their values.
    pub fn written<'a>(&'a self, fields: &'a [Field]) -> impl Iterator<Item = (&'a Field, &'a Value)> {
        let mut unmet = self.0.len();
        fields.iter().filter_map(move |field| {
            let own = if unmet > 0 { self.get(field.name) } else { None };
            unmet -= usize::from(own.is_some());
            Some((field, own.or((field.presence != Presence::Optional).then_some(&field.default))?))
        })
    }

    pub fn push(&mut self, name: &'static str, value: Value) {
        self.0.push((name, value));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(own, _)| is_same_name(own, name)).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.0.iter_mut().find(|(own, _)| is_same_name(own, name)).map(|(_, value)| value)
    }

    pub fn take(&mut self, name: &str) -> Option<Value> {
        let at = self.0.iter().position(|(own, _)| is_same_name(own, name))?;
        Some(self.0.swap_remove(at).1)
    }

    pub fn or_default<'a>(&'a self, field: &'a Field) -> &'a Value {
        self.get(field.name).unwrap_or(&field.default)
    }

    /// The value at the end of `names`; `None` if a record on the way there is absent.
    pub(super) fn at<'a>(&'a self, schema: &'a Schema, names: &[&str]) -> Option<&'a Value> {
        let (first, rest) = names.split_first()?;
        let field = schema.field(first)?;
        match (field.kind.without_option(), self.or_default(field)) {
            (_, value) if rest.is_empty() => Some(value),
            (Kind::Record(inner), Value::Record(entries)) => entries.at(inner, rest),
            _ => None,
        }
    }

    /// The one entry that has `value` at the end of `names`, and is otherwise as it is here.
    pub(super) fn changed(&self, schema: &Schema, names: &[&str], value: Value) -> Option<Self> {
        let (first, rest) = names.split_first()?;
        let field = schema.field(first)?;
        let value = match (field.kind.without_option(), self.or_default(field), value) {
            (Kind::Number(quantity), _, Value::Number(number)) => Value::Number(quantity.nearest(number)),
            (_, _, value) if rest.is_empty() => value,
            (Kind::Record(inner), Value::Record(old), value) => {
                let mut entries = old.changed(inner, rest, value)?;
                entries.0.extend(old.0.iter().filter(|(name, _)| *name != rest[0]).cloned());
                Value::Record(entries)
            }
            _ => return None,
        };
        Some(Self(vec![(field.name, value)]))
    }
}

/// A field of a record, or of a record inside it: `movement.jump`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldPath(pub(super) Vec<&'static str>);

impl FieldPath {
    pub fn to(name: &'static str) -> Self {
        Self(vec![name])
    }

    pub fn join(&self, rest: &Self) -> Self {
        Self([&self.0[..], &rest.0].concat())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}
