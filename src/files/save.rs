//! Writes that leave either the old file or the new one, never a part of either.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use atomic_write_file::AtomicWriteFile;

use super::{Bundle, Error, Layout, LineEnd, Starter, ron};
use crate::model::{Document, limits};

const RETRIES: u32 = 5;
const RETRY_DELAY: Duration = Duration::from_millis(50);

/// Makes or replaces a file, and makes its folders. It keeps the file's permissions and any symbolic link to it.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make", &error))?;
    }
    let mut result = swap_in(path, bytes);
    for _ in 0..RETRIES {
        if !result.as_ref().is_err_and(is_held_open) {
            break;
        }
        thread::sleep(RETRY_DELAY);
        result = swap_in(path, bytes);
    }
    result.map_err(|error| Error::io(path, "save", &error))
}

fn swap_in(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = link_target(path);
    // Swapping a file in needs only the folder to be writable, and would override the owner's wish.
    if target.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Windows refuses to replace a file that another program has open, as a virus scanner has for a moment after a save.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Follows links even to a file that is not there yet, which `canonicalize` will not.
fn link_target(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// The bytes of a document's file. It refuses one that has outgrown what can be read back.
pub fn encode(path: &Path, document: &Document, line_end: LineEnd) -> Result<Vec<u8>, Error> {
    let bytes = match document {
        Document::Image(file) => file.bytes.to_vec(),
        Document::Link(link) => line_end.apply(super::link::write_at(path, link)).into_bytes(),
        _ => line_end.apply(ron::write(document)).into_bytes(),
    };
    if bytes.len() as u64 > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(Error::new(path, format!("could not save it: it would pass the limit of {limit} MiB")));
    }
    Ok(bytes)
}

pub fn save_document(path: &Path, document: &Document) -> Result<(), Error> {
    save(path, &encode(path, document, LineEnd::Lf)?)
}

/// Saves files that belong together. If one fails, the files and folders that were made are removed again.
pub fn save_all(Bundle(files): &Bundle) -> Result<(), Error> {
    let is_new = |path: &&Path| path.symlink_metadata().is_err();
    let mut made: Vec<_> = files.keys().flat_map(|file| file.ancestors().take_while(is_new)).collect();
    made.sort_unstable();
    made.dedup();
    // The new ones first, since a file that has been replaced cannot be taken back.
    let (new, old): (Vec<_>, Vec<_>) = files.iter().partition(|(file, _)| is_new(&file.as_path()));
    let result = new.into_iter().try_for_each(|(file, bytes)| save(file, bytes));
    if result.is_err() {
        for path in made.into_iter().rev() {
            // One that was never made cannot be removed.
            let _ = if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) };
        }
    }
    result?;
    old.into_iter().try_for_each(|(file, bytes)| save(file, bytes))
}

/// Writes a whole new project, or nothing. Returns its files.
pub fn new_project(project: &Layout, starter: Starter) -> Result<Vec<PathBuf>, Error> {
    let shipped = starter.bundle(project);
    if let Some(taken) = shipped.0.keys().find(|file| file.symlink_metadata().is_ok()) {
        return Err(Error::new(taken, "this file is already there, and a new project overwrites nothing"));
    }
    save_all(&shipped)?;
    Ok(shipped.0.into_keys().collect())
}
