//! Long work that the designer asks for: exports, pictures, generated levels and sweeps.

use std::path::PathBuf;

use super::{Dialog, Editor, Naming, SpriteDraft};
use crate::analysis::generator::Recipe;
use crate::analysis::vary::Variation;
use crate::files::shown;
use crate::model::{DocumentKind, Replay};
use crate::tasks::generate::{self, Made};
use crate::tasks::import::Written;
use crate::tasks::render::{self, Subject};
use crate::tasks::{export, sweep};

/// What a chore came to.
pub enum Done {
    Said(String),
    /// A new run for the replay in this file.
    Solved(Box<Replay>, PathBuf),
    Generated(Box<Made>),
    PictureRead(Box<SpriteDraft>),
    Imported(Written),
}

impl Editor {
    pub(super) fn finish_chores(&mut self) {
        self.background.chore.collect();
        // Its result may be a step of its own, or a question.
        if self.is_dragging() || self.dialog.as_ref().is_some_and(Dialog::is_modal) {
            return;
        }
        match self.background.chore.take() {
            None => {}
            Some(Err(why)) => self.notices.error(why),
            Some(Ok(Done::Said(text))) => self.notices.info(text),
            Some(Ok(Done::Solved(replay, file))) => self.replace_replay("Solve a run again", &file, *replay),
            Some(Ok(Done::Generated(made))) => self.add_generated(*made),
            Some(Ok(Done::PictureRead(draft))) => self.ask_about_sprite(draft),
            Some(Ok(Done::Imported(written))) => self.show_import(&written),
        }
    }

    pub(super) fn begin_export(&mut self, kind: DocumentKind, out: PathBuf) {
        let sprite_file = self.workbench.sprite.as_ref().map(|name| self.workspace.sprite_file(name));
        let Some(file) = (if kind == DocumentKind::Sprite { sprite_file } else { self.level_file.clone() }) else {
            return;
        };
        let shelf = self.workspace.shelf();
        self.background.chore.start(&self.waker, move |_| {
            export::export(&shelf, &file, &out)
                .map(|_| Done::Said(format!("Exported {}.", shown(&out))))
                .map_err(|error| error.to_string())
        });
    }

    pub(super) fn begin_render(&mut self, kind: DocumentKind, out: PathBuf) {
        let (stage, name) = (self.session.stage().clone(), self.workbench.sprite.clone());
        let subject = match (kind, name) {
            (DocumentKind::Sprite, Some(name)) => {
                Subject::Sprite(stage.sprites.or_placeholder(&name).clone(), self.role(&name))
            }
            (DocumentKind::Replay, _) => Subject::Run(stage, self.attempt_shown()),
            _ => Subject::Level(stage),
        };
        let options = render::Options { scale: None, overlays: self.preferences.overlays };
        self.background.chore.start(&self.waker, move |progress| {
            let rendered = render::render(subject, &out, options, progress).map_err(|error| error.to_string())?;
            let notes: String = rendered.notes.iter().map(|note| format!("; {note}")).collect();
            Ok(Done::Said(format!("Saved {}{notes}.", shown(&out))))
        });
    }

    pub(super) fn begin_generating(&mut self, recipe: Recipe) {
        let (sprites, project) = (self.workspace.sprites().clone(), self.workspace.layout.clone());
        self.background.chore.start(&self.waker, move |progress| {
            generate::generate(&recipe, &sprites, &project, progress).map(|made| Done::Generated(made.into()))
        });
    }

    fn add_generated(&mut self, made: Made) {
        match generate::copy_sprites(&made.borrowed, &self.workspace.layout) {
            Ok(copied) => self.load_all(&copied),
            Err(error) => self.notices.error(error.to_string()),
        }
        let level = made.generated.level;
        let name = self.free_name(&Naming::NewLevel, &level.settings().name.to_lowercase().replace(' ', "-"));
        let file = self.workspace.layout.levels().join(format!("{name}.ron"));
        self.commit();
        self.history.put(&mut self.workspace, "New level from seed", &file, Some(level.into()));
        self.commit();
        self.show_level(&file);
    }

    pub(super) fn load_all(&mut self, files: &[PathBuf]) {
        for file in files {
            if let Err(error) = self.workspace.load(file, None) {
                self.notices.error(error.to_string());
            }
        }
    }

    pub(super) fn begin_sweep(&mut self, variation: Variation) {
        let (shelf, project) = (self.workspace.shelf(), self.workspace.layout.clone());
        self.background.sweep.start(&self.waker, move |progress| sweep::sweep(&shelf, &project, variation, progress));
    }
}
