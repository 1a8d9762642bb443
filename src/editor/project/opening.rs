//! Opens whatever it is given, and asks before unsaved work is left behind.

use std::path::{Path, PathBuf};

use super::{History, Workspace};
use crate::editor::{Dialog, Editor, Effect};
use crate::files::{self, Error, Layout, built_in, has_extension};
use crate::model::{Document, DocumentKind};

const MOST_RECENT: usize = 8;

/// What is to happen once the unsaved work is saved or given up.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Quit,
    Open(PathBuf),
    NewProject(PathBuf),
}

impl Editor {
    /// Whether the project is the starter, which has no folder of the user's yet.
    pub fn is_scratch(&self) -> bool {
        self.autosave.scratch().is_some_and(|scratch| files::absolute(&scratch) == self.workspace.layout.root)
    }

    /// Opens a project or a file of one, and offers to import anything else.
    pub(in crate::editor) fn open(&mut self, path: &Path) {
        let path = files::absolute(path);
        let is_own = path.is_dir() || has_extension(&path, "ron");
        let is_replay = || files::read_as(&path, DocumentKind::Replay).is_ok();
        match () {
            () if !path.exists() && self.workspace.content(&path).is_none() => {
                self.notices.error(format!("{} is not there.", files::shown(&path)))
            }
            () if has_extension(&path, "png") => self.begin_new_sprite(&path),
            () if !is_own => self.begin_import(path),
            () if self.workspace.doc(&path).is_some() || Layout::of(&path) == self.workspace.layout => {
                self.show_document(&path)
            }
            // A play-tester's replay lies outside the project that it is of.
            () if is_replay() && self.level_for_replay(&path).is_ok() => self.watch_replay(&path),
            () => self.leave(Leaving::Open(path)),
        }
    }

    pub(in crate::editor) fn show_document(&mut self, file: &Path) {
        if file.is_dir() {
            return;
        }
        // Only the project's own sprites may become documents, since a sprite is known by its name alone.
        let is_stray_sprite = || {
            file.parent() != Some(&self.workspace.layout.sprites())
                && files::read_as(file, DocumentKind::Sprite).is_ok()
        };
        if self.workspace.doc(file).is_none() && !self.workspace.layout.is_level(file) && is_stray_sprite() {
            return self.notices.error(format!("{} is not in the project's sprites folder.", files::shown(file)));
        }
        match self.workspace.load(file, None) {
            Ok(Document::Level(_)) => self.show_level(file),
            Ok(Document::Sprite(_)) => self.workbench.show(files::stem(file)),
            Ok(Document::Replay(_)) => self.watch_replay(file),
            Err(error) => self.notices.error(error.to_string()),
        }
    }

    pub(in crate::editor) fn leave(&mut self, leaving: Leaving) {
        self.commit();
        self.leaving = Some(leaving);
        if self.workspace.unsaved().next().is_some() {
            self.dialog = Some(Dialog::Unsaved);
        } else {
            self.go_on_leaving();
        }
    }

    pub(in crate::editor) fn go_on_leaving(&mut self) {
        match self.leaving.take() {
            None => {}
            Some(Leaving::Quit) => {
                self.close();
                self.effects.push(Effect::Quit);
            }
            Some(Leaving::Open(path)) => self.enter_project(project_of(&path), Some(&path)),
            Some(Leaving::NewProject(folder)) => match built_in::write_project(&Layout::at(&folder)) {
                Ok(_) => self.enter_project(Layout::at(&folder), None),
                Err(error) => self.notices.error(error.to_string()),
            },
        }
    }

    pub(in crate::editor) fn enter_project(&mut self, layout: Layout, file: Option<&Path>) {
        (self.workspace, self.history) = (Workspace::open(layout), History::default());
        self.show_first(file);
    }

    /// Shows `file`, or else the first level that can be read.
    pub(in crate::editor) fn show_first(&mut self, file: Option<&Path>) {
        self.forget_project();
        self.entered_project();
        let art = self.workspace.docs().filter_map(|(_, doc)| doc.bad_art.as_ref());
        for error in self.workspace.broken.values().chain(art).cloned().collect::<Vec<Error>>() {
            self.notices.error(error.to_string());
        }
        file.into_iter().for_each(|file| self.show_document(file));
        let sprite = self.workbench.sprite.clone().filter(|_| self.level_file.is_none());
        self.ensure_a_level();
        sprite.into_iter().for_each(|sprite| self.workbench.show(sprite));
    }

    /// Falls back to the first level that can be read, if the one that was shown is gone.
    pub(in crate::editor) fn ensure_a_level(&mut self) {
        if self.level_file.as_ref().is_some_and(|file| self.workspace.content(file).is_some()) {
            return;
        }
        self.level_file = None;
        let untried = self.workspace.levels().iter().filter(|file| !self.workspace.broken.contains_key(*file));
        for file in untried.cloned().collect::<Vec<_>>() {
            match self.workspace.load(&file, Some(DocumentKind::Level)) {
                Ok(_) => return self.show_level(&file),
                Err(error) => self.notices.error(error.to_string()),
            }
        }
    }

    pub(super) fn entered_project(&mut self) {
        self.reloader.look_again(self.now);
        let root = &self.workspace.layout.root;
        // A path that is not Unicode could not be stored.
        if !self.is_scratch() && root.to_str().is_some() {
            self.preferences.recent.retain(|other| other != root);
            self.preferences.recent.insert(0, root.clone());
            self.preferences.recent.truncate(MOST_RECENT);
        }
    }
}

/// The project that `path` belongs to. A replay belongs to its level's.
pub fn project_of(path: &Path) -> Layout {
    let is_level = Layout::of(path).is_level(path);
    let replay = (!is_level && path.is_file()).then(|| crate::model::Replay::load(path).ok()).flatten();
    let level = replay.map(|replay| files::resolve(path, &replay.level)).filter(|level| level.is_file());
    Layout::of(level.as_deref().unwrap_or(path))
}
