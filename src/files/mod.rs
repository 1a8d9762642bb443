//! Projects on disk: RON, images, safe saves, recovery copies and watching.

pub(crate) mod art;
pub(crate) mod built_in;
mod error;
mod layout;
mod load;
pub(crate) mod names;
#[cfg(feature = "window")]
pub(crate) mod preferences;
#[cfg(feature = "window")]
pub(crate) mod recovery;
pub(crate) mod ron;
mod save;
pub(crate) mod text;
#[cfg(feature = "window")]
pub(crate) mod watch;

pub use error::Error;
pub(crate) use error::wrong_kind;
pub(crate) use layout::{Layout, absolute, has_extension, in_natural_order, relative, resolve, ron_files, shown, stem};
pub(crate) use load::{Loaded, SpriteFolder, read, read_as};
pub(crate) use save::{create, save, save_text};
pub(crate) use text::{Fingerprint, LineEnd};
