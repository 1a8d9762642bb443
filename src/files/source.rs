//! Where the bytes of a project come from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Error;
use crate::model::limits;

/// Files by their paths: the disk, the built-in project, or any bundle in memory.
pub trait Source: Debug + Send + Sync {
    fn read(&self, file: &Path) -> Result<Vec<u8>, Error>;

    fn is_folder(&self, path: &Path) -> bool;

    /// The files under `folder`, at most `depth` folders down, in no set order. Hidden ones are passed over.
    fn files(&self, folder: &Path, depth: usize) -> Vec<PathBuf>;
}

#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Source for Disk {
    /// Refuses a file that is past the limit.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let failed = |error| Error::io(path, "read", &error);
        // Asked before opening, since opening a pipe would wait for ever.
        let metadata = path.metadata().map_err(failed)?;
        if !metadata.is_file() {
            let why = if metadata.is_dir() { "this is a folder, not a file" } else { "not a plain file" };
            return Err(Error::new(path, why));
        }
        if metadata.len() > limits::FILE_BYTES {
            let size = metadata.len().div_ceil(1 << 20);
            return Err(Error::new(
                path,
                format!("the file is {size} MiB; the limit is {} MiB", limits::FILE_BYTES >> 20),
            ));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path).and_then(|file| file.take(limits::FILE_BYTES).read_to_end(&mut bytes)).map_err(failed)?;
        Ok(bytes)
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn files(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).into_iter();
        let visible = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')).flatten();
        visible.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path).collect()
    }
}

/// Files in memory.
#[derive(Clone, Debug, Default)]
pub struct Bundle(pub BTreeMap<PathBuf, Cow<'static, [u8]>>);

impl Source for Bundle {
    fn read(&self, file: &Path) -> Result<Vec<u8>, Error> {
        self.0.get(file).map(|bytes| bytes.to_vec()).ok_or_else(|| Error::new(file, "there is no such file"))
    }

    fn is_folder(&self, path: &Path) -> bool {
        !self.files(path, usize::MAX).is_empty()
    }

    fn files(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let is_inside = |file: &&PathBuf| {
            file.strip_prefix(folder).is_ok_and(|inside| (1..=depth).contains(&inside.components().count()))
        };
        self.0.keys().filter(is_inside).cloned().collect()
    }
}
