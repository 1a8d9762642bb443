//! Wang sets, and the terrain types before them, as terrains for the brush.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::schema::Tileset;
use super::unique::UniqueNames;
use crate::model::tiles::{Joins, TerrainTile};
use crate::model::{Comments, Decimal};

const MOST_WEIGHT: f64 = 1000.0;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct WangSet {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub colors: Vec<WangColor>,
    /// Before Tiled 1.5, edges and corners each had their own colours.
    pub edgecolors: Vec<WangColor>,
    pub cornercolors: Vec<WangColor>,
    pub wangtiles: Vec<WangTile>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct WangColor {
    pub name: String,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct WangTile {
    pub tileid: u32,
    /// Its colours, clockwise from the top as [`Joins`] are. The first colour is 1, and 0 is none.
    pub wangid: Vec<u8>,
    /// Before Tiled 1.5, a tile could be listed again for each way of flipping it.
    pub hflip: bool,
    pub vflip: bool,
    pub dflip: bool,
}

impl WangSet {
    /// Each list of colours, with the places that count from it.
    fn palettes(&self) -> [(&[WangColor], Joins); 3] {
        let places = match self.kind.as_deref() {
            Some("corner") => Joins::CORNERS,
            Some("edge") => Joins::EDGES,
            _ => Joins(u8::MAX),
        };
        [(&self.colors, places), (&self.edgecolors, Joins::EDGES), (&self.cornercolors, Joins::CORNERS)]
    }

    /// The tiles that have each colour at any of `places`, and where they have it.
    fn by_color(&self, places: Joins) -> BTreeMap<u8, BTreeMap<u32, Joins>> {
        let mut by_color = BTreeMap::<_, BTreeMap<_, Joins>>::new();
        for tile in self.wangtiles.iter().filter(|tile| !(tile.hflip || tile.vflip || tile.dflip)) {
            for place in places.iter() {
                if let Some(&color @ 1..) = tile.wangid.get(place as usize) {
                    let joins = by_color.entry(color).or_default().entry(tile.tileid).or_default();
                    joins.0 |= Joins::from_iter([place]).0;
                }
            }
        }
        by_color
    }
}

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
                let name = names.give(wanted.map_or("terrain", String::as_str));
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
