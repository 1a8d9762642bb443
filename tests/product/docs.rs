//! The manual's examples work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{ROOT, Sandbox, files_in};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = Path::new(ROOT).join("docs");
    let pages = files_in(&docs).into_iter().filter(|file| file.ends_with(".md")).map(|file| docs.join(file));
    let read = |page: PathBuf| (page.clone(), fs::read_to_string(page).unwrap().replace('\r', ""));
    pages.chain([Path::new(ROOT).join("README.md")]).map(read).collect()
}

fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn every_ron_example_reads() {
    let pages = pages();
    let examples: Vec<_> = pages.iter().flat_map(|(_, text)| blocks(text, "ron")).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        Sandbox::new().write("example.ron", example).ok("fmt example.ron");
    }
}

#[test]
fn every_command_runs() {
    let mut count = 0;
    for (page, text) in pages() {
        let sandbox = Sandbox::with_games();
        let lines = blocks(&text, "sh").into_iter().flat_map(str::lines);
        for arguments in lines.filter_map(|line| line.split(" #").next()?.strip_prefix("boxwright ")) {
            let ran = sandbox.run(arguments);
            assert_eq!(ran.code, Some(0), "{}: {arguments}: {ran:?}", page.display());
            count += 1;
        }
    }
    assert!(count >= 10);
}

#[test]
fn the_command_line_page_has_every_command_and_flag() {
    let (sandbox, page) = (Sandbox::new(), fs::read_to_string(Path::new(ROOT).join("docs/command-line.md")).unwrap());
    let help = sandbox.run("--help").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"solve"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        let help = sandbox.run(&format!("{command} --help")).out;
        let flags = help.split_whitespace().filter(|word| word.starts_with("--"));
        for word in flags.map(|flag| flag.trim_end_matches(|c: char| !c.is_alphabetic())).chain([command]) {
            assert!(page.contains(word), "`{word}` of `{command}` is missing");
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}
