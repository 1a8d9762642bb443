//! Copies of unsaved work, outside the user's files.
//!
//! Each editor keeps a locked folder of its own. The system frees the lock however the editor ends, so a folder that
//! can be locked belongs to an editor that is gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Error, Fingerprint, save};

const LOCK: &str = "lock";
const COPY: &str = "unsaved.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unsaved {
    pub version: u32,
    pub project: PathBuf,
    pub drafts: Vec<Draft>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    pub file: PathBuf,
    /// `None` if the file was deleted.
    pub text: Option<String>,
    /// The file as it was when the work began.
    pub based_on: Option<Fingerprint>,
}

#[derive(Debug)]
pub struct Locker {
    folder: PathBuf,
    lock: File,
}

impl Locker {
    pub fn new(all: &Path) -> Result<Self, Error> {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let name = format!("{}-{}", now.as_nanos(), std::process::id());
        let make = || {
            let folder = all.join(name);
            fs::create_dir_all(&folder)?;
            // Locked before it has its name, so that no other editor finds it free.
            let lock = File::create(folder.join("new"))?;
            lock.lock()?;
            fs::rename(folder.join("new"), folder.join(LOCK)).map(|()| Self { folder, lock })
        };
        make().map_err(|error| Error::io(all, "write to", &error))
    }

    /// The work of editors that are gone, the newest first. Folders that hold none are removed.
    pub fn abandoned(all: &Path) -> Vec<(Self, Unsaved)> {
        let mut folders: Vec<_> = all.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        folders.sort_unstable_by(|a, b| b.cmp(a));
        let take = |folder: PathBuf| {
            let lock =
                File::options().write(true).open(folder.join(LOCK)).ok().filter(|lock| lock.try_lock().is_ok())?;
            let locker = Self { folder, lock };
            match fs::read(locker.copy_file()) {
                Ok(bytes) => Some((locker, serde_json::from_slice(&bytes).ok()?)),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                    locker.discard();
                    None
                }
                Err(_) => None,
            }
        };
        folders.into_iter().filter_map(take).collect()
    }

    /// Where a project that has never been saved lives.
    pub fn scratch(&self) -> PathBuf {
        self.folder.join("starter")
    }

    pub fn copy_file(&self) -> PathBuf {
        self.folder.join(COPY)
    }

    /// Removes the folder. Nothing else does, so that a panic leaves it behind.
    pub fn discard(self) {
        drop(self.lock);
        // What cannot be removed now is found again at the next start.
        let _ = fs::remove_dir_all(self.folder);
    }
}

/// Writes the copy, or removes it once nothing is unsaved.
pub fn write(copy_file: &Path, unsaved: &Unsaved) -> Result<(), Error> {
    if unsaved.drafts.is_empty() {
        return fs::remove_file(copy_file)
            .or_else(|error| if copy_file.exists() { Err(Error::io(copy_file, "remove", &error)) } else { Ok(()) });
    }
    save(copy_file, &serde_json::to_vec(unsaved).map_err(|error| Error::new(copy_file, error.to_string()))?)
}
