//! The JSON that Aseprite exports beside a sheet.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Direction, Key, add_slice, add_tag, slice_labels};
use crate::files::{self, Error};
use crate::formats::neutral::Frame;
use crate::formats::{Art, Quad, ReadOptions, Sheet, Source, parse_json};
use crate::geometry::{Rect, Size};
use crate::picture::Place;

#[derive(Deserialize)]
struct File {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<FrameRow>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FrameRow {
    frame: Bounds,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies on the canvas.
    sprite_source_size: Option<Bounds>,
    source_size: Option<Bounds>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Bounds {
    x: i16,
    y: i16,
    w: u16,
    h: u16,
}

impl Bounds {
    fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.w.into(), self.h.into())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<TagRow>,
    slices: Vec<SliceRow>,
}

#[derive(Deserialize)]
struct TagRow {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: Direction,
}

#[derive(Deserialize)]
struct SliceRow {
    name: String,
    data: Option<String>,
    keys: Vec<KeyRow>,
}

#[derive(Deserialize)]
struct KeyRow {
    frame: u32,
    bounds: Bounds,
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

pub fn read_sheet(path: &Path, text: &str, options: ReadOptions, source: &mut Source) -> Result<(), Error> {
    let File { frames, meta } = parse_json(path, text)?;
    let canvas =
        Rect::around(frames.iter().map(|row| Rect { x: 0, y: 0, ..row.source_size.unwrap_or(row.frame).rect() }));
    let size =
        canvas.filter(|canvas| canvas.area() > 0).ok_or_else(|| Error::new(path, "the sheet has no frames"))?.size();

    // The path is often one on the artist's machine, so the file's name is tried beside the sheet too.
    let written = meta.image.unwrap_or_else(|| format!("{}.png", source.name));
    let places =
        [&written[..], written.rsplit(['/', '\\']).next().unwrap_or_default()].map(|name| files::resolve(path, name));
    let image = Arc::new(files::art::read(places.iter().find(|place| place.is_file()).unwrap_or(&places[0]))?);

    let frame = |row: &FrameRow| {
        let (stored, corner) = (row.frame.rect(), row.sprite_source_size.unwrap_or_default().rect().corner());
        // A packer stores a rotated frame turned a quarter clockwise.
        let quad = Quad::upright(Place::from(corner), stored.size().into()).flipped(false, row.rotated, row.rotated);
        let source = if row.rotated { Rect::at(stored.corner(), Size::new(stored.h, stored.w)) } else { stored };
        Frame { art: Some((Art { image: image.clone(), source }, quad)), milliseconds: row.duration.unwrap_or(100) }
    };
    let mut sheet = Sheet::new(&source.name, size, frames.iter().map(frame).collect());
    for tag in meta.frame_tags {
        add_tag(&mut sheet, &tag.name, [tag.from, tag.to], tag.direction, source);
    }
    for slice in meta.slices {
        let keys = slice.keys.iter().map(|key| Key { frame: key.frame, rect: key.bounds.rect() }).collect();
        add_slice(&mut sheet, slice_labels(&slice.name, slice.data), keys, options, source);
    }
    source.sheets.push(sheet);
    Ok(())
}
