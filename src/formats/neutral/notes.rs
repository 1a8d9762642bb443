//! What an import has to tell.

use std::collections::BTreeMap;

/// What was guessed, rounded, changed or left out. A note that comes up again is counted.
#[derive(Clone, Debug, Default)]
pub struct Notes(BTreeMap<String, Tally>);

#[derive(Clone, Copy, Debug)]
struct Tally {
    first: usize,
    count: usize,
}

impl Notes {
    pub fn add(&mut self, note: impl Into<String>) {
        let first = self.0.len();
        self.0.entry(note.into()).or_insert(Tally { first, count: 0 }).count += 1;
    }

    pub fn lines(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.0.iter().collect();
        notes.sort_by_key(|(_, tally)| tally.first);
        let line = |(note, tally): (&String, &Tally)| {
            if tally.count > 1 { format!("{note} (×{})", tally.count) } else { note.clone() }
        };
        notes.into_iter().map(line).collect()
    }
}
