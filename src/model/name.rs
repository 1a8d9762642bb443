//! Names of sprites and levels, and of enum values as files spell them.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use crate::variants::VariantArray;

/// The name of a sprite or a level: its file's name without the extension. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Name {
    /// Stands in until a name is given. It allocates nothing.
    pub(crate) fn empty() -> Self {
        Self(Arc::default())
    }
}

/// An enum of plain values, each with the one word that files, reports and the window use for it.
pub trait Named: VariantArray + Into<&'static str> + Copy + PartialEq {
    const ALL: &'static [Self] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    /// Reads a name in any letter case.
    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(word))
    }

    fn choices() -> String {
        Self::ALL.iter().map(|value| value.name()).collect::<Vec<_>>().join(", ")
    }
}

impl<T: VariantArray + Into<&'static str> + Copy + PartialEq> Named for T {}
