//! Projects as files: RON, images, safe saves, recovery copies and watching.

pub(crate) mod art;
pub(crate) mod built_in;
mod edition;
mod error;
pub(crate) mod fields;
mod layout;
pub(crate) mod link;
mod load;
pub(crate) mod names;
#[cfg(feature = "cli")]
pub(crate) mod playtest;
#[cfg(feature = "window")]
pub(crate) mod preferences;
#[cfg(feature = "window")]
pub(crate) mod recovery;
pub(crate) mod ron;
#[cfg(feature = "cli")]
mod save;
mod source;
mod sprite_folder;
pub(crate) mod text;
#[cfg(feature = "window")]
pub(crate) mod watch;

pub use self::built_in::Starter;
pub(crate) use edition::edition;
pub use error::Error;
pub(crate) use error::wrong_kind;
pub(crate) use layout::{
    Layout, absolute, has_extension, in_natural_order, relative, resolve, ron_files, shown, stays_inside, stem,
    stem_of_written,
};
pub(crate) use load::{Loaded, read};
#[cfg(feature = "cli")]
pub(crate) use save::{encode, new_project, save, save_all, save_document};
pub(crate) use source::{Bundle, Disk, Source};
pub(crate) use sprite_folder::SpriteFolder;
pub(crate) use text::{Fingerprint, LineEnd};
