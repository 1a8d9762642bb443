//! Keeps a recovery copy of unsaved work, and brings one back. A copy stays on disk until it is recovered or refused.

use std::path::{Path, PathBuf};

use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::pending::{Clock, Pending};
use crate::files::recovery::{self, Draft, RecoveryFolder, Unsaved};
use crate::files::{self, Error, Layout};

/// Seconds from a change to its copy. Further changes do not put it off.
const DELAY: f64 = 1.5;

pub struct Recovery {
    /// Where every editor keeps its folder.
    all: PathBuf,
    own: Option<RecoveryFolder>,
    /// Work that is being offered, or will be. It stays locked meanwhile, so that no other editor offers it too.
    offers: Vec<Offer>,
    pub copy: Pending<std::result::Result<(), Error>>,
    /// The generation of the documents that was last copied.
    copied: u64,
    has_copy: bool,
    has_failed: bool,
}

struct Offer {
    folder: RecoveryFolder,
    unsaved: Unsaved,
}

impl Recovery {
    /// If the user's own folder cannot be written, the system's temporary one serves.
    pub fn new(folder: &Path) -> Self {
        let mut all = folder.to_path_buf();
        let mut own = RecoveryFolder::new(&all).ok();
        if own.is_none() {
            all = std::env::temp_dir().join("boxwright-recovery");
            own = RecoveryFolder::new(&all).ok();
        }
        Self { all, own, offers: Vec::new(), copy: Pending::default(), copied: 0, has_copy: false, has_failed: false }
    }

    pub fn starter(&self) -> Option<PathBuf> {
        self.own.as_ref().map(RecoveryFolder::starter)
    }

    /// For a proper exit, after which there is nothing to recover.
    pub fn close(&mut self) {
        self.adopt(None);
    }

    fn adopt(&mut self, folder: Option<RecoveryFolder>) {
        self.copy.finish();
        self.has_copy = true;
        if let Some(old) = std::mem::replace(&mut self.own, folder) {
            old.discard();
        }
    }

    pub fn keep_copy(&mut self, documents: &Documents, clock: &Clock) -> Result {
        let Some(copy_file) = self.own.as_ref().map(RecoveryFolder::copy_file) else { return Ok(()) };
        self.copy.collect();
        let has_work = documents.has_unsaved();
        if self.copied != documents.generation && !self.copy.is_busy() && (has_work || self.has_copy) {
            // A copy of work that has been saved goes at once.
            self.copy.invalidate(clock.now + if has_work { DELAY } else { 0.0 });
        }
        if self.copy.is_due(clock) {
            self.copied = documents.generation;
            self.has_copy = has_work;
            let root = documents.layout.root.clone();
            let unsaved: Vec<_> = documents.unsaved().map(|(file, open)| (file.clone(), open.clone())).collect();
            self.copy.start(clock, move |_| {
                let drafts = unsaved
                    .into_iter()
                    .map(|(file, open)| Draft::new(file, open.now.content.as_ref(), open.fingerprint));
                recovery::write(&copy_file, Unsaved::new(root, drafts.collect()))
            });
        }
        let why = match self.copy.take() {
            None => return Ok(()),
            Some(Ok(result)) => result.err().map(|error| error.to_string()),
            Some(Err(_)) => Some(String::new()),
        };
        let had_failed = std::mem::replace(&mut self.has_failed, why.is_some());
        match why {
            Some(why) if !had_failed => {
                Err(Notice::error(format!("No recovery copy could be kept, so save often. {why}")))
            }
            _ => Ok(()),
        }
    }

    /// Call on entering a project. Finds abandoned work: its own, any that has no folder to be opened in or, for the
    /// starter project, all. Returns word of the copies that cannot be read.
    pub fn find_offers(&mut self, project: &Layout, is_starter: bool) -> Vec<Notice> {
        self.offers.clear();
        self.copied = 0;
        let mut unreadable = Vec::new();
        for folder in RecoveryFolder::abandoned(&self.all) {
            match folder.read() {
                Ok(unsaved) => {
                    let is_homeless = unsaved.is_of(&folder.starter()) || !unsaved.project.is_dir();
                    if is_starter || is_homeless || unsaved.is_of(&project.root) {
                        self.offers.push(Offer { folder, unsaved });
                    }
                }
                Err(error) => unreadable.push(Notice::error(format!(
                    "Unsaved work from an earlier start cannot be read: {}. It is kept, until you delete it, in {}",
                    error.message(),
                    error.file().display()
                ))),
            }
        }
        unreadable
    }

    /// The files of the next offer.
    pub fn offer(&self) -> Option<Vec<PathBuf>> {
        Some(self.offers.first()?.unsaved.drafts.iter().map(|draft| draft.file.clone()).collect())
    }

    /// The offers stay on disk for the next start.
    pub fn put_off(&mut self) {
        self.offers.clear();
    }

    pub fn refuse(&mut self) {
        if !self.offers.is_empty() {
            self.offers.remove(0).folder.discard();
        }
    }

    /// Opens the offer's project with its work as a step, and says what came of each part of that.
    pub fn accept(&mut self, open: &Layout) -> Result<(Documents, Vec<Notice>)> {
        let Offer { folder, unsaved } =
            self.offers.drain(..).next().ok_or(Notice::info("There is nothing to recover."))?;
        // A project may be known by several paths.
        let starter = folder.starter();
        let known = [&starter, &open.root].into_iter().find(|root| unsaved.is_of(root));
        let root = known.unwrap_or(&unsaved.project).clone();
        let drafts = unsaved.seen_from(root.clone()).drafts;
        let mut notices = Vec::new();
        let mut recovered = Vec::new();
        for draft in &drafts {
            match draft.content() {
                Ok(content) => recovered.push((draft.file.clone(), content)),
                Err(error) => {
                    let kept = folder.set_aside(draft)?;
                    notices.push(Notice::error(format!("Could not recover {error}\nIt is kept in {}", kept.display())));
                }
            }
        }
        // Its folder becomes this editor's own, so that the copy is never gone while the work is unsaved.
        self.adopt(Some(folder));
        let mut documents = Documents::open(Layout::at(&root));
        let files: Vec<_> = recovered.iter().map(|(file, _)| file.clone()).collect();
        documents.replace_all("Recover unsaved work", recovered);
        for draft in drafts.iter().filter(|draft| files.contains(&draft.file)) {
            documents.base_on(&draft.file, draft.based_on);
            documents.show_level(&draft.file);
        }
        if !files.is_empty() {
            let part = if notices.is_empty() { "the" } else { "the rest of the" };
            let place = if root == starter { "the starter project".into() } else { files::shown(&root) };
            notices.push(Notice::info(format!("Recovered {part} unsaved work in {place}.")));
        }
        Ok((documents, notices))
    }
}
