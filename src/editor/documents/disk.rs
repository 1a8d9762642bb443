//! Takes up what other programs do to the project's files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::open::Documents;
use crate::editor::notices::Notice;
use crate::files::{self, Disk, Error, Fingerprint, Layout, Loaded, Source};
use crate::model::DocumentKind;
use crate::tasks::FileCache;

/// What the editor knew of a file when a survey began.
#[derive(Clone, Copy, PartialEq)]
struct Known {
    kind: DocumentKind,
    fingerprint: Option<Fingerprint>,
}

/// How the files on disk differ from what the editor knew of them.
pub struct Survey {
    /// Those in which a change would matter.
    pub folders: BTreeSet<PathBuf>,
    levels: Vec<PathBuf>,
    changes: Vec<(PathBuf, Known, OnDisk)>,
}

enum OnDisk {
    Read(Box<Loaded>),
    /// It is there and cannot be read. It may be half written.
    Broken(Error),
    Gone,
}

/// A file that changed on disk while it had unsaved edits here.
#[derive(Debug)]
pub struct Conflict {
    pub file: PathBuf,
    pub theirs: Result<Loaded, Error>,
    fingerprint: Option<Fingerprint>,
}

/// What the designer must hear of a survey.
pub enum Change {
    News(Notice),
    Conflict(Box<Conflict>),
}

fn survey(project: &Layout, mut known: BTreeMap<PathBuf, Known>) -> Survey {
    for file in files::ron_files(&Disk, &project.sprites(), 1) {
        known.entry(file).or_insert(Known { kind: DocumentKind::Sprite, fingerprint: None });
    }
    for file in project.link_files() {
        known.entry(file).or_insert(Known { kind: DocumentKind::Link, fingerprint: None });
    }
    let levels = project.level_files(&Disk);
    let targets = known.keys().filter_map(|file| file.canonicalize().ok());
    let all = known.keys().chain(&levels).cloned().chain(targets);
    let mut folders: BTreeSet<_> = all.filter_map(|file| Some(file.parent()?.into())).collect();
    folders.extend([project.root.clone(), project.levels(), project.sprites(), project.replays(), project.links()]);
    let changes = known.into_iter().filter_map(|(file, known)| Some((file.clone(), known, compare(&file, known)?)));
    Survey { folders, levels, changes: changes.collect() }
}

/// `None` if it is as it was known.
fn compare(file: &Path, known: Known) -> Option<OnDisk> {
    if !file.exists() {
        return known.fingerprint.map(|_| OnDisk::Gone);
    }
    let loaded = match Disk.read(file) {
        Ok(bytes) if Some(Fingerprint::of(&bytes)) == known.fingerprint => return None,
        bytes => bytes.and_then(|bytes| Loaded::parse(file, bytes, Some(known.kind))),
    };
    Some(loaded.map(Box::new).map_or_else(OnDisk::Broken, OnDisk::Read))
}

impl Documents {
    /// A survey to make on another thread.
    pub fn survey(&self) -> impl FnOnce() -> Survey + use<> {
        let unread = |file: &PathBuf, kind| (file.clone(), Known { kind, fingerprint: None });
        let broken_levels = self.levels().iter().filter(|file| self.broken.contains_key(*file));
        let mut known: BTreeMap<_, _> = broken_levels.map(|file| unread(file, DocumentKind::Level)).collect();
        known.extend(self.art.values().map(|art| unread(&art.file, DocumentKind::Image)));
        known.extend(
            self.files().map(|(file, open)| (file.clone(), Known { kind: open.kind, fingerprint: open.fingerprint })),
        );
        let project = self.layout.clone();
        move || survey(&project, known)
    }

    /// Reloads what has no edits here, each file as a step.
    pub fn take_up(&mut self, survey: Survey) -> Vec<Change> {
        let troubles = self.troubles();
        let was_broken = std::mem::take(&mut self.broken);
        self.levels_on_disk = survey.levels;
        self.cache = FileCache::default();
        let mut changes = Vec::new();
        for (_, open) in self.files.iter_mut().filter(|(file, open)| open.is_missing && file.exists()) {
            open.is_missing = false;
        }
        for (file, known, on_disk) in survey.changes {
            // It may have been saved from here while the survey ran.
            if self.file(&file).is_none_or(|open| open.fingerprint == known.fingerprint) {
                changes.extend(self.take_up_file(&file, on_disk, was_broken.get(&file)));
            }
        }
        self.refresh();
        let new = self.troubles().into_iter().filter(|error| !troubles.contains(error));
        changes.extend(
            new.filter(|error| !self.broken.contains_key(error.file())).map(|error| Change::News(error.into())),
        );
        changes
    }

    fn take_up_file(&mut self, file: &Path, on_disk: OnDisk, was_broken: Option<&Error>) -> Option<Change> {
        let shown = files::shown(file);
        match (on_disk, self.files.get_mut(file)) {
            (OnDisk::Broken(error), open) => {
                let comfort = if open.is_some() { "\nThe last good version stays open." } else { "" };
                let news = (was_broken != Some(&error)).then(|| Notice::error(format!("{error}{comfort}")));
                self.broken.insert(file.into(), error);
                news.map(Change::News)
            }
            (OnDisk::Gone, None) => None,
            // A whole folder that is gone may only have been unplugged or swapped.
            (OnDisk::Gone, Some(open)) if open.is_unsaved() || !file.parent().is_some_and(Path::is_dir) => {
                open.is_missing = true;
                None
            }
            (OnDisk::Gone, Some(_)) => {
                self.reload(file, None);
                Some(Change::News(Notice::info(format!("{shown} was deleted on disk. Undo brings it back."))))
            }
            (OnDisk::Read(loaded), None) => {
                self.take_in(file, *loaded);
                None
            }
            (OnDisk::Read(loaded), Some(open)) if open.is_edited() => {
                let fingerprint = Some(loaded.fingerprint);
                Some(Change::Conflict(Conflict { file: file.into(), theirs: Ok(*loaded), fingerprint }.into()))
            }
            (OnDisk::Read(loaded), Some(_)) => {
                let steps = self.history.done();
                self.reload(file, Some(*loaded));
                let news = Notice::info(format!("Reloaded {shown}, which changed on disk."));
                (self.history.done() > steps).then_some(Change::News(news))
            }
        }
    }

    fn reload(&mut self, file: &Path, loaded: Option<Loaded>) {
        let fingerprint = loaded.as_ref().map(|loaded| loaded.fingerprint);
        let line_end = loaded.as_ref().map(|loaded| loaded.line_end);
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let step = format!("Reload {}", name.trim_end_matches(".ron"));
        self.replace_all(&step, [(file.into(), loaded.map(|loaded| loaded.content))]);
        self.mark_saved(file, fingerprint, line_end);
    }

    /// For a file that a save has found changed.
    pub fn conflict(&self, file: PathBuf) -> Conflict {
        let theirs = files::read(&Disk, &file, self.file(&file).map(|open| open.kind));
        Conflict { fingerprint: Fingerprint::of_file(&file), theirs, file }
    }

    pub fn take_theirs(&mut self, conflict: Conflict) -> Result<(), Error> {
        self.reload(&conflict.file, Some(conflict.theirs?));
        Ok(())
    }

    /// The next save may replace the one on disk.
    pub fn keep_mine(&mut self, conflict: Conflict) {
        let saved = self.revision_of(conflict.theirs.ok().map(|theirs| theirs.content));
        if let Some(open) = self.files.get_mut(&conflict.file) {
            open.saved = saved;
            open.fingerprint = conflict.fingerprint;
        }
    }

    /// For recovered work: if its file has changed since the work began, that is a conflict like any other.
    pub fn base_on(&mut self, file: &Path, fingerprint: Option<Fingerprint>) {
        if let Some(open) = self.files.get_mut(file) {
            open.fingerprint = fingerprint;
        }
    }
}
