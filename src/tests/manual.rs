//! The manual's tables say what the program's do.

use std::collections::BTreeSet;

use crate::analysis::problems::Code;
use crate::editor::{Bindings, Menu, POINTER_KEYS, TABLE};
use crate::model::Named;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap().replace('\r', "")
}

fn table<'a>(title: &str, rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let rows: String = rows.into_iter().map(|(name, keys)| format!("| {name} | {keys} |\n")).collect();
    format!("\n## {title}\n\n| To do | Press |\n|---|---|\n{rows}")
}

#[test]
fn the_keys_page_is_the_command_table() {
    let of_menu = |&menu: &Menu| {
        let bound = TABLE.iter().filter(|spec| spec.menu == menu && !spec.keys.is_empty());
        let rows = bound.map(|spec| {
            let keys: Vec<_> = spec.keys.iter().map(|chord| format!("`{}`", chord.spelled("Ctrl"))).collect();
            (spec.name.trim_end_matches('…'), keys.join(" or "))
        });
        table(menu.name(), rows)
    };
    let pointer = table("Pointer and arrows", POINTER_KEYS.map(|(name, keys)| (name, keys.into())));
    let tables = [table("Game", Bindings::default().table()), pointer, Menu::ALL.iter().map(of_menu).collect()];
    assert!(page("keys.md").ends_with(&tables.concat()), "docs/keys.md must end with:\n{}", tables.concat());
}

#[test]
fn no_two_commands_share_a_key_or_a_name() {
    let names: BTreeSet<_> = TABLE.iter().map(|spec| &spec.name).collect();
    let keys: Vec<_> = TABLE.iter().flat_map(|spec| &spec.keys).collect();
    assert_eq!([names.len(), BTreeSet::from_iter(&keys).len()], [TABLE.len(), keys.len()]);
}

#[test]
fn every_problem_code_is_explained() {
    let page = page("command-line.md");
    for code in Code::ALL {
        assert!(page.contains(&format!("`{}`", code.name())), "{}", code.name());
    }
}
