//! Tags and slices, which an Aseprite file and its JSON sheet hold alike.

use std::ops::Range;

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny};
use serde_json::Value;

use crate::formats::neutral::{LabelKind, Slice, Tag};
use crate::formats::{Foreign, Labels, Notes, ReadOptions, unquoted};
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
    /// How many times it plays, or 0 for ever.
    #[serde(default, deserialize_with = "count")]
    pub repeat: u32,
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
    #[serde(default)]
    pub keys: Vec<SliceKey>,
}

/// Where a slice is from one frame on. With no width it is hidden.
#[derive(Deserialize)]
pub struct SliceKey {
    pub frame: u32,
    #[serde(deserialize_with = "small_rect")]
    pub bounds: Rect,
    #[serde(default, rename = "center", deserialize_with = "is_given")]
    pub has_centre: bool,
    #[serde(default, rename = "pivot", deserialize_with = "is_given")]
    pub has_pivot: bool,
}

/// Reads a rectangle whose numbers are too small for any sum of them to overflow.
pub fn small_rect<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rect, D::Error> {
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

/// Aseprite writes a count as text.
fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let text = unquoted(&Value::deserialize(deserializer)?);
    text.parse().map_err(|_| D::Error::custom(format!("a tag's repeat is {text:.20}, and not a count")))
}

fn is_given<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Ok(Option::<IgnoredAny>::deserialize(deserializer)?.is_some())
}

/// Tags and keys count the frames of the artist's file, and a sheet may lack some of those.
pub struct Timeline {
    /// The artist's number for each frame of the sheet, rising.
    numbers: Vec<u32>,
}

impl Timeline {
    pub fn new(numbers: Vec<u32>) -> Self {
        Self { numbers }
    }

    /// The sheet's frames for the artist's, from `first` and before `end`.
    fn frames(&self, first: u32, end: u32) -> Range<u32> {
        let place = |number| self.numbers.partition_point(|&own| own < number) as u32;
        place(first)..place(end)
    }

    pub fn tags(&self, tags: Vec<AseTag>, notes: &mut Notes) -> Vec<Tag> {
        let mut kept = Vec::new();
        let mut listed = 0;
        for AseTag { name, from, to, direction, repeat } in tags {
            let range = self.frames(from, to.saturating_add(1));
            if range.is_empty() || listed > limits::THINGS {
                notes.add(format!("The tag \"{name}\" was left out: it has no frames, or the tags have too many"));
                continue;
            }
            if range.len() <= (to - from) as usize {
                notes.add(format!("The tag \"{name}\" skips frames that are not in the sheet, such as empty ones"));
            }
            if repeat > 0 {
                notes.add(format!("The repeat count of the tag \"{name}\", {repeat}, was left out"));
            }
            let mut frames: Vec<_> = range.collect();
            if matches!(direction, PlayOrder::Reverse | PlayOrder::PingPongReverse) {
                frames.reverse();
            }
            // A ping-pong that plays once never turns back.
            if matches!(direction, PlayOrder::PingPong | PlayOrder::PingPongReverse) && repeat != 1 {
                let back: Vec<_> = frames.iter().skip(1).rev().skip(1).copied().collect();
                frames.extend(back);
            }
            listed += frames.len();
            kept.push(Tag { name, frames });
        }
        kept
    }

    pub fn slices(&self, slices: Vec<AseSlice>, options: ReadOptions, source: &mut Foreign) -> Vec<Slice> {
        let mut kept = Vec::new();
        for AseSlice { name, data, mut keys } in slices {
            if keys.iter().any(|key| key.has_centre) {
                source.notes.add(format!("The 9-patch centre of the slice \"{name}\" was left out"));
            }
            if keys.iter().any(|key| key.has_pivot) {
                source.notes.add(format!("The pivot of the slice \"{name}\" was left out"));
            }
            let labels = source.label(Labels { name: Some(name), ..Labels::new(LabelKind::Slice, data) });
            keys.sort_by_key(|key| key.frame);
            let ends = keys.iter().skip(1).map(|next| next.frame).chain([u32::MAX]);
            for (key, end) in keys.iter().zip(ends).filter(|(key, _)| key.bounds.w > 0 && key.bounds.h > 0) {
                let end = if options.keyed_slices { end.min(key.frame.saturating_add(1)) } else { end };
                let frames = self.frames(key.frame, end);
                if !frames.is_empty() {
                    kept.push(Slice { labels, rect: key.bounds, frames });
                }
            }
        }
        kept
    }
}
