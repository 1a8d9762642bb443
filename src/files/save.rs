//! Writes that leave either the old file or the new one, never a part of either.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::Error;
use crate::model::limits;

/// Replaces a file, keeping its permissions and any symbolic link to it. Its folder must exist.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let target = link_target(path);
        // Swapping a file in needs only the folder to be writable, and would override the owner's wish.
        if target.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| Error::io(path, "save", &error))
}

/// Like [`save`], but makes the folders that it needs.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make", &error))?;
    }
    save(path, bytes)
}

/// Follows links even to a file that is not there yet, which `canonicalize` will not.
fn link_target(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// Like [`save`], but refuses a document that has outgrown what can be read back.
pub fn save_text(path: &Path, text: &str) -> Result<(), Error> {
    if text.len() as u64 > limits::FILE_BYTES {
        return Err(Error::new(
            path,
            format!("could not save it: it would pass the limit of {} MiB", limits::FILE_BYTES >> 20),
        ));
    }
    save(path, text.as_bytes())
}
