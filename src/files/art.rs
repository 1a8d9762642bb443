//! Images on disk.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader, RgbaImage};

use super::ron::Outline;
use super::{Disk, Error, Source};
use crate::geometry::Size;
use crate::model::{Image, ImageFile, Sprite, limits};

pub fn read(path: &Path) -> Result<RgbaImage, Error> {
    decode(path, &Disk.read(path)?)
}

pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<ImageFile, Error> {
    Ok(ImageFile { image: Arc::new(Image::new(decode(path, &bytes)?)), bytes: bytes.into() })
}

/// An image as the PNG file `path` would hold it.
pub fn to_file(path: &Path, image: &Arc<Image>) -> Result<ImageFile, Error> {
    Ok(ImageFile { bytes: encode(path, &image.to_pixels())?.into(), image: image.clone() })
}

/// Decodes any colour type and depth to 8-bit RGBA. The size is checked before any pixel is.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<RgbaImage, Error> {
    let unreadable = |error: ImageError| match error {
        ImageError::Unsupported(_) => Error::new(path, "this is not a PNG image"),
        ImageError::IoError(_) => Error::new(path, "the image is cut short"),
        error => Error::new(path, format!("the image is damaged: {error}")),
    };
    let reader = || {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut limits = image::Limits::no_limits();
        // The largest image allowed, at 16 bits a channel, and as much again for the decoder.
        limits.max_alloc = Some(16 * u64::from(limits::IMAGE_SIDE).pow(2));
        reader.limits(limits);
        Ok(reader)
    };
    let (w, h) = reader().and_then(ImageReader::into_dimensions).map_err(unreadable)?;
    if w.max(h) > limits::IMAGE_SIDE || w.min(h) == 0 {
        return Err(Error::new(path, format!("the image is {w}×{h} px; the limit is {} a side", limits::IMAGE_SIDE)));
    }
    Ok(reader().and_then(ImageReader::decode).map_err(unreadable)?.into_rgba8())
}

pub fn encode(path: &Path, pixels: &RgbaImage) -> Result<Vec<u8>, Error> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Png).map_err(|error| Error::new(path, error.to_string()))?;
    Ok(bytes.into_inner())
}

/// Says why `sheet` is no grid of `frame`s.
pub fn check_grid(sheet: Size, frame: Size) -> Result<(), String> {
    let Size { w, h } = frame;
    if sheet.w % w != 0 || sheet.h % h != 0 {
        return Err(format!("the sheet is {}×{} px, which does not divide into frames of {w}×{h}", sheet.w, sheet.h));
    }
    let count = (sheet.w / w * (sheet.h / h)).unsigned_abs();
    if count > limits::FRAMES {
        return Err(format!("the sheet has {count} frames of {w}×{h}; the limit is {}", limits::FRAMES));
    }
    Ok(())
}

/// Gives the sprite of the file `path` its art. It keeps art that does not fit, so that the editor can show why.
pub fn attach(
    sprite: &mut Sprite,
    art: Result<Arc<Image>, Error>,
    path: &Path,
    outline: &Outline,
) -> Result<(), Error> {
    let unreadable = |error| Error::new(path, format!("its image {error}")).at(outline.line("image"));
    let sheet = sprite.sheet.insert(art.map_err(unreadable)?);
    let image = sprite.image.as_deref().unwrap_or_default();
    let misfit = |why| Error::new(path, format!("{image}: {why}")).at(outline.line("size"));
    check_grid(sheet.size(), sprite.size).map_err(misfit)?;

    let count = sprite.frame_count();
    let of_boxes = sprite.boxes.iter().enumerate().map(|(at, hitbox)| (&hitbox.frames, outline.item_line("boxes", at)));
    let of_animations =
        sprite.animations.iter().map(|(name, each)| (&each.frames, outline.key_line("animations", name)));
    for (frames, line) in of_boxes.chain(of_animations) {
        if let Some(frame) = frames.iter().find(|&&frame| frame >= count) {
            let why = format!("frame {frame} is beyond the sheet: {image} has frames 0 to {}", count - 1);
            return Err(Error::new(path, why).at(line));
        }
    }
    Ok(())
}
