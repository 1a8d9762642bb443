//! What an export holds. The XML and the JSON are both written from it.

use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::Joins;
use crate::model::{Color, Props};

/// The version of Tiled's format that is written.
pub const VERSION: &str = "1.8";

pub struct Map {
    /// In cells.
    pub size: Size,
    pub cell: Size,
    pub is_infinite: bool,
    pub sky: Option<Color>,
    pub parallax_origin: Option<Point>,
    pub next_object: u32,
    pub props: Props,
    pub tilesets: Vec<Tileset>,
    /// From the back.
    pub layers: Vec<Layer>,
}

pub struct Tileset {
    pub first_gid: u32,
    pub name: String,
    pub tile_size: Size,
    pub tile_count: u32,
    /// `None` if each tile has a picture of its own.
    pub sheet: Option<Sheet>,
    pub props: Props,
    pub tiles: Vec<Tile>,
    pub terrains: Vec<Terrain>,
}

pub struct Sheet {
    pub picture: Picture,
    pub columns: i32,
    pub margin: i32,
    pub spacing: i32,
}

pub struct Picture {
    /// From the map.
    pub path: String,
    pub size: Size,
}

#[derive(Default)]
pub struct Tile {
    pub id: u32,
    pub picture: Option<Picture>,
    pub probability: Option<f64>,
    pub props: Props,
    pub shapes: Vec<Object>,
    pub animation: Vec<TimedTile>,
}

pub struct TimedTile {
    pub id: u32,
    pub milliseconds: u32,
}

/// A Wang set of one colour.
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

pub enum Layer {
    Tiles(TileLayer),
    Objects { name: String, objects: Vec<Object> },
}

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
    pub props: Props,
    pub data: TileData,
}

/// Gids, compressed with zlib and written in Base64.
pub enum TileData {
    Whole(String),
    Chunks(Vec<(Rect, String)>),
}

pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    pub class: String,
    pub at: Point,
    pub form: Form,
    pub props: Props,
}

pub enum Form {
    Rectangle(Size),
    /// It hangs from its bottom-left corner.
    Tile {
        gid: u32,
        size: Size,
    },
    /// From the object's place.
    Triangle([Point; 3]),
}
