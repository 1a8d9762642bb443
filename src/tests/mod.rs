//! Tests that need the inside of the crate: seeded properties, stored settings, and the manual's tables.

mod bundle;
mod editing;
mod estimate;
mod frozen;
mod import;
mod index;
mod manual;
mod module;
mod physics;
mod plain;
mod playtest;
mod random;
mod settings;
mod solver;
mod tiles;

use std::cell::Cell;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::files::{self, Layout};

/// A new folder with the shipped games in its `project`.
pub fn copy_of_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files::new_project(&Layout::at(&folder.path().join("project")), files::Starter::Games).unwrap();
    folder
}

/// Tells a search to stop once it has asked more than `most` times, which unlike a clock is the same on every run.
fn stop_after(most: u32) -> impl Fn() -> bool {
    let asked = Cell::new(0);
    move || {
        let before = asked.get();
        asked.set(before + 1);
        before > most
    }
}

/// Tries a property on the same `cases` each time, and shrinks one that fails. `BOXWRIGHT_EFFORT=50` tries fifty times
/// as many.
#[track_caller]
pub fn holds_for<T: Debug>(cases: u32, values: impl Strategy<Value = T>, property: impl Fn(T)) {
    let cases = cases * std::env::var("BOXWRIGHT_EFFORT").map_or(1, |times| times.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: 60_000,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&values, |value| {
        property(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
