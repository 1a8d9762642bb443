//! Takes up what other programs do to the project's files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Workspace;
use crate::editor::pending::Pending;
use crate::editor::{Dialog, Editor};
use crate::files::watch::Watch;
use crate::files::{self, Error, Fingerprint, SpriteFolder};
use crate::model::{Document, DocumentKind, Sprite};
use crate::tasks::survey::{self, Change, OnDisk, Opened, Survey};
use crate::tasks::{FileCache, Waker};

/// Seconds for a burst of writes to end in.
const SETTLING: f64 = 0.15;

pub struct Reloader {
    watch: Result<Watch, String>,
    survey: Pending<Survey>,
}

/// A file that changed on disk while it had unsaved work here.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub file: PathBuf,
    pub theirs: Result<Opened, Error>,
    fingerprint: Option<Fingerprint>,
    /// Whether it stopped a save, which goes on once it is settled.
    pub is_saving: bool,
}

/// Which version of a file to keep, of two that conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Mine,
    Theirs,
}

impl Conflict {
    pub(super) fn while_saving(file: PathBuf, workspace: &Workspace) -> Self {
        let (fingerprint, kind) = (Fingerprint::of_file(&file), workspace.doc(&file).map(|doc| doc.kind));
        Self { theirs: survey::open(&file, kind, &SpriteFolder::PLAIN), fingerprint, file, is_saving: true }
    }
}

impl Reloader {
    pub fn new(waker: &Waker) -> Self {
        let waker = waker.clone();
        Self { watch: Watch::new(move || waker()), survey: Pending::default() }
    }

    pub fn trouble(&self) -> Option<&String> {
        self.watch.as_ref().err()
    }

    pub fn look_again(&mut self, now: f64) {
        self.survey.invalidate(now + SETTLING);
    }

    pub fn due(&self) -> Option<f64> {
        self.survey.due()
    }

    pub fn is_busy(&self) -> bool {
        self.survey.is_busy()
    }
}

impl Editor {
    pub(in crate::editor) fn watch_files(&mut self) {
        if self.reloader.watch.as_ref().is_ok_and(Watch::take_news) {
            self.reloader.look_again(self.now);
        }
        let workspace = &self.workspace;
        self.reloader.survey.poll(self.now, &self.waker, || {
            let known = workspace.docs().map(|(file, doc)| (file.clone(), (doc.kind, doc.disk.clone()))).collect();
            let project = workspace.layout.clone();
            move |_: &_| survey::survey(&project, known)
        });
        // A reload is a step of its own, so it waits for a drag or a question to end.
        if self.history.is_in_gesture()
            || self.is_dragging()
            || matches!(self.dialog, Some(Dialog::Conflict(_) | Dialog::Recover(_)))
        {
            return;
        }
        let Some(Survey { levels, changes, folders }) = self.reloader.survey.take() else { return };
        if let Ok(watch) = &mut self.reloader.watch {
            watch.cover(folders);
        }
        (self.workspace.levels_on_disk, self.workspace.cache) = (levels, FileCache::default());
        let mended = |file: &PathBuf, _: &mut Error| !changes.iter().any(|(changed, ..)| changed == file);
        let was_broken: Vec<_> = self.workspace.broken.extract_if(.., mended).map(|(file, _)| file).collect();
        for (file, known, change) in changes {
            self.take_up(&file, &known, change);
        }
        self.workspace.refresh();
        // A level that could not be opened may be sound by now.
        for file in was_broken
            .iter()
            .filter(|file| file.is_file() && self.workspace.layout.is_level(file))
            .cloned()
            .collect::<Vec<_>>()
        {
            if self.workspace.load(&file, Some(DocumentKind::Level)).is_ok() && self.level_file.is_none() {
                self.show_level(&file);
            }
        }
    }

    fn take_up(&mut self, file: &Path, known: &OnDisk, change: Change) {
        let doc = self.workspace.doc(file);
        if doc.is_some_and(|doc| doc.disk != *known) {
            // It was saved from here while the survey ran.
            return;
        }
        let (is_unsaved, name) = (self.workspace.is_unsaved(file), files::shown(file));
        match change {
            Change::Broken(error) => {
                if self.workspace.broken.insert(file.into(), error.clone()).as_ref() != Some(&error) {
                    self.notices.error(format!(
                        "{error}{}",
                        if doc_is_open(&self.workspace, file) { "\nThe last good version stays open." } else { "" }
                    ));
                }
            }
            Change::Gone if is_unsaved || !file.parent().is_some_and(Path::is_dir) => {}
            Change::Gone => {
                self.reload(file, None, OnDisk::default());
                self.notices.info(format!("{name} was deleted on disk. Undo brings it back."));
            }
            Change::Rewritten(opened) if doc.is_none() => self.workspace.take_in(file, opened),
            Change::Rewritten(opened) if opened.disk.fingerprint == known.fingerprint => self.take_up_art(file, opened),
            Change::Rewritten(opened) if !is_unsaved => self.take_theirs(file, opened),
            Change::Rewritten(opened) if self.dialog.is_none() => {
                let fingerprint = opened.disk.fingerprint;
                self.dialog = Some(Dialog::Conflict(
                    Conflict { file: file.into(), theirs: Ok(opened), fingerprint, is_saving: false }.into(),
                ));
            }
            Change::Rewritten(_) => self.reloader.look_again(self.now + 1.0),
        }
    }

    /// New art never conflicts with unsaved boxes. Art that cannot be read leaves the old on screen.
    fn take_up_art(&mut self, file: &Path, Opened { document, disk, bad_art }: Opened) {
        let (was_unsaved, sheet) =
            (self.workspace.is_unsaved(file), document.sprite().and_then(|sprite| sprite.sheet.clone()));
        if let Some(sprite) = self.workspace.content(file).and_then(Document::sprite).filter(|_| sheet.is_some()) {
            let sprite = Document::Sprite(Arc::new(Sprite { sheet, ..Sprite::clone(sprite) }));
            self.history.put(
                &mut self.workspace,
                &format!("Reload the art of {}", files::stem(file)),
                file,
                Some(sprite),
            );
            self.commit();
        }
        if !was_unsaved {
            self.workspace.mark_saved(file);
        }
        self.note_disk(file, disk, bad_art);
    }

    fn take_theirs(&mut self, file: &Path, Opened { document, disk, bad_art }: Opened) {
        self.reload(file, Some(document), disk.clone());
        self.note_disk(file, disk, bad_art);
        self.notices.info(format!("Reloaded {}, which changed on disk.", files::shown(file)));
    }

    fn note_disk(&mut self, file: &Path, disk: OnDisk, bad_art: Option<Error>) {
        bad_art.iter().for_each(|error| self.notices.error(error.to_string()));
        if let Some(doc) = self.workspace.docs.get_mut(file) {
            (doc.disk, doc.bad_art) = (disk, bad_art);
        }
    }

    fn reload(&mut self, file: &Path, content: Option<Document>, disk: OnDisk) {
        if self.level_file.as_deref() == Some(file) {
            // Ids are given afresh to what is read, so they may now be other things'.
            self.selection = Default::default();
        }
        self.history.put(&mut self.workspace, &format!("Reload {}", files::stem(file)), file, content);
        self.commit();
        self.workspace.mark_saved(file);
        self.workspace.broken.remove(file);
        self.note_disk(file, disk, None);
    }

    pub(in crate::editor) fn settle_conflict(&mut self, conflict: Conflict, keep: Keep) {
        match (keep, conflict.theirs) {
            (Keep::Theirs, Ok(theirs)) => self.take_theirs(&conflict.file, theirs),
            (_, theirs) => {
                // No version here is what the file holds any more, and the next save may replace it.
                let saved = self.workspace.version_of(theirs.ok().map(|opened| opened.document));
                if let Some(doc) = self.workspace.docs.get_mut(&conflict.file) {
                    (doc.saved, doc.disk.fingerprint) = (saved, conflict.fingerprint);
                }
            }
        }
        if conflict.is_saving && self.save() {
            self.go_on_leaving();
        }
    }
}

fn doc_is_open(workspace: &Workspace, file: &Path) -> bool {
    workspace.content(file).is_some()
}
