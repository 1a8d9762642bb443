//! The shape of the code itself.

use std::fs;
use std::path::Path;

use crate::sandbox::{ROOT, files_in};

/// Each imports only from those before it.
const MODULES: [&str; 12] = [
    "geometry", "model", "game", "analysis", "picture", "files", "playtest", "formats", "tasks", "editor", "ui", "cli",
];

/// Words that a module's code must not hold, since they belong to another's job.
const FOREIGN: [(&[&str], &[&str]); 6] = [
    (MODULES.split_at(10).0, &["egui", "eframe", "clap"]),
    (MODULES.split_at(5).0, &["std::fs", "fs::"]),
    (&["game"], &["f32", "f64", "Instant", "HashMap", "HashSet"]),
    (&["playtest"], &["std::fs", "fs::", "Disk", "Instant"]),
    (&["formats"], &["fs::write", "File::create", "files::create", "files::save"]),
    (
        &["geometry", "model", "game", "analysis", "picture", "files", "playtest", "formats", "editor", "ui", "cli"],
        &["thread::spawn", "thread::Builder", "rayon"],
    ),
];

/// Fails if the code of `module`, comments and tests aside, has one of `words`.
fn assert_free_of(module: &str, words: &[impl AsRef<str>]) {
    let folder = Path::new(ROOT).join("src").join(module);
    let files = files_in(&folder);
    assert!(!files.is_empty());
    for file in files.iter().filter(|file| !file.starts_with("tests")) {
        let text = fs::read_to_string(folder.join(file)).unwrap();
        let code = text.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        let is_word_at = |at: usize| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        for word in words.iter().map(AsRef::as_ref) {
            assert!(!code.match_indices(word).any(|(at, _)| is_word_at(at)), "src/{module}/{file} has `{word}`");
        }
    }
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    for (place, module) in MODULES.iter().enumerate() {
        let below = MODULES[place + 1..].iter().map(|lower| format!("crate::{lower}"));
        // A braced list would hide which modules it names.
        assert_free_of(module, &below.chain(["crate::{".into()]).collect::<Vec<_>>());
    }
}

#[test]
fn a_module_keeps_to_its_job() {
    for (modules, words) in FOREIGN {
        modules.iter().for_each(|module| assert_free_of(module, words));
    }
}

#[test]
fn a_part_of_the_editor_imports_only_from_those_before_it() {
    let folder = Path::new(ROOT).join("src/editor");
    let list = fs::read_to_string(folder.join("mod.rs")).unwrap();
    let parts: Vec<_> = list.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    for file in files_in(&folder).iter().filter(|file| *file != "mod.rs") {
        let own = parts.iter().position(|part| file.split(['/', '.']).next() == Some(part)).unwrap();
        let code = fs::read_to_string(folder.join(file)).unwrap();
        for rest in code.split(if file.contains('/') { "crate::editor::" } else { "super::" }).skip(1) {
            let named = rest.split([':', ';']).next().unwrap();
            assert!(parts[..=own].contains(&named), "src/editor/{file} imports `{named}`");
        }
    }
}
