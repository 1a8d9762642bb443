//! Aseprite's own files, and the JSON sheets that it exports.

mod blend;
mod bytes;
mod cel;
mod chunks;
mod flatten;
mod order;
mod palette;
mod records;
mod sheet;
mod timeline;

use std::path::Path;

use image::RgbaImage;

use self::chunks::AseFile;
pub use self::sheet::read_sheet;
use self::timeline::Timeline;
use super::neutral::Frame;
use super::{Art, Foreign, Quad, ReadOptions, Sheet};
use crate::files::{self, Error};

pub fn read_source(path: &Path, bytes: &[u8], options: ReadOptions, source: &mut Foreign) -> Result<(), Error> {
    let file = decode(path, bytes)?;
    let mut sheet = Sheet::new(&source.name, file.canvas.size());
    for frame in &file.frames {
        let art = Art::whole(flatten::flatten(&file, frame, &file.top_layers).into());
        sheet.frames.push(Frame { art: Some(art), quad: Quad::from(file.canvas), milliseconds: frame.milliseconds });
    }
    for note in file.notes.lines() {
        source.notes.add(note);
    }
    let timeline = Timeline::new((0..file.frames.len() as u32).collect());
    sheet.tags = timeline.tags(file.tags, &mut source.notes);
    sheet.slices = timeline.slices(file.slices, options, source);
    source.sheets.push(sheet);
    Ok(())
}

/// For a tileset that is drawn in Aseprite.
pub fn first_frame(path: &Path) -> Result<RgbaImage, Error> {
    let file = decode(path, &files::Source::read(&files::Disk, path)?)?;
    Ok(flatten::flatten(&file, &file.frames[0], &file.top_layers))
}

fn decode(path: &Path, bytes: &[u8]) -> Result<AseFile, Error> {
    AseFile::read(bytes).map_err(|why| Error::new(path, format!("it cannot be read as an Aseprite file: {why}")))
}
