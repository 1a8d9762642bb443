//! The tilesets of an exported map, as sprites again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use super::{NAME, SHEET, SPRITE, frames};
use crate::files::{self, Error, names};
use crate::formats::tiled::open::OpenTileset;
use crate::formats::{Foreign, Notes, TileId};
use crate::geometry::{Place, Size};
use crate::model::{Document, DocumentKind, Image, Level, Name, Props, Role, Sprite, limits};

/// A tileset that is one sprite, with a tile for each frame.
pub struct Sheet {
    pub name: Name,
    pub size: Size,
    pub first_gid: u32,
    /// How far Tiled moves its tiles from their cells.
    pub offset: Place,
    /// Its place in the file's tilesets.
    set: usize,
}

#[derive(Default)]
pub struct Sheets {
    /// Every tileset by its first gid, and its sheet if it is one.
    by_gid: BTreeMap<u32, Option<Sheet>>,
    sprites: BTreeMap<Name, Sprite>,
    /// The sprites of tilesets that were added in Tiled, and what there is to tell of each.
    added: BTreeMap<Name, Notes>,
}

impl Sheets {
    pub fn read(path: &Path, sets: &[OpenTileset], source: &mut Foreign) -> Result<Self, Error> {
        let mut sheets = Self::default();
        for set in sets {
            for props in set.tileset.tiles.iter().map(|tile| &tile.properties) {
                let Some((name, mut sprite)) = carried(path, props)? else { continue };
                sprite.sheet = props.get(SHEET).map(|sheet| art(set, sheet)).transpose()?;
                sheets.sprites.entry(name).or_insert(sprite);
            }
        }
        // Ours come first, so that they keep their names.
        let (ours, others): (Vec<_>, Vec<_>) =
            sets.iter().partition(|set| set.tileset.custom.to_props().contains_key(SPRITE));
        for set in ours.into_iter().chain(others) {
            let sheet = sheets.add(path, set, source)?;
            sheets.by_gid.insert(set.first_gid, sheet);
        }
        Ok(sheets)
    }

    fn add(&mut self, path: &Path, set: &OpenTileset, source: &mut Foreign) -> Result<Option<Sheet>, Error> {
        let Some(image) = &set.tileset.image else { return Ok(None) };
        let (name, sprite) = if let Some((name, mut sprite)) = carried(path, &set.tileset.custom.to_props())? {
            // A tileset with no art was exported with a blank sheet.
            if sprite.image.is_some() {
                sprite.sheet = Some(art(set, image)?);
                take_grid(&mut sprite, set);
            }
            frames::take_edits(&mut sprite, &source.tilesets[set.set], &source.labels, &mut source.notes);
            (name, sprite)
        } else {
            let Some(mut sprite) = added_sprite(set, source) else { return Ok(None) };
            let mut notes = Notes::default();
            frames::take_edits(&mut sprite, &source.tilesets[set.set], &source.labels, &mut notes);
            let name = self.free_name(&set.tileset.name);
            self.added.insert(name.clone(), notes);
            (name, sprite)
        };
        if !sprite.is_within_limits() {
            return Err(Error::new(
                path,
                format!("the tileset \"{name}\" has more or larger shapes than a sprite can"),
            ));
        }
        let size = sprite.size;
        self.sprites.insert(name.clone(), sprite);
        Ok(Some(Sheet { name, size, first_gid: set.first_gid, offset: set.tileset.tileoffset.into(), set: set.set }))
    }

    fn free_name(&self, wanted: &str) -> Name {
        let is_taken = |name: &str| self.sprites.keys().any(|own| names::folded(own) == names::folded(name));
        names::unique(&names::make_safe(wanted, "tileset"), is_taken).as_str().into()
    }

    fn all(&self) -> impl Iterator<Item = &Sheet> {
        self.by_gid.values().flatten()
    }

    pub fn first_name(&self) -> Option<&Name> {
        self.all().next().map(|sheet| &sheet.name)
    }

    pub fn size_of(&self, sprite: &Name) -> Option<Size> {
        self.sprites.get(sprite).map(|sprite| sprite.size)
    }

    pub fn frame_at(&self, gid: u32) -> Option<(&Sheet, u32)> {
        let sheet = self.by_gid.range(..=gid).next_back()?.1.as_ref()?;
        Some((sheet, gid - sheet.first_gid)).filter(|&(_, frame)| frame < limits::FRAMES)
    }

    pub fn frame_of(&self, tile: TileId) -> Option<(&Name, u32)> {
        let sheet = self.all().find(|sheet| sheet.set == tile.set)?;
        (tile.number < limits::FRAMES).then_some((&sheet.name, tile.number))
    }

    /// A tileset that was added in Tiled is a sprite only if `level` uses it.
    pub fn give(mut self, level: &Level, source: &mut Foreign) {
        let used: BTreeSet<_> = level.sprites().collect();
        for (name, notes) in self.added {
            if used.contains(&name) {
                notes.lines().into_iter().for_each(|note| source.notes.add(note));
            } else {
                self.sprites.remove(&name);
            }
        }
        source.sprites.extend(self.sprites);
    }
}

fn carried(path: &Path, props: &Props) -> Result<Option<(Name, Sprite)>, Error> {
    let Some((name, text)) = props.get(NAME).zip(props.get(SPRITE)) else { return Ok(None) };
    let Document::Sprite(sprite) = super::parse(path, SPRITE, text, DocumentKind::Sprite)? else { return Ok(None) };
    Ok(Some((name.as_str().into(), Arc::unwrap_or_clone(sprite))))
}

fn art(set: &OpenTileset, written: &str) -> Result<Arc<Image>, Error> {
    Ok(Arc::new(Image::new(files::art::read(&files::resolve(&set.file, written))?)))
}

fn take_grid(sprite: &mut Sprite, set: &OpenTileset) {
    let side = |pixels: u32| pixels.clamp(1, limits::IMAGE_SIDE) as i32;
    let gap = |pixels: u32| pixels.min(limits::IMAGE_SIDE) as i32;
    sprite.size = Size::new(side(set.tileset.tilewidth), side(set.tileset.tileheight));
    sprite.margin = gap(set.tileset.margin.into());
    sprite.spacing = gap(set.tileset.spacing.into());
}

/// `None` if its sheet cannot be read, or cannot be a sprite's.
fn added_sprite(set: &OpenTileset, source: &Foreign) -> Option<Sprite> {
    let theirs = &source.tilesets[set.set];
    let image = &theirs.tiles.values().find_map(|tile| tile.art.as_ref())?.image;
    let mut sprite = Sprite { role: Some(Role::Tile), terrains: theirs.terrains.clone(), ..Sprite::defaults() };
    take_grid(&mut sprite, set);
    sprite.sheet = Some(Arc::new(Image::new(RgbaImage::clone(image))));
    // Tiled allows pixels past the last frame, and a sprite does not always.
    let last = sprite.source(sprite.frame_count() - 1)?;
    let cropped = image::imageops::crop_imm(&**image, 0, 0, last.right() as u32, last.bottom() as u32);
    sprite.sheet = Some(Arc::new(Image::new(cropped.to_image())));
    Some(sprite).filter(|sprite| files::art::check_grid(sprite).is_ok())
}
