//! The pictures that a file names, each read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use super::{Notes, aseprite};
use crate::files::{self, Error, has_extension};
use crate::model::Color;

/// The most pixels that one import decodes: 1 GiB of them.
const MOST_PIXELS: usize = 1 << 28;

#[derive(Default)]
pub struct Pictures {
    read: BTreeMap<PathBuf, Option<Arc<RgbaImage>>>,
    pixels: usize,
}

impl Pictures {
    /// A picture that cannot be read is noted, since a map is still playable without it. `clear` is a colour key.
    pub fn get(&mut self, path: &Path, clear: Option<Color>, notes: &mut Notes) -> Option<Arc<RgbaImage>> {
        if let Some(known) = self.read.get(path) {
            return known.clone();
        }
        let loaded = self.load(path, clear);
        if let Err(error) = &loaded {
            notes.add(format!("Art was left out: {error}"));
        }
        let image = loaded.ok().map(Arc::new);
        self.read.insert(path.into(), image.clone());
        image
    }

    fn load(&mut self, path: &Path, clear: Option<Color>) -> Result<RgbaImage, Error> {
        if self.pixels > MOST_PIXELS {
            return Err(Error::new(path, "the file's pictures together are past the limit"));
        }
        let is_aseprite = has_extension(path, "aseprite") || has_extension(path, "ase");
        let mut image = if is_aseprite { aseprite::first_frame(path)? } else { files::art::read(path)? };
        self.pixels += image.len() / 4;
        if let Some(Color { r, g, b, .. }) = clear {
            for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == [r, g, b]) {
                pixel[3] = 0;
            }
        }
        Ok(image)
    }
}
