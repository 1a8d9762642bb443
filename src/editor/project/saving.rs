//! Saves, and the questions that a refused one leads to.

use std::path::{Path, PathBuf};

use super::dialog::{Dialog, Pick};
use super::naming::moved;
use super::state::OpenProject;
use crate::editor::documents::{Conflict, Refusal};
use crate::editor::notices::{Notice, Result};
use crate::editor::preferences::Exports;
use crate::files::{self, Fingerprint, Layout};
use crate::model::{Document, Keep, Named};

impl OpenProject {
    /// Goes on with whatever was waiting for it. If it is refused, a dialog says why.
    pub fn save(&mut self, exports: &Exports) -> Result {
        self.documents.commit();
        if self.is_starter() {
            self.dialog = Some(Dialog::Pick(Pick::SaveProjectAs));
            return Ok(());
        }
        let result = self.documents.save_all();
        if result.is_ok() {
            self.export_after_save(exports);
        }
        self.after_save(result)
    }

    fn after_save(&mut self, result: std::result::Result<(), Refusal>) -> Result {
        self.dialog = match result {
            Ok(()) => return self.go_on_leaving(),
            Err(Refusal::Changed(file)) => {
                Some(Dialog::Conflict { conflict: self.documents.conflict(file).into(), is_saving: true })
            }
            Err(Refusal::Failed(error)) => Some(Dialog::SaveFailed(error)),
        };
        Ok(())
    }

    /// Saves just these. In the starter project they wait, with all the rest, for a folder.
    pub(super) fn save_now(&mut self, files: Vec<PathBuf>) -> Result {
        if self.is_starter() && files.iter().all(|file| file.starts_with(self.root())) {
            return Ok(());
        }
        let result = self.documents.save(files);
        self.after_save(result)
    }

    /// One step that is saved at once, over whatever is there. Says whether it was.
    pub fn put_and_save(&mut self, step: &str, file: &Path, content: Document) -> Result<bool> {
        let old = if file.exists() { self.documents.load(file, None).ok() } else { None };
        if let Some(old) = old.filter(|old| old.kind() != content.kind()) {
            return Err(Notice::error(format!(
                "{} is a {}, and was not replaced.",
                files::shown(file),
                old.kind().name()
            )));
        }
        self.documents.replace_all(step, [(file.into(), Some(content))]);
        self.documents.base_on(file, Fingerprint::of_file(file));
        self.save_now(vec![file.into()])?;
        Ok(!self.is_asking())
    }

    /// The level goes on under its new name, and its old file is left as it was last saved.
    pub(super) fn save_level_as(&mut self, file: &Path) -> Result {
        let Some(old) = self.documents.level_file().map(Path::to_path_buf) else { return Ok(()) };
        let level = Document::Level(self.documents.level().clone());
        if Layout::of(file) != self.documents.layout {
            files::save_document(file, &level)?;
            self.tell(Notice::info(format!("Saved a copy as {}, outside this project.", files::shown(file))));
            return Ok(());
        }
        let is_saved = self.put_and_save("Save level as", file, moved(level, &old, file))?;
        if is_saved && old != file {
            self.documents.revert("Leave the old level as saved", &old);
            self.documents.show_level(file);
        }
        Ok(())
    }

    pub(super) fn save_project_as(&mut self, folder: &Path, exports: &mut Exports) -> Result {
        let last_export = exports.get(self.root()).cloned();
        let result = self.documents.save_into(Layout::at(folder));
        if result.is_ok() {
            exports.extend(last_export.map(|choices| (self.root().into(), choices)));
            self.take_up_folder();
            self.tell(Notice::info(format!("Saved the project in {}.", files::shown(folder))));
        }
        self.after_save(result.map_err(Refusal::Failed))
    }

    pub(super) fn settle_conflict(&mut self, conflict: Conflict, keep: Keep) -> Result {
        match keep {
            Keep::Mine => self.documents.keep_mine(conflict),
            Keep::Theirs => self.documents.take_theirs(conflict)?,
        }
        Ok(())
    }
}
