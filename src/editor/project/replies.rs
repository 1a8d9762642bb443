//! What the answer to each dialog does.

use std::path::{Path, PathBuf};

use super::dialog::{Dialog, Pick, Reply};
use super::state::{Leaving, OpenProject, Request};
use crate::editor::notices::{Notice, Result};
use crate::editor::preferences::{ExportChoices, Exports};
use crate::files::{self, names};
use crate::model::DocumentKind;

impl OpenProject {
    pub fn reply(&mut self, reply: Reply, exports: &mut Exports) -> Result {
        let Some(dialog) = self.dialog.take() else { return Ok(()) };
        match (dialog, reply) {
            (Dialog::Unsaved, Reply::Yes) => self.save(exports)?,
            (Dialog::Unsaved, Reply::Discard) => self.go_on_leaving()?,
            (Dialog::Conflict { conflict, is_saving }, Reply::Keep(side)) => {
                self.settle_conflict(*conflict, side)?;
                if is_saving {
                    self.save(exports)?;
                }
            }
            (Dialog::SaveFailed(_), Reply::Browse) => self.dialog = Some(Dialog::Pick(Pick::SaveProjectAs)),
            (Dialog::Recover(_), Reply::Yes) => self.recover()?,
            (Dialog::Recover(_), Reply::Discard) => {
                self.recovery.refuse();
                self.dialog = self.recovery.offer().map(Dialog::Recover);
            }
            (Dialog::Recover(_), _) => self.recovery.put_off(),
            (Dialog::Name(naming, _), Reply::Name(name)) => self.give_name(&naming, &name)?,
            (Dialog::Delete { file, users }, Reply::Yes) => self.delete(file, users),
            (Dialog::Pick(purpose), Reply::Path(path)) => self.picked(purpose, &files::absolute(&path), exports)?,
            (Dialog::NewProject, Reply::Starter(starter)) => {
                self.dialog = Some(Dialog::Pick(Pick::NewProject(starter)))
            }
            (Dialog::Generate, Reply::Recipe(recipe)) => self.start_generating(recipe),
            (Dialog::Export(old), Reply::Export(new)) => self.change_export(&old, new),
            (Dialog::Export(ExportChoices { target, on_save, .. }), Reply::Browse) => {
                self.dialog = Some(Dialog::Pick(Pick::ExportFolder { target, on_save }))
            }
            (Dialog::Export(choices), Reply::Yes) => self.export_as(choices, exports),
            (Dialog::Pick(Pick::ExportFolder { .. }), _) => self.ask_about_export(exports),
            (Dialog::Match, Reply::Browse) => self.dialog = Some(Dialog::Pick(Pick::TraceToMatch)),
            (Dialog::Match, Reply::Yes) => self.requests.push(Request::UseMatch),
            (Dialog::Pick(Pick::TraceToMatch), _) => self.dialog = Some(Dialog::Match),
            (Dialog::NewSprite(draft), Reply::Yes) => self.make_sprite(*draft)?,
            (Dialog::NewSprite(mut draft), Reply::Sprite(choices)) => {
                draft.choose(choices);
                self.dialog = Some(Dialog::NewSprite(draft));
            }
            (Dialog::Import(draft), Reply::Yes) => self.start_import(&draft),
            (Dialog::Import(mut draft), Reply::Import(choices, options)) => {
                draft.choose(choices, options, &self.clock);
                self.dialog = Some(Dialog::Import(draft));
            }
            _ => self.leaving = None,
        }
        Ok(())
    }

    fn picked(&mut self, purpose: Pick, path: &Path, exports: &mut Exports) -> Result {
        let path = if purpose.writes_a_file() { file_to_write(purpose, path)? } else { path.into() };
        match purpose {
            Pick::Open | Pick::OpenProject | Pick::Picture | Pick::Import => self.open(&path)?,
            Pick::NewProject(starter) => self.leave(Leaving::NewProject(path, starter))?,
            Pick::SaveLevelAs => self.save_level_as(&path)?,
            Pick::SaveProjectAs => self.save_project_as(&path, exports)?,
            Pick::Share => self.start_sharing(path),
            Pick::ExportFolder { target, on_save } => {
                self.dialog = Some(Dialog::Export(ExportChoices { target, folder: path, on_save }))
            }
            Pick::Trace | Pick::TraceToMatch => {
                self.requests.push(Request::OpenTrace(path));
                self.dialog = (purpose == Pick::TraceToMatch).then_some(Dialog::Match);
            }
            Pick::Playtest | Pick::Attempts | Pick::Export(_) | Pick::Render(_) => {
                self.requests.push(Request::Picked(purpose, path))
            }
        }
        Ok(())
    }

    /// Where a file dialog starts, and the name that it suggests. `sprite` is the one in the workbench.
    pub fn suggest_path(&self, purpose: Pick, sprite: Option<&str>) -> PathBuf {
        let current = std::env::current_dir().unwrap_or_else(|_| self.root().into());
        if purpose.makes_a_folder() {
            return current.join(names::unique("my-game", |name| current.join(name).exists()));
        }
        let folder = match purpose {
            Pick::SaveLevelAs => self.documents.layout.levels(),
            _ if purpose == Pick::OpenProject || self.is_starter() => current,
            _ => self.root().into(),
        };
        if purpose == Pick::Share {
            return folder.join(format!("{}.html", self.title()));
        }
        let level = self.documents.level_file().map(files::stem);
        let is_of_sprite = matches!(purpose, Pick::Export(DocumentKind::Sprite) | Pick::Render(DocumentKind::Sprite));
        let name = if is_of_sprite { sprite } else { level.as_deref() };
        folder.join(format!("{}.{}", name.unwrap_or("level"), purpose.extensions().first().unwrap_or(&"")))
    }
}

/// `typed` with an extension that suits.
fn file_to_write(purpose: Pick, typed: &Path) -> Result<PathBuf> {
    names::check(&files::stem(typed)).map_err(Notice::error)?;
    let extensions = purpose.extensions();
    if extensions.iter().any(|extension| files::has_extension(typed, extension)) {
        return Ok(typed.into());
    }
    let file = typed.with_added_extension(extensions[0]);
    // The question about replacing a file was asked of the name as it was typed.
    if file.exists() { Err(Notice::error(format!("{} is already there.", files::shown(&file)))) } else { Ok(file) }
}
