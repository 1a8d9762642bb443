//! The open project, and what it asks of the rest of the editor.

use std::path::{Path, PathBuf};

use super::dialog::{Dialog, Pick};
use super::drafts::SpriteDraft;
use super::follower::Follower;
use super::recovery::Recovery;
use super::watching::DiskWatch;
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::pending::{Clock, Pending};
use crate::files::{Layout, Starter};
use crate::model::{Level, Name, Replay};
use crate::tasks::import::Imported;
use crate::tasks::{NewFiles, Progress};

pub struct OpenProject {
    pub documents: Documents,
    pub dialog: Option<Dialog>,
    /// Long work that the designer has asked for. There is one at a time.
    pub job: Pending<Result<Done>>,
    /// It is apart from the job, which a save must not cancel. It ends with what to say.
    pub(super) export: Pending<Result<String>>,
    pub clock: Clock,
    pub follower: Follower,
    pub(super) leaving: Option<Leaving>,
    pub(super) watch: DiskWatch,
    pub(super) recovery: Recovery,
    pub(super) requests: Vec<Request>,
}

/// What a project cannot do by itself.
pub enum Request {
    Tell(Notice),
    /// Takes back the notice with this text.
    Dismiss(String),
    ShowLinks,
    /// Its documents are now another project's.
    StartOver,
    /// Puts this folder among the recent projects.
    Remember(PathBuf),
    /// The tool in use may say what the picture is for.
    AskAboutSprite(Box<SpriteDraft>),
    ShowSprite(Name),
    PickSprite(Name),
    /// Gives the workbench the window, for a new tileset that has no shapes yet.
    MarkTileset,
    WatchReplay(PathBuf),
    AddAttempts(PathBuf),
    OpenTrace(PathBuf),
    /// Gives the sprite in the workbench the movement that matches the open trace.
    UseMatch,
    /// A path has been chosen for something that needs more than the documents.
    Picked(Pick, PathBuf),
    Quit,
}

/// What is to happen once the unsaved work is saved or given up.
pub enum Leaving {
    Quit,
    Open(PathBuf),
    NewProject(PathBuf, Starter),
}

/// What a job came to.
pub enum Done {
    Said(String),
    /// A new attempt for the replay in this file.
    Solved(Box<Replay>, PathBuf),
    /// With the sprites that it needs.
    Generated(Level, NewFiles),
    PictureRead(Box<SpriteDraft>),
    Imported(Imported),
}

impl OpenProject {
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn tell(&mut self, notice: impl Into<Notice>) {
        self.requests.push(Request::Tell(notice.into()));
    }

    pub fn start_job(&mut self, work: impl FnOnce(&Progress) -> Result<Done> + Send + 'static) {
        self.job.start(&self.clock, work);
    }

    /// Whether it is the starter project, which has no folder of the user's yet.
    pub fn is_starter(&self) -> bool {
        self.recovery.starter().is_some_and(|starter| Layout::at(&starter) == self.documents.layout)
    }

    /// Whether a dialog keeps the rest of the window from being used.
    pub fn is_asking(&self) -> bool {
        self.dialog.as_ref().is_some_and(Dialog::is_modal)
    }

    pub(super) fn root(&self) -> &Path {
        &self.documents.layout.root
    }
}
