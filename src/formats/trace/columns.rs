//! What a trace's values are called.

use std::collections::BTreeSet;

use strum::{IntoStaticStr, VariantArray};

use crate::model::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Column {
    X,
    Y,
    Tick,
    T,
    Buttons,
    Frame,
    Facing,
    Event,
}

impl Column {
    /// In any letter case, and with or without its unit in brackets.
    pub fn called(title: &str) -> Option<Self> {
        let title = title.trim().to_lowercase();
        let bare = ["(px)", "[px]", "(s)", "[s]"].iter().find_map(|unit| title.strip_suffix(unit)).unwrap_or(&title);
        match bare.trim() {
            "ticks" => Some(Self::Tick),
            "time" | "seconds" => Some(Self::T),
            "button" => Some(Self::Buttons),
            "events" => Some(Self::Event),
            name => Self::named(name),
        }
    }
}

/// One row, as it was written.
#[derive(Default)]
pub struct Record {
    pub line: u32,
    texts: [Option<Box<str>>; Column::VARIANTS.len()],
}

impl Record {
    pub fn on(line: u32) -> Self {
        Self { line, ..Self::default() }
    }

    /// An error says that it already has one.
    pub fn put(&mut self, column: Column, text: &str) -> Result<(), String> {
        let old = self.texts[column as usize].replace(text.trim().into());
        old.map_or(Ok(()), |_| Err(format!("two values are called `{}`", column.name())))
    }

    pub fn has(&self, column: Column) -> bool {
        self.texts[column as usize].is_some()
    }

    /// `None` if it is absent or blank.
    pub fn get(&self, column: Column) -> Option<&str> {
        self.texts[column as usize].as_deref().filter(|text| !text.is_empty())
    }
}

#[derive(Default)]
pub struct Records {
    pub all: Vec<Record>,
    /// The titles of values that mean nothing here.
    pub unused: BTreeSet<String>,
    /// Of lines that are no rows, such as an engine's other output.
    pub passed_over: Vec<u32>,
}
