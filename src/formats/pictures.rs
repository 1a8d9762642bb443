//! The pictures that a file names, each read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::RgbaImage;

use super::{Art, aseprite};
use crate::files::{self, Error, has_extension};
use crate::model::Color;

/// The most pixels that one import decodes: 1 GiB of them.
const MOST_PIXELS: usize = 1 << 28;

type ColorKey = Option<[u8; 3]>;

#[derive(Debug, Default)]
pub struct Pictures {
    /// By file and colour key.
    read: BTreeMap<(PathBuf, ColorKey), Result<Art, Error>>,
    pixels: usize,
}

impl Pictures {
    pub fn get(&mut self, path: &Path, clear: Option<Color>) -> Result<Art, Error> {
        let key = (path.into(), clear.map(|Color { r, g, b, .. }| [r, g, b]));
        if let Some(known) = self.read.get(&key) {
            return known.clone();
        }
        let art = self.load(path, clear).map(|image| Art { file: Some(path.into()), ..Art::whole(image.into()) });
        self.read.insert(key, art.clone());
        art
    }

    fn load(&mut self, path: &Path, clear: Option<Color>) -> Result<RgbaImage, Error> {
        if self.pixels > MOST_PIXELS {
            return Err(Error::new(path, "the file's pictures together are past the limit"));
        }
        let is_aseprite = has_extension(path, "aseprite") || has_extension(path, "ase");
        let mut image = if is_aseprite { aseprite::first_frame(path)? } else { files::art::read(path)? };
        self.pixels += image.len() / 4;
        apply_color_key(&mut image, clear);
        Ok(image)
    }
}

/// Makes the pixels of one colour transparent.
pub fn apply_color_key(image: &mut RgbaImage, clear: Option<Color>) {
    let Some(Color { r, g, b, .. }) = clear else { return };
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == [r, g, b]) {
        pixel[3] = 0;
    }
}
