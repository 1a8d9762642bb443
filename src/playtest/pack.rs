//! A project as one run of bytes, for a program that has no files.
//!
//! After [`MARK`] come the entries: for each a kind, a name, a document in standard form, and an RGBA PNG or nothing. Each of
//! those four is its length, as a little-endian `u32`, and then its bytes.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::codecs::png::PngDecoder;
use image::{ColorType, ImageDecoder, RgbaImage};

use crate::files::{Error, art, ron};
use crate::model::{Document, DocumentKind, Image, Named, Project, Sprites, limits};

const MARK: &[u8] = b"Boxwright pack 1\n";

/// The same project always gives the same bytes.
///
/// # Errors
///
/// If a sprite's art cannot be written as a PNG.
pub fn pack(project: &Project) -> Result<Vec<u8>, Error> {
    let levels = project.levels().map(|(name, level)| (name, Document::Level(level.clone())));
    let sprites = project.sprites.iter().map(|(name, sprite)| (name, Document::Sprite(sprite.clone().into())));
    let mut bytes = MARK.to_vec();
    for (name, document) in levels.chain(sprites) {
        let sheet = document.sprite().and_then(|sprite| sprite.sheet.as_ref());
        let png = sheet.map(|sheet| art::encode(Path::new(&**name), &sheet.to_pixels())).transpose()?;
        let text = ron::write(&document);
        for part in [document.kind().name().as_bytes(), name.as_bytes(), text.as_bytes(), &png.unwrap_or_default()] {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
    }
    Ok(bytes)
}

/// The project that [`pack`] made `bytes` of.
///
/// # Errors
///
/// If they are no pack, or are damaged.
pub fn unpack(bytes: &[u8]) -> Result<Project, Error> {
    let damaged = || Error::new(Path::new("the project"), "it is damaged, or is no packed project");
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

struct Entry<'a> {
    kind: DocumentKind,
    name: &'a str,
    text: &'a str,
    png: &'a [u8],
}

impl<'a> Entry<'a> {
    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let mut part = || {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
            rest.split_off(..length as usize)
        };
        let kind = DocumentKind::named(str::from_utf8(part()?).ok()?)?;
        Some(Self { kind, name: str::from_utf8(part()?).ok()?, text: str::from_utf8(part()?).ok()?, png: part()? })
    }

    fn document(&self) -> Result<Document, Error> {
        let path = Path::new(self.name).with_added_extension("ron");
        let (mut document, outline) = ron::parse(&path, self.text, Some(self.kind))?;
        if let Document::Sprite(sprite) = &mut document
            && !self.png.is_empty()
        {
            let sheet = decode(self.png).map(Arc::new).ok_or_else(|| Error::new(Path::new(self.name), "is damaged"));
            art::attach(Arc::make_mut(sprite), sheet, &path, &outline)?;
        }
        Ok(document)
    }
}

/// Reads only what [`pack`] writes. The reader of every sort of PNG would make the web's module far larger.
fn decode(png: &[u8]) -> Option<Image> {
    let decoder = PngDecoder::new(Cursor::new(png)).ok()?;
    let (w, h) = decoder.dimensions();
    if decoder.color_type() != ColorType::Rgba8 || w.max(h) > limits::IMAGE_SIDE {
        return None;
    }
    let mut pixels = RgbaImage::new(w, h);
    decoder.read_image(&mut pixels).ok()?;
    Some(Image::new(pixels))
}
