//! The map's one grid, and how each tile layer lies on it.

use std::collections::BTreeMap;
use std::ops::Range;

use flate2::Compression;
use num_integer::gcd;

use super::sheets::Sheets;
use super::tree::{self, Properties, TileData};
use crate::formats::encodings::deflated_as_text;
use crate::formats::tiled::{cells, native};
use crate::game::Stage;
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::TileLayer;
use crate::model::{Level, limits};

/// Of a level with no tile layers.
const PLAIN_CELL: Size = Size::new(16, 16);
/// A finite map spells out its empty cells. Past these, for one layer and for all, an infinite one is written.
const MOST_IN_LAYER: i64 = 1 << 24;
const MOST_IN_MAP: i64 = 1 << 26;
const CHUNK: i32 = 32;
const MOST_CHUNKS: usize = cells::MOST_UNPACKED / (CHUNK * CHUNK) as usize;

pub struct Grid {
    pub cell: Size,
    /// In cells.
    pub size: Size,
    pub is_infinite: bool,
    pub parallax_origin: Option<Point>,
    /// One for each tile layer.
    placings: Vec<Placing>,
}

struct Placing {
    /// In pixels.
    offset: Point,
    /// The map's cell that holds the layer's first.
    first: Point,
    /// How many of the map's cells one of the layer's spans.
    stride: Size,
    /// From the map's first cell. It is more than the map's size if the layer reaches outside the level.
    size: Size,
}

impl Grid {
    pub fn of(stage: &Stage) -> Result<Self, String> {
        let layers = stage.level.tiles();
        let sizes = layers.iter().map(|layer| stage.sprites.cell_size(layer));
        let cell = sizes.reduce(|a, b| Size::new(gcd(a.w, b.w), gcd(a.h, b.h))).unwrap_or(PLAIN_CELL);
        let size = native::cells_over(stage.level.settings().size, cell);
        let placing = |layer| Placing::new(layer, stage.sprites.cell_size(layer), cell, size);
        let placings: Vec<_> = layers.iter().map(placing).collect::<Result<_, _>>()?;
        let areas = || placings.iter().map(|placing| Rect::at(Point::ZERO, placing.size).area());
        let is_infinite = areas().any(|area| area > MOST_IN_LAYER)
            || areas().sum::<i64>() > MOST_IN_MAP
            || (size.w * cell.w).max(size.h * cell.h) > limits::PIXELS;
        // Parallax moves nothing while the view's corner is at the level's.
        let middle = Rect::at(Point::ZERO, stage.level.settings().view).centre();
        let parallax_origin = layers.iter().any(TileLayer::is_backdrop).then_some(middle);
        Ok(Self { cell, size, is_infinite, parallax_origin, placings })
    }

    /// In all its layers, empty or not.
    pub fn cell_count(&self) -> i64 {
        self.placings.iter().map(|placing| Rect::at(Point::ZERO, placing.size).area()).sum()
    }

    /// In the level's order.
    pub fn packed_layers(&self, level: &Level, sheets: &Sheets) -> Result<Vec<tree::TileLayer>, String> {
        let mut layers = Vec::new();
        let mut chunks_left = MOST_CHUNKS;
        for (index, (layer, placing)) in level.tiles().iter().zip(&self.placings).enumerate() {
            let gids = placing.gids(layer, sheets.first_gid(&layer.tileset).unwrap_or(1)..u32::MAX);
            let data = if self.is_infinite { in_chunks(gids, &mut chunks_left) } else { whole(gids, placing.size) };
            let data = data.map_err(|why| format!("the layer {:?}: {why}", layer.name))?;
            let mut props = native::plain_props(&layer.props);
            props.insert(native::INDEX.into(), index.to_string());
            layers.push(placing.layer(layer, props.into(), data));
        }
        Ok(layers)
    }

    /// The layer at `index` in the level, of a map that is not infinite. Its tileset has these `gids`.
    pub fn plain_layer(&self, index: usize, layer: &TileLayer, gids: Range<u32>, props: Properties) -> tree::TileLayer {
        let placing = &self.placings[index];
        let all = spelled_out(placing.gids(layer, gids), Rect::at(Point::ZERO, placing.size));
        placing.layer(layer, props, TileData::Plain(all))
    }
}

impl Placing {
    /// Whole cells of the layer's place move its cells and not the layer, so that all of the map can be painted.
    fn new(layer: &TileLayer, tile: Size, cell: Size, map: Size) -> Result<Self, String> {
        let filled = layer.rows.bounds().unwrap_or_default();
        let pixels = layer.pixels_of(filled, tile);
        if pixels.right().max(pixels.bottom()) >= 2 * limits::PIXELS {
            return Err(format!("the layer {:?} has cells {} px or more from 0, 0", layer.name, 2 * limits::PIXELS));
        }
        let stride = Size::new(tile.w / cell.w, tile.h / cell.h);
        // A finite map has no cells left of or above its first.
        let x = (layer.x / cell.w).max(-filled.x * stride.w);
        let y = (layer.y / cell.h).max(-filled.y * stride.h);
        let width = x + filled.right() * stride.w;
        let height = y + filled.bottom() * stride.h;
        Ok(Self {
            offset: layer.origin() - Point::new(x * cell.w, y * cell.h),
            // Tiled grows a tile that is larger than the grid up and to the right.
            first: Point::new(x, y + stride.h - 1),
            stride,
            size: Size::new(width.max(map.w), height.max(map.h)),
        })
    }

    /// Each cell's place on the map, and its gid. A frame past those of its `tileset` is left out.
    fn gids(&self, layer: &TileLayer, tileset: Range<u32>) -> impl Iterator<Item = (Point, u32)> {
        layer.rows.iter().filter_map(move |(at, cell)| {
            let gid = Some(tileset.start + cell.frame()?).filter(|gid| tileset.contains(gid))?;
            Some((self.first + Point::new(at.x * self.stride.w, at.y * self.stride.h), native::gid(gid, cell.turn())))
        })
    }

    fn layer(&self, layer: &TileLayer, props: Properties, data: TileData) -> tree::TileLayer {
        tree::TileLayer {
            name: native::legible(&layer.name),
            size: self.size,
            offset: self.offset,
            opacity: layer.opacity.get(),
            is_visible: !layer.hidden,
            is_locked: layer.locked,
            tint: layer.tint,
            parallax: layer.passes_at(),
            props,
            data,
        }
    }
}

fn whole(gids: impl Iterator<Item = (Point, u32)>, size: Size) -> Result<TileData, String> {
    packed(gids, Rect::at(Point::ZERO, size)).map(TileData::Whole)
}

fn in_chunks(gids: impl Iterator<Item = (Point, u32)>, chunks_left: &mut usize) -> Result<TileData, String> {
    let mut chunks = BTreeMap::<_, Vec<_>>::new();
    for (at, gid) in gids {
        chunks.entry((at.y / CHUNK, at.x / CHUNK)).or_default().push((at, gid));
        if chunks.len() > *chunks_left {
            return Err(
                "it is too large for a grid that fits every tileset; give them sizes that are more alike".into()
            );
        }
    }
    *chunks_left -= chunks.len();
    let chunks = chunks.into_iter().map(|((row, column), gids)| {
        let area = Rect::new(column * CHUNK, row * CHUNK, CHUNK, CHUNK);
        Ok((area, packed(gids.into_iter(), area)?))
    });
    chunks.collect::<Result<_, _>>().map(TileData::Chunks)
}

/// All of `gids` must lie in `area`.
fn spelled_out(gids: impl Iterator<Item = (Point, u32)>, area: Rect) -> Vec<u32> {
    let mut cells = vec![0; area.area() as usize];
    for (at, gid) in gids {
        cells[((at.y - area.y) * area.w + at.x - area.x) as usize] = gid;
    }
    cells
}

fn packed(gids: impl Iterator<Item = (Point, u32)>, area: Rect) -> Result<String, String> {
    let cells: Vec<_> = spelled_out(gids, area).into_iter().map(u32::to_le_bytes).collect();
    deflated_as_text(cells.as_flattened(), Compression::new(3)).map_err(|error| error.to_string())
}
