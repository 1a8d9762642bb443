//! A link to a PNG, of which a sprite follows the pixels alone.

use std::path::Path;

use super::following::Following;
use super::merge::Three;
use super::sprites::checksum;
use crate::analysis::frames;
use crate::files::{self, Disk, Error, Layout, art, names};
use crate::model::link::Made;
use crate::model::{Image, Sprite};
use crate::tasks::import::{Imported, Links};
use crate::tasks::{Loader, NewFiles};

/// The link that has the new sprite in `file`, whose art is `sheet`, follow `source`.
pub fn link_picture(source: &Path, file: &Path, sheet: &Image, loader: &Loader, project: &Layout) -> NewFiles {
    let mut following = Following::new(&Links::of(loader, project), source, loader, &|_| None);
    note_art(&mut following, file, sheet);
    following.finish(Vec::new()).files
}

/// Gives the sprite of the picture's name its art, and makes one if there is none.
pub fn import_picture(source: &Path, overwrite: bool, loader: &Loader, project: &Layout) -> Result<Imported, Error> {
    let mut following = Following::new(&Links::of(loader, project), source, loader, &|_| None);
    if following.link.made.is_empty() {
        let sheet = art::read_sheet(&Disk, source)?;
        let file = project.sprite(&names::make_safe(&files::stem(source), "sprite"));
        let sprite = match following.mine(&file)? {
            None => Sprite::new(frames::guess_size(&sheet)),
            Some(mine) if overwrite => Sprite::clone(mine.as_sprite(&file)?),
            Some(_) => return Err(Error::new(&file, "this is already there; add --overwrite to give it the art")),
        };
        let sprite = following.with_art(sprite, Some(&sheet), &file)?;
        note_art(&mut following, &file, &sheet);
        following.files.documents.insert(file, sprite.into());
    } else {
        follow(&mut following)?;
    }
    Ok(following.finish(Vec::new()))
}

fn note_art(following: &mut Following, file: &Path, sheet: &Image) {
    let id = format!("art {}", files::stem(file));
    following.record(Made { id, file: following.project.inside(file), art: Some(checksum(sheet)), ..Made::default() });
}

pub fn follow(following: &mut Following) -> Result<(), Error> {
    let sheet = art::read_sheet(&Disk, &following.link.source)?;
    let theirs = Some(checksum(&sheet));
    for made in following.link.made.clone() {
        let file = following.project.root.join(&made.file);
        let Some(mine) = following.mine(&file)? else { continue };
        let mine = mine.as_sprite(&file)?;
        let mut merge = following.merge_for(&made.id, &file);
        if merge.field("art", Three { base: made.art, mine: mine.sheet.as_deref().map(checksum), theirs }) {
            let sprite = following.with_art(Sprite::clone(mine), Some(&sheet), &file)?;
            if sprite.image != mine.image {
                following.files.documents.insert(file, sprite.into());
            }
        }
        following.link.conflicts.extend(merge.into_clashes());
        following.record(Made { art: theirs, ..made });
    }
    Ok(())
}
