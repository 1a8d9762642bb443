//! The colours and pictures that a file names, or holds itself.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::RgbaImage;

use super::cells::from_base64;
use crate::files::{self, Error};
use crate::formats::pictures::apply_color_key;
use crate::formats::{Art, Foreign};
use crate::model::Color;

/// The most pixels that one import decodes from pictures inside its files: 256 MiB of them.
const MOST_EMBEDDED: usize = 1 << 26;

/// Reads `#RRGGBB` or `#AARRGGBB`.
pub fn color(text: Option<&str>) -> Option<Color> {
    let digits = text?.trim().trim_start_matches('#');
    let (alpha, rest) = digits.split_at_checked(digits.len().checked_sub(6)?)?;
    let a = if alpha.is_empty() { u8::MAX } else { u8::from_str_radix(alpha, 16).ok()? };
    Some(Color { a, ..Color::parse(rest)? })
}

/// The picture of a tileset, a tile or an image layer.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    Named(&'a str),
    /// As base64.
    Embedded(&'a str),
}

impl<'a> Picture<'a> {
    pub fn of(image: Option<&'a str>, embedded: Option<&'a str>) -> Option<Self> {
        image.filter(|written| !written.is_empty()).map(Self::Named).or(embedded.map(Self::Embedded))
    }

    pub fn file(self, from: &Path) -> Option<PathBuf> {
        match self {
            Self::Named(written) => Some(files::resolve(from, written)),
            Self::Embedded(_) => None,
        }
    }
}

/// Its clones share one limit.
#[derive(Clone, Default)]
pub struct PictureReader {
    embedded_pixels: Rc<Cell<usize>>,
}

impl PictureReader {
    /// A picture of the file `from`, which is noted if it cannot be read. `clear` is a colour key.
    pub fn read(&self, from: &Path, picture: Picture, clear: Option<Color>, source: &mut Foreign) -> Option<Art> {
        match picture {
            Picture::Named(written) => source.picture(&files::resolve(from, written), clear),
            Picture::Embedded(text) => {
                source.unless_lost(self.decode(from, text, clear).map(|image| Art::whole(image.into())))
            }
        }
    }

    fn decode(&self, from: &Path, text: &str, clear: Option<Color>) -> Result<RgbaImage, Error> {
        let inside = |why: &str| Error::new(from, format!("a picture inside it: {why}"));
        if self.embedded_pixels.get() > MOST_EMBEDDED {
            return Err(inside("such pictures together are past the limit"));
        }
        let bytes = from_base64(text.into()).ok_or_else(|| inside("its base64 data is damaged"))?;
        let mut image = files::art::decode(from, &bytes).map_err(|error| inside(error.message()))?;
        self.embedded_pixels.set(self.embedded_pixels.get() + image.len() / 4);
        apply_color_key(&mut image, clear);
        Ok(image)
    }
}
