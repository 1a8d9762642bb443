//! Keeps a recovery copy of unsaved work, and brings one back.

use std::path::{Path, PathBuf};

use crate::editor::pending::Pending;
use crate::editor::{Dialog, Editor};
use crate::files::recovery::{self, Draft, Locker, Unsaved};
use crate::files::{self, Error, Layout, Loaded, SpriteFolder, ron};
use crate::tasks::survey;

/// Seconds from a change to its copy. Further changes do not put it off.
const DELAY: f64 = 1.5;

pub struct Autosave {
    locker: Option<Locker>,
    /// Work that is being offered, or will be. It stays locked meanwhile, so that no other editor offers it too.
    offers: Vec<(Locker, Unsaved)>,
    copy: Pending<Result<(), Error>>,
    /// The workspace's generation that was last copied.
    copied: u64,
    has_copy: bool,
    has_failed: bool,
}

impl Autosave {
    /// If the user's own folder cannot be written, the system's temporary one serves.
    pub fn new(folder: &Path) -> Self {
        let fallback = std::env::temp_dir().join("boxwright-recovery");
        let (locker, offers) = match Locker::new(folder) {
            Ok(locker) => (Some(locker), Locker::abandoned(folder)),
            Err(_) => (Locker::new(&fallback).ok(), Locker::abandoned(&fallback)),
        };
        Self { locker, offers, copy: Pending::default(), copied: 0, has_copy: false, has_failed: false }
    }

    pub fn scratch(&self) -> Option<PathBuf> {
        self.locker.as_ref().map(Locker::scratch)
    }

    pub fn due(&self) -> Option<f64> {
        self.copy.due()
    }

    pub fn is_busy(&self) -> bool {
        self.copy.is_busy()
    }

    /// For a proper exit, after which there is nothing to recover.
    pub fn close(&mut self) {
        self.copy.finish();
        self.locker.take().into_iter().for_each(Locker::discard);
    }
}

impl Editor {
    pub(in crate::editor) fn keep_recovery_copy(&mut self) {
        let (autosave, workspace) = (&mut self.autosave, &self.workspace);
        let Some(copy_file) = autosave.locker.as_ref().map(Locker::copy_file) else { return };
        let has_work = workspace.unsaved().next().is_some();
        if autosave.copied != workspace.generation && !autosave.copy.is_busy() && (has_work || autosave.has_copy) {
            // A copy of work that has been saved goes at once.
            autosave.copy.invalidate(self.now + if has_work { DELAY } else { 0.0 });
        }
        autosave.copy.poll(self.now, &self.waker, || {
            (autosave.copied, autosave.has_copy) = (workspace.generation, has_work);
            let unsaved: Vec<_> = workspace
                .unsaved()
                .map(|(file, doc)| (file.clone(), doc.now.content.clone(), doc.disk.fingerprint))
                .collect();
            let project = workspace.layout.root.clone();
            move |_: &_| {
                let draft = |(file, content, based_on): (_, Option<_>, _)| Draft {
                    file,
                    text: content.as_ref().map(ron::write),
                    based_on,
                };
                recovery::write(
                    &copy_file,
                    &Unsaved { version: 1, project, drafts: unsaved.into_iter().map(draft).collect() },
                )
            }
        });
        if let Some(result) = autosave.copy.take() {
            let had_failed = std::mem::replace(&mut autosave.has_failed, result.is_err());
            if let Some(error) = result.err().filter(|_| !had_failed) {
                self.notices.error(format!("No recovery copy could be kept, so save often. {error}"));
            }
            // Something may have changed while that was written.
            self.keep_recovery_copy();
        }
    }

    /// Offers the next abandoned work of this project or, in a scratch project, of any.
    pub(in crate::editor) fn offer_recovery(&mut self) {
        let (root, is_scratch) = (self.workspace.layout.root.clone(), self.is_scratch());
        self.autosave
            .offers
            .retain(|(locker, unsaved)| is_scratch || unsaved.project == root || unsaved.project == locker.scratch());
        if let Some((_, unsaved)) = self.autosave.offers.first().filter(|_| self.workspace.unsaved().next().is_none()) {
            self.dialog = Some(Dialog::Recover(unsaved.drafts.iter().map(|draft| draft.file.clone()).collect()));
        }
    }

    /// The offers stay on disk for the next start.
    pub(in crate::editor) fn put_off_recovery(&mut self) {
        self.autosave.offers.clear();
    }

    pub(in crate::editor) fn discard_recovery(&mut self) {
        if !self.autosave.offers.is_empty() {
            self.autosave.offers.remove(0).0.discard();
        }
        self.offer_recovery();
    }

    pub(in crate::editor) fn recover(&mut self) {
        let Some((locker, unsaved)) = self.autosave.offers.drain(..).next() else { return };
        // Its folder becomes this editor's own, so that the copy is never gone while the work is unsaved.
        self.autosave.copy.finish();
        self.autosave.locker.replace(locker).into_iter().for_each(Locker::discard);
        self.autosave.has_copy = true;
        self.enter_project(Layout::at(&unsaved.project), None);
        let folder = SpriteFolder { files: Vec::new(), is_built_in: self.workspace.has_built_in_sprites };
        for Draft { file, text, based_on } in unsaved.drafts {
            let read = |text: String| survey::with_art(Loaded::parse(&file, text.into_bytes(), None)?, &folder);
            let content = match text.map(read).transpose() {
                Ok(opened) => opened.map(|opened| opened.document),
                Err(error) => {
                    self.notices.error(format!("Could not recover {error}"));
                    continue;
                }
            };
            // The file may be gone or broken by now; the work is recovered all the same.
            let _ = self.workspace.load(&file, None);
            self.history.put(&mut self.workspace, "Recover unsaved work", &file, content);
            if let Some(doc) = self.workspace.docs.get_mut(&file) {
                // If the file has changed since the crash, that is a conflict like any other.
                doc.disk.fingerprint = based_on;
            }
            if self.workspace.content(&file).is_some_and(|content| content.level().is_some()) {
                self.show_level(&file);
            }
        }
        self.commit();
        self.notices.info(format!(
            "Recovered the unsaved work in {}.",
            if self.is_scratch() { "the starter project".into() } else { files::shown(&unsaved.project) }
        ));
    }
}
