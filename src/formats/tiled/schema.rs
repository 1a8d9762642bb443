//! Tiled's files in the shape of their JSON. The XML is read into the same types.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::properties::Members;
use super::wang::{WangColor, WangSet};
use crate::model::Props;

pub enum MapOrTileset {
    Map(TiledMap),
    Tileset(Tileset),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledMap {
    pub orientation: Option<String>,
    pub class: Option<String>,
    pub renderorder: Option<String>,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub infinite: bool,
    pub backgroundcolor: Option<String>,
    pub parallaxoriginx: f64,
    pub parallaxoriginy: f64,
    #[serde(rename = "properties")]
    pub custom: Members,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<TiledLayer>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LayerKind {
    #[default]
    TileLayer,
    ObjectGroup,
    ImageLayer,
    Group,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct TiledLayer {
    #[serde(rename = "type")]
    pub kind: LayerKind,
    /// 0 before Tiled 1.2.
    pub id: u32,
    pub name: String,
    pub class: Option<String>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    /// In old files: the place of a tile layer in cells, or of an image layer in pixels.
    pub x: f64,
    pub y: f64,
    pub offsetx: Option<f64>,
    pub offsety: Option<f64>,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub tintcolor: Option<String>,
    /// How it blends with what is behind it.
    pub mode: Option<String>,
    #[serde(rename = "properties")]
    pub custom: Members,
    pub width: u32,
    pub height: u32,
    pub data: Option<TileData>,
    pub chunks: Vec<TileChunk>,
    pub compression: Option<String>,
    pub draworder: Option<String>,
    pub objects: Vec<Object>,
    pub image: Option<String>,
    /// An image that XML holds itself, as base64.
    #[serde(skip)]
    pub embedded: Option<String>,
    pub transparentcolor: Option<String>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<TiledLayer>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct TileChunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: TileData,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(untagged, expecting = "tile data as an array of ids or as base64 text")]
pub enum TileData {
    Ids(Vec<u32>),
    Base64(String),
}

/// Whatever is `None` comes from the object's template, if it has one.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// What Tiled 1.9 calls the type.
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    #[serde(rename = "properties")]
    pub custom: Members,
    pub template: Option<String>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Vertex>>,
    pub polyline: Option<Vec<Vertex>>,
}

impl Object {
    pub fn class(&self) -> Option<String> {
        either_class(&self.kind, &self.class)
    }

    pub fn name(&self) -> Option<String> {
        self.name.clone().filter(|name| !name.is_empty())
    }

    pub fn is_rectangle(&self) -> bool {
        let has_points = self.polygon.is_some() || self.polyline.is_some();
        !(has_points || self.ellipse || self.capsule || self.point || self.text.is_some())
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        let names: usize = [&self.name, &self.kind, &self.class].into_iter().flatten().map(String::len).sum();
        let vertices: usize = self.polygon.iter().chain(&self.polyline).map(Vec::len).sum();
        names + vertices * size_of::<Vertex>() + self.custom.bytes()
    }

    pub fn over(self, template: &Self) -> Self {
        let shape = if self.is_rectangle() { template } else { &self };
        Self {
            kind: self.class().or(template.class()),
            name: self.name().or(template.name()),
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.filter(|&gid| gid != 0).or(template.gid),
            visible: self.visible.or(template.visible),
            opacity: self.opacity.or(template.opacity),
            custom: self.custom.over(template.custom.clone()),
            ellipse: shape.ellipse,
            capsule: shape.capsule,
            point: shape.point,
            text: shape.text,
            polygon: shape.polygon.clone(),
            polyline: shape.polyline.clone(),
            ..self
        }
    }
}

fn either_class(kind: &Option<String>, class: &Option<String>) -> Option<String> {
    kind.iter().chain(class).find(|name| !name.is_empty()).cloned()
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    #[serde(rename = "properties")]
    pub custom: Members,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub tilecount: u32,
    pub columns: u32,
    pub margin: u16,
    pub spacing: u16,
    pub image: Option<String>,
    #[serde(skip)]
    pub embedded: Option<String>,
    pub transparentcolor: Option<String>,
    pub tileoffset: Vertex,
    pub objectalignment: Option<String>,
    pub tilerendersize: Option<String>,
    pub fillmode: Option<String>,
    pub grid: Grid,
    pub wangsets: Vec<WangSet>,
    /// What stood for Wang sets before Tiled 1.5.
    pub terrains: Vec<WangColor>,
    #[serde(deserialize_with = "listed_or_by_id")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2, the tiles' properties by id.
    pub tileproperties: BTreeMap<u32, Members>,
}

impl Tileset {
    /// Its tiles must be in order, as they are once it is opened.
    pub fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|at| &self.tiles[at])
    }
}

/// The plane that a tileset's collision shapes are drawn on.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Grid {
    pub orientation: Option<String>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub image: Option<String>,
    #[serde(skip)]
    pub embedded: Option<String>,
    pub imagewidth: u32,
    pub imageheight: u32,
    /// The part of its image that it uses, if not all.
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
    /// `custom` as text, with the defaults of its class. It is filled in when the tileset is opened.
    #[serde(skip_deserializing)]
    pub properties: Props,
    #[serde(rename = "properties")]
    pub custom: Members,
    pub probability: Option<f64>,
    /// Places in `terrains` of its top left, top right, bottom left and bottom right; -1 for none.
    pub terrain: Vec<i32>,
    pub objectgroup: Option<Box<TiledLayer>>,
    pub animation: Vec<AnimationFrame>,
}

impl Tile {
    pub fn class(&self) -> Option<String> {
        either_class(&self.kind, &self.class)
    }

    pub fn shapes(&self) -> &[Object] {
        self.objectgroup.as_ref().map_or(&[], |group| &group.objects)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct AnimationFrame {
    pub tileid: u32,
    pub duration: u32,
}

/// Before Tiled 1.2, tiles were a dictionary by id.
fn listed_or_by_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let with_id = |(id, tile): (String, Value)| Ok(Tile { id: id.parse().unwrap_or(0), ..Tile::deserialize(tile)? });
    let tiles = match Value::deserialize(deserializer)? {
        Value::Object(by_id) => by_id.into_iter().map(with_id).collect(),
        list => Vec::deserialize(list),
    };
    tiles.map_err(serde::de::Error::custom)
}
