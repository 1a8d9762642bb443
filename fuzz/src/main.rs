//! Feeds the reader that `READER` names: one of those below, or a file to read as if it were in `tests/outside`.

#![no_main]

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use boxwright::Project;
use boxwright::harness::readers::{self, Linked};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests");
/// Before the name of a source, for the file that links a project to it.
const LINK: &str = "link-to-";

static READER: LazyLock<String> = LazyLock::new(|| env::var("READER").expect("READER names a reader"));
static FORMAT_1: LazyLock<Project> = LazyLock::new(|| frozen("format-1"));
static FORMAT_2: LazyLock<Project> = LazyLock::new(|| frozen("format-2"));
static LINKED: LazyLock<Linked> = LazyLock::new(|| Linked::to(&outside(&READER[LINK.len()..])));

fn frozen(name: &str) -> Project {
    Project::load(Path::new(TESTS).join(name)).expect("it loads")
}

fn outside(file: &str) -> PathBuf {
    Path::new(TESTS).join("outside").join(file)
}

/// Only Boxwright can make a first pack or link. It goes in the file that `SEED` names.
fn write_seed() {
    let Ok(file) = env::var("SEED") else { return };
    let seed = match READER.as_str() {
        "pack" => readers::packed(&FORMAT_2),
        link if link.starts_with(LINK) => LINKED.text().into_bytes(),
        _ => return,
    };
    std::fs::write(file, seed).expect("the seed can be written");
}

libfuzzer_sys::fuzz_target!(init: write_seed(), |bytes: &[u8]| match READER.as_str() {
    "format-1" => readers::ron(bytes, &FORMAT_1),
    "format-2" => readers::ron(bytes, &FORMAT_2),
    "pack" => readers::pack(bytes),
    "playtest" => readers::playtest(bytes),
    "trace" => readers::trace(bytes, &FORMAT_2),
    "clipboard" => readers::clipboard(&String::from_utf8_lossy(bytes)),
    "vary" => readers::vary(&String::from_utf8_lossy(bytes)),
    link if link.starts_with(LINK) => LINKED.sync(bytes),
    file => readers::import(&outside(file), bytes),
});
