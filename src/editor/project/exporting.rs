//! Exports the whole project for an engine: when asked, and after each save if the designer wishes.

use std::path::PathBuf;
use std::sync::Mutex;

use super::dialog::Dialog;
use super::state::OpenProject;
use crate::editor::notices::{Notice, Result};
use crate::editor::preferences::{ExportChoices, Exports};
use crate::files::{self, shown};
use crate::model::{Named, capitalised, counted};
use crate::tasks::export::{self, Delivery, Target};

/// One export writes at a time, so that an older one cannot end after a newer.
static WRITING: Mutex<()> = Mutex::new(());

impl OpenProject {
    pub fn ask_about_export(&mut self, exports: &Exports) {
        let target = Target::Godot;
        let first = || ExportChoices { target, folder: self.usual_export_folder(target), on_save: false };
        self.dialog = Some(Dialog::Export(exports.get(self.root()).cloned().unwrap_or_else(first)));
    }

    /// A folder that the designer has not chosen follows the target.
    pub(super) fn change_export(&mut self, old: &ExportChoices, mut new: ExportChoices) {
        if new.folder == self.usual_export_folder(old.target) {
            new.folder = self.usual_export_folder(new.target);
        }
        self.dialog = Some(Dialog::Export(new));
    }

    fn usual_export_folder(&self, target: Target) -> PathBuf {
        let home = if self.is_starter() { files::absolute(".".as_ref()) } else { self.root().into() };
        home.join("export").join(target.name())
    }

    pub(super) fn export_as(&mut self, choices: ExportChoices, exports: &mut Exports) {
        self.start_exporting(&choices, true);
        exports.insert(self.root().into(), choices);
    }

    pub fn export_again(&mut self, exports: &Exports) {
        match exports.get(self.root()) {
            Some(last) => self.start_exporting(last, true),
            None => self.ask_about_export(exports),
        }
    }

    pub(super) fn export_after_save(&mut self, exports: &Exports) {
        if let Some(last) = exports.get(self.root()).filter(|last| last.on_save) {
            self.start_exporting(last, false);
        }
    }

    fn start_exporting(&mut self, choices: &ExportChoices, was_asked: bool) {
        let ExportChoices { target, folder, .. } = choices.clone();
        let loader = self.documents.loader();
        let project = self.documents.layout.clone();
        let title = self.title();
        self.export.start(&self.clock, move |progress| {
            let _turn = WRITING.lock();
            if progress.is_cancelled() {
                return Err(Notice::info("A newer export took the place of this one."));
            }
            let delivery = export::export_project(&loader, &project, &title, target, &folder)?;
            Ok(describe(&delivery, &shown(&folder), was_asked))
        });
    }

    pub(super) fn finish_export(&mut self) -> Result {
        self.export.collect();
        let Some(result) = self.export.take() else { return Ok(()) };
        let news = result.map_err(|_| Notice::error("The export failed. Your work is safe."))??;
        self.tell(Notice::info(news));
        Ok(())
    }
}

fn describe(Delivery { files, kept, notes, .. }: &Delivery, folder: &str, with_notes: bool) -> String {
    let mut text = format!("Exported {} to {folder}.", counted(files.len(), "file"));
    if let Some(first) = kept.first().and_then(|file| file.file_name()) {
        let more = if kept.len() > 1 { format!(" and {} more", kept.len() - 1) } else { String::new() };
        text += &format!(" Left as you changed it: {}{more}.", first.display());
    }
    text.extend(notes.iter().filter(|_| with_notes).map(|note| format!(" {}.", capitalised(note))));
    text
}
