//! Steps that can be undone, in one history for all documents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::model::tiles::TileLayer;
use crate::model::{Document, IdSet, Patch, Settings};

/// A step that changes more things than this keeps the whole level as it was. That shares all else with the level as it is,
/// so it takes little more room, and no time to make or undo.
const MOST_PATCHED: usize = 1000;

/// A document at one time. It has no content before it is made, and after it is deleted.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    pub content: Option<Document>,
    /// Undo goes back to an old number, and so can make a document clean again.
    pub number: u64,
}

/// Names a step for as long as it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepId(pub(super) u64);

/// A step that is still being made.
#[derive(Debug)]
pub struct OpenStep {
    pub id: StepId,
    pub name: String,
    /// Each document that it has changed, as it was.
    pub before: BTreeMap<PathBuf, Revision>,
}

#[derive(Debug)]
pub struct Step {
    pub name: String,
    pub edits: Vec<Edit>,
}

/// One document's part in a step.
#[derive(Debug)]
pub struct Edit {
    pub file: PathBuf,
    number: u64,
    delta: Delta,
}

#[derive(Debug)]
enum Delta {
    /// Only what differs, so that a step costs what it touched.
    Level {
        things: Patch,
        settings: Option<Box<Settings>>,
        /// They share all but the chunks that changed.
        tiles: Option<Vec<TileLayer>>,
    },
    Whole(Option<Document>),
}

impl Edit {
    /// What turns `now` back into `before`, if they differ.
    pub fn back_to(file: &Path, now: Option<&Document>, before: &Revision) -> Option<Self> {
        let delta = match (now, &before.content) {
            (Some(Document::Level(now)), Some(Document::Level(before)))
                if let Some(things) = now.patch_to(before, MOST_PATCHED) =>
            {
                let settings = (now.settings() != before.settings()).then(|| before.settings().clone().into());
                let tiles = (now.tiles() != before.tiles()).then(|| before.tiles().to_vec());
                (!things.is_empty() || settings.is_some() || tiles.is_some()).then_some(Delta::Level {
                    things,
                    settings,
                    tiles,
                })
            }
            (Some(Document::Sprite(now)), Some(Document::Sprite(before))) if now == before => None,
            (Some(Document::Replay(now)), Some(Document::Replay(before))) if now == before => None,
            (Some(Document::Image(now)), Some(Document::Image(before))) if now.bytes == before.bytes => None,
            (Some(Document::Link(now)), Some(Document::Link(before))) if now == before => None,
            (None, None) => None,
            _ => Some(Delta::Whole(before.content.clone())),
        };
        Some(Self { file: file.into(), number: before.number, delta: delta? })
    }

    /// Changes `revision`, and becomes the edit that changes it back.
    pub fn apply(&mut self, revision: &mut Revision) {
        std::mem::swap(&mut self.number, &mut revision.number);
        match (&mut self.delta, &mut revision.content) {
            (Delta::Level { things, settings, tiles }, Some(Document::Level(level))) => {
                *things = level.apply(std::mem::take(things));
                if let Some(settings) = settings {
                    std::mem::swap(level.settings_mut(), settings);
                }
                if let Some(tiles) = tiles {
                    std::mem::swap(level.tiles_mut(), tiles);
                }
            }
            (Delta::Level { .. }, _) => {}
            (Delta::Whole(Some(Document::Level(other))), Some(Document::Level(level))) => level.swap(other),
            (Delta::Whole(other), content) => std::mem::swap(other, content),
        }
    }

    /// Those that it would change in the document as it is `now`.
    pub fn things(&self, now: Option<&Document>) -> IdSet {
        match (&self.delta, now) {
            (Delta::Level { things, .. }, _) => things.iter().map(|&(id, _)| id).collect(),
            (Delta::Whole(Some(Document::Level(other))), Some(Document::Level(now))) => now.differing(other).collect(),
            (Delta::Whole(_), _) => IdSet::default(),
        }
    }
}

#[derive(Debug, Default)]
pub struct History {
    /// From the first that was done to the last that can be redone.
    pub(super) steps: Vec<Step>,
    pub(super) done: usize,
    pub(super) open: Option<OpenStep>,
}

impl History {
    /// How many steps can be undone.
    pub fn done(&self) -> usize {
        self.done
    }

    /// How many there are, with those that can be redone.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn name(&self, number: usize) -> Option<&str> {
        self.steps.get(number).map(|step| step.name.as_str())
    }

    pub fn open_step(&self) -> Option<StepId> {
        self.open.as_ref().map(|step| step.id)
    }

    /// The open step, once it has changed something.
    pub fn step_under_way(&self) -> Option<StepId> {
        self.open.as_ref().filter(|step| !step.before.is_empty()).map(|step| step.id)
    }
}
