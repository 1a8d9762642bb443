//! Reads fields by their schema, from RON or JSON alike.
//!
//! Values are held to their limits as they are read, and not afterward, so that the parser can say on which line.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use crate::model::field::{Choice, Data, Entries, Kind, Presence, Schema};
use crate::model::tiles::RowReader;
use crate::model::{Color, Name, Record, Thing, Value, Version};

const QUOTED_CHARS: usize = 32;

/// Reads one record. A field that is named in `ignored` is passed over, and any other unknown one is an error.
pub fn read<'de, D>(source: D, schema: &'static Schema, ignored: &'static [&str]) -> Result<Entries, D::Error>
where
    D: Deserializer<'de>,
{
    let shared = Shared::default();
    RecordReader { schema, ignored, shared: &shared }.deserialize(source)
}

/// At most a few characters of `text`, with any that cannot be seen spelled out.
pub fn short(text: &str) -> String {
    let visible = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let ellipsis = text.chars().nth(QUOTED_CHARS).map(|_| "…".to_string());
    text.chars().take(QUOTED_CHARS).map(visible).chain(ellipsis).collect()
}

/// What the values of one file have in common.
#[derive(Default)]
struct Shared {
    /// The names that have been read, so that all the things which show one sprite share one copy of its name.
    names: RefCell<BTreeSet<Name>>,
    rows: RefCell<RowReader>,
}

struct RecordReader<'a> {
    schema: &'static Schema,
    ignored: &'static [&'static str],
    shared: &'a Shared,
}

impl<'de> DeserializeSeed<'de> for RecordReader<'_> {
    type Value = Entries;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Entries, D::Error> {
        source.deserialize_struct(self.schema.name, &self.schema.names, self)
    }
}

impl<'de> Visitor<'de> for RecordReader<'_> {
    type Value = Entries;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields with names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries, A::Error> {
        let mut entries = Entries::roomy();
        while let Some(found) = map.next_key_seed(Identifier(|name: &str| self.schema.field(name)))? {
            let field = match found {
                Ok(field) => field,
                Err(name) if self.ignored.contains(&name.as_str()) => {
                    map.next_value::<de::IgnoredAny>()?;
                    continue;
                }
                Err(name) => return Err(de::Error::unknown_field(&name, &self.schema.names)),
            };
            if entries.get(field.name).is_some() {
                return Err(de::Error::duplicate_field(field.name));
            }
            let may_be_none = field.presence != Presence::Required;
            let reader = ValueReader { name: field.name, kind: &field.kind, may_be_none, shared: self.shared };
            // Most of a large file is such numbers, which need not pass through all that another value does.
            if !may_be_none && matches!(field.kind, Kind::Number(_)) {
                let number = map.next_value_seed(NumberReader(reader))?;
                entries.push(field.name, Value::Number(number));
                continue;
            }
            let value = map.next_value_seed(reader)?;
            entries.push(field.name, if matches!(value, Value::None) { field.default.clone() } else { value });
        }
        let mut required = self.schema.fields.iter().filter(|field| field.presence == Presence::Required);
        match required.find(|field| entries.get(field.name).is_none()) {
            Some(field) => Err(de::Error::missing_field(field.name)),
            None => Ok(entries),
        }
    }
}

/// Looks a bare name up, and gives it back if it is unknown.
struct Identifier<F>(F);

impl<'de, T, F: Fn(&str) -> Option<T>> DeserializeSeed<'de> for Identifier<F> {
    type Value = Result<T, String>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_identifier(self)
    }
}

impl<T, F: Fn(&str) -> Option<T>> Visitor<'_> for Identifier<F> {
    type Value = Result<T, String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.0(name).ok_or_else(|| name.into()))
    }
}

#[derive(Clone, Copy)]
struct ValueReader<'a> {
    /// Of the field that the value is in.
    name: &'static str,
    kind: &'static Kind,
    /// Whatever may be left out may also be `None`, or in `Some(…)`.
    may_be_none: bool,
    shared: &'a Shared,
}

impl ValueReader<'_> {
    fn of(self, kind: &'static Kind) -> Self {
        Self { kind, may_be_none: false, ..self }
    }

    fn refuse<T, E: de::Error>(self, why: impl fmt::Display) -> Result<T, E> {
        Err(E::custom(format_args!("{}: {why}", self.name)))
    }

    fn record<'de, D: Deserializer<'de>>(self, schema: &'static Schema, source: D) -> Result<Entries, D::Error> {
        RecordReader { schema, ignored: &[], shared: self.shared }.deserialize(source)
    }

    fn shared_name(self, text: &str) -> Name {
        let mut names = self.shared.names.borrow_mut();
        if let Some(known) = names.get(text) {
            return known.clone();
        }
        let new = Name::from(text);
        names.insert(new.clone());
        new
    }
}

impl<'de> DeserializeSeed<'de> for ValueReader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        match self.kind {
            _ if self.may_be_none => source.deserialize_option(self),
            Kind::Optional(_) => source.deserialize_option(self),
            Kind::Flag => source.deserialize_bool(self),
            Kind::Version | Kind::Number(_) => NumberReader(self).deserialize(source).map(Value::Number),
            Kind::Text | Kind::Sprite | Kind::Color | Kind::Quoted(_) => source.deserialize_str(self),
            Kind::Choice(_) => source.deserialize_enum("Choice", &[], self),
            Kind::Tuple(items) => source.deserialize_tuple(items.len(), self),
            Kind::List { .. } | Kind::Rows => source.deserialize_seq(self),
            Kind::Map(_) => source.deserialize_map(self),
            Kind::Record(schema) => self.record(schema, source).map(Value::Record),
            Kind::Thing(layer) => {
                let mut thing = Thing::blank(*layer);
                thing.update(&mut self.record(thing.schema(), source)?);
                Ok(Value::Thing(thing.into()))
            }
        }
    }
}

impl<'de> Visitor<'de> for ValueReader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.kind.without_option() {
            Kind::Flag => "true or false",
            Kind::Version | Kind::Number(_) => "a number",
            Kind::Text | Kind::Sprite | Kind::Color | Kind::Quoted(_) => "text in double quotes",
            Kind::Choice(_) => "a name",
            Kind::Tuple(_) | Kind::List { .. } | Kind::Rows => "a list",
            Kind::Map(_) | Kind::Record(_) | Kind::Thing(_) | Kind::Optional(_) => "entries in { }",
        })
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        self.of(self.kind.without_option()).deserialize(source)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        match self.kind {
            Kind::Sprite => Ok(Value::Text(self.shared_name(text))),
            Kind::Color => match Color::parse(text) {
                Some(color) => Ok(Value::Color(color)),
                None => self.refuse(format_args!("\"{}\" is not a colour like \"#1a2b3c\"", short(text))),
            },
            Kind::Quoted(choices) if Choice::find(choices, text).is_none() => {
                let words: Vec<_> = choices.iter().map(|choice| choice.name).collect();
                self.refuse(format_args!("\"{}\" is not one of {}", short(text), words.join(", ")))
            }
            _ => Ok(Value::Text(text.into())),
        }
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Value, A::Error> {
        let Kind::Choice(choices) = self.kind else { return self.refuse("a name is not expected here") };
        match data.variant_seed(Identifier(|word: &str| Choice::find(choices, word)))? {
            (Ok(Choice { name, holds: Some(field), .. }), rest) => {
                Ok(Value::Word(name, Some(rest.newtype_variant_seed(self.of(&field.kind))?.into())))
            }
            (Ok(choice), rest) => rest.unit_variant().map(|()| Value::word(choice.name)),
            (Err(word), _) => {
                let all: Vec<_> = choices.iter().map(Choice::to_string).collect();
                self.refuse(format_args!("`{}` is not one of {}", short(&word), all.join(", ")))
            }
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        if let Kind::Rows = self.kind {
            while list.next_element_seed(RowVisitor(self))?.is_some() {}
            return Ok(self.shared.rows.borrow_mut().finish().to_value());
        }
        let mut items = Vec::new();
        if let Kind::Tuple(kinds) = self.kind {
            for kind in kinds {
                let Some(item) = list.next_element_seed(self.of(kind))? else {
                    return self.refuse(format_args!("{} values belong between these brackets", kinds.len()));
                };
                items.push(item);
            }
        } else if let Kind::List { item: kind, count } = self.kind {
            while let Some(item) = list.next_element_seed(self.of(kind))? {
                if items.len() == *count.end() {
                    return self.refuse(format_args!("the list is too long; the limit is {} entries", count.end()));
                }
                items.push(item);
            }
            if items.len() < *count.start() {
                return self.refuse("the list is empty, and needs at least one entry");
            }
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let Kind::Map(kind) = self.kind else { return self.refuse("entries are not expected here") };
        let mut entries = BTreeMap::new();
        while let Some(key) = map.next_key::<String>()? {
            if entries.contains_key(&key) {
                return self.refuse(format_args!("\"{}\" is given twice", short(&key)));
            }
            entries.insert(key, map.next_value_seed(self.of(kind))?);
        }
        Ok(Value::Map(entries))
    }
}

struct NumberReader<'a>(ValueReader<'a>);

impl<'de> DeserializeSeed<'de> for NumberReader<'_> {
    type Value = f64;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<f64, D::Error> {
        match self.0.kind {
            // A whole number may be in any base, or have a fraction of zero.
            Kind::Number(quantity) if quantity.is_whole => source.deserialize_any(self),
            _ => source.deserialize_f64(self),
        }
    }
}

impl Visitor<'_> for NumberReader<'_> {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    #[inline]
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f64, E> {
        let checked = self.0.kind.quantity().map_or_else(|| Version::check(number), |quantity| quantity.check(number));
        checked.map_or_else(|why| self.0.refuse(why), |()| Ok(number))
    }
}

/// Reads one row of a tile layer.
struct RowVisitor<'a>(ValueReader<'a>);

impl<'de> DeserializeSeed<'de> for RowVisitor<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_str(self)
    }
}

impl Visitor<'_> for RowVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row of cells in double quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.0.shared.rows.borrow_mut().add(text).map_err(E::custom)
    }
}
