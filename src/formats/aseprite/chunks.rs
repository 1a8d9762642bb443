//! Reads the chunks of a `.aseprite` file, as laid out in `docs/ase-file-specs.md` of Aseprite's repository.
//!
//! Each record is first taken whole, so the offsets within it need no further check.

use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use super::blend;
use super::bytes::{dword, size, take, take_text, word};
use super::cel::{AseTileset, Cel, Tilemap};
use super::palette::{read_old_palette, read_palette};
use super::records::{changes_colors, external_palettes, read_slice, read_tags};
use super::timeline::{AseSlice, AseTag};
use crate::formats::Notes;
use crate::geometry::{Point, Rect, Size};
use crate::model::limits;

/// The most bytes that a file's pixels may come to.
const MOST_BYTES: usize = 512 << 20;
/// The most frames times layers.
const MOST_CELS: usize = 1 << 20;
/// The most pixels that flattening all the frames may paint.
const MOST_PAINTED: i64 = 1 << 30;
/// Groups are flattened by recursion.
const MOST_DEPTH: usize = 64;

const OLD_PALETTE: u16 = 0x0004;
const OLD_6_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const CEL_EXTRA: u16 = 0x2006;
const COLOR_PROFILE: u16 = 0x2007;
const EXTERNAL_FILES: u16 = 0x2008;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

#[derive(Default)]
pub struct AseFile {
    pub canvas: Rect,
    /// 4 for colour, 2 for grey, 1 for indexed.
    pub pixel_bytes: usize,
    pub clear_index: u8,
    pub layers: Vec<AseLayer>,
    /// The shown layers that are painted straight on the canvas.
    pub top_layers: Vec<usize>,
    /// There is at least one.
    pub frames: Vec<AseFrame>,
    pub tags: Vec<AseTag>,
    pub slices: Vec<AseSlice>,
    pub notes: Notes,
    /// The time of a frame that has none of its own, as in the oldest files.
    milliseconds: u16,
    has_opacity: bool,
    flattens_groups: bool,
    has_new_palette: bool,
    /// `None` for one whose tiles are in another file.
    tilesets: BTreeMap<u32, Option<Rc<AseTileset>>>,
    /// The last layer that was read, after the groups round it.
    layer_path: Vec<usize>,
    bytes: usize,
    painted: i64,
}

pub struct AseLayer {
    pub is_background: bool,
    pub blend_mode: u16,
    pub opacity: u8,
    /// The shown layers of a group that is flattened before it is painted.
    pub members: Vec<usize>,
    is_shown: bool,
    tileset: Option<u32>,
}

#[derive(Default)]
pub struct AseFrame {
    pub milliseconds: u32,
    pub palette: Rc<Vec<[u8; 4]>>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel>,
}

impl AseFile {
    pub fn read(mut rest: &[u8]) -> Result<Self, String> {
        if rest.len() >= 6 && word(rest, 4) != 0xA5E0 {
            return Err("it does not start like one".into());
        }
        let header = take(&mut rest, 128)?;
        let frames = word(header, 6);
        let canvas = Rect::at(Point::ZERO, size(header, 8));
        let Rect { w, h, .. } = canvas;
        let side = i64::from(limits::IMAGE_SIDE);
        if i64::from(w.max(h)) > side || !(1..=side * side).contains(&(i64::from(frames) * canvas.area())) {
            return Err(format!("{frames} frames of {w}×{h} px do not fit a sheet of {side} px a side"));
        }
        let pixel_bytes = match word(header, 12) {
            bits @ (8 | 16 | 32) => usize::from(bits / 8),
            bits => return Err(format!("its pixels have {bits} bits, not 8, 16 or 32")),
        };
        let mut file = Self { canvas, pixel_bytes, clear_index: header[28], ..Self::default() };
        file.has_opacity = dword(header, 14) & 1 != 0;
        file.flattens_groups = dword(header, 14) & 2 != 0;
        file.milliseconds = word(header, 18);
        let [pixel_w, pixel_h] = [header[34], header[35]];
        if pixel_w != pixel_h && pixel_w != 0 && pixel_h != 0 {
            file.notes.add(format!("The pixel ratio of {pixel_w}:{pixel_h} was left out, so pixels are square"));
        }
        for _ in 0..frames {
            file.read_frame(&mut rest)?;
            if file.layers.len() * usize::from(frames) > MOST_CELS || file.painted > MOST_PAINTED {
                return Err(format!("its layers are past the limit of {MOST_CELS} cels, or {MOST_PAINTED} pixels"));
            }
        }
        Ok(file)
    }

    fn read_frame(&mut self, rest: &mut &[u8]) -> Result<(), String> {
        let header = take(rest, 16)?;
        if word(header, 4) != 0xF1FA {
            return Err(format!("frame {} is damaged", self.frames.len() + 1));
        }
        let palette = self.frames.last().map(|last| last.palette.clone()).unwrap_or_default();
        let milliseconds = if word(header, 8) == 0 { self.milliseconds } else { word(header, 8) };
        let mut frame = AseFrame { milliseconds: milliseconds.into(), palette, cels: BTreeMap::new() };
        let count = if dword(header, 12) == 0 { word(header, 6).into() } else { dword(header, 12) };
        let mut last_kind = 0;
        let mut is_cel_shown = false;
        for _ in 0..count {
            let head = take(rest, 6)?;
            let mut chunk = take(rest, dword(head, 0).checked_sub(6).ok_or("it is cut short")? as usize)?;
            let kind = word(head, 4);
            match kind {
                OLD_PALETTE | OLD_6_BIT_PALETTE if !self.has_new_palette => {
                    read_old_palette(chunk, kind == OLD_6_BIT_PALETTE, Rc::make_mut(&mut frame.palette))?;
                }
                PALETTE => read_palette(chunk, Rc::make_mut(&mut frame.palette))?,
                LAYER => self.read_layer(chunk)?,
                CEL => {
                    self.read_cel(chunk, &mut frame)?;
                    is_cel_shown = self.layers[usize::from(word(chunk, 0))].is_shown;
                }
                CEL_EXTRA if is_cel_shown && dword(take(&mut chunk, 4)?, 0) & 1 != 0 => {
                    self.notes.add("A cel's precise bounds were left out, so it lies on whole pixels at its own size");
                }
                COLOR_PROFILE if changes_colors(chunk)? => {
                    self.notes.add("The colour profile was left out, so colours are taken as sRGB");
                }
                EXTERNAL_FILES => {
                    for name in external_palettes(chunk)? {
                        self.notes.add(format!("The external palette {name:?} was left out: the file's own serves"));
                    }
                }
                TILESET => self.read_tileset(chunk)?,
                TAGS => self.tags = read_tags(chunk)?,
                SLICE => self.slices.push(read_slice(chunk)?),
                USER_DATA if last_kind == SLICE => {
                    let has_text = dword(take(&mut chunk, 4)?, 0) & 1 != 0;
                    if has_text && let Some(slice) = self.slices.last_mut() {
                        slice.data = Some(take_text(&mut chunk)?);
                    }
                }
                _ => {}
            }
            self.has_new_palette |= kind == PALETTE;
            last_kind = kind;
        }
        if self.pixel_bytes == 1 && frame.palette.is_empty() && !frame.cels.is_empty() {
            return Err("its colours are indexed, but it has no palette".into());
        }
        let groups = self.layers.iter().filter(|layer| !layer.members.is_empty()).count();
        self.painted += groups as i64 * self.canvas.area();
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: &[u8]) -> Result<(), String> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const TILEMAP: u16 = 2;
        let head = take(&mut chunk, 16)?;
        let name = take_text(&mut chunk)?;
        let flags = word(head, 0);
        let is_tilemap = word(head, 2) == TILEMAP;
        if word(head, 2) > TILEMAP {
            self.notes.add(format!("The layer {name:?} is of a kind that is not known, so only its pixels count"));
        }
        self.layer_path.truncate(word(head, 4).into());
        let group = self.layer_path.last().copied();
        // Aseprite paints a background as it is, whatever these fields hold.
        let is_background = flags & BACKGROUND != 0;
        let layer = AseLayer {
            is_background,
            blend_mode: if is_background { 0 } else { word(head, 10) },
            opacity: if self.has_opacity && !is_background { head[12] } else { u8::MAX },
            members: Vec::new(),
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE && group.is_none_or(|group| self.layers[group].is_shown),
            tileset: if is_tilemap { Some(dword(take(&mut chunk, 4)?, 0)) } else { None },
        };
        if layer.blend_mode > blend::LAST_MODE {
            return Err(format!("the layer {name:?} has a blend mode that is not known"));
        }
        // Each group round the layer needs a canvas of its own.
        let most_depth = MOST_DEPTH.min(MOST_BYTES / 4 / self.canvas.area() as usize);
        if self.flattens_groups && self.layer_path.len() > most_depth {
            return Err(format!("its groups nest more than {most_depth} deep, which is the limit at its size"));
        }
        let index = self.layers.len();
        match group {
            _ if !layer.is_shown => {}
            Some(group) if self.flattens_groups => self.layers[group].members.push(index),
            _ => self.top_layers.push(index),
        }
        self.layer_path.push(index);
        self.layers.push(layer);
        Ok(())
    }

    fn read_cel(&mut self, mut chunk: &[u8], frame: &mut AseFrame) -> Result<(), String> {
        let head = take(&mut chunk, 16)?;
        let index = usize::from(word(head, 0));
        let layer = self.layers.get(index).ok_or("a cel is on a layer that is not there")?;
        let corner = Point::new((word(head, 2) as i16).into(), (word(head, 4) as i16).into());
        if layer.tileset.is_some_and(|id| matches!(self.tilesets.get(&id), Some(None))) {
            return Ok(());
        }
        let new =
            |size, data, tilemap| Cel { rect: Rect::at(corner, size), opacity: head[6], z_index: 0, data, tilemap };
        let mut cel = match word(head, 7) {
            // Raw or compressed pixels.
            kind @ (0 | 2) => {
                let size = size(take(&mut chunk, 4)?, 0);
                new(size, self.unpack(chunk, kind == 2, size, self.pixel_bytes)?.into(), None)
            }
            // A link to the cel of an earlier frame.
            1 => {
                let linked = self.frames.get(usize::from(word(take(&mut chunk, 2)?, 0)));
                let linked =
                    linked.and_then(|frame| frame.cels.get(&index)).ok_or("a cel links to one that is not there")?;
                new(linked.rect.size(), linked.data.clone(), linked.tilemap.clone())
            }
            // A tilemap.
            3 => {
                let tileset = layer.tileset.and_then(|id| self.tilesets.get(&id)?.clone());
                let tileset = tileset.ok_or("a tilemap's tileset is not in the file")?;
                let head = take(&mut chunk, 32)?;
                if word(head, 4) != 32 {
                    return Err(format!("a tilemap's cells have {} bits, not 32", word(head, 4)));
                }
                let cells = size(head, 0);
                // No canvas reaches further than this, wherever the cel starts.
                let side = |cells: i32, tile: i32| cells.saturating_mul(tile).min(u16::MAX.into());
                let size = Size::new(side(cells.w, tileset.tile.w), side(cells.h, tileset.tile.h));
                let masks = [6, 10, 14, 18].map(|at| dword(head, at));
                let tilemap = Tilemap { tileset, columns: cells.w as usize, masks };
                new(size, self.unpack(chunk, true, cells, 4)?.into(), Some(tilemap))
            }
            _ => return Err("a cel is of a kind that is not known".into()),
        };
        cel.z_index = word(head, 9) as i16;
        self.painted += cel.rect.intersection(self.canvas).map_or(0, Rect::area);
        frame.cels.insert(index, cel);
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: &[u8]) -> Result<(), String> {
        let head = take(&mut chunk, 32)?;
        let name = take_text(&mut chunk)?;
        let names_a_file = dword(head, 4) & 1 != 0;
        let has_pixels = dword(head, 4) & 2 != 0;
        if has_pixels {
            take(&mut chunk, if names_a_file { 12 } else { 4 })?;
            let tile = size(head, 12);
            let pixels = self.unpack(chunk, true, tile, self.pixel_bytes.saturating_mul(dword(head, 8) as usize))?;
            self.tilesets.insert(dword(head, 0), Some(Rc::new(AseTileset { tile, pixels })));
        } else if names_a_file {
            self.notes.add(format!("The tileset {name:?} is in another file, so its tilemaps were left out"));
            self.tilesets.insert(dword(head, 0), None);
        }
        Ok(())
    }

    /// `each` bytes for every place in `size`. They count against the limit before any is inflated.
    fn unpack(&mut self, mut packed: &[u8], is_zlib: bool, size: Size, each: usize) -> Result<Vec<u8>, String> {
        let length = (size.w as usize * size.h as usize).saturating_mul(each);
        self.bytes = self.bytes.saturating_add(length);
        if self.bytes > MOST_BYTES {
            return Err(format!("its layers come to more than the limit of {} MiB", MOST_BYTES >> 20));
        }
        if !is_zlib {
            return Ok(take(&mut packed, length)?.into());
        }
        // Asking for one byte more makes the decoder reach its checksum.
        let mut bytes = Vec::with_capacity(length + 1);
        match flate2::bufread::ZlibDecoder::new(packed).take(length as u64 + 1).read_to_end(&mut bytes) {
            Ok(count) if count >= length => Ok(bytes),
            _ => Err("some of its pixels are damaged".into()),
        }
    }
}
