//! The JSON that Aseprite exports beside a sheet.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::timeline::{self, AseSlice, AseTag, small_rect};
use crate::files::{self, Error};
use crate::formats::neutral::Frame;
use crate::formats::{Art, Foreign, Quad, ReadOptions, Sheet, parse_json};
use crate::geometry::{Point, Rect, Size};

#[derive(Deserialize)]
struct SheetFile {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<FrameRow>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FrameRow {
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
            std::iter::from_fn(|| rows.next_entry::<IgnoredAny, _>().transpose()).map(|row| Ok(row?.1)).collect()
        }
    }
    deserializer.deserialize_any(Frames)
}

pub fn read_sheet(path: &Path, text: &str, options: ReadOptions, source: &mut Foreign) -> Result<(), Error> {
    let SheetFile { frames, meta } = parse_json(path, text)?;
    let canvases = frames.iter().map(|row| Rect { x: 0, y: 0, ..row.source_size.unwrap_or(row.frame).0 });
    let canvas = Rect::around(canvases).filter(|canvas| canvas.area() > 0);
    let canvas = canvas.ok_or_else(|| Error::new(path, "the sheet has no frames"))?;

    // The path is often one on the artist's machine, so the file's name is tried beside the sheet too.
    let written = meta.image.unwrap_or_else(|| format!("{}.png", source.name));
    let file_name = written.rsplit(['/', '\\']).next().unwrap_or_default();
    let places = [&written, file_name].map(|name| files::resolve(path, name));
    let image = Arc::new(files::art::read(places.iter().find(|place| place.is_file()).unwrap_or(&places[0]))?);

    let mut sheet = Sheet::new(&source.name, canvas.size());
    for row in frames {
        let RectField(stored) = row.frame;
        let corner = row.sprite_source_size.map_or(Point::ZERO, |RectField(trimmed)| trimmed.corner());
        // A packer stores a rotated frame turned a quarter clockwise.
        let quad = Quad::from(Rect::at(corner, stored.size())).flipped(false, row.rotated, row.rotated);
        let size = if row.rotated { Size::new(stored.h, stored.w) } else { stored.size() };
        let art = Art::whole(image.clone()).part(Rect::at(stored.corner(), size));
        sheet.frames.push(Frame { art: Some(art), quad, milliseconds: row.duration.unwrap_or(100) });
    }
    timeline::add_tags(&mut sheet, meta.frame_tags, &mut source.notes);
    for slice in meta.slices {
        timeline::add_slice(&mut sheet, slice, options, source);
    }
    source.sheets.push(sheet);
    Ok(())
}
