//! Single values that read leniently, and are held to their limits as they are read.
//!
//! Failing here, and not after the parse, lets the parser say on which line.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::{self, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::VERSION;
use super::explain::short;
use crate::model::{Color, Named, limits};

pub fn too_new(version: f64) -> String {
    format!("version {version} is from a newer Boxwright; this one reads up to version {VERSION}")
}

fn written(value: f64) -> String {
    if value.abs() < 1e20 { value.to_string() } else { format!("{value:e}") }
}

pub fn within(value: f64, range: &RangeInclusive<f64>, what: &str) -> Result<f64, String> {
    match value {
        _ if value.is_nan() => Err("NaN is not a number".into()),
        _ if range.contains(&value) => Ok(value),
        _ => Err(format!("{} is out of range: {what} is from {} to {}", written(value), range.start(), range.end())),
    }
}

pub fn whole(value: f64, unit: &str) -> Result<f64, String> {
    if value.fract() == 0.0 { Ok(value) } else { Err(format!("{value} is not a whole {unit}")) }
}

thread_local! {
    /// Serde gives a value no other way to know which reading it is part of.
    static EXPECTS_INTEGERS: Cell<bool> = const { Cell::new(false) };
}

/// Reads whole numbers as integers, and only if that fails reads again with floats, so that `10.0` is 10.
///
/// `ron` is slow at floats, and a large level is little else than whole numbers.
pub fn with_integers_first<T, E>(read: impl Fn() -> Result<T, E>) -> Result<T, E> {
    EXPECTS_INTEGERS.set(true);
    let quickly = read();
    EXPECTS_INTEGERS.set(false);
    quickly.or_else(|_| read())
}

fn read_number<'de, D: Deserializer<'de>>(deserializer: D, is_whole: bool) -> Result<f64, D::Error> {
    if is_whole && EXPECTS_INTEGERS.get() {
        i32::deserialize(deserializer).map(f64::from)
    } else {
        f64::deserialize(deserializer)
    }
}

/// Declares a number with a range.
macro_rules! number {
    ($name:ident($kind:ty), $what:literal, $least:expr, $most:expr $(, whole $unit:literal)?) => {
        #[derive(Clone, Copy, Debug, Serialize)]
        pub struct $name(pub $kind);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let unit = None$(.or(Some($unit)))?;
                let range = f64::from($least)..=f64::from($most);
                let value = within(read_number(deserializer, unit.is_some())?, &range, $what);
                let value = value.and_then(|value| unit.map_or(Ok(value), |unit| whole(value, unit)));
                value.map(|value| Self(value as $kind)).map_err(de::Error::custom)
            }
        }
    };
}

number!(Coordinate(i32), "a coordinate", -limits::PIXELS, limits::PIXELS, whole "pixel");
number!(Position(i32), "a player's position", -10 * limits::PIXELS, 10 * limits::PIXELS, whole "pixel");
number!(Length(i32), "a size", 1, limits::PIXELS, whole "pixel");
number!(Ticks(u32), "a count of ticks", 0, limits::TICKS, whole "tick");
number!(Duration(u32), "a frame's time in ticks", 1, limits::TICKS, whole "tick");
number!(Frame(u32), "a frame", 0, limits::FRAMES - 1, whole "frame");
number!(AirJumps(u32), "a count of air jumps", 0, limits::AIR_JUMPS, whole "number");
number!(Speed(f64), "a speed", 0, limits::SPEED);
number!(Pace(f64), "the speed of something that moves", limits::LEAST_SPEED, limits::SPEED);
number!(Share(f64), "a share", 0, 1);
number!(Parallax(f64), "parallax", 0, limits::PARALLAX);

#[derive(Clone, Copy, Debug)]
pub struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            version if version == f64::from(VERSION) => Ok(Self),
            version if version > f64::from(VERSION) => Err(de::Error::custom(too_new(version))),
            version => Err(de::Error::custom(format!("there is no version {}; the first is 1", written(version)))),
        }
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

/// An enum that files spell in any letter case, and whose variants may hold a value.
pub trait Variant: Sized {
    fn choices() -> String;

    /// Reads the rest of the variant `word`; `None` if there is no such variant.
    fn read<'de, A: VariantAccess<'de>>(word: &str, rest: A) -> Option<Result<Self, A::Error>>;

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
}

impl<T: Named> Variant for T {
    fn choices() -> String {
        <T as Named>::choices()
    }

    fn read<'de, A: VariantAccess<'de>>(word: &str, rest: A) -> Option<Result<Self, A::Error>> {
        T::named(word).map(|value| rest.unit_variant().map(|()| value))
    }

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Word<T>(pub T);

impl<T: Variant> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(serializer)
    }
}

impl<'de, T: Variant> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Word", &[], Reader::<Self>(PhantomData))
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Variant> Visitor<'de> for Reader<Word<T>> {
    type Value = Word<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "one of {}", T::choices())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Word<T>, A::Error> {
        let (Identifier(word), rest) = data.variant()?;
        let unknown = || de::Error::custom(format!("`{}` is not one of {}", short(&word), T::choices()));
        T::read(&word, rest).ok_or_else(unknown)?.map(Word)
    }
}

struct Identifier(String);

impl<'de> Deserialize<'de> for Identifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Reader::<Self>(PhantomData))
    }
}

impl Visitor<'_> for Reader<Identifier> {
    type Value = Identifier;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E>(self, word: &str) -> Result<Identifier, E> {
        Ok(Identifier(word.into()))
    }
}

/// A map in which a key given twice is an error, where serde would drop the first value.
#[derive(Clone, Debug, Serialize)]
pub struct Entries<V>(pub BTreeMap<String, V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reader::<Self>(PhantomData))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Reader<Entries<V>> {
    type Value = Entries<V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("entries in { }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<V>, A::Error> {
        let mut entries = BTreeMap::new();
        while let Some(key) = map.next_key::<String>()? {
            if entries.contains_key(&key) {
                return Err(de::Error::custom(format!("\"{}\" is given twice", short(&key))));
            }
            entries.insert(key, map.next_value()?);
        }
        Ok(Entries(entries))
    }
}

/// The entries of a map that may be left out.
pub fn entries<V>(map: Option<Entries<V>>) -> BTreeMap<String, V> {
    map.map(|map| map.0).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hex(pub Color);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Color::parse(&text).map(Self).ok_or_else(|| format!("\"{}\" is not a colour like \"#1a2b3c\"", short(&text)))
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.0.to_string()
    }
}
