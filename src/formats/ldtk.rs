//! LDtk projects, and their separate level files.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::neutral::LabelKind;
use super::{Art, Foreign, Labels, Map, MapLayer, Piece, Quad, parse_json};
use crate::files::{self, Error};
use crate::geometry::{Rect, Size};
use crate::model::{Color, Props, limits};
use crate::picture::Place;

#[derive(Default, Deserialize)]
#[serde(default)]
struct LdtkProject {
    defs: Definitions,
    /// Empty when there are several worlds.
    levels: Vec<LdtkLevel>,
    worlds: Vec<LdtkWorld>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<GridValue>,
    parallax_factor_x: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GridValue {
    /// Before LDtk 0.8, a value was its place in the list, from 1.
    value: Option<i64>,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TilesetDefinition {
    uid: i64,
    rel_path: Option<String>,
    tile_grid_size: Option<u16>,
}

#[derive(Deserialize)]
struct LdtkWorld {
    identifier: String,
    levels: Vec<LdtkLevel>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LdtkLevel {
    identifier: String,
    px_wid: i32,
    px_hei: i32,
    #[serde(rename = "__bgColor")]
    sky: Option<String>,
    bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    backdrop: Option<Backdrop>,
    external_rel_path: Option<String>,
    #[serde(default)]
    field_instances: Vec<FieldInstance>,
    layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Backdrop {
    top_left_px: [f64; 2],
    scale: [f64; 2],
    crop_rect: [f64; 4],
}

#[derive(Deserialize)]
struct FieldInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__cWid")]
    columns: u32,
    #[serde(rename = "__gridSize")]
    cell: u16,
    #[serde(rename = "__opacity")]
    opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    #[serde(rename = "__tilesetRelPath")]
    tileset_path: Option<String>,
    layer_def_uid: i64,
    visible: Option<bool>,
    int_grid_csv: Vec<i64>,
    /// How LDtk before 0.8 kept the same.
    int_grid: Option<Vec<OldCell>>,
    auto_layer_tiles: Vec<TileInstance>,
    grid_tiles: Vec<TileInstance>,
    entity_instances: Vec<Entity>,
}

impl LayerInstance {
    /// Each cell of its IntGrid, by its place row by row, with its value.
    fn cells(&self) -> impl Iterator<Item = (u32, i64)> {
        let old = self.int_grid.iter().flatten().filter(|_| self.int_grid_csv.is_empty());
        (0..).zip(self.int_grid_csv.iter().copied()).chain(old.map(|cell| (cell.coord_id, i64::from(cell.v) + 1)))
    }

    fn offset(&self) -> Place {
        Place::new(self.offset_x, self.offset_y)
    }

    fn has_grid(&self) -> bool {
        self.cells().next().is_some()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldCell {
    coord_id: u32,
    v: i32,
}

#[derive(Deserialize)]
struct TileInstance {
    px: [f64; 2],
    src: [u16; 2],
    #[serde(default)]
    f: u8,
    a: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot", default)]
    pivot: [f64; 2],
    #[serde(rename = "__tile")]
    tile: Option<EntityTile>,
    /// Where its pivot is.
    px: [f64; 2],
    width: Option<f64>,
    height: Option<f64>,
    #[serde(default)]
    field_instances: Vec<FieldInstance>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct EntityTile {
    tileset_uid: i64,
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

pub fn read(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    let mut project_path = path.to_path_buf();
    let project = if files::has_extension(path, "ldtkl") {
        // A level file lies in a folder that is named after its project, which holds the definitions.
        project_path = format!("{}.ldtk", path.parent().unwrap_or(path).display()).into();
        let defs = load::<LdtkProject>(&project_path).unwrap_or_default().defs;
        LdtkProject { defs, levels: vec![parse_json(path, text)?], worlds: Vec::new() }
    } else {
        parse_json(path, text)?
    };
    let has_many_worlds = project.worlds.len() > 1;
    let mut levels = project.levels;
    for world in project.worlds {
        for mut level in world.levels {
            if has_many_worlds {
                level.identifier = format!("{}-{}", world.identifier, level.identifier);
            }
            levels.push(level);
        }
    }
    // The lists are reversed, so that the first of two definitions with one uid is the one kept.
    let mut reader = LevelReader {
        path: &project_path,
        layers: project.defs.layers.iter().rev().map(|layer| (layer.uid, layer)).collect(),
        tilesets: project.defs.tilesets.iter().rev().map(|tileset| (tileset.uid, tileset)).collect(),
        source,
    };
    for mut level in levels {
        let name = level.identifier.clone();
        if let Some(separate) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()) {
            level = load(&files::resolve(&project_path, separate))?;
        }
        reader.level(&name, &level).map_err(|why| Error::new(path, format!("level {name}: {why}")))?;
    }
    if source.maps.is_empty() { Err(Error::new(path, "the project has no levels")) } else { Ok(()) }
}

fn load<T: DeserializeOwned>(file: &Path) -> Result<T, Error> {
    parse_json(file, &files::text::read_text(file)?)
}

fn props(fields: &[FieldInstance]) -> Props {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_string);
    fields.iter().filter(|field| !field.value.is_null()).map(|field| (field.name.clone(), text(&field.value))).collect()
}

fn place([x, y]: [f64; 2]) -> Place {
    Place::new(x, y)
}

struct LevelReader<'a> {
    path: &'a Path,
    layers: BTreeMap<i64, &'a LayerDefinition>,
    tilesets: BTreeMap<i64, &'a TilesetDefinition>,
    source: &'a mut Foreign,
}

impl LevelReader<'_> {
    fn level(&mut self, name: &str, level: &LdtkLevel) -> Result<(), String> {
        let &LdtkLevel { px_wid: w, px_hei: h, .. } = level;
        if !limits::holds(Rect::new(0, 0, w, h)) {
            return Err(format!("its size is {w}×{h} px; a side is from 1 to {}", limits::PIXELS));
        }
        let layers = level.layer_instances.as_deref().ok_or("it has no layers, and names no file that does")?;
        let grid = layers.iter().find(|layer| layer.has_grid());
        let cell = grid.or(layers.first()).map_or(16, |layer| i32::from(layer.cell.max(1)));
        let mut map = Map::new(name, Some(Size::new(w, h)), Size::new(cell, cell));
        map.sky = level.sky.as_deref().and_then(Color::parse);
        map.props = props(&level.field_instances);

        map.begin_layer(MapLayer::new("background", "background"));
        if let Some(backdrop) = self.backdrop(&map, level) {
            self.source.add_piece(&mut map, backdrop)?;
        }
        // The file lists layers from the front.
        for layer in layers.iter().rev() {
            map.begin_layer(MapLayer::new(&layer.name, &layer.name));
            self.add_grid(&mut map, layer)?;
            self.add_tiles(&mut map, layer, grid.is_some())?;
            for entity in &layer.entity_instances {
                self.add_entity(&mut map, layer, entity)?;
            }
        }
        self.source.maps.push(map);
        Ok(())
    }

    fn picture(&mut self, written: Option<&str>) -> Option<Art> {
        self.source.picture(&files::resolve(self.path, written?), None)
    }

    fn backdrop(&mut self, map: &Map, level: &LdtkLevel) -> Option<Piece> {
        let backdrop = level.backdrop.as_ref()?;
        let image = self.picture(level.bg_rel_path.as_deref())?;
        let [x, y, w, h] = backdrop.crop_rect.map(|pixels| pixels.clamp(0.0, limits::IMAGE_SIDE.into()).round());
        let quad = Quad::upright(place(backdrop.top_left_px), Place::new(w * backdrop.scale[0], h * backdrop.scale[1]));
        let labels = self.source.label(Labels::new(LabelKind::Decoration, ["background".into()]));
        let art = image.part(Rect::new(x as i32, y as i32, w as i32, h as i32));
        Some(Piece { art: Some(art), ..map.piece(labels, quad, false) })
    }

    fn add_grid(&mut self, map: &mut Map, layer: &LayerInstance) -> Result<(), String> {
        let values = self.layers.get(&layer.layer_def_uid).into_iter().flat_map(|all| &all.int_grid_values);
        let mut names = BTreeMap::new();
        for (place, one) in (1..).zip(values) {
            names.entry(one.value.unwrap_or(place)).or_insert(&one.identifier);
        }
        let cell = f64::from(layer.cell);
        let columns = layer.columns.max(1);
        for (at, value) in layer.cells().filter(|&(_, value)| value != 0) {
            let name = names.get(&value).and_then(|&name| name.clone());
            let of_layer = Labels::new(LabelKind::ShapedTile, [layer.name.clone()]);
            let labels = self.source.label(Labels { name, class: Some(value.to_string()), ..of_layer });
            let corner = Place::new((at % columns).into(), (at / columns).into()) * cell + layer.offset();
            let piece = map.piece(labels, Quad::upright(corner, Place::new(cell, cell)), true);
            self.source.add_piece(map, piece)?;
        }
        Ok(())
    }

    /// Where a level has an IntGrid, that is what collides and its tiles are only art.
    fn add_tiles(&mut self, map: &mut Map, layer: &LayerInstance, has_grid: bool) -> Result<(), String> {
        if layer.auto_layer_tiles.is_empty() && layer.grid_tiles.is_empty() {
            return Ok(());
        }
        let kind = if has_grid || layer.grid_tiles.is_empty() { LabelKind::Decoration } else { LabelKind::Tile };
        // An IntGrid's own tiles must not take a role that is given to its layer.
        let name = if layer.has_grid() { format!("{} (tiles)", layer.name) } else { layer.name.clone() };
        let labels = self.source.label(Labels::new(kind, [name]));
        let image = self.picture(layer.tileset_path.as_deref());
        let side = layer.tileset.and_then(|uid| self.tilesets.get(&uid)?.tile_grid_size).unwrap_or(layer.cell);
        let opacity = if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
        let _parallax = 1.0 - self.layers.get(&layer.layer_def_uid).map_or(0.0, |own| own.parallax_factor_x);
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let upright = Quad::upright(place(tile.px) + layer.offset(), place([side.into(); 2]));
            let quad = upright.flipped(tile.f & 1 != 0, tile.f & 2 != 0, false);
            let source = Rect::new(tile.src[0].into(), tile.src[1].into(), side.into(), side.into());
            let art = image.clone().map(|image| image.part(source));
            let opacity = opacity * tile.a.unwrap_or(1.0);
            let piece = Piece { art, opacity, ..map.piece(labels, quad, true) };
            self.source.add_piece(map, piece)?;
        }
        Ok(())
    }

    fn add_entity(&mut self, map: &mut Map, layer: &LayerInstance, entity: &Entity) -> Result<(), String> {
        let size = place([entity.width, entity.height].map(|side| side.unwrap_or(layer.cell.into())));
        let pivot = Place::new(entity.pivot[0] * size.x, entity.pivot[1] * size.y);
        let quad = Quad::upright(place(entity.px) + layer.offset() - pivot, size);
        let art = self.entity_art(entity);
        let props = props(&entity.field_instances);
        let of_layer = Labels::new(LabelKind::Object, [layer.name.clone()]).with_properties(&props);
        let labels = self.source.label(Labels { class: Some(entity.name.clone()), ..of_layer });
        let piece = Piece { art, props: Some(props.into()), ..map.piece(labels, quad, false) };
        self.source.add_piece(map, piece)
    }

    fn entity_art(&mut self, entity: &Entity) -> Option<Art> {
        let tile = entity.tile.as_ref().filter(|tile| tile.w > 0 && tile.h > 0)?;
        let tileset = *self.tilesets.get(&tile.tileset_uid)?;
        let image = self.picture(tileset.rel_path.as_deref())?;
        Some(image.part(Rect::new(tile.x.into(), tile.y.into(), tile.w.into(), tile.h.into())))
    }
}
