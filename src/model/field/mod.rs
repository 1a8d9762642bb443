//! The fields of files, each described once: its name, help, kind, range, unit and default.
//!
//! [`record!`] declares a struct together with its [`Schema`]. Readers, writers, forms, sweeps and the JSON Schema are
//! written against schemas and [`Value`]s, so none of them names a field.

mod data;
mod edit;
pub mod quantity;
mod record;
mod value;

use std::fmt;
use std::ops::RangeInclusive;

pub use self::data::Data;
pub(super) use self::data::choices;
pub use self::edit::FieldEdit;
pub use self::quantity::Quantity;
pub use self::record::Record;
pub(super) use self::record::{member, record};
pub use self::value::{Entries, FieldPath, Value};
use super::{Layer, Named, Role, Version};

/// The fields of one sort of record, in the order that they are written.
#[derive(Debug)]
pub struct Schema {
    /// What a file may put before the record's bracket.
    pub name: &'static str,
    pub help: &'static str,
    pub fields: Vec<Field>,
    /// Of the fields, as serde wants them.
    pub names: Vec<&'static str>,
}

impl Schema {
    pub fn new(name: &'static str, help: &'static str, fields: Vec<Field>) -> Self {
        let names = fields.iter().map(|field| field.name).collect();
        Self { name, help: help.trim(), fields, names }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| value::is_same_name(field.name, name))
    }

    /// Every number in it and in the records inside it, with the way there.
    pub fn numbers(&self) -> Vec<(FieldPath, &Field)> {
        let mut numbers = Vec::new();
        for field in &self.fields {
            let path = FieldPath::to(field.name);
            match field.kind.without_option() {
                Kind::Number(_) => numbers.push((path, field)),
                Kind::Record(inner) => {
                    numbers.extend(inner.numbers().into_iter().map(|(rest, field)| (path.join(&rest), field)));
                }
                _ => {}
            }
        }
        numbers
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// What it is when a file leaves it out, and in a new record.
    pub default: Value,
    pub presence: Presence,
    /// Whether each entry of it has a line of its own.
    pub is_block: bool,
    /// Whether forms leave it out.
    pub is_hidden: bool,
    /// The first version that has it.
    pub since: Version,
    /// Where a slider for it ends.
    pub usual_most: Option<f64>,
    /// The only sprites on which it has a rule.
    pub role: Option<Role>,
    /// What it starts at when it is added from a menu. Until then, a form leaves it out.
    pub offer: Option<Value>,
    label: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Left out at its default.
    Optional,
    /// May be left out, but is always written.
    Written,
    Required,
}

impl Field {
    pub fn new(name: &'static str, help: &'static str, kind: Kind, default: Value) -> Self {
        Self {
            name,
            help: help.trim(),
            kind,
            default,
            presence: Presence::Optional,
            is_block: false,
            is_hidden: false,
            since: Version::FIRST,
            usual_most: None,
            role: None,
            offer: None,
            label: name,
        }
    }

    /// As a form names it: "Max fall".
    pub fn label(&self) -> String {
        super::capitalised(&self.label.replace('_', " "))
    }

    /// Its help, and the unit of its numbers.
    pub fn description(&self) -> String {
        match self.kind.quantity() {
            Some(quantity) if !quantity.unit.is_empty() => format!("{} In {}.", self.help, quantity.unit),
            _ => self.help.into(),
        }
    }
}

/// The options of `#[field(…)]` in a [`record!`].
impl Field {
    pub fn required(self) -> Self {
        Self { presence: Presence::Required, ..self }
    }

    pub fn written(self) -> Self {
        Self { presence: Presence::Written, ..self }
    }

    pub fn block(self) -> Self {
        Self { is_block: true, ..self }
    }

    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub fn since(self, since: Version) -> Self {
        Self { since, ..self }
    }

    pub fn offered(self, value: impl Data) -> Self {
        Self { offer: Some(value.to_value()), ..self }
    }

    pub fn usually_to(self, most: f64) -> Self {
        Self { usual_most: Some(most), ..self }
    }

    pub fn of(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    pub fn shown_as(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub fn count(mut self, allowed: RangeInclusive<usize>) -> Self {
        if let Kind::List { count, .. } = &mut self.kind {
            *count = allowed;
        }
        self
    }
}

/// The values that a field may have.
#[derive(Clone, Debug)]
pub enum Kind {
    Version,
    Flag,
    Number(Quantity),
    Text,
    /// The name of a sprite.
    Sprite,
    Color,
    /// One of these, as text.
    Quoted(Vec<Choice>),
    Choice(Vec<Choice>),
    Optional(Box<Kind>),
    Tuple(Vec<Kind>),
    List {
        item: Box<Kind>,
        count: RangeInclusive<usize>,
    },
    /// By text keys.
    Map(Box<Kind>),
    Record(&'static Schema),
    Thing(Layer),
    /// The cells of a tile layer, as a list of texts.
    Rows,
}

/// One variant of an enum.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: &'static str,
    /// The value in brackets after the name, if it has one.
    pub holds: Option<Field>,
    pub since: Version,
}

impl Choice {
    pub fn plain(name: &'static str) -> Self {
        Self { name, holds: None, since: Version::FIRST }
    }

    /// One for each value of an enum.
    pub fn each<T: Named>(since: impl Fn(T) -> Version) -> Vec<Self> {
        T::ALL.iter().map(|&value| Self { since: since(value), ..Self::plain(value.name()) }).collect()
    }

    /// Finds a choice by its name in any letter case.
    pub fn find<'a>(choices: &'a [Self], word: &str) -> Option<&'a Self> {
        choices.iter().find(|choice| choice.name.eq_ignore_ascii_case(word))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.holds.as_ref().map_or(Ok(()), |field| write!(f, "({})", field.name))
    }
}

impl Kind {
    pub fn list(item: Self) -> Self {
        Self::List { item: item.into(), count: 0..=usize::MAX }
    }

    pub fn without_option(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// What it counts, if it is a number or a pair of them.
    pub fn quantity(&self) -> Option<Quantity> {
        match self.without_option() {
            Self::Number(quantity) => Some(*quantity),
            Self::Tuple(items) => items.first()?.quantity(),
            _ => None,
        }
    }
}
