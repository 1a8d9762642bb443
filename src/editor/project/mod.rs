//! The open project: its documents, their history, and their dealings with the disk.

mod autosave;
mod history;
mod naming;
mod opening;
mod reload;
mod saving;
mod workspace;

pub use autosave::Autosave;
pub use history::History;
pub use naming::{Naming, Uses};
pub use opening::{Leaving, project_of};
pub use reload::{Conflict, Keep, Reloader};
pub use workspace::Workspace;
