//! The tile ids of a layer, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;

use super::schema::{TileChunk, TileData, TiledLayer};
use crate::formats::{MOST_PIECES, Quad};

/// The most cells that one layer or chunk may have, empty or not.
const MOST_CELLS: u64 = 1 << 24;
/// The most in all the layers that one import reads. Empty ones pack so well that a small file can hold any number.
pub const MOST_UNPACKED: usize = 1 << 28;

/// A tile's id with its flips, which are in its top four bits.
#[derive(Clone, Copy)]
pub struct Gid(pub u32);

impl Gid {
    pub const HORIZONTAL: u32 = 1 << 31;
    pub const VERTICAL: u32 = 1 << 30;
    pub const DIAGONAL: u32 = 1 << 29;

    /// The fourth bit turns a hexagon, and means nothing in an orthogonal map.
    pub fn id(self) -> u32 {
        self.0 & 0x0FFF_FFFF
    }

    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }

    pub fn flip(self, quad: Quad) -> Quad {
        quad.flipped(self.has(Self::HORIZONTAL), self.has(Self::VERTICAL), self.has(Self::DIAGONAL))
    }
}

pub struct FilledCell {
    pub column: i64,
    pub row: i64,
    pub gid: Gid,
}

/// Which way the cells of a row, and the rows, are drawn. It shows where large tiles overlap.
#[derive(Clone, Copy)]
pub struct RenderOrder {
    across: i64,
    down: i64,
}

impl RenderOrder {
    pub fn named(name: Option<&str>) -> Self {
        let step = |backwards: &str| if name.is_some_and(|name| name.contains(backwards)) { -1 } else { 1 };
        Self { across: step("left"), down: step("up") }
    }
}

/// The cells that have a tile, as they are drawn. `unpacked` counts the cells of the whole import.
pub fn filled(layer: TiledLayer, order: RenderOrder, unpacked: &mut usize) -> Result<Vec<FilledCell>, String> {
    let mut cells = Vec::new();
    for_each_filled(layer, unpacked, |cell| {
        if cells.len() == MOST_PIECES {
            return Err(format!("there are more than {MOST_PIECES} tiles and objects, which is the limit"));
        }
        cells.push(cell);
        Ok(())
    })?;
    cells.sort_by_key(|cell| (cell.row * order.down, cell.column * order.across));
    Ok(cells)
}

/// The cells that have a tile, in the file's order. `unpacked` counts the cells of the whole import.
pub fn for_each_filled(
    layer: TiledLayer,
    unpacked: &mut usize,
    mut visit: impl FnMut(FilledCell) -> Result<(), String>,
) -> Result<(), String> {
    let whole = layer.data.map(|data| TileChunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
    for TileChunk { x, y, width, height, data } in layer.chunks.into_iter().chain(whole) {
        let ids = decode(data, layer.compression.as_deref(), width, height)?;
        *unpacked += ids.len();
        if *unpacked > MOST_UNPACKED {
            return Err(format!("with it the layers have more than {MOST_UNPACKED} cells, which is the limit"));
        }
        for (at, gid) in (0_u32..).zip(ids.into_iter().map(Gid)).filter(|(_, gid)| gid.id() != 0) {
            let column = i64::from(x) + i64::from(at % width);
            let row = i64::from(y) + i64::from(at / width);
            visit(FilledCell { column, row, gid })?;
        }
    }
    Ok(())
}

/// The bytes of base64 text, which may have spaces and line ends in it.
pub fn from_base64(mut text: String) -> Option<Vec<u8>> {
    text.retain(|c| !c.is_whitespace());
    base64::engine::general_purpose::STANDARD.decode(text).ok()
}

/// Exactly `width` by `height` ids, row by row. Nothing is inflated past that.
fn decode(data: TileData, compression: Option<&str>, width: u32, height: u32) -> Result<Vec<u32>, String> {
    let count = u64::from(width) * u64::from(height);
    if count > MOST_CELLS {
        return Err(format!("it has {width}×{height} cells; the limit is {MOST_CELLS}"));
    }
    let ids = match data {
        TileData::Ids(ids) => ids,
        TileData::Base64(text) => {
            let packed = from_base64(text).ok_or("its base64 data is damaged")?;
            let bytes = inflate(&packed, compression.unwrap_or_default(), 4 * (count + 1))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
    };
    match ids.len() as u64 {
        length if length == count || length == 0 => Ok(ids),
        length if length > count => Err(format!("its data holds more tiles than its {width}×{height} cells")),
        length => Err(format!("its data holds {length} tiles, too few for its {width}×{height} cells")),
    }
}

fn inflate(packed: &[u8], compression: &str, most: u64) -> Result<Vec<u8>, String> {
    let damaged = || format!("its {compression} data is damaged");
    let stream: Box<dyn Read> = match compression {
        _ if packed.is_empty() || compression.is_empty() => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|_| damaged())?),
        other => return Err(format!("`{other}` is not a compression that Tiled writes")),
    };
    let mut bytes = Vec::new();
    stream.take(most).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}
