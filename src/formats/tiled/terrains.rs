//! Wang sets, and the terrain types before them, as terrains for the brush.

use super::schema::Tileset;
use super::unique::UniqueNames;
use super::wang::{WangSet, WangTile};
use crate::formats::shortened_name;
use crate::model::tiles::TerrainTile;
use crate::model::{Comments, Decimal};

const MOST_WEIGHT: f64 = 1000.0;

/// Terrain types are a set of corners.
fn of_terrain_types(tileset: &Tileset) -> WangSet {
    let color = |terrain: i32| u8::try_from(terrain.saturating_add(1)).unwrap_or(0);
    let wangtiles = tileset.tiles.iter().filter_map(|tile| {
        let [top_left, top_right, bottom_left, bottom_right] = <[_; 4]>::try_from(&tile.terrain[..]).ok()?.map(color);
        let wangid = vec![0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left];
        Some(WangTile { tileid: tile.id, wangid, ..WangTile::default() })
    });
    WangSet { cornercolors: tileset.terrains.clone(), wangtiles: wangtiles.collect(), ..WangSet::default() }
}

/// Each colour is a terrain.
pub fn terrains(tileset: &Tileset) -> Vec<TerrainTile> {
    let old = of_terrain_types(tileset);
    let mut names = UniqueNames::default();
    let mut all = Vec::new();
    for set in tileset.wangsets.iter().chain([&old]) {
        for (colors, places) in set.palettes() {
            for (color, tiles) in set.by_color(places) {
                let Some(color) = colors.get(usize::from(color) - 1) else { continue };
                let wanted = [&color.name, &set.name].into_iter().find(|name| !name.is_empty());
                // The brush would take two of one name for one.
                let name = names.give(wanted.map_or("terrain", |name| shortened_name(name)));
                for (frame, joins) in tiles {
                    let weight = weight(tileset, frame);
                    all.push(TerrainTile { name: name.clone(), frame, joins, weight, comments: Comments::default() });
                }
            }
        }
    }
    all
}

fn weight(tileset: &Tileset, id: u32) -> Decimal {
    let probability = tileset.tile(id).and_then(|tile| tile.probability).filter(|chance| !chance.is_nan());
    Decimal::new(probability.unwrap_or(1.0).clamp(0.0, MOST_WEIGHT))
}
