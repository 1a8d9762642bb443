//! The one way to edit: a reversible change for each gesture, in one history for all documents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::workspace::{Revision, Version, Workspace};
use crate::model::{Document, Level, Patch, Settings, ThingId};

/// Applying one of these to its document leaves in it what applying it again would take to go back.
#[derive(Debug)]
struct Edit {
    file: PathBuf,
    revision: Revision,
    delta: Delta,
}

#[derive(Debug)]
enum Delta {
    /// Only what differs, so that a step costs what it touched.
    Level {
        things: Patch,
        settings: Option<Box<Settings>>,
    },
    Whole(Option<Document>),
}

#[derive(Debug)]
struct Step {
    name: String,
    edits: Vec<Edit>,
}

/// A step that is still being made.
#[derive(Debug)]
struct Gesture {
    name: String,
    before: BTreeMap<PathBuf, Version>,
}

/// What an undo or a redo changed.
pub struct Shown {
    pub name: String,
    pub files: Vec<PathBuf>,
    pub things: Vec<ThingId>,
}

#[derive(Debug, Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    gesture: Option<Gesture>,
}

impl History {
    /// Changes a document at once, as part of the gesture `name`. A gesture of another name is committed first.
    pub fn put(&mut self, workspace: &mut Workspace, name: &str, file: &Path, content: Option<Document>) {
        if self.gesture.as_ref().is_some_and(|gesture| gesture.name != name) {
            self.commit(workspace);
        }
        let gesture = self.gesture.get_or_insert_with(|| Gesture { name: name.into(), before: BTreeMap::new() });
        gesture.before.entry(file.into()).or_insert_with(|| workspace.version(file));
        let version = workspace.version_of(content);
        workspace.set_version(file, version);
    }

    /// A document as it was when the gesture `name` began.
    pub fn before<'a>(&'a self, workspace: &'a Workspace, name: &str, file: &Path) -> Option<&'a Document> {
        let before =
            self.gesture.as_ref().filter(|gesture| gesture.name == name).and_then(|gesture| gesture.before.get(file));
        before.map_or_else(|| workspace.content(file), |version| version.content.as_ref())
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Ends the gesture. One that changed nothing leaves no step.
    pub fn commit(&mut self, workspace: &mut Workspace) {
        let Some(Gesture { name, before }) = self.gesture.take() else { return };
        let mut edits = Vec::new();
        for (file, before) in before {
            match way_back(workspace.content(&file), &before.content) {
                Some(delta) => edits.push(Edit { file, revision: before.revision, delta }),
                None => workspace.set_version(&file, before),
            }
        }
        if !edits.is_empty() {
            self.done.push(Step { name, edits });
            self.undone.clear();
        }
    }

    pub fn abort(&mut self, workspace: &mut Workspace) {
        for (file, before) in self.gesture.take().into_iter().flat_map(|gesture| gesture.before) {
            workspace.set_version(&file, before);
        }
    }

    pub fn undo(&mut self, workspace: &mut Workspace) -> Option<Shown> {
        self.commit(workspace);
        Some(self.undone.push_mut(self.done.pop()?).apply(workspace))
    }

    pub fn redo(&mut self, workspace: &mut Workspace) -> Option<Shown> {
        self.commit(workspace);
        Some(self.done.push_mut(self.undone.pop()?).apply(workspace))
    }

    /// How many steps can be undone, and how many redone.
    pub fn counts(&self) -> [usize; 2] {
        [self.done.len(), self.undone.len()]
    }

    /// The name of a step, counting from the first that was done to the last that can be redone.
    pub fn name(&self, number: usize) -> Option<&str> {
        self.done.iter().chain(self.undone.iter().rev()).nth(number).map(|step| step.name.as_str())
    }

    /// Follows a project that has been saved elsewhere.
    pub(super) fn move_files(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        let edits = self.done.iter_mut().chain(&mut self.undone).flat_map(|step| &mut step.edits);
        edits.for_each(|edit| edit.file = moved(&edit.file));
    }
}

/// What turns `now` back into `before`, if they differ.
fn way_back(now: Option<&Document>, before: &Option<Document>) -> Option<Delta> {
    match (now, before) {
        (Some(Document::Level(now)), Some(Document::Level(before))) => {
            let things = now.patch_to(before);
            let settings = (now.settings() != before.settings()).then(|| before.settings().clone().into());
            (!things.is_empty() || settings.is_some()).then_some(Delta::Level { things, settings })
        }
        (Some(Document::Sprite(now)), Some(Document::Sprite(before))) if now == before => None,
        (Some(Document::Replay(now)), Some(Document::Replay(before))) if now == before => None,
        (None, None) => None,
        _ => Some(Delta::Whole(before.clone())),
    }
}

impl Step {
    fn apply(&mut self, workspace: &mut Workspace) -> Shown {
        let mut shown = Shown { name: self.name.clone(), files: Vec::new(), things: Vec::new() };
        for edit in &mut self.edits {
            let Version { mut content, revision } = workspace.version(&edit.file);
            match (&mut edit.delta, &mut content) {
                (Delta::Level { things, settings }, Some(Document::Level(level))) => {
                    shown.things.extend(things.iter().map(|&(id, _)| id).filter(|_| shown.files.is_empty()));
                    swap(level, things, settings.as_deref_mut());
                }
                (Delta::Whole(other), content) => std::mem::swap(other, content),
                (Delta::Level { .. }, _) => {}
            }
            workspace.set_version(
                &edit.file,
                Version { content, revision: std::mem::replace(&mut edit.revision, revision) },
            );
            shown.files.push(edit.file.clone());
        }
        shown
    }
}

fn swap(level: &mut Level, things: &mut Patch, settings: Option<&mut Settings>) {
    *things = level.apply(std::mem::take(things));
    if let Some(settings) = settings {
        std::mem::swap(level.settings_mut(), settings);
    }
}
