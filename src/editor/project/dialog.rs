//! Questions to the designer, and their answers.

use std::path::PathBuf;

use super::drafts::{ImportDraft, SpriteChoices, SpriteDraft};
use crate::analysis::generator::Recipe;
use crate::editor::documents::Conflict;
use crate::editor::preferences::ExportChoices;
use crate::files::{self, Error, Starter};
use crate::formats::{self, ReadOptions};
use crate::model::{DocumentKind, Keep, Role};
use crate::tasks::{export, import, share};

pub enum Dialog {
    /// There is unsaved work, and something is about to leave it behind.
    Unsaved,
    /// If it stopped a save, that goes on once it is settled.
    Conflict {
        conflict: Box<Conflict>,
        is_saving: bool,
    },
    SaveFailed(Error),
    /// The files that an editor which is gone had not saved.
    Recover(Vec<PathBuf>),
    /// With a suggestion.
    Name(Naming, String),
    /// With the files that refer to it.
    Delete {
        file: PathBuf,
        users: Vec<PathBuf>,
    },
    Pick(Pick),
    NewSprite(Box<SpriteDraft>),
    Import(Box<ImportDraft>),
    /// Asks what it is to hold.
    NewProject,
    Generate,
    Export(ExportChoices),
    /// Matches the movement of the sprite in the workbench to the open trace.
    Match,
    Palette,
    Keys,
    Controls,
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
    NewProject(Starter),
    SaveLevelAs,
    SaveProjectAs,
    Picture,
    Import,
    /// A file from the page for play-testers.
    Playtest,
    /// A folder of such files, or of single attempts.
    Attempts,
    Export(DocumentKind),
    Render(DocumentKind),
    Share,
    /// With the other choices of the dialog that it goes back to.
    ExportFolder {
        target: export::Target,
        on_save: bool,
    },
    Trace,
    TraceToMatch,
}

impl Pick {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level, sprite, replay or play-test",
            Self::OpenProject => "Open a project's folder",
            Self::NewProject(_) => "Name a folder for the new project",
            Self::SaveLevelAs => "Save the level as",
            Self::SaveProjectAs => "Name a folder to keep the project in",
            Self::Picture => "Choose a PNG to make a sprite of",
            Self::Import => "Import from Tiled, LDtk, Aseprite, text or JSON",
            Self::Playtest => "Open the file that a play-tester sent back",
            Self::Attempts => "Choose a folder of play-testers' attempts",
            Self::Export(_) => "Export as",
            Self::Render(_) => "Save a picture as",
            Self::Share => "Save the page for play-testers as",
            Self::ExportFolder { .. } => "Choose a folder to export into",
            Self::Trace | Self::TraceToMatch => "Open a trace from your game",
        }
    }

    /// None for a folder.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::OpenProject
            | Self::NewProject(_)
            | Self::SaveProjectAs
            | Self::Attempts
            | Self::ExportFolder { .. } => &[],
            Self::Open => &["ron", files::playtest::EXTENSION],
            Self::Playtest => &[files::playtest::EXTENSION],
            Self::SaveLevelAs => &["ron"],
            Self::Import => &formats::EXTENSIONS,
            Self::Export(DocumentKind::Level) => &export::EXTENSIONS,
            Self::Export(_) => &["json"],
            Self::Render(DocumentKind::Replay) => &["gif", "png"],
            Self::Picture | Self::Render(_) => &["png"],
            Self::Share => &share::EXTENSIONS,
            Self::Trace | Self::TraceToMatch => &formats::trace::EXTENSIONS,
        }
    }

    pub fn makes_a_folder(self) -> bool {
        matches!(self, Self::NewProject(_) | Self::SaveProjectAs)
    }

    pub fn writes_a_file(self) -> bool {
        matches!(self, Self::SaveLevelAs | Self::Export(_) | Self::Render(_) | Self::Share)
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
    /// Choose another file or folder.
    Browse,
    Name(String),
    Path(PathBuf),
    Recipe(Recipe),
    Starter(Starter),
    /// These change the dialog, and leave it open.
    Export(ExportChoices),
    Sprite(SpriteChoices),
    Import(import::Choices, ReadOptions),
}

/// What a name is being asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Naming {
    NewLevel,
    /// One with no art.
    NewSprite(Role),
    Duplicate(PathBuf),
    Rename(PathBuf),
}

impl Naming {
    pub fn title(&self) -> String {
        match self {
            Self::NewLevel => "New level".into(),
            Self::NewSprite(_) => "New sprite".into(),
            Self::Duplicate(file) => format!("Duplicate {}", files::stem(file)),
            Self::Rename(file) => format!("Rename {}", files::stem(file)),
        }
    }
}
