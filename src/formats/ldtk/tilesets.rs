//! A project's tilesets, and the values of each IntGrid as one more. Each is described when a layer first uses it.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::definitions::TilesetDefinition;
use super::placement::OpenLayer;
use super::schema::{LayerInstance, TileInstance};
use crate::files;
use crate::formats::{Art, Foreign, LabelKind, Labels, Property, SourceTile, SourceTileset, TileId, check_shared_name};
use crate::geometry::{Rect, Size};
use crate::model::{Color, limits};

/// The most tiles that a project's tilesets and IntGrids may describe together.
const MOST_TILES: usize = 1 << 20;
/// Longer custom data is a script or a table, and not a name.
const LONGEST_DATA: usize = 40;
const GREY: Color = Color::hex(0x808080);

pub struct Tilesets<'a> {
    project_path: &'a Path,
    definitions: BTreeMap<i64, &'a TilesetDefinition>,
    atlases: BTreeMap<AtlasKey, Rc<Atlas>>,
    /// Places in the source's tilesets, by the layer's uid.
    marks: BTreeMap<i64, usize>,
    swatches: BTreeMap<[u8; 3], Art>,
    described: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum AtlasKey {
    Tileset(i64),
    LayerWithNone(i64),
}

/// Where a tileset's tiles are in its picture.
pub struct Atlas {
    /// Its place in the source's tilesets.
    pub set: usize,
    pub side: u16,
    picture: Option<Art>,
    padding: u32,
    pitch: u32,
    columns: u32,
}

impl<'a> Tilesets<'a> {
    pub fn new(project_path: &'a Path, definitions: &'a [TilesetDefinition]) -> Self {
        Self {
            project_path,
            definitions: definitions.iter().rev().map(|tileset| (tileset.uid, tileset)).collect(),
            atlases: BTreeMap::new(),
            marks: BTreeMap::new(),
            swatches: BTreeMap::new(),
            described: 0,
        }
    }

    pub fn picture(&self, uid: i64, source: &mut Foreign) -> Option<Art> {
        self.picture_of(self.definitions.get(&uid)?, None, source)
    }

    fn picture_of(&self, tileset: &TilesetDefinition, spare_path: Option<&str>, source: &mut Foreign) -> Option<Art> {
        if tileset.embed_atlas.is_some() {
            source.notes.add("Art from LDtk's built-in icons was left out, since they are not in the project");
            return None;
        }
        source.picture(&files::resolve(self.project_path, tileset.rel_path.as_deref().or(spare_path)?), None)
    }

    /// The tileset of a layer that has tiles.
    pub fn atlas(&mut self, layer: &LayerInstance, source: &mut Foreign) -> Result<Rc<Atlas>, String> {
        if layer.tileset.is_none() && layer.tileset_path.is_none() {
            source.notes.add(format!("The layer \"{}\" has no tileset, so its tiles have no art", layer.name));
        }
        let key = layer.tileset.map_or(AtlasKey::LayerWithNone(layer.layer_def_uid), AtlasKey::Tileset);
        if let Some(known) = self.atlases.get(&key) {
            return Ok(known.clone());
        }
        let atlas = Rc::new(self.describe(layer, source)?);
        self.atlases.insert(key, atlas.clone());
        Ok(atlas)
    }

    fn describe(&mut self, layer: &LayerInstance, source: &mut Foreign) -> Result<Atlas, String> {
        let undefined = TilesetDefinition::default();
        let definition = layer.tileset.and_then(|uid| self.definitions.get(&uid).copied()).unwrap_or(&undefined);
        let written = definition.rel_path.as_deref().or(layer.tileset_path.as_deref());
        let file = written.map(|written| files::resolve(self.project_path, written));
        let stem = file.as_deref().map(|file| files::stem(file).to_string());
        let name = definition.identifier.clone().or(stem).unwrap_or_else(|| layer.name.clone());
        let tags = definition.enum_tags.iter().map(|tag| &tag.enum_value_id);
        tags.chain([&name]).try_for_each(|name| check_shared_name(name))?;

        let picture = self.picture_of(definition, written, source);
        let side = if definition.tile_grid_size == 0 { layer.cell } else { definition.tile_grid_size };
        let padding = u32::from(definition.padding);
        let pitch = u32::from(side) + u32::from(definition.spacing);
        // The project's numbers go by the size that the picture had when it was saved.
        let saved = (u32::from(definition.px_wid), u32::from(definition.px_hei));
        let (w, h) = picture.as_ref().filter(|_| saved.0 == 0).map_or(saved, |art| art.image.dimensions());
        let [columns, rows] = [w, h].map(|length| length.saturating_sub(2 * padding).div_ceil(pitch));
        if columns * rows > limits::FRAMES {
            source.notes.add(format!("Only the first {} tiles of \"{name}\" can be in a tileset", limits::FRAMES));
        }
        let count = (columns * rows).min(limits::FRAMES);
        self.count(count as usize)?;

        let atlas = Atlas { set: source.tilesets.len(), side, picture, padding, pitch, columns };
        let mut tiles: BTreeMap<_, _> = (0..count).map(|number| (number, atlas.tile(&name, number))).collect();
        self.count(definition.enum_tags.iter().map(|tag| tag.tile_ids.len()).sum())?;
        add_tags_and_data(&mut tiles, definition);
        source.tilesets.push(SourceTileset { name, file, columns, tiles, ..SourceTileset::default() });
        Ok(atlas)
    }

    /// The place in the source's tilesets of an IntGrid's values.
    pub fn marks(&mut self, layer: &OpenLayer, source: &mut Foreign) -> Result<usize, String> {
        let uid = layer.instance.layer_def_uid;
        if let Some(&known) = self.marks.get(&uid) {
            return Ok(known);
        }
        let name = layer.instance.name.clone();
        let file = Some(files::absolute(self.project_path));
        let mut set = SourceTileset { name, file, is_marks: true, ..SourceTileset::default() };
        self.fill_up_to(0, &mut set, layer)?;
        let groups = layer.definition.iter().flat_map(|own| &own.int_grid_values_groups);
        let groups: BTreeMap<_, _> = groups.map(|group| (group.uid, &group.identifier)).collect();
        groups.values().copied().flatten().try_for_each(|name| check_shared_name(name))?;
        for (place, value) in (1..).zip(layer.definition.iter().flat_map(|own| &own.int_grid_values)) {
            let number = u32::try_from(value.value.unwrap_or(place)).ok();
            let Some(number) = number.filter(|number| (1..limits::FRAMES).contains(number)) else { continue };
            self.fill_up_to(number, &mut set, layer)?;
            let Some(tile) = set.tiles.get_mut(&number).filter(|tile| tile.art.is_none()) else { continue };
            tile.labels.name.clone_from(&value.identifier);
            tile.labels.hints.extend(groups.get(&value.group_uid).and_then(|&name| name.clone()));
            tile.art = Some(self.swatch(value.color.as_deref()));
        }
        self.marks.insert(uid, source.tilesets.len());
        source.tilesets.push(set);
        Ok(source.tilesets.len() - 1)
    }

    /// A cell may hold a value that its layer does not define.
    pub fn mark_labels(&mut self, tile: TileId, layer: &OpenLayer, source: &mut Foreign) -> Result<Labels, String> {
        let set = &mut source.tilesets[tile.set];
        self.fill_up_to(tile.number, set, layer)?;
        Ok(set.tiles[&tile.number].labels.clone())
    }

    fn fill_up_to(&mut self, highest: u32, set: &mut SourceTileset, layer: &OpenLayer) -> Result<(), String> {
        let side = i32::from(layer.instance.cell.max(1));
        for number in set.tiles.len() as u32..=highest {
            self.count(1)?;
            let labels = Labels { class: Some(number.to_string()), ..Labels::new(LabelKind::ShapedTile, []) };
            set.tiles.insert(number, plain_tile(labels, side, None));
        }
        Ok(())
    }

    /// One pixel, which is stretched over its tile.
    fn swatch(&mut self, color: Option<&str>) -> Art {
        let Color { r, g, b, a } = color.and_then(Color::parse).unwrap_or(GREY);
        let new = || Art::whole(Arc::new(RgbaImage::from_pixel(1, 1, Rgba([r, g, b, a]))));
        self.swatches.entry([r, g, b]).or_insert_with(new).clone()
    }

    fn count(&mut self, tiles: usize) -> Result<(), String> {
        self.described += tiles;
        if self.described > MOST_TILES {
            return Err(format!("the tilesets have more than {MOST_TILES} tiles and tags, which is the limit"));
        }
        Ok(())
    }
}

impl Atlas {
    /// By its place in the picture, which is what LDtk draws and all that the oldest files have.
    pub fn number_of(&self, tile: &TileInstance) -> u32 {
        let index = |pixel: i32| Some(u32::try_from(pixel).ok()?.saturating_sub(self.padding) / self.pitch);
        let by_place = || {
            let column = index(tile.src[0]).filter(|&column| column < self.columns)?;
            index(tile.src[1])?.checked_mul(self.columns)?.checked_add(column)
        };
        by_place().or_else(|| tile.number?.try_into().ok()).unwrap_or(0)
    }

    pub fn art_at(&self, [x, y]: [i32; 2]) -> Option<Art> {
        let picture = self.picture.as_ref()?;
        let is_inside = (0..picture.source.w).contains(&x) && (0..picture.source.h).contains(&y);
        is_inside.then(|| picture.part(Rect::new(x, y, self.side.into(), self.side.into())))
    }

    /// A tile that the tileset lacks, as when its size is not known, is added to it.
    pub fn labels(&self, number: u32, source: &mut Foreign) -> Labels {
        let SourceTileset { name, tiles, .. } = &mut source.tilesets[self.set];
        if number >= limits::FRAMES {
            return self.tile(name, number).labels;
        }
        tiles.entry(number).or_insert_with(|| self.tile(name, number)).labels.clone()
    }

    fn tile(&self, tileset: &str, number: u32) -> SourceTile {
        let pixel = |index: u32| i32::try_from(index.checked_mul(self.pitch)?.checked_add(self.padding)?).ok();
        let art = || self.art_at([pixel(number.checked_rem(self.columns)?)?, pixel(number / self.columns)?]);
        let numbers = vec![format!("{tileset}#{number}")];
        let labels = Labels { numbers, hints: vec![tileset.into()], ..Labels::new(LabelKind::Tile, []) };
        plain_tile(labels, self.side.into(), art())
    }
}

fn plain_tile(labels: Labels, side: i32, art: Option<Art>) -> SourceTile {
    SourceTile { labels, size: Size::new(side, side), art, still: None, contours: None, animation: Vec::new() }
}

fn add_tags_and_data(tiles: &mut BTreeMap<u32, SourceTile>, definition: &TilesetDefinition) {
    for tag in &definition.enum_tags {
        for &id in &tag.tile_ids {
            let Some(tile) = u32::try_from(id).ok().and_then(|id| tiles.get_mut(&id)) else { continue };
            tile.labels.properties.push(Property::new(&tag.enum_value_id, "true"));
        }
    }
    for custom in &definition.custom_data {
        let Some(tile) = u32::try_from(custom.tile_id).ok().and_then(|id| tiles.get_mut(&id)) else { continue };
        let data = custom.data.trim();
        if (1..=LONGEST_DATA).contains(&data.chars().count()) && !data.contains(char::is_control) {
            tile.labels.name = Some(data.into());
        }
    }
}
