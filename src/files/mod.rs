//! Projects as files: RON, images, safe saves, recovery copies and watching.

pub(crate) mod art;
pub(crate) mod built_in;
mod edition;
mod error;
pub(crate) mod fields;
mod layout;
// A game has no links, and its web page is much smaller without their reader and writer.
#[cfg(feature = "cli")]
pub(crate) mod link;
mod load;
pub(crate) mod names;
mod paths;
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
pub(crate) use layout::{Layout, ron_files};
pub(crate) use load::{Loaded, read};
pub(crate) use paths::{
    absolute, has_extension, in_folder, in_natural_order, relative, resolve, shown, stays_inside, stem, stem_of_written,
};
#[cfg(feature = "cli")]
pub(crate) use save::{encode, new_project, save, save_all, save_document};
pub(crate) use source::{Bundle, Disk, Source};
pub(crate) use sprite_folder::SpriteFolder;
pub(crate) use text::{Fingerprint, LineEnd};
