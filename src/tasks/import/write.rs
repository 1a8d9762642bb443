//! Puts a planned import into its project.

use std::path::{Path, PathBuf};

use super::Plan;
use crate::files::{self, Error, art, built_in, names, ron};
use crate::model::{Document, Sprite};

/// Heads an imported sprite's file, before a checksum of the rest and of its art. Any edit breaks the checksum.
const STAMP: &str = "// Imported. Until it is edited, importing again may replace it: ";

#[derive(Clone, Debug, Default)]
pub struct Written {
    pub levels: Vec<PathBuf>,
    pub sprites: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

fn stamped(text: &str, png: &[u8]) -> String {
    let mut checksum = crc32fast::Hasher::new();
    [text.as_bytes(), png].into_iter().for_each(|bytes| checksum.update(bytes));
    format!("{STAMP}{:08x}\n{text}", checksum.finalize())
}

/// Whether a sprite and its art are just as an import left them. If so, returns the name of its image.
fn untouched(file: &Path) -> Option<Option<String>> {
    let text = files::text::read_text(file).ok()?;
    let (_, rest) = text.strip_prefix(STAMP)?.split_once('\n')?;
    let image = ron::parse(file, rest, None).ok()?.0.sprite()?.image.clone();
    let png =
        image.as_ref().map_or(Ok(Vec::new()), |image| files::text::read_bytes(&files::resolve(file, image))).ok()?;
    (stamped(rest, &png) == text).then_some(image.filter(|image| names::check(image).is_ok()))
}

/// The file for `name` in a folder that holds `files`: one that differs only by case counts as the same.
fn file_for(name: &str, folder: &Path, files: &[PathBuf]) -> PathBuf {
    let same = files.iter().find(|file| names::clash(&files::stem(file), name));
    same.cloned().unwrap_or_else(|| folder.join(format!("{name}.ron")))
}

impl Plan {
    /// The levels that are already there.
    pub fn clashes(&self) -> Vec<PathBuf> {
        self.level_files().into_iter().filter(|file| file.symlink_metadata().is_ok()).collect()
    }

    fn level_files(&self) -> Vec<PathBuf> {
        let (folder, there) = (self.project.levels(), files::ron_files(&self.project.levels(), 1));
        self.levels.iter().map(|(name, _)| file_for(name, &folder, &there)).collect()
    }

    pub fn write(mut self) -> Result<Written, Error> {
        if let Some(file) = self.clashes().first().filter(|_| !self.overwrite) {
            return Err(Error::new(
                file,
                "this level is already there, so nothing was written; add --overwrite to replace it",
            ));
        }
        let project = self.project.clone();
        // Its own `sprites/` would hide the built-in ones from the levels that are there.
        if !project.has_sprites() && !project.level_files().is_empty() {
            built_in::write_sprites(&project)?;
        }
        for folder in [project.levels(), project.sprites()] {
            std::fs::create_dir_all(&folder).map_err(|error| Error::io(&folder, "make", &error))?;
        }
        let (mut written, there) = (Written::default(), project.sprite_files());
        for name in self.made.clone() {
            let file = file_for(&name, &project.sprites(), &there);
            if files::stem(&file) != name {
                self.levels.iter_mut().for_each(|(_, level)| level.rename_sprite(&name, &files::stem(&file)));
            }
            if self.write_sprite(Sprite::clone(self.sprites.or_placeholder(&name)), &file)? {
                written.sprites.push(file);
            }
        }
        written.levels = self.level_files();
        for ((_, level), file) in self.levels.into_iter().zip(&written.levels) {
            files::save_text(file, &ron::write(&Document::Level(level)))?;
        }
        Ok(Written { warnings: self.notes.lines(), ..written })
    }

    /// Says whether it wrote.
    fn write_sprite(&mut self, mut sprite: Sprite, file: &Path) -> Result<bool, Error> {
        let (name, is_there) = (files::stem(file), file.symlink_metadata().is_ok());
        let replaceable = untouched(file).filter(|_| self.overwrite);
        if is_there && replaceable.is_none() {
            let why = if untouched(file).is_some() {
                "overwriting was not asked for"
            } else {
                "it is not as an import left it"
            };
            self.notes.add(format!("The project's own sprite \"{name}\" was kept: {why}"));
            return Ok(false);
        }
        let png = sprite.sheet.as_ref().map(|sheet| art::encode(file, &sheet.to_pixels())).transpose()?;
        sprite.image = match (&png, replaceable.flatten()) {
            (Some(png), Some(image)) => Some(files::save(&file.with_file_name(&image), png).map(|()| image)?),
            (Some(png), None) => Some(art::keep(&self.project, &name, png)?),
            (None, _) => None,
        };
        if let Some(top) = sprite.comments.get_mut(&crate::model::Anchor::Top) {
            top.above.retain(|comment| !comment.starts_with(STAMP));
        }
        files::save_text(file, &stamped(&ron::write(&sprite.into()), &png.unwrap_or_default())).map(|()| true)
    }
}
