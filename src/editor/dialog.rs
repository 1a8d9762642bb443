//! Questions to the designer, and what their answers do.

use std::path::{Path, PathBuf};

use super::project::{Conflict, Leaving, Uses};
use super::{Editor, ImportDraft, Keep, Naming, SpriteDraft};
use crate::analysis::generator::Recipe;
use crate::files::{self, Error};
use crate::formats::{self, ReadOptions};
use crate::model::DocumentKind;
use crate::tasks::{export, import};

pub enum Dialog {
    /// There is unsaved work, and something is about to leave it behind.
    Unsaved,
    Conflict(Box<Conflict>),
    SaveFailed(Error),
    /// The files that an editor which is gone had not saved.
    Recover(Vec<PathBuf>),
    /// With a suggestion.
    Name(Naming, String),
    Delete(Uses),
    Pick(Pick),
    NewSprite(Box<SpriteDraft>),
    Import(Box<ImportDraft>),
    Generate,
    Palette,
    Keys,
    Lab,
    Sweep,
}

impl Dialog {
    /// Whether it keeps the rest of the window from being used.
    pub fn is_modal(&self) -> bool {
        !matches!(self, Self::Sweep)
    }
}

/// What a file or a folder is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Open,
    OpenProject,
    NewProject,
    SaveLevelAs,
    SaveProjectAs,
    Picture,
    Import,
    TesterReplays,
    Export(DocumentKind),
    Render(DocumentKind),
}

impl Pick {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level, sprite or replay",
            Self::OpenProject => "Open a project's folder",
            Self::NewProject => "Name a folder for the new project",
            Self::SaveLevelAs => "Save the level as",
            Self::SaveProjectAs => "Name a folder to keep the project in",
            Self::Picture => "Choose a PNG to make a sprite of",
            Self::Import => "Import from Tiled, LDtk, Aseprite, text or JSON",
            Self::TesterReplays => "Choose a folder of play-testers' replays",
            Self::Export(_) => "Export as",
            Self::Render(_) => "Save a picture as",
        }
    }

    /// None for a folder.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::OpenProject | Self::NewProject | Self::SaveProjectAs | Self::TesterReplays => &[],
            Self::Open | Self::SaveLevelAs => &["ron"],
            Self::Import => &formats::EXTENSIONS,
            Self::Export(DocumentKind::Level) => &export::EXTENSIONS,
            Self::Export(_) => &["json"],
            Self::Render(DocumentKind::Replay) => &["gif", "png"],
            Self::Picture | Self::Render(_) => &["png"],
        }
    }

    pub fn makes_a_folder(self) -> bool {
        matches!(self, Self::NewProject | Self::SaveProjectAs)
    }

    pub fn writes_a_file(self) -> bool {
        matches!(self, Self::SaveLevelAs | Self::Export(_) | Self::Render(_))
    }
}

#[derive(Clone, Debug)]
pub enum Reply {
    Cancel,
    /// Save, recover, delete, make or import: whatever the dialog offers first.
    Yes,
    /// Give the unsaved or recovered work up.
    Discard,
    Keep(Keep),
    SaveElsewhere,
    Name(String),
    Path(PathBuf),
    Recipe(Recipe),
    /// These two change the dialog, and leave it open.
    Sprite(super::importing::SpriteChoices),
    Import(import::Choices, ReadOptions),
}

impl Editor {
    pub(super) fn reply(&mut self, reply: Reply) {
        let Some(dialog) = self.dialog.take() else { return };
        match (dialog, reply) {
            (Dialog::Unsaved, Reply::Yes) => {
                if self.save() {
                    self.go_on_leaving();
                }
            }
            (Dialog::Unsaved, Reply::Discard) => self.go_on_leaving(),
            (Dialog::Conflict(conflict), Reply::Keep(side)) => self.settle_conflict(*conflict, side),
            (Dialog::SaveFailed(_), Reply::SaveElsewhere) => self.dialog = Some(Dialog::Pick(Pick::SaveProjectAs)),
            (Dialog::Recover(_), Reply::Yes) => self.recover(),
            (Dialog::Recover(_), Reply::Discard) => self.discard_recovery(),
            (Dialog::Recover(_), _) => self.put_off_recovery(),
            (Dialog::Name(naming, _), Reply::Name(name)) => self.give_name(&naming, &name),
            (Dialog::Delete(uses), Reply::Yes) => self.delete_file(&uses),
            (Dialog::Pick(purpose), Reply::Path(path)) => self.picked(purpose, &files::absolute(&path)),
            (Dialog::Generate, Reply::Recipe(recipe)) => self.begin_generating(recipe),
            (Dialog::NewSprite(draft), Reply::Yes) => self.make_sprite(&draft),
            (Dialog::NewSprite(mut draft), Reply::Sprite(choices)) => {
                draft.choose(choices);
                self.dialog = Some(Dialog::NewSprite(draft));
            }
            (Dialog::Import(draft), Reply::Yes) => self.write_import(&draft),
            (Dialog::Import(mut draft), Reply::Import(choices, options)) => {
                draft.choose(choices, options, self.now);
                self.dialog = Some(Dialog::Import(draft));
            }
            _ => self.leaving = None,
        }
    }

    fn picked(&mut self, purpose: Pick, path: &Path) {
        let has_extension = purpose.extensions().iter().any(|extension| files::has_extension(path, extension));
        let with_extension = purpose
            .extensions()
            .first()
            .filter(|_| !has_extension)
            .map(|extension| path.with_added_extension(extension));
        if purpose.writes_a_file() {
            // The question about replacing a file was asked of the name as it was typed.
            let is_taken = with_extension
                .as_ref()
                .filter(|file| file.exists())
                .map(|file| format!("{} is already there.", files::shown(file)));
            if let Some(why) = files::names::check(&files::stem(path)).err().or(is_taken) {
                return self.notices.error(why);
            }
        }
        let out = with_extension.unwrap_or_else(|| path.into());
        match purpose {
            Pick::Open | Pick::OpenProject | Pick::Picture | Pick::Import => self.open(path),
            Pick::NewProject => self.leave(Leaving::NewProject(path.into())),
            Pick::SaveLevelAs => self.save_level_as(&out),
            Pick::SaveProjectAs => self.save_project_as(path),
            Pick::TesterReplays => {
                (self.background.tester_folder, self.preferences.deaths) = (Some(path.into()), true);
                self.background.overlays_changed(self.now);
            }
            Pick::Export(kind) => self.begin_export(kind, out),
            Pick::Render(kind) => self.begin_render(kind, out),
        }
    }

    /// Where a file dialog starts, and the name that it suggests.
    pub fn suggest_path(&self, purpose: Pick) -> PathBuf {
        let layout = &self.workspace.layout;
        let home = || std::env::current_dir().unwrap_or_else(|_| layout.root.clone());
        let folder = match purpose {
            Pick::SaveLevelAs => layout.levels(),
            Pick::NewProject | Pick::SaveProjectAs => {
                return home().join(files::names::unique("my-game", |name| home().join(name).exists()));
            }
            Pick::OpenProject => home(),
            _ if self.is_scratch() => home(),
            _ => layout.root.clone(),
        };
        let name = match purpose {
            Pick::Export(DocumentKind::Sprite) | Pick::Render(DocumentKind::Sprite) => self.workbench.sprite.clone(),
            _ => self.level_file.as_deref().map(files::stem),
        };
        folder.join(format!("{}.{}", name.as_deref().unwrap_or("level"), purpose.extensions().first().unwrap_or(&"")))
    }
}
