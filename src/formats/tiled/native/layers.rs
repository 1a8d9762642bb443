//! The tile layers of an exported map, as the level's again.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use itertools::Itertools;

use super::sprites::{Sheet, Sheets};
use super::{INDEX, legible, own_props};
use crate::formats::tiled::cells::{self, FilledCell, Gid};
use crate::formats::tiled::schema::TiledLayer;
use crate::formats::{Map, MapLayer, Notes};
use crate::geometry::{Axis, Place, Point, Rect, Size};
use crate::model::tiles::{Block, Cell, TileLayer, Turn};
use crate::model::{Color, Decimal, Flip, limits};

/// Cells are gathered in squares of this side, as a layer keeps them.
const SQUARE: i32 = 32;

/// A tile layer as its file has it. A level holds far more cells than an import can as pieces.
pub struct PackedLayer {
    /// Its place in the map's layers.
    pub layer: usize,
    pub offset: Place,
    pub written: TiledLayer,
}

pub fn gid(id: u32, turn: Turn) -> u32 {
    let bit = |is_set, bit| if is_set { bit } else { 0 };
    id | bit(turn.flip.on(Axis::X), Gid::HORIZONTAL)
        | bit(turn.flip.on(Axis::Y), Gid::VERTICAL)
        | bit(turn.is_diagonal, Gid::DIAGONAL)
}

fn turn_of(gid: Gid) -> Turn {
    Turn { is_diagonal: gid.has(Gid::DIAGONAL), flip: Flip::new(gid.has(Gid::HORIZONTAL), gid.has(Gid::VERTICAL)) }
}

pub struct Painter<'a> {
    pub map: &'a Map,
    /// The layers as they were exported, with no cells.
    pub carried: &'a [TileLayer],
    pub sheets: &'a Sheets,
    pub player_layer: Option<usize>,
}

/// The cells of a layer that can share one of ours: those of one tileset that line up with each other.
struct Part<'a> {
    sheet: &'a Sheet,
    origin: Point,
    /// By row and column.
    squares: BTreeMap<(i32, i32), Block>,
}

/// How much of a level's limits its layers have taken.
#[derive(Default)]
struct Used {
    layers: usize,
    squares: usize,
    cells: usize,
    unpacked: usize,
}

impl Used {
    fn check(&self) -> Result<(), String> {
        let Self { layers, squares, cells, .. } = *self;
        if layers > limits::TILE_LAYERS {
            Err(format!("a level can have {} tile layers, each of one tileset", limits::TILE_LAYERS))
        } else if squares > limits::CHUNKS {
            Err(format!("a level's cells can lie in {} squares of {SQUARE} by {SQUARE}", limits::CHUNKS))
        } else if cells > limits::CELLS {
            Err(format!("a level can have {} cells that are not empty", limits::CELLS))
        } else {
            Ok(())
        }
    }
}

impl<'a> Painter<'a> {
    pub fn restore(&self, packed: Vec<PackedLayer>, notes: &mut Notes) -> Result<Vec<TileLayer>, String> {
        let mut used = Used::default();
        let mut layers = Vec::new();
        for packed in packed {
            let shown = &self.map.layers[packed.layer];
            let index = shown.props.get(INDEX).and_then(|index| index.parse::<usize>().ok());
            let carried = index.and_then(|index| self.carried.get(index));
            let restored = self.layers(packed, carried, &mut used, notes);
            let restored = restored.map_err(|why| format!("layer \"{}\": {why}", shown.name))?;
            layers.extend(restored.into_iter().map(|layer| (index.unwrap_or(usize::MAX), layer)));
        }
        // The map has the front layers after all others, and the level had them in any order.
        let (front, back): (Vec<_>, Vec<_>) = layers.into_iter().partition(|(_, layer)| layer.front);
        Ok(back.into_iter().merge_by(front, |a, b| a.0 <= b.0).map(|(_, layer)| layer).collect())
    }

    fn layers(
        &self,
        packed: PackedLayer,
        carried: Option<&TileLayer>,
        used: &mut Used,
        notes: &mut Notes,
    ) -> Result<Vec<TileLayer>, String> {
        let shown = &self.map.layers[packed.layer];
        let mut blank = carried.cloned().unwrap_or_else(TileLayer::defaults);
        take_settings(&mut blank, shown, notes);
        blank.front = self.player_layer.map_or(blank.front, |player| packed.layer > player);
        if Place::from(packed.offset.round()) != packed.offset {
            notes.add("Fractions of a pixel were rounded");
        }

        let parts = self.parts(packed, blank.origin(), used, notes)?;
        if parts.len() > 1 {
            let count = parts.len();
            notes.add(format!("\"{}\" became {count} layers, since each has one tileset and one grid", shown.name));
        }
        if !parts.is_empty() {
            return parts.into_iter().map(|part| part.into_layer(blank.clone())).collect();
        }
        let Some(tileset) = carried.map(|layer| &layer.tileset).or(self.sheets.first_name()) else {
            notes.add(format!("\"{}\" has no cells and no tileset, and was left out", shown.name));
            return Ok(Vec::new());
        };
        used.layers += 1;
        used.check()?;
        Ok(vec![TileLayer { tileset: tileset.clone(), ..blank }])
    }

    /// A part that lines up with `home` has its origin there, so that rows which were not edited stay as they were.
    fn parts(
        &self,
        packed: PackedLayer,
        home: Point,
        used: &mut Used,
        notes: &mut Notes,
    ) -> Result<Vec<Part<'a>>, String> {
        let cell = Place::from(self.map.cell);
        let mut parts = BTreeMap::new();
        let mut has_strays = false;
        let mut unpacked = used.unpacked;
        cells::for_each_filled(packed.written, &mut unpacked, |FilledCell { column, row, gid }| {
            let Some((sheet, frame)) = self.sheets.frame_at(gid.id()) else {
                has_strays = true;
                return Ok(());
            };
            let Size { w, h } = sheet.size;
            let corner = Place::new(column as f64 * cell.x, (row + 1) as f64 * cell.y - f64::from(h));
            let from_home = within_reach(corner + packed.offset + sheet.offset)? - home;
            let origin = home + Point::new(from_home.x.rem_euclid(w), from_home.y.rem_euclid(h));
            let part = parts.entry((sheet.first_gid, origin)).or_insert_with(|| {
                used.layers += 1;
                Part { sheet, origin, squares: BTreeMap::new() }
            });
            let at = Point::new(from_home.x.div_euclid(w), from_home.y.div_euclid(h));
            part.set(at, Cell::new(frame, turn_of(gid)), used);
            used.check()
        })?;
        used.unpacked = unpacked;
        if has_strays {
            let name = &self.map.layers[packed.layer].name;
            notes.add(format!("Cells of \"{name}\" whose tileset is not one sheet were left out"));
        }
        Ok(parts.into_values().collect())
    }
}

fn within_reach(place: Place) -> Result<Point, String> {
    let most = 2.0 * f64::from(limits::PIXELS);
    let is_within = place.x.abs() <= most && place.y.abs() <= most;
    is_within.then(|| place.round()).ok_or_else(|| format!("a cell lies at {}, {}, beyond any level", place.x, place.y))
}

impl Part<'_> {
    fn set(&mut self, at: Point, cell: Cell, used: &mut Used) {
        let (row, column) = (at.y.div_euclid(SQUARE), at.x.div_euclid(SQUARE));
        let square = match self.squares.entry((row, column)) {
            Entry::Occupied(square) => square.into_mut(),
            Entry::Vacant(place) => {
                used.squares += 1;
                place.insert(Block::empty(Rect::new(column * SQUARE, row * SQUARE, SQUARE, SQUARE)))
            }
        };
        square.run_mut(at, 1).fill(cell);
        used.cells += 1;
    }

    fn into_layer(self, blank: TileLayer) -> Result<TileLayer, String> {
        let mut layer = TileLayer { tileset: self.sheet.name.clone(), x: self.origin.x, y: self.origin.y, ..blank };
        for square in self.squares.into_values() {
            layer.rows.write(&square);
        }
        layer.renumber(self.sheet.size);
        let filled = layer.rows.bounds().unwrap_or_default();
        if filled.right().max(filled.bottom()) > limits::TILE_SIDE {
            return Err(format!("a layer can have {} columns and as many rows", limits::TILE_SIDE));
        }
        if !limits::holds(Rect::at(layer.origin(), Size::UNIT)) {
            return Err(format!("it begins at {}, {}, beyond any level", layer.x, layer.y));
        }
        Ok(layer)
    }
}

/// A value that only differs as Tiled has rounded it stays as it was written.
fn take_settings(layer: &mut TileLayer, shown: &MapLayer, notes: &mut Notes) {
    if legible(&layer.name) != shown.name {
        layer.name = shown.name.clone();
    }
    layer.hidden = shown.is_hidden;
    layer.props.extend(own_props(&shown.props));

    let tint = shown.tint.unwrap_or(Color::WHITE);
    let opaque = Color { a: u8::MAX, ..tint };
    if layer.tint.unwrap_or(Color::WHITE) != opaque {
        layer.tint = shown.tint.and(Some(opaque));
    }
    let mut edited = |what: &str, old: f64, new: f64, most: f64| {
        let allowed = if new.is_nan() { old } else { new.clamp(0.0, most) };
        if allowed != new {
            notes.add(format!("The {what} of \"{}\" was held to between 0 and {most}", shown.name));
        }
        Decimal::new(if (allowed - old).abs() < 1e-5 { old } else { (allowed * 1e4).round() / 1e4 })
    };
    let opacity = f64::from(shown.opacity) * (f64::from(tint.a) / 255.0);
    let [across, down] = layer.passes_at();
    layer.opacity = edited("opacity", layer.opacity.get(), opacity, 1.0);
    layer.parallax = edited("parallax", across, shown.parallax.x, limits::PARALLAX);
    let down = edited("parallax", down, shown.parallax.y, limits::PARALLAX);
    layer.parallax_y = (layer.parallax_y.is_some() || down != layer.parallax).then_some(down);
}
