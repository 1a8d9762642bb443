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

/// Each link of a page that stays in the repository: the file that it leads to, and its `#anchor`.
fn links(page: &Path, text: &str) -> Vec<(PathBuf, Option<String>)> {
    let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    let link = |target: &str| {
        let (file, anchor) = target.split_once('#').map_or((target, None), |(file, anchor)| (file, Some(anchor)));
        let file = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        let file = file.canonicalize().unwrap_or_else(|error| panic!("{}: {target}: {error}", page.display()));
        (file, anchor.map(String::from))
    };
    targets.filter(|target| !target.contains("://")).map(link).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(text: &str) -> Vec<String> {
    let prose = text.split("```").step_by(2).flat_map(str::lines);
    let titles = prose.filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches(['#', ' ']));
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    titles.map(|title| title.to_lowercase().replace(is_dropped, "").replace(' ', "-")).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        for (file, anchor) in links(&page, &text) {
            let Some(anchor) = anchor else { continue };
            let is_there = anchors(&fs::read_to_string(&file).unwrap()).contains(&anchor);
            assert!(is_there, "{}: {} has no #{anchor}", page.display(), file.display());
        }
    }
}

#[test]
fn every_page_and_picture_is_linked_to() {
    let linked: Vec<_> = pages().iter().flat_map(|(page, text)| links(page, text)).map(|(file, _)| file).collect();
    let docs = Path::new(ROOT).join("docs");
    for file in files_in(&docs) {
        assert!(linked.contains(&docs.join(&file).canonicalize().unwrap()), "nothing links to docs/{file}");
    }
}

#[test]
fn the_guides_take_under_half_an_hour_to_read() {
    const WORDS_A_MINUTE: usize = 200;
    let guides = pages().into_iter().filter(|(page, _)| page.parent().unwrap().ends_with("guides"));
    let words: usize = guides.map(|(_, text)| text.split_whitespace().count()).sum();
    assert!((1..30 * WORDS_A_MINUTE).contains(&words), "{words} words");
}
