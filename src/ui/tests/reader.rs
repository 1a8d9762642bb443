//! Follows a page of the manual in the window, and fails where the page and the test differ.

use std::collections::VecDeque;

use clap::Parser;
use eframe::egui::{Event, Key, Modifiers};
use regex_lite::Regex;

use super::driver::Driver;
use crate::cli::args::Args;

/// What a page says exactly, in order: each command, `key`, **label** and number.
pub struct Page(VecDeque<String>);

impl Page {
    pub fn read(file: &str) -> Self {
        let text = std::fs::read_to_string(format!("{}/docs/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let link_or_step_number = r"\]\(.*?\)|^\d+\. ";
        let quoted = r"```text([^`]+)```|`([^`]+)`|\*\*([^*]+)\*\*|(\d+)";
        let pattern = Regex::new(&format!("(?m){link_or_step_number}|{quoted}")).unwrap();
        let quotes = pattern.captures_iter(&text).filter_map(|found| found.iter().skip(1).flatten().next());
        Self(quotes.flat_map(|quote| quote.as_str().trim().lines()).map(|line| line.trim().into()).collect())
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        assert_eq!(self.0.pop_front().as_deref(), Some(words), "the page (left) and the test (right) differ");
        self
    }

    /// The command that comes next, as the program understands it.
    #[track_caller]
    pub fn command(&mut self, line: &str) -> Args {
        self.says(line);
        Args::try_parse_from(line.split(' ')).unwrap()
    }

    /// The key that comes next.
    #[track_caller]
    pub fn key(&mut self, name: &str) -> Key {
        self.says(name);
        Key::from_name(name.trim_start_matches("Ctrl+")).unwrap()
    }

    #[track_caller]
    pub fn ends(self) {
        assert!(self.0.is_empty(), "the test does not follow {:?}", self.0);
    }
}

/// Each method takes the next words of the page, and acts on them.
pub struct Reader<'a> {
    pub page: &'a mut Page,
    pub app: Driver,
}

impl Reader<'_> {
    #[track_caller]
    pub fn press(&mut self, name: &str) -> &mut Self {
        let modifiers = if name.starts_with("Ctrl+") { Modifiers::COMMAND } else { Modifiers::NONE };
        self.app.chord(modifiers, self.page.key(name));
        self
    }

    #[track_caller]
    pub fn hold(&mut self, name: &str, frames: usize) -> &mut Self {
        self.app.hold(self.page.key(name), frames);
        self
    }

    #[track_caller]
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        self.page.says(text);
        self.app.send(Event::Text(text.into()));
        self
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.click_named(label, label)
    }

    /// For a control that shows `label`, and has a longer `name` for screen readers.
    #[track_caller]
    pub fn click_named(&mut self, label: &str, name: &str) -> &mut Self {
        assert!(name.split(' ').any(|word| word == label), "{name} is not {label}");
        self.page.says(label);
        self.app.press(name);
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.page.says(text);
        self.app.until_shown(text);
        self
    }

    #[track_caller]
    pub fn sees_on_canvas(&mut self, text: &str) -> &mut Self {
        self.page.says(text);
        self.app.until(|app| app.draws(text));
        self
    }
}
