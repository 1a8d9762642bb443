//! Tiled's files in the shape of their JSON. The XML is read into, and written from, the same types.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use crate::model::Props;

/// On an exported tile: the file of its sprite's whole sheet.
pub const SHEET: &str = "boxwright:sheet";

/// Tiled keeps a file's path right when the map is saved elsewhere.
pub fn property_type(name: &str) -> &'static str {
    if name == SHEET { "file" } else { "string" }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub enum MapOrTileset {
    Map(TiledMap),
    Tileset(Tileset),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TiledMap {
    pub orientation: Option<String>,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub infinite: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub backgroundcolor: Option<String>,
    #[serde(skip_serializing)]
    pub parallaxoriginx: f64,
    #[serde(skip_serializing)]
    pub parallaxoriginy: f64,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<TiledLayer>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LayerKind {
    #[default]
    TileLayer,
    ObjectGroup,
    ImageLayer,
    Group,
}

/// Only what an object layer has is ever written.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledLayer {
    #[serde(rename = "type")]
    pub kind: LayerKind,
    pub name: String,
    pub class: Option<String>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f32>,
    pub parallaxy: Option<f32>,
    pub tintcolor: Option<String>,
    pub properties: Properties,
    pub width: u32,
    pub height: u32,
    pub data: Option<TileData>,
    pub chunks: Vec<TileChunk>,
    pub compression: Option<String>,
    pub draworder: Option<String>,
    pub objects: Vec<Object>,
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<TiledLayer>,
}

impl Serialize for TiledLayer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct ObjectLayer<'a> {
            #[serde(flatten)]
            head: Value,
            objects: &'a [Object],
        }
        let head = json!({ "type": self.kind, "name": self.name, "draworder": "index", "visible": true, "opacity": 1, "x": 0, "y": 0 });
        ObjectLayer { head, objects: &self.objects }.serialize(serializer)
    }
}

#[derive(Deserialize)]
pub struct TileChunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: TileData,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "tile data as an array of ids or as base64 text")]
pub enum TileData {
    Ids(Vec<u32>),
    Base64(String),
}

/// Whatever is `None` comes from the object's template, if it has one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// What Tiled 1.9 calls the type.
    #[serde(skip_serializing)]
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    #[serde(skip_serializing)]
    pub template: Option<String>,
    #[serde(skip_serializing)]
    pub ellipse: bool,
    #[serde(skip_serializing)]
    pub polygon: Option<Vec<Vertex>>,
    #[serde(skip_serializing)]
    pub polyline: Option<Vec<Vertex>>,
}

impl Object {
    pub fn class(&self) -> Option<String> {
        either_class(&self.kind, &self.class)
    }

    pub fn name(&self) -> Option<String> {
        self.name.clone().filter(|name| !name.is_empty())
    }

    pub fn over(self, template: Self) -> Self {
        Self {
            kind: self.class().or(template.class()),
            name: self.name.or(template.name),
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.or(template.gid),
            visible: self.visible.or(template.visible),
            properties: Properties(template.properties.0.into_iter().chain(self.properties.0).collect()),
            ellipse: self.ellipse || template.ellipse,
            polygon: self.polygon.or(template.polygon),
            polyline: self.polyline.or(template.polyline),
            ..self
        }
    }
}

fn either_class(kind: &Option<String>, class: &Option<String>) -> Option<String> {
    kind.iter().chain(class).find(|name| !name.is_empty()).cloned()
}

#[derive(Clone, Copy, Default, Deserialize)]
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

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    #[serde(skip_serializing)]
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub tilecount: u32,
    pub columns: u32,
    pub margin: u16,
    pub spacing: u16,
    #[serde(skip_serializing)]
    pub image: Option<String>,
    #[serde(skip_serializing)]
    pub transparentcolor: Option<String>,
    #[serde(skip_serializing)]
    pub tileoffset: Vertex,
    #[serde(skip_serializing)]
    pub objectalignment: Option<String>,
    #[serde(skip_serializing)]
    pub tilerendersize: Option<String>,
    #[serde(deserialize_with = "listed_or_by_id")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2, the tiles' properties by id.
    #[serde(skip_serializing)]
    pub tileproperties: std::collections::BTreeMap<u32, Properties>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type", skip_serializing)]
    pub kind: Option<String>,
    #[serde(skip_serializing)]
    pub class: Option<String>,
    pub image: Option<String>,
    pub imagewidth: u32,
    pub imageheight: u32,
    /// The part of its image that it uses, if not all.
    #[serde(skip_serializing)]
    pub x: u16,
    #[serde(skip_serializing)]
    pub y: u16,
    #[serde(skip_serializing)]
    pub width: u16,
    #[serde(skip_serializing)]
    pub height: u16,
    pub properties: Properties,
    #[serde(skip_serializing)]
    pub objectgroup: Option<Box<TiledLayer>>,
    #[serde(skip_serializing)]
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

#[derive(Deserialize)]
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

/// Every value as text. A class's members are named `outer.inner`.
#[derive(Clone, Default, PartialEq)]
pub struct Properties(pub Props);

impl Properties {
    fn add(&mut self, name: String, value: &Value) {
        if let Value::Object(members) = value {
            for (inner, value) in members {
                self.add(format!("{name}.{inner}"), value);
            }
        } else {
            self.0.insert(name, value.as_str().map_or_else(|| value.to_string(), str::to_string));
        }
    }
}

/// Before Tiled 1.2, properties were a dictionary.
impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut all = Self::default();
        let written = Value::deserialize(deserializer)?;
        for (name, value) in written.as_object().into_iter().flatten() {
            all.add(name.clone(), value);
        }
        for row in written.as_array().into_iter().flatten() {
            all.add(row["name"].as_str().unwrap_or_default().into(), &row["value"]);
        }
        Ok(all)
    }
}

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |(name, value): (&String, _)| json!({ "name": name, "type": property_type(name), "value": value });
        serializer.collect_seq(self.0.iter().map(row))
    }
}
