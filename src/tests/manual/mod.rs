//! The parts of the reference that are generated from the code.
//!
//! A page marks each with `<!-- generated: NAME -->` and `<!-- end -->`.

mod codes;
mod commands;
mod fields;
mod keys;
mod limits;

use std::collections::BTreeMap;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

/// Markdown, by the name that marks its place.
type Parts = BTreeMap<String, String>;

/// Fails if a part is stale, missing or unknown. With `BOXWRIGHT_BLESS` set, it first rewrites those that are stale.
#[track_caller]
fn assert_current(page: &str, mut parts: Parts) {
    let file = format!("{}/docs/reference/{page}", env!("CARGO_MANIFEST_DIR"));
    let stored = std::fs::read_to_string(&file).unwrap().replace('\r', "");
    let marked = Regex::new(r"(?s)<!-- generated: (\S+) -->.*?<!-- end -->").unwrap();
    let current = marked.replace_all(&stored, |found: &Captures| {
        let name = &found[1];
        let part = parts.remove(name).unwrap_or_else(|| panic!("{page} marks `{name}`, which is unknown or used up"));
        format!("<!-- generated: {name} -->\n\n{}\n\n<!-- end -->", part.trim())
    });
    assert!(parts.is_empty(), "{page} has no place marked for {:?}", parts.keys());
    if std::env::var_os("BOXWRIGHT_BLESS").is_some() {
        std::fs::write(&file, &*current).unwrap();
    } else {
        assert!(current == stored, "{page} is stale: run `BOXWRIGHT_BLESS=1 cargo test --lib manual`");
    }
}

fn table<const N: usize>(titles: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let line = |cells: [String; N]| format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    let rows: String = rows.into_iter().map(line).collect();
    format!("{}|{}\n{rows}", line(titles.map(String::from)), "---|".repeat(N))
}

fn code(text: impl std::fmt::Display) -> String {
    format!("`{text}`")
}

/// With commas between the thousands.
fn number(value: f64) -> String {
    if value.abs() < 1000.0 {
        return value.to_string();
    }
    let digits = value.abs().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    if value < 0.0 { format!("-{groups}") } else { groups }
}

#[test]
fn the_fields_page_is_current() {
    assert_current("fields.md", fields::parts());
}

#[test]
fn the_keys_page_is_current() {
    assert_current("keys.md", keys::parts());
}

#[test]
fn the_commands_page_is_current() {
    assert_current("commands.md", commands::parts());
}

#[test]
fn the_codes_page_is_current() {
    assert_current("codes.md", codes::parts());
}

#[test]
fn the_limits_page_is_current() {
    assert_current("limits.md", limits::parts());
}
