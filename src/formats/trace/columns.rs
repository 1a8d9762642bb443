//! What a trace's values are called.

use std::collections::BTreeSet;

use strum::{IntoStaticStr, VariantArray};

use crate::model::Named;

const MOST_ROWS: usize = 1_000_000;
/// Only so many unused titles are named in a note.
const MOST_TITLES: usize = 8;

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
    /// As a spreadsheet parts values in a language whose numbers have a decimal comma.
    pub has_semicolons: bool,
}

impl Records {
    pub fn add(&mut self, record: Record) -> Result<(), String> {
        if self.all.len() == MOST_ROWS {
            return Err(format!("there are more than {MOST_ROWS} rows, which is the limit"));
        }
        self.all.push(record);
        Ok(())
    }

    pub fn note_unused(&mut self, title: &str) {
        self.unused.insert(title.into());
        if self.unused.len() > MOST_TITLES {
            self.unused.pop_last();
        }
    }
}
