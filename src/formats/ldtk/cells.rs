//! The cells of an IntGrid, and the tiles of a layer.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::level::Reader;
use super::placement::{OpenLayer, place};
use super::schema::TileInstance;
use crate::formats::{LabelKind, Labels, Map, Piece, Quad, TileId};
use crate::geometry::Place;
use crate::model::limits;

const FLIPPED_ACROSS: u8 = 1;
const FLIPPED_DOWN: u8 = 2;

impl Reader<'_> {
    pub fn add_int_grid(&mut self, map: &mut Map, layer: &OpenLayer) -> Result<(), String> {
        let instance = layer.instance;
        if !instance.is_int_grid() {
            return Ok(());
        }
        if instance.has_cells() && instance.columns == 0 {
            return Err("its __cWid is 0 or missing".into());
        }
        let set = self.tilesets.marks(layer, self.source)?;
        let on_layer = layer_labels(map);
        let side = f64::from(instance.cell);
        let mut known = BTreeMap::new();
        for (at, value) in instance.cells().filter(|&(_, value)| value != 0) {
            let (column, row) = (at % instance.columns, at / instance.columns);
            let Some(number) = u32::try_from(value).ok().filter(|&number| number < limits::FRAMES) else {
                return Err(format!(
                    "the cell at {column}, {row} is {value}; a value is from 0 to {}",
                    limits::FRAMES - 1
                ));
            };
            let tile = TileId { set, number };
            let labels = match known.entry(number) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let own = self.tilesets.mark_labels(tile, layer, self.source)?;
                    *entry.insert(self.source.label(own.on_layer_of(&on_layer)))
                }
            };
            let quad = layer.placement.quad(Place::new(column.into(), row.into()) * side, Place::new(side, side));
            let piece = Piece { tile: Some(tile), ..map.piece(labels, quad, true) };
            self.source.add_piece(map, piece)?;
        }
        Ok(())
    }

    pub fn add_tiles(&mut self, map: &mut Map, layer: &OpenLayer, level_has_grid: bool) -> Result<(), String> {
        let instance = layer.instance;
        // Where a level has an IntGrid, that is what collides. Tiles that rules put down follow from something else.
        let is_decoration = level_has_grid || instance.grid_tiles.is_empty();
        let atlas = self.tilesets.atlas(instance, self.source)?;
        let on_layer = layer_labels(map);
        let pivot = layer.definition.map_or(Place::default(), |own| Place::new(own.tile_pivot_x, own.tile_pivot_y));
        let by_rules = instance.auto_layer_tiles.iter().map(|tile| (tile, Place::default()));
        let mut known = BTreeMap::new();
        for (tile, pivot) in by_rules.chain(instance.grid_tiles.iter().map(|tile| (tile, pivot))) {
            let number = atlas.number_of(tile);
            let labels = *known.entry(number).or_insert_with(|| {
                let mut labels = atlas.labels(number, self.source).on_layer_of(&on_layer);
                if is_decoration && labels.properties.is_empty() {
                    labels.kind = LabelKind::Decoration;
                }
                self.source.label(labels)
            });
            let piece = Piece {
                art: atlas.art_at(tile.src),
                opacity: tile.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
                tile: (number < limits::FRAMES).then_some(TileId { set: atlas.set, number }),
                ..map.piece(labels, tile_quad(layer, tile, atlas.side.into(), pivot), true)
            };
            self.source.add_piece(map, piece)?;
        }
        Ok(())
    }
}

fn layer_labels(map: &Map) -> Labels {
    Labels::new(LabelKind::Tile, map.layers.last().map(|layer| layer.name.clone()))
}

/// A tile of another size than its cell shares its pivot with the cell, and is flipped about the cell's middle.
fn tile_quad(layer: &OpenLayer, tile: &TileInstance, side: f64, pivot: Place) -> Quad {
    let [across, down] = [FLIPPED_ACROSS, FLIPPED_DOWN].map(|flip| tile.flips & flip != 0);
    let mirrored = |share: f64, is_flipped| if is_flipped { 1.0 - share } else { share };
    let pivot = Place::new(mirrored(pivot.x, across), mirrored(pivot.y, down));
    let spare = f64::from(layer.instance.cell) - side;
    let corner = place(tile.px) + pivot * spare;
    layer.placement.quad(corner, Place::new(side, side)).flipped(across, down, false)
}
