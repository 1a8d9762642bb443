//! Exports the whole project for an engine: when asked, and after each save if the designer wishes.

use std::path::PathBuf;
use std::sync::Mutex;

use super::dialog::Dialog;
use super::state::{OpenProject, Request};
use crate::editor::notices::{Notice, Result};
use crate::editor::preferences::ExportChoices;
use crate::files::{self, shown};
use crate::model::{Named, capitalised, counted};
use crate::tasks::export::{self, Delivery, Target};

/// One export writes at a time, so that an older one cannot end after a newer.
static WRITING: Mutex<()> = Mutex::new(());

impl OpenProject {
    pub fn ask_about_export(&mut self) {
        let target = Target::Godot;
        let first = || ExportChoices { target, folder: self.usual_export_folder(target), on_save: false };
        self.dialog = Some(Dialog::Export(self.last_export.clone().unwrap_or_else(first)));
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

    pub(super) fn export_as(&mut self, choices: ExportChoices) {
        self.last_export = Some(choices.clone());
        self.requests.push(Request::RememberExport(choices));
        self.export_again();
    }

    pub fn export_again(&mut self) {
        self.start_exporting(true);
    }

    pub(super) fn export_after_save(&mut self) {
        if self.last_export.as_ref().is_some_and(|choices| choices.on_save) {
            self.start_exporting(false);
        }
    }

    fn start_exporting(&mut self, was_asked: bool) {
        let Some(ExportChoices { target, folder, .. }) = self.last_export.clone() else {
            return self.ask_about_export();
        };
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
        self.tell(Notice::info(result.map_err(|_| Notice::error("The export failed. Your work is safe."))??));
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
