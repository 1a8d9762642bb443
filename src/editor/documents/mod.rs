//! A project's documents as the editor holds them, with their history and their files.

mod disk;
mod exits;
mod history;
mod open;
mod saving;
mod transaction;

pub use disk::{Change, Conflict, Survey};
pub use exits::exits_to;
pub use history::StepId;
pub use open::Documents;
pub use saving::Refusal;
pub use transaction::{Transaction, Travelled};
