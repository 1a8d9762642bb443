//! What an export holds. The XML and the JSON are both written from it.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::formats::tiled::native;
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::Joins;
use crate::model::{Color, Props};

/// The version of Tiled's format that is written.
pub const VERSION: &str = "1.8";

#[derive(Clone, Default)]
pub struct Properties(pub BTreeMap<String, Property>);

#[derive(Clone)]
pub struct Property {
    /// As Tiled names it.
    pub kind: &'static str,
    pub value: Value,
}

impl From<Props> for Properties {
    fn from(props: Props) -> Self {
        let typed = |(name, text): (String, String)| {
            let kind = native::property_type(&name);
            (name, Property { kind, value: text.into() })
        };
        Self(props.into_iter().map(typed).collect())
    }
}

#[derive(Clone)]
pub struct Map {
    /// In cells.
    pub size: Size,
    pub cell: Size,
    pub is_infinite: bool,
    pub sky: Option<Color>,
    pub parallax_origin: Option<Point>,
    pub next_object: u32,
    pub props: Properties,
    pub tilesets: Vec<Tileset>,
    /// From the back.
    pub layers: Vec<Layer>,
}

#[derive(Clone)]
pub struct Tileset {
    pub first_gid: u32,
    /// Its own file, from the map. XML names that, and JSON holds it all.
    pub file: Option<String>,
    pub name: String,
    pub tile_size: Size,
    pub tile_count: u32,
    /// `None` if each tile has a picture of its own.
    pub sheet: Option<Sheet>,
    pub props: Properties,
    pub tiles: Vec<Tile>,
    pub terrains: Vec<Terrain>,
}

#[derive(Clone)]
pub struct Sheet {
    pub picture: Picture,
    pub columns: i32,
    pub margin: i32,
    pub spacing: i32,
}

#[derive(Clone)]
pub struct Picture {
    /// From the map.
    pub path: String,
    pub size: Size,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub id: u32,
    pub picture: Option<Picture>,
    pub probability: Option<f64>,
    pub props: Properties,
    pub shapes: Vec<Object>,
    pub animation: Vec<TimedTile>,
}

#[derive(Clone)]
pub struct TimedTile {
    pub id: u32,
    pub milliseconds: u32,
}

/// A Wang set of one colour.
#[derive(Clone)]
pub struct Terrain {
    pub name: String,
    pub color: Color,
    pub tiles: Vec<(u32, Joins)>,
}

impl Terrain {
    pub fn kind(&self) -> &'static str {
        let has_only = |part| self.tiles.iter().all(|&(_, joins)| joins.within(part) == joins);
        if has_only(Joins::EDGES) {
            "edge"
        } else if has_only(Joins::CORNERS) {
            "corner"
        } else {
            "mixed"
        }
    }
}

/// The colour at each edge and corner. Tiled also goes clockwise from the top.
pub fn wang_id(joins: Joins) -> [u8; 8] {
    std::array::from_fn(|bit| joins.0 >> bit & 1)
}

#[derive(Clone)]
pub enum Layer {
    Tiles(TileLayer),
    Objects { name: String, is_visible: bool, objects: Vec<Object> },
}

#[derive(Clone)]
pub struct TileLayer {
    pub name: String,
    /// In cells.
    pub size: Size,
    pub offset: Point,
    pub opacity: f64,
    pub is_visible: bool,
    pub is_locked: bool,
    pub tint: Option<Color>,
    pub parallax: [f64; 2],
    pub props: Properties,
    pub data: TileData,
}

#[derive(Clone)]
pub enum TileData {
    /// Gids, which every loader can read.
    Plain(Vec<u32>),
    /// Gids, compressed with zlib and written in Base64.
    Whole(String),
    Chunks(Vec<(Rect, String)>),
}

#[derive(Clone)]
pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    pub class: String,
    pub at: Point,
    pub form: Form,
    pub props: Properties,
}

#[derive(Clone)]
pub enum Form {
    Rectangle(Size),
    /// It hangs from its bottom-left corner.
    Tile {
        gid: u32,
        size: Size,
    },
    /// From the object's place.
    Triangle([Point; 3]),
    /// From the object's place.
    Line(Vec<Point>),
}
