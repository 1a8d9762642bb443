//! What goes on in the background: the job, the plan of an import, the watch on the files, and the recovery copy.

use std::path::PathBuf;

use super::dialog::{Dialog, Naming};
use super::state::{Done, OpenProject, Request};
use crate::analysis::generator::Recipe;
use crate::editor::documents::Change;
use crate::editor::notices::{Notice, Result};
use crate::editor::pending::earliest;
use crate::files::shown;
use crate::model::{Document, Level};
use crate::picture::Overlays;
use crate::tasks::render::{self, Subject};
use crate::tasks::{NewFiles, export, generate, share};

impl OpenProject {
    pub fn update(&mut self) {
        self.job.collect();
        self.finish_export().unwrap_or_else(|notice| self.tell(notice));
        self.watch.update(&self.documents, &self.clock);
        self.follower.update(&self.documents, &self.clock);
        if let Some(Dialog::Import(draft)) = &mut self.dialog {
            draft.update(&self.documents, &self.clock);
        }
        // What has come may be a step of its own, or a question.
        if self.documents.history.open_step().is_none() {
            self.take_up_changes();
            self.finish_round().unwrap_or_else(|notice| self.tell(notice));
            self.finish_job().unwrap_or_else(|notice| self.tell(notice));
        }
        self.recovery.keep_copy(&self.documents, &self.clock).unwrap_or_else(|notice| self.tell(notice));
    }

    /// When it next needs an update.
    pub fn due(&self) -> Option<f64> {
        let import = if let Some(Dialog::Import(draft)) = &self.dialog { draft.plan.due() } else { None };
        let watching = earliest([self.watch.survey.due(), self.follower.round.due()]);
        earliest([self.job.redraw_due(&self.clock), watching, self.recovery.copy.due(), import])
    }

    pub fn is_busy(&self) -> bool {
        let is_planning = matches!(&self.dialog, Some(Dialog::Import(draft)) if draft.plan.is_busy());
        let is_watching = self.watch.survey.is_busy() || self.follower.round.is_busy();
        self.job.is_busy() || self.export.is_busy() || is_watching || self.recovery.copy.is_busy() || is_planning
    }

    fn take_up_changes(&mut self) {
        if matches!(self.dialog, Some(Dialog::Conflict { .. } | Dialog::Recover(_))) {
            return;
        }
        // After the project's own files, since a pull may bring a source along with what has followed it.
        if self.watch.survey.value().is_some() {
            self.follower.round.invalidate(self.clock.now);
        }
        for change in self.watch.take_up(&mut self.documents, &self.clock) {
            match change {
                Change::News(notice) => self.tell(notice),
                Change::Conflict(_) if self.dialog.is_some() => self.watch.look_again(self.clock.now + 1.0),
                Change::Conflict(conflict) => self.dialog = Some(Dialog::Conflict { conflict, is_saving: false }),
            }
        }
    }

    fn finish_job(&mut self) -> Result {
        if self.is_asking() {
            return Ok(());
        }
        let Some(result) = self.job.take() else { return Ok(()) };
        match result.map_err(|_| Notice::error("That failed, and nothing was changed. Your work is safe."))?? {
            Done::Said(text) => self.tell(Notice::info(text)),
            Done::Solved(replay, file) => {
                self.documents.replace_all("Solve a replay again", [(file, Some((*replay).into()))])
            }
            Done::Generated(level, sprites) => self.add_generated(level, sprites),
            Done::PictureRead(draft) => self.requests.push(Request::AskAboutSprite(draft)),
            Done::Imported(imported) => self.add_imported(imported)?,
        }
        Ok(())
    }

    pub fn start_export(&mut self, file: PathBuf, out: PathBuf) {
        let loader = self.documents.loader();
        self.start_job(move |_| {
            export::export(&loader, &file, &out)?;
            Ok(Done::Said(format!("Exported {}.", shown(&out))))
        });
    }

    /// What play-testers see the project called.
    pub(super) fn title(&self) -> String {
        if self.is_starter() { "Boxwright".into() } else { share::title_of(&self.documents.layout) }
    }

    pub(super) fn start_sharing(&mut self, out: PathBuf) {
        let loader = self.documents.loader();
        let project = self.documents.layout.clone();
        let title = self.title();
        self.start_job(move |_| {
            share::share(&loader, &project, &title, &out)?;
            Ok(Done::Said(format!("Saved {}. Send it to your testers; it opens in a browser.", shown(&out))))
        });
    }

    pub fn start_render(&mut self, subject: Subject, overlays: Overlays, out: PathBuf) {
        self.start_job(move |progress| {
            let rendered = render::render(subject, &out, render::RenderOptions { scale: None, overlays }, progress)?;
            let notes: String = rendered.notes.iter().map(|note| format!("; {note}")).collect();
            Ok(Done::Said(format!("Saved {}{notes}.", shown(&out))))
        });
    }

    pub(super) fn start_generating(&mut self, recipe: Recipe) {
        let loader = self.documents.loader();
        let project = self.documents.layout.clone();
        self.start_job(move |progress| {
            let (generated, sprites) = generate::generate(&recipe, &loader, &project, progress)?;
            Ok(Done::Generated(generated.level, sprites))
        });
    }

    fn add_generated(&mut self, level: Level, mut files: NewFiles) {
        let name = self.free_name(&Naming::NewLevel, &level.settings().name.to_lowercase().replace(' ', "-"));
        let file = self.documents.layout.level(&name);
        files.documents.insert(file.clone(), Document::Level(level));
        self.add_files("New level from seed", files);
        self.documents.show_level(&file);
    }
}
