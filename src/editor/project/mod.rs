//! The open project's dealings with the disk, and the questions that those put to the designer.

mod blanks;
mod dialog;
mod drafts;
mod exporting;
mod follower;
mod following;
mod importing;
mod jobs;
mod naming;
mod opening;
mod recovery;
mod replies;
mod saving;
mod state;
mod watching;

pub use dialog::{Dialog, Naming, Pick, Reply};
pub use drafts::{ImportDraft, Planned, SpriteChoices, SpriteDraft};
pub use following::LinkEdit;
pub use state::{Done, Leaving, OpenProject, Request};
