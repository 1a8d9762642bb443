//! The JSON that Aseprite exports beside a sheet.

use std::fmt;
use std::path::Path;

use image::RgbaImage;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::order;
use super::timeline::{AseSlice, AseTag, Timeline, small_rect};
use crate::files::{self, Error};
use crate::formats::neutral::Frame;
use crate::formats::{Art, Foreign, Notes, Quad, ReadOptions, Sheet, parse_json};
use crate::geometry::{Point, Rect, Size};
use crate::model::{Color, limits};

/// The most pixels that flattening split layers may paint.
const MOST_PAINTED: i64 = 1 << 28;

#[derive(Deserialize)]
struct SheetFile {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<FrameRow>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FrameRow {
    #[serde(default)]
    filename: String,
    frame: RectField,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies on the canvas.
    sprite_source_size: Option<RectField>,
    source_size: Option<RectField>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct RectField(#[serde(deserialize_with = "small_rect")] Rect);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<AseTag>,
    slices: Vec<AseSlice>,
    layers: Vec<LayerRow>,
    /// A number, or one as text.
    scale: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerRow {
    name: String,
    blend_mode: Option<String>,
    cels: Vec<CelRow>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CelRow {
    z_index: i32,
}

/// Frames are an array, or a hash whose order counts and whose names may repeat.
fn in_file_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<FrameRow>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<FrameRow>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array or a hash of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| rows.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
            let named = |(filename, row)| FrameRow { filename, ..row };
            std::iter::from_fn(|| rows.next_entry().transpose()).map(|entry| entry.map(named)).collect()
        }
    }
    deserializer.deserialize_any(Frames)
}

pub fn read_sheet(path: &Path, text: &str, options: ReadOptions, source: &mut Foreign) -> Result<(), Error> {
    let SheetFile { frames: rows, mut meta } = parse_json(path, text)?;
    let canvases = rows.iter().map(|row| Rect { x: 0, y: 0, ..row.source_size.map_or(row.stored(), |size| size.0) });
    let canvas = Rect::around(canvases).filter(|canvas| canvas.area() > 0);
    let canvas = canvas.ok_or_else(|| Error::new(path, "the sheet has no frames"))?;
    let picture = read_picture(path, &meta, source)?;
    let parts: Vec<_> = rows.iter().map(|row| row.part(&picture)).collect();

    let names: Vec<_> = rows.iter().map(|row| row.filename.as_str()).collect();
    let frames = order::frames(&names, &mut meta.frame_tags, &meta.slices, &mut source.notes);
    let has_layers = frames.values().any(|rows| rows.len() > 1);
    if has_layers {
        check_size(&parts, frames.len(), canvas).map_err(|why| Error::new(path, why))?;
        note_layers(&meta.layers, &mut source.notes);
    }
    note_picture(&meta, &parts, &picture, &mut source.notes);

    let mut sheet = Sheet::new(&source.name, canvas.size());
    for layers in frames.values() {
        let Part { art, quad } = match layers[..] {
            [only] => parts[only].clone(),
            _ => flattened(layers.iter().map(|&row| &parts[row]), canvas),
        };
        sheet.frames.push(Frame { art: Some(art), quad, milliseconds: rows[layers[0]].duration.unwrap_or(100) });
    }
    let timeline = Timeline::new(frames.into_keys().collect());
    sheet.tags = timeline.tags(meta.frame_tags, &mut source.notes);
    sheet.slices = timeline.slices(meta.slices, options, source);
    source.sheets.push(sheet);
    Ok(())
}

/// A sprite is nothing without its picture, so one that cannot be read is an error.
fn read_picture(path: &Path, meta: &Meta, source: &mut Foreign) -> Result<Art, Error> {
    // The path is often one on the artist's machine, so the file's name is tried beside the sheet too.
    let written = meta.image.clone().unwrap_or_else(|| format!("{}.png", source.name));
    let file_name = written.rsplit(['/', '\\']).next().unwrap_or_default();
    let places = [&written, file_name].map(|name| files::resolve(path, name));
    let file = places.iter().find(|place| place.is_file()).unwrap_or(&places[0]);
    let picture = source.picture(file, None);
    picture.ok_or_else(|| source.lost_art.pop().unwrap_or_else(|| Error::new(file, "could not read it")))
}

/// One row's art, and where on the canvas it goes.
#[derive(Clone)]
struct Part {
    art: Art,
    quad: Quad,
}

impl FrameRow {
    /// Its rectangle in the picture, less the inner padding, which Aseprite counts as part of it.
    fn stored(&self) -> Rect {
        let RectField(padded) = self.frame;
        let Some(RectField(own)) = self.sprite_source_size.filter(|own| own.0.area() > 0) else { return padded };
        let spare = padded.w - own.w;
        if spare > 0 && spare % 2 == 0 && spare == padded.h - own.h { padded.grown(-spare / 2) } else { padded }
    }

    fn part(&self, picture: &Art) -> Part {
        let stored = self.stored();
        let corner = self.sprite_source_size.map_or(Point::ZERO, |RectField(trimmed)| trimmed.corner());
        // A packer stores a rotated frame turned a quarter clockwise.
        let quad = Quad::from(Rect::at(corner, stored.size())).flipped(false, self.rotated, self.rotated);
        let size = if self.rotated { Size::new(stored.h, stored.w) } else { stored.size() };
        Part { art: picture.part(Rect::at(stored.corner(), size)), quad }
    }
}

fn check_size(parts: &[Part], frames: usize, canvas: Rect) -> Result<(), String> {
    let Rect { w, h, .. } = canvas;
    let side = i64::from(limits::IMAGE_SIDE);
    if frames as i64 * canvas.area() > side * side {
        return Err(format!("{frames} frames of {w}×{h} px do not fit a sheet of {side} px a side"));
    }
    let painted: i64 = parts.iter().filter_map(|part| part.quad.bounds().intersection(canvas)).map(Rect::area).sum();
    if painted > MOST_PAINTED {
        return Err(format!("its layers are past the limit of {MOST_PAINTED} pixels"));
    }
    Ok(())
}

/// Each layer's opacity is already in its pixels.
fn flattened<'a>(layers: impl Iterator<Item = &'a Part>, canvas: Rect) -> Part {
    let mut image = RgbaImage::new(canvas.w as u32, canvas.h as u32);
    for layer in layers {
        layer.art.paint(layer.quad, Color::WHITE, &mut image, Point::ZERO);
    }
    Part { art: Art::whole(image.into()), quad: canvas.into() }
}

fn note_layers(layers: &[LayerRow], notes: &mut Notes) {
    for LayerRow { name, blend_mode, cels } in layers {
        if let Some(mode) = blend_mode.as_ref().filter(|mode| *mode != "normal") {
            notes.add(format!("The blend mode of the split layer \"{name}\", {mode}, was left out"));
        }
        if cels.iter().any(|cel| cel.z_index != 0) {
            notes.add(format!("The z-indices of the split layer \"{name}\" were left out"));
        }
    }
}

fn note_picture(meta: &Meta, parts: &[Part], picture: &Art, notes: &mut Notes) {
    let scale = meta.scale.as_f64().or_else(|| meta.scale.as_str()?.parse().ok());
    if let Some(scale) = scale.filter(|&scale| scale != 1.0) {
        notes.add(format!("The sheet was exported at a scale of {scale}, and its frames keep that size"));
    }
    if parts.iter().any(|part| part.art.source.area() > 0 && !picture.source.encloses(part.art.source)) {
        notes.add("A frame reaches past the sheet's picture, and is clear there: export both again");
    }
}
