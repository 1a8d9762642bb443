//! Wang sets, as a tileset's file has them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::tiles::Joins;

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
    pub fn palettes(&self) -> [(&[WangColor], Joins); 3] {
        let places = match self.kind.as_deref() {
            Some("corner") => Joins::CORNERS,
            Some("edge") => Joins::EDGES,
            _ => Joins(u8::MAX),
        };
        [(&self.colors, places), (&self.edgecolors, Joins::EDGES), (&self.cornercolors, Joins::CORNERS)]
    }

    /// The tiles that have each colour at any of `places`, and where they have it.
    pub fn by_color(&self, places: Joins) -> BTreeMap<u8, BTreeMap<u32, Joins>> {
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
