//! The files that a planned import comes to in its project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{NewSprite, Plan};
use crate::files::{self, Error, art, names, ron};
use crate::model::link::Clash;
use crate::model::{Anchor, Document, Name, Sprite};
use crate::tasks::{Loader, NewFiles};

/// Heads an imported sprite's file, before a checksum of the rest and of its art. Any edit breaks the checksum.
const STAMP: &str = "// Imported. Until it is edited, importing again may replace it: ";

#[derive(Clone, Debug)]
pub struct Imported {
    pub files: NewFiles,
    /// Those of the files that are levels, and sprites, in the source's order.
    pub levels: Vec<PathBuf>,
    pub sprites: Vec<PathBuf>,
    /// How many sprites of the project's own were kept in place of imported ones.
    pub kept: usize,
    pub warnings: Vec<String>,
    /// What has changed both in a linked source and here.
    pub conflicts: Vec<Conflict>,
}

/// A clash, with the level or the sprite that it is in.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub file: PathBuf,
    pub clash: Clash,
}

impl Plan {
    /// The files that are already there, and that it would replace.
    pub fn clashes(&self, loader: &Loader) -> Vec<PathBuf> {
        let link = self.own_link();
        let is_new = |id: &str| link.is_none_or(|(_, link)| link.made.iter().all(|made| made.id != id));
        let levels = self.levels.iter().filter(|new| is_new(&new.id)).map(|new| new.file.clone());
        let sheets = self.made.iter().filter(|new| self.is_linked() && new.is_named && is_new(&new.id));
        levels.chain(sheets.map(|new| self.sprite_file(loader, &new.name))).filter(|file| loader.exists(file)).collect()
    }

    pub fn sprite_file(&self, loader: &Loader, name: &Name) -> PathBuf {
        let set = loader.sprites(self.project());
        set.folder.file(name).map_or_else(|| self.project().sprite(name), Path::to_path_buf)
    }

    pub fn refuse_clashes(&self, loader: &Loader) -> Result<(), Error> {
        let why = "this is already there, so nothing was written; add --overwrite to replace it";
        match self.clashes(loader).first() {
            Some(file) if !self.choices.overwrite => Err(Error::new(file, why)),
            _ => Ok(()),
        }
    }

    /// For a plain import. Nothing is written yet.
    pub fn into_files(mut self, loader: &Loader) -> Result<Imported, Error> {
        self.refuse_clashes(loader)?;
        let mut files = NewFiles::new(loader, self.project());
        let mut sprites = Vec::new();
        let there: Vec<_> = loader.sprites(self.project()).folder.files.values().cloned().collect();
        let uses = count_image_uses(loader, &there);
        for NewSprite { name, .. } in &self.made {
            let file = self.sprite_file(loader, name);
            let old = as_imported(loader, &file);
            if files.is_taken(loader, &file) && (old.is_none() || !self.choices.overwrite) {
                let why =
                    if old.is_some() { "overwriting was not asked for" } else { "it is not as an import left it" };
                self.notes.add(format!("The project's own sprite \"{}\" was kept: {why}", files::stem(&file)));
                continue;
            }
            let is_its_alone =
                |image: &String| names::check(image).is_ok() && uses.get(&files::resolve(&file, image)) == Some(&1);
            let old_image = old.and_then(|old| old.image.clone()).filter(is_its_alone);
            add_sprite(&mut files, loader, Sprite::clone(self.sprites.or_placeholder(name)), &file, old_image)?;
            sprites.push(file);
        }
        let levels = self.levels.iter().map(|new| new.file.clone()).collect();
        files.documents.extend(self.levels.into_iter().map(|new| (new.file, new.level.into())));
        Ok(Imported {
            files,
            levels,
            kept: self.made.len() - sprites.len(),
            sprites,
            warnings: self.notes.lines(),
            conflicts: Vec::new(),
        })
    }
}

/// How many of `sprites` show each image.
fn count_image_uses(loader: &Loader, sprites: &[PathBuf]) -> BTreeMap<PathBuf, usize> {
    let image_of =
        |file: &PathBuf| Some(files::resolve(file, loader.entry(file).ok()?.document.sprite()?.image.as_ref()?));
    let mut uses = BTreeMap::new();
    for image in sprites.iter().filter_map(image_of) {
        *uses.entry(image).or_default() += 1;
    }
    uses
}

/// Its art takes the place of `old_image`, if it replaces a sprite that had one to itself.
fn add_sprite(
    files: &mut NewFiles,
    loader: &Loader,
    mut sprite: Sprite,
    file: &Path,
    old_image: Option<String>,
) -> Result<(), Error> {
    let art = sprite.sheet.as_ref().map(|sheet| art::to_file(file, sheet)).transpose()?;
    let png = art.as_ref().map(|art| art.bytes.clone()).unwrap_or_default();
    sprite.image = match (art, old_image) {
        (Some(art), Some(image)) => {
            files.documents.insert(file.with_file_name(&image), Document::Image(art));
            Some(image)
        }
        (Some(art), None) => Some(files.add_art(loader, &files::stem(file), art)),
        (None, _) => None,
    };
    files.documents.insert(file.into(), stamped(sprite, &png).into());
    Ok(())
}

fn stamped(mut sprite: Sprite, png: &[u8]) -> Sprite {
    sprite.comments.entry(Anchor::Top).or_default().above.retain(|comment| !comment.starts_with(STAMP));
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(ron::write(&sprite.clone().into()).as_bytes());
    checksum.update(png);
    sprite.comments.entry(Anchor::Top).or_default().above.insert(0, format!("{STAMP}{:08x}", checksum.finalize()));
    sprite
}

/// The sprite in `file`, if it and its art are just as an import left them.
fn as_imported(loader: &Loader, file: &Path) -> Option<Arc<Sprite>> {
    let sprite = loader.entry(file).ok()?.document.sprite()?.clone();
    let png = sprite.image.as_ref().map_or(Ok(Vec::new()), |image| loader.image_bytes(&files::resolve(file, image)));
    (stamped(Sprite::clone(&sprite), &png.ok()?).comments == sprite.comments).then_some(sprite)
}
