//! A set of the values of an enum.

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Named;

/// It is stored as a list of names, so that the order of the enum may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnumSet<T>(u64, PhantomData<T>);

impl<T> Default for EnumSet<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> EnumSet<T> {
    pub const EMPTY: Self = Self(0, PhantomData);
}

impl<T: Named> EnumSet<T> {
    fn bit(value: T) -> u64 {
        T::ALL.iter().position(|&other| other == value).map_or(0, |at| 1 << at)
    }

    pub fn has(self, value: T) -> bool {
        self.0 & Self::bit(value) != 0
    }

    pub fn set(&mut self, value: T, is_in: bool) {
        self.0 = if is_in { self.0 | Self::bit(value) } else { self.0 & !Self::bit(value) };
    }

    pub fn insert(&mut self, value: T) {
        self.set(value, true);
    }

    pub fn toggle(&mut self, value: T) {
        self.set(value, !self.has(value));
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        let highest = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..highest).filter(move |at| self.0 >> at & 1 == 1).map(|at| T::ALL[at])
    }
}

impl<T: Named> FromIterator<T> for EnumSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().map(Self::bit).fold(0, |all, bit| all | bit), PhantomData)
    }
}

impl<T: Named> Serialize for EnumSet<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(T::name))
    }
}

/// A name from a later release is passed over.
impl<'de, T: Named> Deserialize<'de> for EnumSet<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<String>::deserialize(deserializer)?.iter().filter_map(|name| T::named(name)).collect())
    }
}
