//! One level, layer by layer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::definitions::{EntityDefinition, LayerDefinition};
use super::fitting::Fitter;
use super::placement::{OpenLayer, Parallax, Placement, common_origin};
use super::schema::{LayerInstance, LdtkLevel, LdtkProject, props};
use super::tilesets::Tilesets;
use super::worlds::ListedLevel;
use crate::files::{self, Error};
use crate::formats::{Foreign, Map, MapLayer};
use crate::geometry::{Place, Rect, Size};
use crate::model::{Color, limits};

/// What the levels of a project share.
pub struct Reader<'a> {
    pub project_path: &'a Path,
    pub entities: BTreeMap<i64, &'a EntityDefinition>,
    pub tilesets: Tilesets<'a>,
    pub fitter: Fitter,
    pub source: &'a mut Foreign,
    layers: BTreeMap<i64, &'a LayerDefinition>,
    sky: Option<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(project_path: &'a Path, project: &'a LdtkProject, source: &'a mut Foreign) -> Self {
        // The lists are reversed, so that the first of two definitions with one uid is the one kept.
        Self {
            project_path,
            entities: project.defs.entities.iter().rev().map(|entity| (entity.uid, entity)).collect(),
            tilesets: Tilesets::new(project_path, &project.defs.tilesets),
            fitter: Fitter::default(),
            source,
            layers: project.defs.layers.iter().rev().map(|layer| (layer.uid, layer)).collect(),
            sky: project.bg_color.as_deref(),
        }
    }

    /// `file` is the level's own, if it has one.
    pub fn add_level(&mut self, listed: &ListedLevel, file: Option<&Path>) -> Result<(), Error> {
        let holder = file.unwrap_or(self.project_path);
        let in_level = |why| Error::new(holder, format!("level {}: {why}", listed.name));
        let map = self.map(&listed.name, listed.level).map_err(in_level)?;
        self.source.maps.push(Map {
            id: listed.level.id(),
            file: file.map(files::absolute),
            world: listed.world,
            ..map
        });
        Ok(())
    }

    fn map(&mut self, name: &str, level: &LdtkLevel) -> Result<Map, String> {
        let size = Size::new(level.px_wid, level.px_hei);
        if !limits::holds(Rect::new(0, 0, size.w, size.h)) {
            return Err(format!("its size is {}×{} px; a side is from 1 to {}", size.w, size.h, limits::PIXELS));
        }
        let layers = level.layer_instances.as_deref().ok_or("it has no layers, and names no file that does")?;
        let grid = layers.iter().filter(|layer| layer.has_cells()).min_by_key(|layer| !self.parallax(layer).is_none());
        let cell = grid.or(layers.first()).map_or(16, |layer| i32::from(layer.cell.max(1)));
        let mut map = Map::new(name, Some(size), Size::new(cell, cell));
        map.sky = level.sky.as_deref().or(self.sky).and_then(Color::parse);
        map.props = props(&level.field_instances);
        map.parallax_origin = common_origin(layers.iter().map(|layer| self.parallax(layer)), size.into());

        self.add_background(&mut map, level)?;
        let mut uids = BTreeSet::new();
        for (place, layer) in layers.iter().rev().enumerate() {
            let uid = layer.layer_def_uid;
            let id = if uids.insert(uid) { uid.to_string() } else { format!("{uid}-{place}") };
            self.add_layer(&mut map, layer, &id, size.into(), grid.is_some())
                .map_err(|why| format!("layer {}: {why}", layer.name))?;
        }
        Ok(map)
    }

    fn parallax(&self, layer: &LayerInstance) -> Parallax {
        self.layers.get(&layer.layer_def_uid).map_or_else(Parallax::default, |definition| Parallax::of(definition))
    }

    fn add_layer(
        &mut self,
        map: &mut Map,
        instance: &LayerInstance,
        id: &str,
        level: Place,
        level_has_grid: bool,
    ) -> Result<(), String> {
        let parallax = self.parallax(instance);
        let layer = OpenLayer {
            instance,
            definition: self.layers.get(&instance.layer_def_uid).copied(),
            placement: Placement::new(instance, parallax, level, map.parallax_origin),
        };
        let described = |id: &str, name: &str| MapLayer {
            is_hidden: instance.visible == Some(false),
            opacity: instance.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            parallax: parallax.speed(),
            ..MapLayer::new(id, name)
        };
        let name = &instance.name;
        if instance.cell == 0 && (instance.has_cells() || instance.has_tiles()) {
            return Err("its __gridSize is 0 or missing".into());
        }
        if !parallax.is_none() && (instance.has_cells() || !instance.entity_instances.is_empty()) {
            self.source
                .notes
                .add(format!("Only the art of \"{name}\" keeps its parallax: what has a meaning stays still"));
        }

        map.begin_layer(described(id, name));
        self.add_int_grid(map, &layer)?;
        self.add_entities(map, &layer, id)?;
        if !instance.has_tiles() {
            return Ok(());
        }
        if instance.is_int_grid() {
            // An IntGrid's own tiles must not take a meaning that is given to its layer.
            map.begin_layer(described(&format!("{id}-tiles"), &format!("{name} (tiles)")));
        }
        self.add_tiles(map, &layer, level_has_grid)
    }
}
