//! Names and ids that a file may repeat, told apart.

use std::collections::BTreeMap;

/// Each name that was given, with the last number that was put after it.
#[derive(Default)]
pub struct UniqueNames(BTreeMap<String, usize>);

impl UniqueNames {
    /// `wanted`, or else `wanted 2` and so on.
    pub fn give(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_string();
        let mut number = self.0.get(wanted).copied().unwrap_or(1);
        while self.0.contains_key(&name) {
            number += 1;
            name = format!("{wanted} {number}");
        }
        self.0.insert(name.clone(), 1);
        self.0.insert(wanted.into(), number);
        name
    }
}
