//! Reads the chunks of a `.aseprite` file, as laid out in `docs/ase-file-specs.md` of Aseprite's repository.
//!
//! Each record is first taken whole, so the offsets within it need no further check.

use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use super::blend;
use super::timeline::{AseSlice, AseTag, PlayOrder, SliceKey};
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
    has_opacity: bool,
    flattens_groups: bool,
    has_new_palette: bool,
    tilesets: BTreeMap<u32, Rc<AseTileset>>,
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

/// What one layer has in one frame.
#[derive(Clone)]
pub struct Cel {
    pub rect: Rect,
    pub opacity: u8,
    pub z_index: i16,
    /// Row by row: its pixels or, in a tilemap, four bytes for each cell.
    pub data: Rc<Vec<u8>>,
    pub tilemap: Option<Tilemap>,
}

#[derive(Clone)]
pub struct Tilemap {
    pub tileset: Rc<AseTileset>,
    pub columns: usize,
    /// The bits of a cell that hold its tile, its flip across, its flip down and its diagonal flip.
    pub masks: [u32; 4],
}

pub struct AseTileset {
    pub tile: Size,
    /// One tile under another.
    pub pixels: Vec<u8>,
}

fn take<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8], String> {
    rest.split_off(..count).ok_or_else(|| "it is cut short".into())
}

fn take_text(rest: &mut &[u8]) -> Result<String, String> {
    let length = word(take(rest, 2)?, 0);
    Ok(String::from_utf8_lossy(take(rest, length.into())?).into())
}

fn word(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([record[at], record[at + 1]])
}

pub fn dword(record: &[u8], at: usize) -> u32 {
    u32::from(word(record, at)) | u32::from(word(record, at + 2)) << 16
}

fn size(record: &[u8], at: usize) -> Size {
    Size::new(word(record, at).into(), word(record, at + 2).into())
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
        let mut frame = AseFrame { milliseconds: word(header, 8).into(), palette, cels: BTreeMap::new() };
        let count = if dword(header, 12) == 0 { word(header, 6).into() } else { dword(header, 12) };
        let mut last_kind = 0;
        for _ in 0..count {
            let head = take(rest, 6)?;
            let mut chunk = take(rest, dword(head, 0).checked_sub(6).ok_or("it is cut short")? as usize)?;
            let kind = word(head, 4);
            match kind {
                OLD_PALETTE | OLD_6_BIT_PALETTE if !self.has_new_palette => {
                    read_old_palette(chunk, kind, Rc::make_mut(&mut frame.palette))?;
                }
                PALETTE => read_palette(chunk, Rc::make_mut(&mut frame.palette))?,
                LAYER => self.read_layer(chunk)?,
                CEL => self.read_cel(chunk, &mut frame)?,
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
        let head = take(&mut chunk, 16)?;
        let name = take_text(&mut chunk)?;
        let flags = word(head, 0);
        let is_tilemap = word(head, 2) == 2;
        self.layer_path.truncate(word(head, 4).into());
        let group = self.layer_path.last().copied();
        let layer = AseLayer {
            is_background: flags & BACKGROUND != 0,
            blend_mode: word(head, 10),
            opacity: if self.has_opacity { head[12] } else { u8::MAX },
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
                linked.and_then(|linked| linked.cels.get(&index)).ok_or("a cel links to one that is not there")?.clone()
            }
            // A tilemap.
            3 => {
                let tileset = layer.tileset.and_then(|id| self.tilesets.get(&id));
                let tileset = tileset.ok_or("a tilemap's tileset is not in the file")?.clone();
                let head = take(&mut chunk, 32)?;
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
        take_text(&mut chunk)?;
        let names_a_file = dword(head, 4) & 1 != 0;
        let has_pixels = dword(head, 4) & 2 != 0;
        if has_pixels {
            take(&mut chunk, if names_a_file { 12 } else { 4 })?;
            let tile = size(head, 12);
            let pixels = self.unpack(chunk, true, tile, self.pixel_bytes.saturating_mul(dword(head, 8) as usize))?;
            self.tilesets.insert(dword(head, 0), Rc::new(AseTileset { tile, pixels }));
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

/// A pixel's index is one byte, so further colours are not kept.
fn set_color(palette: &mut Vec<[u8; 4]>, index: usize, color: [u8; 4]) {
    if index < 256 {
        palette.resize(palette.len().max(index + 1), [0; 4]);
        palette[index] = color;
    }
}

fn read_palette(mut chunk: &[u8], palette: &mut Vec<[u8; 4]>) -> Result<(), String> {
    let head = take(&mut chunk, 20)?;
    for index in dword(head, 4)..=dword(head, 8) {
        let entry = take(&mut chunk, 6)?;
        set_color(palette, index as usize, dword(entry, 2).to_le_bytes());
        let has_name = word(entry, 0) & 1 != 0;
        if has_name {
            take_text(&mut chunk)?;
        }
    }
    Ok(())
}

fn read_old_palette(mut chunk: &[u8], kind: u16, palette: &mut Vec<[u8; 4]>) -> Result<(), String> {
    let widened = |channel: u8| if kind == OLD_6_BIT_PALETTE { channel << 2 | channel >> 4 } else { channel };
    let mut first = 0;
    for _ in 0..word(take(&mut chunk, 2)?, 0) {
        let packet = take(&mut chunk, 2)?;
        first += usize::from(packet[0]);
        let count = if packet[1] == 0 { 256 } else { usize::from(packet[1]) };
        for (index, &[r, g, b]) in (first..).zip(take(&mut chunk, 3 * count)?.as_chunks().0) {
            set_color(palette, index, [widened(r), widened(g), widened(b), u8::MAX]);
        }
    }
    Ok(())
}

fn read_tags(mut chunk: &[u8]) -> Result<Vec<AseTag>, String> {
    let mut tags = Vec::new();
    for _ in 0..word(take(&mut chunk, 10)?, 0) {
        let head = take(&mut chunk, 17)?;
        let name = take_text(&mut chunk)?;
        // A ping-pong that plays once never turns back.
        let turns_back = word(head, 5) != 1;
        let direction = match head[4] {
            2 if turns_back => PlayOrder::PingPong,
            3 if turns_back => PlayOrder::PingPongReverse,
            1 | 3 => PlayOrder::Reverse,
            _ => PlayOrder::Forward,
        };
        tags.push(AseTag { name, from: word(head, 0).into(), to: word(head, 2).into(), direction });
    }
    Ok(tags)
}

fn read_slice(mut chunk: &[u8]) -> Result<AseSlice, String> {
    let head = take(&mut chunk, 12)?;
    let mut slice = AseSlice { name: take_text(&mut chunk)?, data: None, keys: Vec::new() };
    let centre_bytes = if dword(head, 4) & 1 != 0 { 16 } else { 0 };
    let pivot_bytes = if dword(head, 4) & 2 != 0 { 8 } else { 0 };
    for _ in 0..dword(head, 0) {
        let key = take(&mut chunk, 20 + centre_bytes + pivot_bytes)?;
        let [x, y, w, h] = [4, 8, 12, 16].map(|at| dword(key, at) as i32);
        slice.keys.push(SliceKey { frame: dword(key, 0), bounds: Rect::new(x, y, w, h) });
    }
    Ok(slice)
}
