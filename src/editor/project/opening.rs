//! Opens whatever it is given, and asks before unsaved work is left behind.

use std::path::{Path, PathBuf};

use super::dialog::Dialog;
use super::recovery::Recovery;
use super::state::{Leaving, OpenProject, Request};
use super::watching::DiskWatch;
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::pending::{Clock, Pending};
use crate::files::{self, Disk, Error, Layout, Starter, has_extension, playtest};
use crate::model::{Document, DocumentKind, Replay};
use crate::tasks::{playtests, traces};

impl OpenProject {
    /// Opens `path`, or else the project that the current folder is in, or else a starter project.
    pub fn new(path: Option<&Path>, recovery_folder: &Path, clock: Clock) -> std::result::Result<Self, Error> {
        let path = path.map(files::absolute);
        if let Some(path) = &path {
            path.metadata().map_err(|error| Error::io(path, "open", &error))?;
        }
        let recovery = Recovery::new(recovery_folder);
        let here = Some(Layout::of(Path::new("."))).filter(|here| here.levels().is_dir());
        let own = path.as_deref().filter(|path| is_own(path));
        let trace = path.as_deref().filter(|path| own.is_none() && traces::is_trace(path));
        let beside_trace = trace.map(Layout::of).filter(|project| project.levels().is_dir());
        let layout = match own.map(project_of).or(here).or(beside_trace) {
            Some(layout) => layout,
            None => {
                let no_folder = || Error::new(recovery_folder, "no folder can be written for a starter project");
                let starter = Layout::at(&recovery.starter().ok_or_else(no_folder)?);
                files::new_project(&starter, Starter::Games)?;
                starter
            }
        };
        let watch = DiskWatch::new(&clock);
        let mut project = Self {
            documents: Documents::open(layout),
            dialog: None,
            job: Pending::default(),
            export: Pending::default(),
            follower: Default::default(),
            leaving: None,
            requests: Vec::from_iter(watch.trouble().map(Request::Tell)),
            clock,
            watch,
            recovery,
        };
        project.begin_work(own);
        match (trace, path.as_deref()) {
            (Some(trace), _) => project.requests.push(Request::OpenTrace(trace.into())),
            (None, Some(foreign)) if own.is_none() => project.offer_import(foreign.into()),
            _ => {}
        }
        project.offer_recovery();
        Ok(project)
    }

    /// Opens a project or a file of one, and offers to import anything else.
    pub fn open(&mut self, path: &Path) -> Result {
        let path = files::absolute(path);
        let is_here = self.documents.file(&path).is_some() || Layout::of(&path) == self.documents.layout;
        if !path.exists() && self.documents.content(&path).is_none() {
            Err(Notice::error(format!("{} is not there.", files::shown(&path))))
        } else if !is_own(&path) {
            if traces::is_trace(&path) {
                self.requests.push(Request::OpenTrace(path));
            } else {
                self.offer_import(path);
            }
            Ok(())
        } else if is_here || playtest::is_playtest(&path) {
            self.show_document(&path)
        } else if self.level_of_replay(&path).is_ok() {
            // A play-tester's replay lies outside the project that it is of.
            self.watch_replay(&path);
            Ok(())
        } else {
            self.leave(Leaving::Open(path))
        }
    }

    pub fn show_document(&mut self, file: &Path) -> Result {
        if file.is_dir() {
            return Ok(());
        }
        if playtest::is_playtest(file) {
            self.requests.push(Request::AddAttempts(file.into()));
            return Ok(());
        }
        // Only the project's own sprites may become documents, since a sprite is known by its name alone.
        let layout = &self.documents.layout;
        let is_stray = self.documents.file(file).is_none() && file.parent() != Some(&layout.sprites());
        if is_stray && !layout.is_level(&Disk, file) && files::read(&Disk, file, Some(DocumentKind::Sprite)).is_ok() {
            return Err(Notice::error(format!("{} is not in the project's sprites folder.", files::shown(file))));
        }
        match self.documents.load(file, None)? {
            Document::Level(_) => self.documents.show_level(file),
            Document::Sprite(_) => self.requests.push(Request::ShowSprite(files::stem(file))),
            Document::Replay(_) => self.watch_replay(file),
            Document::Image(_) | Document::Link(_) => {}
        }
        Ok(())
    }

    /// One that is not among the project's own is a play-tester's.
    fn watch_replay(&mut self, file: &Path) {
        self.requests.push(Request::WatchReplay(file.into()));
        if !file.starts_with(self.documents.layout.replays()) {
            self.requests.push(Request::AddAttempts(file.into()));
        }
    }

    pub fn level_of_replay(&self, file: &Path) -> std::result::Result<PathBuf, Error> {
        playtests::level_of(self.documents.levels(), file, &*self.documents.loader().replay(file)?)
    }

    pub fn leave(&mut self, leaving: Leaving) -> Result {
        self.documents.commit();
        self.leaving = Some(leaving);
        if !self.documents.has_unsaved() {
            return self.go_on_leaving();
        }
        self.dialog = Some(Dialog::Unsaved);
        Ok(())
    }

    pub(super) fn go_on_leaving(&mut self) -> Result {
        match self.leaving.take() {
            None => {}
            Some(Leaving::Quit) => {
                self.export.finish();
                self.recovery.close();
                self.requests.push(Request::Quit);
            }
            Some(Leaving::Open(path)) => self.enter(project_of(&path), Some(&path)),
            Some(Leaving::NewProject(folder, starter)) => {
                files::new_project(&Layout::at(&folder), starter)?;
                self.enter(Layout::at(&folder), None);
            }
        }
        Ok(())
    }

    fn enter(&mut self, layout: Layout, file: Option<&Path>) {
        self.documents.replace_with(Documents::open(layout));
        self.begin_work(file);
        self.offer_recovery();
    }

    /// Call once the documents are a new project's. `file` is one of Boxwright's own, to show.
    fn begin_work(&mut self, file: Option<&Path>) {
        self.job = Pending::default();
        self.follower = Default::default();
        self.requests.push(Request::StartOver);
        self.take_up_folder();
        for error in self.documents.troubles() {
            self.tell(error);
        }
        if let Some(file) = file {
            self.show_document(file).unwrap_or_else(|notice| self.tell(notice));
        }
    }

    /// Call once the project is in another folder.
    pub(super) fn take_up_folder(&mut self) {
        self.watch.look_again(self.clock.now);
        if !self.is_starter() {
            self.requests.push(Request::Remember(self.root().into()));
        }
    }

    fn offer_recovery(&mut self) {
        let is_starter = self.is_starter();
        for notice in self.recovery.find_offers(&self.documents.layout, is_starter) {
            self.tell(notice);
        }
        self.dialog = self.recovery.offer().map(Dialog::Recover).or(self.dialog.take());
    }

    pub(super) fn recover(&mut self) -> Result {
        let (documents, notices) = self.recovery.accept(&self.documents.layout)?;
        self.documents.replace_with(documents);
        self.begin_work(None);
        self.requests.extend(notices.into_iter().map(Request::Tell));
        Ok(())
    }
}

/// Whether it is a project, or a file of Boxwright's.
fn is_own(path: &Path) -> bool {
    path.is_dir() || has_extension(path, "ron") || playtest::is_playtest(path)
}

/// The project that `path` belongs to. A replay belongs to its level's.
fn project_of(path: &Path) -> Layout {
    let is_attempt = || playtest::is_playtest(path) || Replay::load(path).is_ok();
    let is_stray = path.is_file() && !Layout::of(path).levels().is_dir();
    let may_be_replay = is_stray || (path.is_file() && !Layout::of(path).is_level(&Disk, path));
    if may_be_replay && is_attempt() { playtests::project_of(path) } else { Layout::of(path) }
}
