//! The comments of a file, tied to what they stand beside so that a save can put them back.

use std::collections::BTreeMap;

/// The comments round one line, each with its own `//` or `/* */`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments {
    pub above: Vec<String>,
    pub beside: Vec<String>,
}

impl Comments {
    pub const NONE: &'static Self = &Self { above: Vec::new(), beside: Vec::new() };

    pub fn is_empty(&self) -> bool {
        self.above.is_empty() && self.beside.is_empty()
    }

    pub fn append(&mut self, mut more: Self) {
        self.above.append(&mut more.above);
        self.beside.append(&mut more.beside);
    }
}

/// A line of a file that is not a thing or a box; those carry their comments themselves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Anchor {
    /// The line that opens the document.
    Top,
    /// A field, or the line that opens it.
    Field(String),
    /// An entry inside a field, by its key or its place in the list.
    Member(String, String),
    /// A row of a tile layer, by the places of both in their lists.
    Row(usize, usize),
    /// The line that closes a field.
    Closing(String),
    /// The line that closes the document.
    Bottom,
    /// What follows the document.
    After,
}

pub type FileComments = BTreeMap<Anchor, Comments>;
