//! Cells as tile layers.
//!
//! A layer here has one tileset, one grid and one tile in a cell, so one of the source's may become several.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::platforms::Cutter;
use super::scenery::Parallax;
use super::tilesets::{SheetId, Tilesets};
use super::{Plan, cast};
use crate::formats::{self, Decision, Foreign, Map, Piece, Quad};
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::{Cell, TileLayer, Turn};
use crate::model::{Color, Decimal, Meaning, limits};

/// The most layers that the tiles of one size on one of the source's become. The rest are placed one by one.
const MOST_GRIDS: usize = 8;

/// What the cells of one of our layers have alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GridKey {
    layer: usize,
    /// How many tiles lie under it in its cell.
    depth: usize,
    sheet: SheetId,
    /// Where in the level's first cell its own grid starts.
    phase: Point,
}

#[derive(Default)]
struct Grid {
    cells: Vec<(Point, Cell)>,
    /// The labels of each tile, by its number.
    used: BTreeMap<u32, usize>,
    plays: bool,
}

pub struct Laid {
    pub layers: Vec<TileLayer>,
    /// For each of the map's pieces, whether a layer has it.
    pub pieces: Vec<bool>,
}

pub struct Layering<'a, 'b> {
    pub source: &'a Foreign,
    pub decisions: &'a [Decision],
    pub tilesets: &'b mut Tilesets<'a>,
    pub cutter: Cutter,
    pub view: Size,
    /// The place in the map that is the level's 0, 0.
    pub corner: Point,
}

impl Layering<'_, '_> {
    pub fn lay(&mut self, map: &Map, plan: &mut Plan) -> Result<Laid, String> {
        let mut grids = BTreeMap::<GridKey, Grid>::new();
        let mut counts = BTreeMap::<_, usize>::new();
        let mut depths = rustc_hash::FxHashMap::<_, usize>::default();
        let mut pieces = vec![false; map.pieces.len()];
        for (piece, is_laid) in map.pieces.iter().zip(&mut pieces) {
            let Some((mut key, at, cell)) = self.place(piece, plan) else { continue };
            let depth = depths.entry((piece.layer, piece.quad.bounds().corner())).or_default();
            key.depth = *depth;
            *depth += 1;
            let count = counts.entry((key.layer, key.sheet)).or_default();
            if !grids.contains_key(&key) {
                if *count == MOST_GRIDS || grids.len() == limits::TILE_LAYERS {
                    continue;
                }
                *count += 1;
            }
            let grid = grids.entry(key).or_default();
            grid.cells.push((at, cell));
            grid.used.extend(piece.tile.map(|tile| (tile.number, piece.labels)));
            grid.plays |= self.plays(piece);
            *is_laid = true;
        }

        // Those that play come first, so that art alone needs no tileset of its own.
        let last_playing = grids.iter().filter(|(_, grid)| grid.plays).map(|(key, _)| key.layer).max();
        let has_art = grids.keys().any(|key| !self.source.tilesets[key.sheet.set].is_marks);
        let mut layers = BTreeMap::new();
        for (key, grid) in grids.into_iter().sorted_by_key(|(_, grid)| !grid.plays) {
            let mut layer = self.layer(map, key, grid, plan)?;
            layer.front = layer.ghost && Some(key.layer) > last_playing && formats::is_front(&layer.name);
            layer.hidden |= has_art && self.source.tilesets[key.sheet.set].is_marks;
            layers.insert(key, layer);
        }
        Ok(Laid { layers: layers.into_values().collect(), pieces })
    }

    /// `None` for a piece that is a thing, or that is not a whole tile at its own size.
    fn place(&mut self, piece: &Piece, plan: &mut Plan) -> Option<(GridKey, Point, Cell)> {
        let meaning = self.decisions[piece.labels].meaning;
        let is_cell = meaning.is_terrain() || matches!(meaning, Meaning::Scenery | Meaning::Goal | Meaning::Checkpoint);
        let tile = piece.tile.filter(|_| piece.is_cell && is_cell && piece.opacity == 1.0)?;
        let size = self.source.tilesets[tile.set].tiles.get(&tile.number)?.size;
        let turn = turn_of(piece.quad).filter(|turn| !turn.is_diagonal || size.w == size.h)?;
        let rect = Some(piece.quad.bounds()).filter(|rect| rect.size() == size)? + -self.corner;
        let sheet = SheetId { set: tile.set, size: [size.w, size.h] };
        let frame = self.tilesets.frame(sheet, tile.number, plan)?;
        let phase = Point::new(rect.x.rem_euclid(size.w), rect.y.rem_euclid(size.h));
        let at = Point::new(rect.x.div_euclid(size.w), rect.y.div_euclid(size.h));
        let on_any_grid = Rect::new(0, 0, 0, 0).grown(limits::TILE_SIDE / 2).contains(at);
        on_any_grid.then_some((GridKey { layer: piece.layer, depth: 0, sheet, phase }, at, Cell::new(frame, turn)))
    }

    fn plays(&self, piece: &Piece) -> bool {
        let meaning = self.decisions[piece.labels].meaning;
        let mut shapes = piece.contours.iter().flat_map(|all| all.iter());
        meaning.is_terrain() || shapes.any(|shape| cast::of_shape(shape, meaning, self.decisions).is_terrain())
    }

    fn layer(&mut self, map: &Map, key: GridKey, grid: Grid, plan: &mut Plan) -> Result<TileLayer, String> {
        let tileset = match grid.plays {
            true => self.tilesets.playing(key.sheet, &grid.used, self.cutter, plan)?,
            false => self.tilesets.any(key.sheet, plan),
        };
        let theirs = &map.layers[key.layer];
        let mut layer = TileLayer::new(&theirs.name, tileset.ok_or("a tileset is too large for one sheet")?);
        let mut id = format!("{} {}", theirs.id, self.tilesets.name(key.sheet));
        if key.phase != Point::ZERO || key.depth > 0 {
            id += &format!(" {},{} #{}", key.phase.x, key.phase.y, key.depth);
        }
        layer.source = Some(id);
        layer.ghost = !grid.plays;
        layer.hidden = theirs.is_hidden;
        let alpha = theirs.tint.map_or(1.0, |tint| f64::from(tint.a) / 255.0);
        layer.opacity = Decimal::new(((f64::from(theirs.opacity) * alpha).clamp(0.0, 1.0) * 1000.0).round() / 1000.0);
        layer.tint = theirs.tint.map(|tint| Color { a: u8::MAX, ..tint });
        layer.props = theirs.props.clone();
        layer.rows = grid.cells.into_iter().collect();
        layer.shift(key.phase);
        layer.renumber(Size::new(key.sheet.size[0], key.sheet.size[1]));
        if layer.ghost {
            let parallax = Parallax::of(theirs);
            layer.parallax = Decimal::new(parallax.across);
            layer.parallax_y = parallax.own_down();
            layer.shift(parallax.shift(map, self.view, self.corner));
        }
        Ok(layer)
    }
}

/// `None` unless its edges run along the axes.
fn turn_of(quad: Quad) -> Option<Turn> {
    let is_diagonal = !quad.is_upright();
    let upright = quad.flipped(false, false, is_diagonal);
    upright.is_upright().then(|| Turn { is_diagonal, flip: upright.flip() })
}
