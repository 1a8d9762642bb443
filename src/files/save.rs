//! Writes that leave either the old file or the new one, never a part of either.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;

use super::Error;
use crate::model::limits;

const RETRIES: u32 = 5;
const RETRY_DELAY: Duration = Duration::from_millis(50);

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
    let mut result = write();
    for _ in 0..RETRIES {
        if !result.as_ref().is_err_and(is_held_open) {
            break;
        }
        std::thread::sleep(RETRY_DELAY);
        result = write();
    }
    result.map_err(|error| Error::io(path, "save", &error))
}

/// Windows refuses to replace a file that another program has open, as a virus scanner has for a moment after a save.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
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
