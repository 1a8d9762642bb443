//! The tile ids of a layer, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;

use super::schema::TileData;
use crate::formats::Quad;

/// The most cells that one layer or chunk may have, empty or not.
const MOST_CELLS: u64 = 1 << 24;

/// A tile's id with its flips, which are in its top four bits.
#[derive(Clone, Copy)]
pub struct Gid(pub u32);

impl Gid {
    pub const HORIZONTAL: u32 = 1 << 31;
    pub const VERTICAL: u32 = 1 << 30;
    pub const DIAGONAL: u32 = 1 << 29;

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

/// Exactly `width` by `height` ids, row by row. Nothing is inflated past that.
pub fn decode(data: TileData, compression: Option<&str>, width: u32, height: u32) -> Result<Vec<u32>, String> {
    let count = u64::from(width) * u64::from(height);
    if count > MOST_CELLS {
        return Err(format!("it has {width}×{height} cells; the limit is {MOST_CELLS}"));
    }
    let ids = match data {
        TileData::Ids(ids) => ids,
        TileData::Base64(mut text) => {
            text.retain(|c| !c.is_whitespace());
            let packed =
                base64::engine::general_purpose::STANDARD.decode(text).map_err(|_| "its base64 data is damaged")?;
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
