//! Saves. None overwrites a change that the designer has not seen, and one that fails leaves the work unsaved.

use std::fs;
use std::path::{Path, PathBuf};

use super::Conflict;
use super::workspace::{Doc, Workspace};
use crate::editor::{Dialog, Editor, Pick};
use crate::files::{self, Error, Fingerprint, Layout, built_in, ron};
use crate::model::{Document, DocumentKind};
use crate::tasks::survey::ArtStamp;

enum Refusal {
    /// The file is not as it was when it was read.
    Changed(PathBuf),
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Workspace {
    /// Saves all that can be saved, and says why the first that could not was refused.
    fn save_all(&mut self) -> Result<(), Refusal> {
        let (written, deleted): (Vec<_>, Vec<_>) =
            self.unsaved().map(|(file, _)| file.clone()).partition(|file| self.content(file).is_some());
        if self.unsaved().any(|(_, doc)| doc.kind == DocumentKind::Sprite) {
            self.write_out_built_in_sprites()?;
        }
        let refusals: Vec<_> = written.iter().filter_map(|file| self.save_file(file).err()).collect();
        refusals.into_iter().next().map_or(Ok(()), Err)?;
        // Last, so that a rename which fails halfway has lost nothing.
        deleted.iter().try_for_each(|file| self.save_file(file))
    }

    /// A `sprites/` hides the built-in sprites, so the first file in it brings them all.
    pub fn write_out_built_in_sprites(&mut self) -> Result<(), Error> {
        if self.has_built_in_sprites {
            built_in::write_sprites(&self.layout)?;
            for (file, doc) in self.docs.iter_mut().filter(|(_, doc)| doc.kind == DocumentKind::Sprite) {
                if let Some((saved, bytes)) = doc.saved.content.as_ref().zip(built_in::sprite_file(file)) {
                    (doc.disk.fingerprint, doc.disk.art) =
                        (Some(Fingerprint::of(bytes)), ArtStamp::of_sprite(file, saved));
                }
            }
            self.has_built_in_sprites = false;
        }
        Ok(())
    }

    fn save_file(&mut self, file: &Path) -> Result<(), Refusal> {
        let Some(doc) = self.docs.get_mut(file) else { return Ok(()) };
        if file.exists() && Fingerprint::of_file(file) != doc.disk.fingerprint {
            return Err(Refusal::Changed(file.into()));
        }
        // A folder is made for a new file, but not for a project that has vanished: its disk may have been unplugged.
        if let Some(folder) = file.parent().filter(|_| doc.saved.content.is_none() && self.layout.root.is_dir()) {
            fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make", &error))?;
        }
        write(file, doc)?;
        self.broken.remove(file);
        Ok(())
    }

    /// Writes the whole project into another folder, which becomes its home. It overwrites nothing.
    fn save_into(&mut self, new: Layout) -> Result<impl Fn(&Path) -> PathBuf + use<>, Error> {
        let (old_root, new_root) = (self.layout.root.clone(), new.root.clone());
        let levels = new.levels();
        let moved = move |file: &Path| match file.strip_prefix(&old_root) {
            Ok(inside) => new_root.join(inside),
            Err(_) => levels.join(file.file_name().unwrap_or_default()),
        };
        let mut docs = self.docs.clone();
        let others =
            [self.layout.levels(), self.layout.sprites()].into_iter().flat_map(walkdir::WalkDir::new).flatten();
        let others: Vec<_> = others
            .map(walkdir::DirEntry::into_path)
            .filter(|file| file.is_file() && !docs.contains_key(file))
            .collect();
        if let Some(taken) = docs.keys().chain(&others).map(|file| moved(file)).find(|file| file.exists()) {
            return Err(Error::new(&taken, "this file is already there; choose a new folder"));
        }
        others.iter().try_for_each(|file| files::create(&moved(file), &files::text::read_bytes(file)?))?;
        for (file, doc) in &mut docs {
            let file = moved(file);
            if let Some(sprite) = doc.now.content.as_ref().and_then(Document::sprite) {
                // Art that has no file to copy is written from memory.
                let art = sprite.image.as_ref().map(|image| files::resolve(&file, image)).zip(sprite.sheet.as_ref());
                if let Some((image, sheet)) = art.filter(|(image, _)| !image.exists() && image.starts_with(&new.root)) {
                    files::create(&image, &files::art::encode(&image, &sheet.to_pixels())?)?;
                }
            }
            file.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| Error::io(&file, "save", &error))?;
            write(&file, doc)?;
        }
        self.docs = docs.into_iter().map(|(file, doc)| (moved(&file), doc)).collect();
        (self.levels_on_disk, self.has_built_in_sprites, self.layout) = (new.level_files(), false, new);
        self.broken.clear();
        self.refresh();
        Ok(moved)
    }
}

/// Makes `file` agree with `doc`, and notes that it does.
fn write(file: &Path, doc: &mut Doc) -> Result<(), Error> {
    let text = doc.now.content.as_ref().map(|content| doc.disk.line_end.apply(ron::write(content)));
    match &text {
        Some(text) => files::save_text(file, text)?,
        None if file.symlink_metadata().is_ok() => {
            fs::remove_file(file).map_err(|error| Error::io(file, "delete", &error))?
        }
        None => {}
    }
    doc.disk.fingerprint = text.map(|text| Fingerprint::of(text.as_bytes()));
    let art = doc.now.content.as_ref().and_then(|content| ArtStamp::of_sprite(file, content));
    // The old stamp stays for the same image, so that a change to it is still noticed.
    doc.disk.art = doc.disk.art.take().filter(|old| art.as_ref().is_some_and(|new| new.file == old.file)).or(art);
    (doc.saved, doc.bad_art) = (doc.now.clone(), doc.bad_art.take().filter(|_| !doc.is_unsaved()));
    Ok(())
}

impl Editor {
    /// Says whether everything is now saved. If not, a dialog says why.
    pub(in crate::editor) fn save(&mut self) -> bool {
        self.commit();
        if self.is_scratch() {
            self.dialog = Some(Dialog::Pick(Pick::SaveProjectAs));
            return false;
        }
        let result = self.workspace.save_all();
        self.report_save(result)
    }

    fn report_save(&mut self, result: Result<(), Refusal>) -> bool {
        self.workspace.generation += 1;
        self.dialog = result.err().map(|refusal| match refusal {
            Refusal::Failed(error) => Dialog::SaveFailed(error),
            Refusal::Changed(file) => Dialog::Conflict(Conflict::while_saving(file, &self.workspace).into()),
        });
        self.dialog.is_none()
    }

    /// Makes or replaces one file at once, as a step that can be undone. In a scratch project it waits for the save.
    pub(in crate::editor) fn put_and_save(&mut self, name: &str, file: &Path, content: Document) -> bool {
        self.commit();
        if file.exists() {
            // The designer has agreed to replace it, and what it held goes into the history if it can be read.
            match self.workspace.load(file, None) {
                Ok(old) if old.kind() != content.kind() => {
                    self.notices.error(format!(
                        "{} is a {}, and was not replaced.",
                        files::shown(file),
                        old.kind().noun()
                    ));
                    return false;
                }
                _ => {}
            }
        }
        self.history.put(&mut self.workspace, name, file, Some(content));
        self.commit();
        if let Some(doc) = self.workspace.docs.get_mut(file) {
            doc.disk.fingerprint = Fingerprint::of_file(file);
        }
        self.is_scratch() && file.starts_with(&self.workspace.layout.root) || {
            let result = self.workspace.save_file(file);
            self.report_save(result)
        }
    }

    /// The level goes on under its new name, and its old file is left as it was last saved.
    pub(in crate::editor) fn save_level_as(&mut self, file: &Path) {
        let (Some(old), level) = (self.level_file.clone(), Document::Level(self.level().clone())) else { return };
        if Layout::of(file) != self.workspace.layout {
            return match files::create(file, ron::write(&level).as_bytes()) {
                Ok(()) => self.notices.info(format!("Saved a copy as {}, outside this project.", files::shown(file))),
                Err(error) => self.dialog = Some(Dialog::SaveFailed(error)),
            };
        }
        if self.put_and_save("Save level as", file, level) && old != file {
            let saved = self.workspace.doc(&old).and_then(|doc| doc.saved.content.clone());
            self.history.put(&mut self.workspace, "Leave the old level as saved", &old, saved);
            self.commit();
            self.workspace.mark_saved(&old);
            self.show_level(file);
        }
    }

    pub(in crate::editor) fn save_project_as(&mut self, folder: &Path) {
        self.commit();
        match self.workspace.save_into(Layout::at(folder)) {
            Err(error) => self.dialog = Some(Dialog::SaveFailed(error)),
            Ok(moved) => {
                self.history.move_files(&moved);
                self.level_file = self.level_file.as_deref().map(&moved);
                self.session.move_files(&moved);
                self.entered_project();
                self.notices.info(format!("Saved the project in {}.", files::shown(folder)));
                self.go_on_leaving();
            }
        }
    }
}

impl Workspace {
    /// Notes that the document as it is now is what its file holds.
    pub(super) fn mark_saved(&mut self, file: &Path) {
        if let Some(doc) = self.docs.get_mut(file) {
            doc.saved = doc.now.clone();
        }
    }
}
