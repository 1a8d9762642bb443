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
    let mut starts = Vec::new();
    let mut offset = 0;
    for (line, content) in text.split_inclusive('\n').enumerate() {
        starts.extend(content.trim_start().starts_with("Replay(").then_some((line, offset)));
        offset += content.len();
    }
    let before = &text[..starts.first().map_or(text.len(), |&(_, offset)| offset)];
    let stray = before.lines().position(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"));
    let mut all = Vec::from_iter(stray.map(|line| {
        Err(Error::new(path, "this is no part of an attempt, each of which begins `Replay(`").at(Some(line as u32 + 1)))
    }));
    if starts.is_empty() && all.is_empty() {
        return vec![Err(Error::new(path, "there are no attempts in this file"))];
    }
    let read = |text: &str| Ok(ron::parse(path, text, Some(DocumentKind::Replay))?.0.as_replay(path)?.clone());
    let ends = starts.iter().skip(1).map(|&(_, offset)| offset).chain([text.len()]);
    let mut damaged = 0;
    let mut ticks = 0;
    for (count, (&(line, start), end)) in starts.iter().zip(ends).enumerate() {
        let give_up = |why: String| Err(Error::new(path, why).at(line as u32 + 1));
        if damaged == MOST_DAMAGED {
            all.push(give_up("too much is damaged to read on from here".into()));
            break;
        }
        if count == MOST_ATTEMPTS {
            all.push(give_up(format!("the rest is left out: a file can have {MOST_ATTEMPTS} attempts")));
            break;
        }
        // It is read again in its place, so that the error has the file's own line.
        let attempt = read(&text[start..end]).or_else(|_: Error| read(&("\n".repeat(line) + &text[start..end])));
        damaged += usize::from(attempt.is_err());
        ticks += attempt.as_ref().map_or(0, |replay| replay.inputs.ticks());
        if ticks > MOST_HOURS * 60 * 60 * limits::TICKS_PER_SECOND {
            all.push(give_up(format!("the rest is left out: a file can have {MOST_HOURS} hours of attempts")));
            break;
        }
        all.push(attempt);
    }
    all
}
