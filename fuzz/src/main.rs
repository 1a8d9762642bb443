//! Feeds the reader that `READER` names: one of those below, or a file to read as if it were in `tests/outside`.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use boxwright::Project;
use boxwright::harness::readers;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests");

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));
static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::load(format!("{TESTS}/format-1")).expect("it loads"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match READER.as_str() {
    "ron" => readers::ron(bytes, &PROJECT),
    "playtest" => readers::playtest(&String::from_utf8_lossy(bytes)),
    "trace" => readers::trace(&String::from_utf8_lossy(bytes), &PROJECT),
    "clipboard" => readers::clipboard(&String::from_utf8_lossy(bytes)),
    "vary" => readers::vary(&String::from_utf8_lossy(bytes)),
    file => readers::import(&Path::new(TESTS).join("outside").join(file), bytes),
});
