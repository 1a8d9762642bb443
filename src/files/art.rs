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

pub fn read_sheet(source: &dyn Source, path: &Path) -> Result<Arc<Image>, Error> {
    Ok(Arc::new(Image::new(decode(path, &source.read(path)?)?)))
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

/// Says why a sprite's sheet is no grid of its frames. One with a margin or spacing may have pixels left over.
pub fn check_grid(sprite: &Sprite) -> Result<(), String> {
    let Some(sheet) = sprite.sheet.as_ref().map(|sheet| sheet.size()) else { return Ok(()) };
    let Size { w, h } = sprite.size;
    let has_rest = sprite.margin == 0 && sprite.spacing == 0 && (sheet.w % w != 0 || sheet.h % h != 0);
    let Some(grid) = sprite.grid().filter(|_| !has_rest) else {
        return Err(format!("the sheet is {}×{} px, which does not divide into frames of {w}×{h}", sheet.w, sheet.h));
    };
    let count = (grid.w * grid.h).unsigned_abs();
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
    sprite.sheet = Some(art.map_err(unreadable)?);
    let image = sprite.image.as_deref().unwrap_or_default();
    let misfit = |why| Error::new(path, format!("{image}: {why}")).at(outline.line("size"));
    check_grid(sprite).map_err(misfit)?;

    let count = sprite.frame_count();
    let of_boxes =
        sprite.boxes.iter().enumerate().map(|(at, hitbox)| (&hitbox.frames[..], outline.item_line("boxes", at)));
    let of_animations =
        sprite.animations.iter().map(|(name, each)| (&each.frames[..], outline.key_line("animations", name)));
    let of_shapes = sprite.shapes.0.iter().enumerate().map(|(at, shape)| {
        let (field, place) = sprite.shapes.place_in_file(at);
        (&shape.frames[..], outline.item_line(field, place))
    });
    let of_terrains = sprite
        .terrains
        .iter()
        .enumerate()
        .map(|(at, tile)| (std::slice::from_ref(&tile.frame), outline.item_line("terrains", at)));
    for (frames, line) in of_boxes.chain(of_animations).chain(of_shapes).chain(of_terrains) {
        if let Some(frame) = frames.iter().find(|&&frame| frame >= count) {
            let why = format!("frame {frame} is beyond the sheet: {image} has frames 0 to {}", count - 1);
            return Err(Error::new(path, why).at(line));
        }
    }
    Ok(())
}
