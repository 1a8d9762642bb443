//! Images on disk.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader, RgbaImage};

use super::ron::Outline;
use super::{Error, Layout, create, names, text};
use crate::geometry::Size;
use crate::model::{Image, Sprite, limits};

pub fn read(path: &Path) -> Result<RgbaImage, Error> {
    decode(path, &text::read_bytes(path)?)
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
    if sheet.w % frame.w == 0 && sheet.h % frame.h == 0 {
        return Ok(());
    }
    Err(format!(
        "the sheet is {}×{} px, which does not divide into frames of {}×{}",
        sheet.w, sheet.h, frame.w, frame.h
    ))
}

/// Gives the sprite of the file `path` its art. It keeps art that does not fit, so that the editor can show why.
pub fn attach(sprite: &mut Sprite, pixels: RgbaImage, path: &Path, outline: &Outline) -> Result<(), Error> {
    let sheet = sprite.sheet.insert(Arc::new(Image::new(pixels)));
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

/// Puts a PNG into a project's `sprites/` under `name`, or a numbered one if other art has that. Returns its file's name.
pub fn keep(project: &Layout, name: &str, png: &[u8]) -> Result<String, Error> {
    let path = |name: &str| project.sprites().join(format!("{name}.png"));
    let holds_other_art =
        |name: &str| path(name).exists() && text::read_bytes(&path(name)).ok().as_deref() != Some(png);
    let name = names::unique(name, holds_other_art);
    if !path(&name).exists() {
        create(&path(&name), png)?;
    }
    Ok(format!("{name}.png"))
}
