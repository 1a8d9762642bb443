//! Copies of unsaved work, outside the user's files.
//!
//! Each editor keeps a locked folder of its own. The system frees the lock however the editor ends, so a folder that
//! can be locked belongs to an editor that is gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{Error, Fingerprint, Loaded, names, ron, save};
use crate::model::{Document, DocumentKind};

const LOCK: &str = "lock";
const COPY: &str = "unsaved.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unsaved {
    version: u32,
    pub project: PathBuf,
    pub drafts: Vec<Draft>,
}

impl Unsaved {
    /// It goes by the project's real path, since a link to that may not last.
    pub fn new(project: PathBuf, drafts: Vec<Draft>) -> Self {
        let real = real_path(&project);
        Self { version: 1, project, drafts }.seen_from(real)
    }

    pub fn is_of(&self, project: &Path) -> bool {
        real_path(&self.project) == real_path(project)
    }

    /// The same work, with `project` as the path to its folder.
    pub fn seen_from(mut self, project: PathBuf) -> Self {
        for draft in &mut self.drafts {
            if let Ok(inside) = draft.file.strip_prefix(&self.project) {
                draft.file = project.join(inside);
            }
        }
        Self { project, ..self }
    }
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    pub file: PathBuf,
    /// `None` if the file was deleted.
    text: Option<String>,
    /// Whether the text is an image, in Base64.
    #[serde(default)]
    is_image: bool,
    /// The file as it was when the work began.
    pub based_on: Option<Fingerprint>,
}

impl Draft {
    pub fn new(file: PathBuf, content: Option<&Document>, based_on: Option<Fingerprint>) -> Self {
        let text = content.map(|content| match content {
            Document::Image(image) => BASE64_STANDARD.encode(&image.bytes),
            _ => ron::write(content),
        });
        Self { file, text, is_image: content.and_then(Document::image).is_some(), based_on }
    }

    pub fn content(&self) -> Result<Option<Document>, Error> {
        let Some(text) = &self.text else { return Ok(None) };
        let loaded = if self.is_image {
            let bytes = BASE64_STANDARD.decode(text).map_err(|error| Error::new(&self.file, error.to_string()))?;
            Loaded::parse(&self.file, bytes, Some(DocumentKind::Image))?
        } else {
            Loaded::parse(&self.file, text.clone().into(), None)?
        };
        Ok(Some(loaded.content))
    }
}

/// One editor's folder, which stays locked for as long as this is held.
#[derive(Debug)]
pub struct RecoveryFolder {
    path: PathBuf,
    lock: File,
}

impl RecoveryFolder {
    /// Makes one among the others in `all`.
    pub fn new(all: &Path) -> Result<Self, Error> {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let path = all.join(format!("{}-{}", now.as_nanos(), std::process::id()));
        let make = || {
            fs::create_dir_all(&path)?;
            // Locked before it has its name, so that no other editor finds it free.
            let lock = File::create(path.join("new"))?;
            lock.lock()?;
            fs::rename(path.join("new"), path.join(LOCK))?;
            Ok(Self { path, lock })
        };
        make().map_err(|error| Error::io(all, "write to", &error))
    }

    /// The folders of editors that are gone, the newest first. Those that hold no work are removed.
    pub fn abandoned(all: &Path) -> Vec<Self> {
        let mut paths: Vec<_> = all.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort_unstable();
        let mut folders = Vec::new();
        for path in paths.into_iter().rev() {
            let Ok(lock) = File::options().write(true).open(path.join(LOCK)) else { continue };
            if lock.try_lock().is_err() {
                continue;
            }
            let folder = Self { path, lock };
            match folder.copy_file().try_exists() {
                Ok(false) => folder.discard(),
                _ => folders.push(folder),
            }
        }
        folders
    }

    pub fn read(&self) -> Result<Unsaved, Error> {
        let file = self.copy_file();
        let bytes = fs::read(&file).map_err(|error| Error::io(&file, "read", &error))?;
        serde_json::from_slice(&bytes).map_err(|error| Error::new(&file, format!("it is damaged: {error}")))
    }

    /// Where a project that has never been saved lives.
    pub fn starter(&self) -> PathBuf {
        self.path.join("starter")
    }

    pub fn copy_file(&self) -> PathBuf {
        self.path.join(COPY)
    }

    /// Keeps a draft that cannot be read in a file of its own, which no editor removes. Returns that file.
    pub fn set_aside(&self, draft: &Draft) -> Result<PathBuf, Error> {
        let own_name = draft.file.file_name().unwrap_or_default().to_string_lossy();
        let folder = self.path.with_file_name("unreadable").join(self.path.file_name().unwrap_or_default());
        let file = folder.join(names::unique(&names::make_safe(&own_name, "draft"), |name| folder.join(name).exists()));
        save(&file, draft.text.as_deref().unwrap_or_default().as_bytes())?;
        Ok(file)
    }

    /// Removes the folder. Nothing else does, so that a panic leaves it behind.
    pub fn discard(self) {
        drop(self.lock);
        // What cannot be removed now is found again at the next start.
        let _ = fs::remove_dir_all(self.path);
    }
}

/// Writes the copy, or removes it once nothing is unsaved.
pub fn write(copy_file: &Path, unsaved: Unsaved) -> Result<(), Error> {
    if !unsaved.drafts.is_empty() {
        let text = serde_json::to_vec(&unsaved);
        save(copy_file, &text.map_err(|error| Error::new(copy_file, error.to_string()))?)?;
    } else if copy_file.exists() {
        fs::remove_file(copy_file).map_err(|error| Error::io(copy_file, "remove", &error))?;
    }
    Ok(())
}
