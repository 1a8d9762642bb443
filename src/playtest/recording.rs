//! An attempt as it is kept: its level, its buttons, and what the tester said.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::files;
use crate::game::{Attempt, Origin, Stage};
use crate::model::{Note, Replay};

/// In characters.
const LONGEST_NOTE: usize = 280;

/// A level that has been entered.
#[derive(Debug)]
pub struct Room {
    pub file: PathBuf,
    pub stage: Stage,
    /// Worked out once, since that writes the whole level.
    edition: OnceCell<String>,
}

impl Room {
    pub(super) fn new(file: PathBuf, stage: Stage) -> Rc<Self> {
        Rc::new(Self { file, stage, edition: OnceCell::new() })
    }
}

#[derive(Clone, Debug)]
pub struct Recording {
    /// It rises with each attempt. A recording takes the place of an earlier one with the same number.
    pub number: u32,
    pub room: Rc<Room>,
    pub(super) attempt: Attempt,
    notes: Vec<Note>,
}

impl Recording {
    pub(super) fn new(number: u32, room: Rc<Room>, origin: Origin) -> Self {
        Self { number, room, attempt: Attempt { origin, ..Attempt::default() }, notes: Vec::new() }
    }

    /// Marks the last tick so far, with `text` as one short line. Says whether there was anything to note.
    pub(super) fn note(&mut self, text: &str) -> bool {
        let plain = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        let text = plain.take(LONGEST_NOTE).collect::<String>().trim().to_string();
        if text.is_empty() {
            return false;
        }
        self.notes.push(Note { tick: self.attempt.inputs.ticks(), text });
        true
    }

    /// `level` is how the replay's file should name the level's.
    pub fn to_replay(&self, level: String) -> Replay {
        let Room { stage, edition, .. } = &*self.room;
        let edition = edition.get_or_init(|| files::edition(&stage.level, &stage.sprites));
        Replay { played_on: Some(edition.clone()), notes: self.notes.clone(), ..self.attempt.to_replay(stage, level) }
    }
}
