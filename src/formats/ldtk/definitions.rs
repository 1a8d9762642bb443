//! What a project says once about each layer, tileset and entity.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<GridGroup>,
    /// 0 with the level, and 1 with the view.
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub parallax_scaling: Option<bool>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GridValue {
    /// Before LDtk 0.8, a value was its place in the list, from 1.
    pub value: Option<i64>,
    pub identifier: Option<String>,
    pub color: Option<String>,
    pub group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: Option<String>,
    pub rel_path: Option<String>,
    /// Names a picture that is inside LDtk itself.
    pub embed_atlas: Option<String>,
    pub px_wid: u16,
    pub px_hei: u16,
    pub tile_grid_size: u16,
    pub padding: u16,
    pub spacing: u16,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<TileData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileData {
    pub tile_id: i64,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub tags: Vec<String>,
    pub render_mode: Option<String>,
    pub tile_render_mode: Option<RenderMode>,
    pub tile_opacity: Option<f32>,
    /// Up, right, down and left.
    pub nine_slice_borders: Vec<i16>,
}

/// How an entity's tile fills its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum RenderMode {
    #[default]
    FitInside,
    Stretch,
    Repeat,
    #[serde(alias = "Crop")]
    Cover,
    FullSizeCropped,
    FullSizeUncropped,
    NineSlice,
    #[serde(other)]
    Unknown,
}
