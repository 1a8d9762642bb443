//! Saves. None overwrites a change that the designer has not seen, and one that fails leaves the work unsaved.

use std::fs;
use std::path::{Path, PathBuf};

use super::open::{Documents, OpenFile};
use crate::files::{self, Bundle, Disk, Error, Fingerprint, Layout, Source};
use crate::model::DocumentKind;

pub enum Refusal {
    /// The file is not as it was when it was read.
    Changed(PathBuf),
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Documents {
    pub fn save_all(&mut self) -> Result<(), Refusal> {
        self.commit();
        self.save(self.unsaved().map(|(file, _)| file.clone()).collect())
    }

    /// Saves all of `files` that can be saved, and says why the first that could not was refused.
    pub fn save(&mut self, mut files: Vec<PathBuf>) -> Result<(), Refusal> {
        // Its disk may have been unplugged, and a folder made in its place would then be hidden.
        if !self.layout.root.is_dir() {
            return Err(Error::new(&self.layout.root, "the project's folder is gone").into());
        }
        files.extend(self.needed_with(&files));
        files.sort_unstable();
        files.dedup();
        let (written, deleted): (Vec<_>, Vec<_>) = files.iter().partition(|file| self.content(file).is_some());
        let mut result = Ok(());
        for file in written {
            let saved = self.save_file(file);
            result = result.and(saved);
        }
        self.generation += 1;
        result?;
        // Last, so that a rename which fails halfway has lost nothing.
        deleted.into_iter().try_for_each(|file| self.save_file(file))
    }

    /// The documents that must reach the disk along with `files`: those whose folder has vanished and, since a
    /// `sprites/` hides the built-in sprites, all of those with the first file in it.
    fn needed_with(&mut self, files: &[PathBuf]) -> Vec<PathBuf> {
        let sprites = self.layout.sprites();
        self.has_built_in_sprites &= !files.iter().any(|file| file.starts_with(&sprites));
        let mut needed = Vec::new();
        for (file, open) in &mut self.files {
            let is_built_in = self.has_built_in_sprites && file.starts_with(&sprites);
            if open.now.content.is_some() && !is_built_in && !file.parent().is_some_and(Path::is_dir) {
                open.is_missing = true;
                needed.push(file.clone());
            }
        }
        needed
    }

    fn save_file(&mut self, file: &Path) -> Result<(), Refusal> {
        let Some(open) = self.files.get(file) else { return Ok(()) };
        if file.exists() && Fingerprint::of_file(file) != open.fingerprint {
            return Err(Refusal::Changed(file.into()));
        }
        let bytes = bytes_of(file, open)?;
        match &bytes {
            Some(bytes) => files::save(file, bytes)?,
            None if file.symlink_metadata().is_ok() => {
                fs::remove_file(file).map_err(|error| Error::io(file, "delete", &error))?;
            }
            None => {}
        }
        self.mark_saved(file, bytes.as_deref().map(Fingerprint::of), None);
        Ok(())
    }

    /// Takes an open document back to how it was last saved, as a step.
    pub fn revert(&mut self, step: &str, file: &Path) {
        let Some(open) = self.files.get(file).cloned() else { return };
        self.replace_all(step, [(file.into(), open.saved.content)]);
        self.mark_saved(file, open.fingerprint, None);
    }

    /// Writes the whole project into another folder, which becomes its home. It writes all or nothing, and
    /// overwrites nothing.
    pub fn save_into(&mut self, new: Layout) -> Result<(), Error> {
        self.commit();
        let old = self.layout.clone();
        let moved = |file: &Path, kind| match file.strip_prefix(&old.root) {
            Ok(inside) => new.root.join(inside),
            // Art that lies outside the project is not the project's to move.
            Err(_) if kind == Some(DocumentKind::Image) => file.into(),
            Err(_) => new.levels().join(file.file_name().unwrap_or_default()),
        };
        let mut bundle = Bundle::default();
        let on_disk = [old.levels(), old.sprites()].into_iter().flat_map(walkdir::WalkDir::new).flatten();
        for file in on_disk.map(walkdir::DirEntry::into_path).filter(|file| file.is_file()) {
            if !self.files.contains_key(&file) {
                bundle.0.insert(moved(&file, None), Disk.read(&file)?.into());
            }
        }
        for (file, open) in self.files.iter().filter(|(file, open)| moved(file, Some(open.kind)) != **file) {
            bundle.0.extend(bytes_of(&moved(file, None), open)?.map(|bytes| (moved(file, None), bytes.into())));
        }
        if let Some(taken) = bundle.0.keys().find(|file| file.exists()).or(Some(&new.root).filter(|_| new == old)) {
            return Err(Error::new(taken, "this is already there; choose a new folder"));
        }
        files::save_all(&bundle)?;

        for edit in self.history.steps.iter_mut().flat_map(|step| &mut step.edits) {
            edit.file = moved(&edit.file, self.files.get(&edit.file).map(|open| open.kind));
        }
        let before = std::mem::take(&mut self.files);
        self.files = before.into_iter().map(|(file, open)| (moved(&file, Some(open.kind)), open)).collect();
        self.level_file = self.level_file.as_deref().map(|file| moved(file, None));
        self.levels_on_disk = new.level_files(&Disk);
        self.has_built_in_sprites = false;
        self.broken.clear();
        self.art.clear();
        for file in self.files.keys().filter(|file| file.starts_with(&new.root)).cloned().collect::<Vec<_>>() {
            self.mark_saved(&file, bundle.0.get(&file).map(|bytes| Fingerprint::of(bytes)), None);
            self.set_revision(&file, self.revision(&file));
        }
        self.layout = new;
        self.refresh();
        Ok(())
    }
}

/// `None` for a document that has been deleted.
fn bytes_of(file: &Path, open: &OpenFile) -> Result<Option<Vec<u8>>, Error> {
    open.now.content.as_ref().map(|content| files::encode(file, content, open.line_end)).transpose()
}
