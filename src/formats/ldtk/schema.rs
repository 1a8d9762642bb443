//! The fields of LDtk's JSON that change a picture or a shape, from version 0.5 to 1.5.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::definitions::Definitions;
use crate::formats::unquoted;
use crate::geometry::Rect;
use crate::model::Props;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkProject {
    pub defs: Definitions,
    pub bg_color: Option<String>,
    pub world_layout: Option<WorldLayout>,
    /// Empty when there are several worlds.
    pub levels: Vec<LdtkLevel>,
    pub worlds: Vec<LdtkWorld>,
    /// Only a level has these, so the file is not a project after all.
    pub layer_instances: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkWorld {
    pub identifier: String,
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<LdtkLevel>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum WorldLayout {
    LinearHorizontal,
    LinearVertical,
    /// Free or GridVania: each level says where it is.
    #[serde(other)]
    Placed,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkLevel {
    pub identifier: String,
    iid: Option<String>,
    uid: Option<i64>,
    pub px_wid: i32,
    pub px_hei: i32,
    pub world_x: Option<i32>,
    pub world_y: Option<i32>,
    #[serde(default)]
    pub world_depth: i32,
    #[serde(rename = "__bgColor")]
    pub sky: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<BackgroundMode>,
    pub bg_pivot_x: Option<f64>,
    pub bg_pivot_y: Option<f64>,
    #[serde(rename = "__bgPos")]
    pub saved_background: Option<SavedBackground>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
    /// From the front to the back.
    pub layer_instances: Option<Vec<LayerInstance>>,
}

impl LdtkLevel {
    pub fn id(&self) -> String {
        self.iid.clone().or_else(|| self.uid.map(|uid| uid.to_string())).unwrap_or_else(|| self.identifier.clone())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum BackgroundMode {
    Unscaled,
    Contain,
    Cover,
    CoverDirty,
    Repeat,
    #[serde(other)]
    Unknown,
}

/// Where LDtk had put the background picture when it saved.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedBackground {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
pub struct FieldInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}

pub fn props(fields: &[FieldInstance]) -> Props {
    let given = fields.iter().filter(|field| !field.value.is_null());
    given.map(|field| (field.name.clone(), unquoted(&field.value))).collect()
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__gridSize")]
    pub cell: u16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    /// Its definition's tileset, or the one that overrides that in this level.
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset_path: Option<String>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    int_grid_csv: Vec<i32>,
    /// How LDtk before 0.8 kept the same.
    int_grid: Option<Vec<OldCell>>,
    /// Both lists run from the back to the front.
    pub auto_layer_tiles: Vec<TileInstance>,
    pub grid_tiles: Vec<TileInstance>,
    pub entity_instances: Vec<Entity>,
}

impl LayerInstance {
    /// Each cell of its IntGrid, by its place row by row, with its value.
    pub fn cells(&self) -> impl Iterator<Item = (u32, i64)> {
        let old = self.int_grid.iter().flatten().filter(|_| self.int_grid_csv.is_empty());
        let new = (0..).zip(self.int_grid_csv.iter().copied().map(i64::from));
        new.chain(old.map(|cell| (cell.coord_id, i64::from(cell.v) + 1)))
    }

    pub fn has_cells(&self) -> bool {
        self.cells().next().is_some()
    }

    pub fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid" || self.has_cells()
    }

    pub fn has_tiles(&self) -> bool {
        !(self.auto_layer_tiles.is_empty() && self.grid_tiles.is_empty())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldCell {
    coord_id: u32,
    v: i32,
}

#[derive(Deserialize)]
pub struct TileInstance {
    pub px: [f64; 2],
    /// Where it is in its tileset's picture, or -1, -1 if its layer has no tileset.
    pub src: [i32; 2],
    #[serde(rename = "t")]
    pub number: Option<i32>,
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    pub iid: Option<String>,
    pub def_uid: Option<i64>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<String>>,
    /// Its definition's tile, or the one that a field puts in place of that.
    #[serde(rename = "__tile")]
    pub tile: Option<EntityTile>,
    /// Where its pivot is.
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityTile {
    pub tileset_uid: Option<i64>,
    x: i16,
    y: i16,
    w: i16,
    h: i16,
    /// How LDtk before 1.0 kept the same.
    src_rect: Option<[i16; 4]>,
}

impl EntityTile {
    pub fn rect(&self) -> Option<Rect> {
        let [x, y, w, h] = self.src_rect.unwrap_or([self.x, self.y, self.w, self.h]).map(i32::from);
        (w > 0 && h > 0).then_some(Rect::new(x, y, w, h))
    }
}
