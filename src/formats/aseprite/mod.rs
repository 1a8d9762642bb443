//! Aseprite's own files, and the JSON sheets that it exports.

mod sheet;
mod vet;

use std::path::Path;

use ah_asefile::{AnimationDirection, AsepriteFile};
use image::RgbaImage;

pub use self::sheet::read_sheet;
use super::neutral::{Frame, LabelKind, Slice, Tag};
use super::{Art, Labels, Quad, ReadOptions, Sheet, Source};
use crate::files::{self, Error};
use crate::geometry::{Rect, Size};
use crate::model::limits;
use crate::picture::Place;

pub fn read_source(path: &Path, bytes: &[u8], options: ReadOptions, source: &mut Source) -> Result<(), Error> {
    let Decoded { file, images, reversed_tags } = decode(path, bytes, u32::MAX)?;
    let size = Size::new(file.width() as i32, file.height() as i32);
    let frame = |(number, image): (u32, RgbaImage)| Frame {
        art: Some((Art::whole(image.into()), Quad::upright(Place::default(), size.into()))),
        milliseconds: file.frame(number).duration(),
    };
    let mut sheet = Sheet::new(&source.name, size, (0..).zip(images).map(frame).collect());
    for (id, tag) in (0..file.num_tags()).filter_map(|id| Some((id, file.get_tag(id)?))) {
        let direction = match tag.animation_direction() {
            AnimationDirection::Forward => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong if reversed_tags.contains(&id) => Direction::PingPongReverse,
            AnimationDirection::PingPong => Direction::PingPong,
        };
        add_tag(&mut sheet, tag.name(), [tag.from_frame(), tag.to_frame()], direction, source);
    }
    for slice in file.slices() {
        let key = |key: &ah_asefile::SliceKey| Key {
            frame: key.from_frame,
            rect: Rect::new(key.origin.0, key.origin.1, key.size.0 as i32, key.size.1 as i32),
        };
        let data = slice.user_data.as_ref().and_then(|data| data.text.clone());
        add_slice(&mut sheet, slice_labels(&slice.name, data), slice.keys.iter().map(key).collect(), options, source);
    }
    source.sheets.push(sheet);
    Ok(())
}

/// For a tileset that is drawn in Aseprite.
pub fn first_frame(path: &Path) -> Result<RgbaImage, Error> {
    Ok(decode(path, &files::Source::read(&files::Disk, path)?, 1)?.images.pop().unwrap_or_default())
}

struct Decoded {
    file: AsepriteFile,
    images: Vec<RgbaImage>,
    reversed_tags: Vec<u32>,
}

fn decode(path: &Path, bytes: &[u8], most_frames: u32) -> Result<Decoded, Error> {
    let damaged = |why: String| Error::new(path, format!("this is no sound Aseprite file: {why}"));
    let vet::Vetted { bytes, reversed_tags } = vet::vet(bytes).map_err(damaged)?;
    let decode = || {
        let file = AsepriteFile::read(&bytes[..]).map_err(|error| error.to_string())?;
        let images = (0..file.num_frames().min(most_frames)).map(|number| file.frame(number).image()).collect();
        Ok(Decoded { file, images, reversed_tags })
    };
    vet::without_panic(decode).unwrap_or_else(|| Err("its parts do not agree with each other".into())).map_err(damaged)
}

#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

/// Both ends of a tag are in it.
fn add_tag(sheet: &mut Sheet, name: &str, [from, to]: [u32; 2], direction: Direction, source: &mut Source) {
    let mut frames: Vec<_> = (from..=to.min(sheet.frames.len() as u32 - 1)).collect();
    if frames.is_empty() || sheet.tags.iter().map(|tag| tag.frames.len()).sum::<usize>() > limits::THINGS {
        return source
            .notes
            .add(format!("The tag \"{name}\" was left out: it has no frames, or the tags have too many"));
    }
    if matches!(direction, Direction::Reverse | Direction::PingPongReverse) {
        frames.reverse();
    }
    if matches!(direction, Direction::PingPong | Direction::PingPongReverse) {
        let back: Vec<_> = frames.iter().skip(1).rev().skip(1).copied().collect();
        frames.extend(back);
    }
    sheet.tags.push(Tag { name: name.into(), frames });
}

/// Where a slice is from one frame on. With no width it is hidden.
struct Key {
    frame: u32,
    rect: Rect,
}

/// Some games name every slice alike, and say what each is in its user data.
fn slice_labels(name: &str, data: Option<String>) -> Labels {
    Labels { name: Some(name.into()), layers: data.into_iter().collect(), kind: LabelKind::Slice, ..Labels::default() }
}

fn add_slice(sheet: &mut Sheet, labels: Labels, mut keys: Vec<Key>, options: ReadOptions, source: &mut Source) {
    let (labels, count) = (source.label(labels), sheet.frames.len() as u32);
    keys.sort_by_key(|key| key.frame);
    let ends = keys.iter().skip(1).map(|next| next.frame).chain([count]);
    for (key, end) in keys.iter().zip(ends).filter(|(key, _)| key.rect.w > 0 && key.rect.h > 0 && key.frame < count) {
        let end = if options.keyed_slices { key.frame + 1 } else { end.min(count) };
        sheet.slices.push(Slice { labels, rect: key.rect, frames: key.frame..end });
    }
}
