//! The keys and the editor's commands, from the command table.

use std::collections::BTreeSet;

use itertools::Itertools;
use regex_lite::Regex;
use walkdir::WalkDir;

use super::{Parts, code, table};
use crate::editor::{Bindings, Menu, POINTER_KEYS, TABLE};
use crate::model::Named;

const TITLES: [&str; 2] = ["Action", "Keys"];

pub fn parts() -> Parts {
    let game = Bindings::default().table().into_iter().map(|(name, keys)| [name.into(), keys]);
    let pointer = POINTER_KEYS.map(|(name, keys)| [name.into(), keys.into()]);
    Parts::from([
        ("game".into(), table(TITLES, game)),
        ("pointer".into(), table(TITLES, pointer)),
        ("menus".into(), Menu::ALL.iter().map(|&each| menu(each)).join("\n")),
    ])
}

fn menu(menu: Menu) -> String {
    let commands = TABLE.iter().filter(|spec| spec.menu == menu);
    let (keyless, bound): (Vec<_>, Vec<_>) = commands.partition(|spec| spec.keys.is_empty());
    let rows = bound.iter().map(|spec| {
        let keys = spec.keys.iter().map(|chord| code(chord.spelled("Ctrl"))).join(" or ");
        [spec.name.trim_end_matches('…').into(), keys]
    });
    let mut text = format!("### {}\n\n{}", menu.name(), table(TITLES, rows));
    if !keyless.is_empty() {
        let names = keyless.iter().map(|spec| match spec.submenu {
            Some(submenu) => format!("the {submenu} submenu"),
            None => spec.name.trim_end_matches('…').into(),
        });
        text += &format!("\nWith no key: {}.\n", names.dedup().join("; "));
    }
    text
}

#[test]
fn no_two_commands_share_a_key_or_a_name() {
    let names: BTreeSet<_> = TABLE.iter().map(|spec| &spec.name).collect();
    let keys: Vec<_> = TABLE.iter().flat_map(|spec| &spec.keys).collect();
    assert_eq!([names.len(), BTreeSet::from_iter(&keys).len()], [TABLE.len(), keys.len()]);
}

#[test]
fn every_menu_item_that_the_manual_names_is_there() {
    let paths = TABLE.iter().flat_map(|spec| {
        let parts = [Some(spec.menu.name()), spec.submenu, Some(spec.name.trim_end_matches('…'))];
        [parts[..2].iter().flatten().join(" > "), parts.iter().flatten().join(" > ")]
    });
    let paths: BTreeSet<_> = paths.collect();
    let in_bold = Regex::new(r"\*\*(\w+\s>\s[^*]+)\*\*").unwrap();
    let mut count = 0;
    let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).into_iter().map(Result::unwrap);
    for page in files.filter(|file| file.path().extension().is_some_and(|extension| extension == "md")) {
        for found in in_bold.captures_iter(&std::fs::read_to_string(page.path()).unwrap()) {
            let path = found[1].split_whitespace().join(" ");
            assert!(paths.contains(&path), "{}: there is no {path}", page.path().display());
            count += 1;
        }
    }
    assert!(count >= 10);
}
