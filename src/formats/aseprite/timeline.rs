//! Tags and slices, which an Aseprite file and its JSON sheet hold alike.

use serde::Deserialize;

use crate::formats::neutral::{LabelKind, Slice, Tag};
use crate::formats::{Foreign, Labels, Notes, ReadOptions, Sheet};
use crate::geometry::Rect;
use crate::model::limits;

/// Both ends of a tag are in it.
#[derive(Deserialize)]
pub struct AseTag {
    pub name: String,
    pub from: u32,
    pub to: u32,
    #[serde(default)]
    pub direction: PlayOrder,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayOrder {
    #[default]
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

#[derive(Deserialize)]
pub struct AseSlice {
    pub name: String,
    /// Some games name every slice alike, and say here what each is.
    pub data: Option<String>,
    pub keys: Vec<SliceKey>,
}

/// Where a slice is from one frame on. With no width it is hidden.
#[derive(Deserialize)]
pub struct SliceKey {
    pub frame: u32,
    #[serde(deserialize_with = "small_rect")]
    pub bounds: Rect,
}

/// Reads a rectangle whose numbers are too small for any sum of them to overflow.
pub fn small_rect<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Rect, D::Error> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct SmallRect {
        x: i16,
        y: i16,
        w: u16,
        h: u16,
    }
    let SmallRect { x, y, w, h } = SmallRect::deserialize(deserializer)?;
    Ok(Rect::new(x.into(), y.into(), w.into(), h.into()))
}

pub fn add_tags(sheet: &mut Sheet, tags: Vec<AseTag>, notes: &mut Notes) {
    let mut listed = 0;
    for AseTag { name, from, to, direction } in tags {
        let range = from..=to.min(sheet.frames.len() as u32 - 1);
        if range.is_empty() || listed > limits::THINGS {
            notes.add(format!("The tag \"{name}\" was left out: it has no frames, or the tags have too many"));
            continue;
        }
        let mut frames: Vec<_> = range.collect();
        if matches!(direction, PlayOrder::Reverse | PlayOrder::PingPongReverse) {
            frames.reverse();
        }
        if matches!(direction, PlayOrder::PingPong | PlayOrder::PingPongReverse) {
            let back: Vec<_> = frames.iter().skip(1).rev().skip(1).copied().collect();
            frames.extend(back);
        }
        listed += frames.len();
        sheet.tags.push(Tag { name, frames });
    }
}

pub fn add_slice(sheet: &mut Sheet, slice: AseSlice, options: ReadOptions, source: &mut Foreign) {
    let AseSlice { name, data, mut keys } = slice;
    let labels = source.label(Labels { name: Some(name), ..Labels::new(LabelKind::Slice, data) });
    let count = sheet.frames.len() as u32;
    keys.retain(|key| key.frame < count);
    keys.sort_by_key(|key| key.frame);
    let ends = keys.iter().skip(1).map(|next| next.frame).chain([count]);
    for (key, end) in keys.iter().zip(ends).filter(|(key, _)| key.bounds.w > 0 && key.bounds.h > 0) {
        let end = if options.keyed_slices { key.frame + 1 } else { end };
        sheet.slices.push(Slice { labels, rect: key.bounds, frames: key.frame..end });
    }
}
