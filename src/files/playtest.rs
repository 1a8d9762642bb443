//! The file that a play-tester sends back: replays one after another, each from a line that begins `Replay(`.

use std::path::Path;
use std::sync::Arc;

use super::{Error, has_extension, ron};
use crate::model::{DocumentKind, Replay, limits};

pub const EXTENSION: &str = "playtest";
/// After this many damaged attempts in one file, the rest of it is given up.
const MOST_DAMAGED: usize = 20;
const MOST_ATTEMPTS: usize = 100_000;
/// Each attempt is played again, and one line can hold a button for ten hours.
const MOST_HOURS: u32 = 100;

pub fn is_playtest(path: &Path) -> bool {
    has_extension(path, EXTENSION)
}

/// Each attempt in turn. One that is damaged spoils no other.
pub fn parse(path: &Path, text: &str) -> Vec<Result<Arc<Replay>, Error>> {
    let starts = starts_in(text);
    let mut all = Vec::new();
    let before = &text[..starts.first().map_or(text.len(), |start| start.offset)];
    let is_code = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with("//");
    if let Some(stray) = before.lines().position(is_code) {
        let why = "this is no part of an attempt, each of which begins `Replay(`";
        all.push(Err(Error::new(path, why).at(stray as u32 + 1)));
    } else if starts.is_empty() {
        all.push(Err(Error::new(path, "there are no attempts in this file")));
    }
    let mut damaged = 0;
    let mut ticks = 0;
    for (count, start) in starts.iter().enumerate() {
        let give_up = |why: String| Err(Error::new(path, why).at(start.lines_above as u32 + 1));
        if damaged == MOST_DAMAGED {
            all.push(give_up("too much is damaged to read on from here".into()));
            break;
        }
        if count == MOST_ATTEMPTS {
            all.push(give_up(format!("the rest is left out: a file can have {MOST_ATTEMPTS} attempts")));
            break;
        }
        let end = starts.get(count + 1).map_or(text.len(), |next| next.offset);
        let attempt = parse_attempt(path, &text[start.offset..end], start.lines_above);
        match &attempt {
            Ok(replay) => ticks += replay.inputs.ticks(),
            Err(_) => damaged += 1,
        }
        if ticks > MOST_HOURS * 60 * 60 * limits::TICKS_PER_SECOND {
            all.push(give_up(format!("the rest is left out: a file can have {MOST_HOURS} hours of attempts")));
            break;
        }
        all.push(attempt);
    }
    all
}

/// Where an attempt begins in its file.
struct Start {
    lines_above: usize,
    offset: usize,
}

fn starts_in(text: &str) -> Vec<Start> {
    let mut starts = Vec::new();
    let mut offset = 0;
    for (lines_above, line) in text.split_inclusive('\n').enumerate() {
        if line.trim_start().starts_with("Replay(") {
            starts.push(Start { lines_above, offset });
        }
        offset += line.len();
    }
    starts
}

fn parse_attempt(path: &Path, text: &str, lines_above: usize) -> Result<Arc<Replay>, Error> {
    let parse = |text: &str| ron::parse(path, text, Some(DocumentKind::Replay));
    // One that is damaged is read again in its place, so that the error has the file's own line.
    let (document, _) = parse(text).or_else(|_| parse(&("\n".repeat(lines_above) + text)))?;
    document.as_replay(path).cloned()
}
