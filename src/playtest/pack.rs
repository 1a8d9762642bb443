//! A project as one string of bytes, for a program that has no files.
//!
//! After [`MARK`] come the entries: for each a kind, a name, a document in standard form, and its art or nothing. Each of
//! those four is its length and then its bytes. Art is its width, its height and its RGBA rows, so that reading it takes
//! no decoder. A number is a little-endian `u32`.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use crate::files::{Error, art, ron};
use crate::model::{Document, DocumentKind, Image, Named, Project, Sprites, limits};

const MARK: &[u8] = b"Boxwright pack 1\n";

/// The same project always gives the same bytes.
pub fn pack(project: &Project) -> Vec<u8> {
    let levels = project.levels().map(|(name, level)| (name, Document::Level(level.clone())));
    let sprites = project.sprites.iter().map(|(name, sprite)| (name, Document::Sprite(sprite.clone().into())));
    let mut bytes = MARK.to_vec();
    for (name, document) in levels.chain(sprites) {
        let art = document.sprite().and_then(|sprite| sprite.sheet.as_deref()).map(pack_image).unwrap_or_default();
        let text = ron::write(&document);
        for part in [document.kind().name().as_bytes(), name.as_bytes(), text.as_bytes(), &art] {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
    }
    bytes
}

pub(super) fn pack_image(image: &Image) -> Vec<u8> {
    [&image.size().w.to_le_bytes(), &image.size().h.to_le_bytes(), image.rgba()].concat()
}

/// The project that was packed as `bytes`.
///
/// # Errors
///
/// If they are no pack, or are damaged.
pub fn unpack(bytes: &[u8]) -> Result<Project, Error> {
    let mut rest = bytes.strip_prefix(MARK).ok_or_else(damaged)?;
    let mut project = Project { levels: Vec::new(), sprites: Sprites::default() };
    while !rest.is_empty() {
        let entry = Entry::take(&mut rest).ok_or_else(damaged)?;
        match entry.document()? {
            Document::Level(level) => project.levels.push((entry.name.into(), level)),
            Document::Sprite(sprite) => project.sprites.insert(entry.name.into(), sprite),
            _ => return Err(damaged()),
        }
    }
    Ok(project)
}

fn damaged() -> Error {
    Error::new(Path::new("the project"), "it is damaged, or is no packed project")
}

struct Entry<'a> {
    kind: DocumentKind,
    name: &'a str,
    text: &'a str,
    art: &'a [u8],
}

impl<'a> Entry<'a> {
    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let kind = DocumentKind::named(take_text(rest)?)?;
        let name = take_text(rest)?;
        let text = take_text(rest)?;
        Some(Self { kind, name, text, art: take_part(rest)? })
    }

    fn document(&self) -> Result<Document, Error> {
        let path = Path::new(self.name);
        let (mut document, outline) = ron::parse(path, self.text, Some(self.kind))?;
        if let Document::Sprite(sprite) = &mut document
            && !self.art.is_empty()
        {
            let sheet = unpack_image(self.art).ok_or_else(damaged)?;
            art::attach(Arc::make_mut(sprite), Ok(sheet.into()), path, &outline)?;
        }
        Ok(document)
    }
}

fn unpack_image(mut bytes: &[u8]) -> Option<Image> {
    let w = take_number(&mut bytes)?;
    let h = take_number(&mut bytes)?;
    let sides = 1..=limits::IMAGE_SIDE;
    if !sides.contains(&w) || !sides.contains(&h) || bytes.len() != (4 * w * h) as usize {
        return None;
    }
    RgbaImage::from_raw(w, h, bytes.to_vec()).map(Image::new)
}

fn take_number(rest: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?))
}

fn take_part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(rest)?;
    rest.split_off(..length as usize)
}

fn take_text<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(take_part(rest)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn art_has_just_the_pixels_that_its_size_calls_for() {
        let unpacks =
            |length: usize| unpack_image(&[vec![1, 0, 0, 0, 1, 0, 0, 0], vec![255; length]].concat()).is_some();
        assert_eq!([3, 4, 5].map(unpacks), [false, true, false]);
    }
}
