//! A level as a Tiled map: its tile layers, an object layer for each sort of thing, and tilesets of its art.

mod folder;
mod grid;
mod json;
pub mod loadable;
mod objects;
mod outline;
mod sheets;
mod tree;
mod xml;

use std::collections::BTreeMap;

use image::RgbaImage;

use self::folder::Folder;
use self::grid::Grid;
use self::objects::Objects;
use self::sheets::Sheets;
use super::native::{self, ObjectLayer};
use crate::files::{names, ron};
use crate::game::Stage;
use crate::geometry::Point;
use crate::model::tiles::{Cells, TileLayer};
use crate::model::{Document, Layer, Level, Settings, Version, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Json,
}

pub struct Export {
    pub map: Vec<u8>,
    /// By their paths from the map.
    pub pictures: Vec<(String, RgbaImage)>,
}

/// `folder` is where the pictures will lie, beside the map. An error says why the level cannot be a map.
pub fn export(stage: &Stage, syntax: Syntax, folder: &str) -> Result<Export, String> {
    let level = &stage.level;
    let settings = level.settings();
    let mut folder = Folder::new(folder);
    let sheets = Sheets::of(stage, &mut folder)?;
    let grid = Grid::of(stage)?;
    let mut objects = Objects::new(stage, &sheets, &mut folder);
    let object_layers = sort_into_layers(stage, &mut objects);
    let next_object = objects.next_id();
    let pictures = objects.into_tileset();
    let layers = stack(level, object_layers, grid.packed_layers(level, &sheets)?);

    let mut props = native::plain_props(&settings.props);
    props.insert(native::EXTRAS.into(), ron::write(&Document::Level(carried(level))));
    let map = tree::Map {
        size: grid.size,
        cell: grid.cell,
        is_infinite: grid.is_infinite,
        sky: settings.sky,
        parallax_origin: grid.parallax_origin,
        next_object,
        props: props.into(),
        tilesets: sheets.tilesets.into_iter().chain([pictures]).collect(),
        layers,
    };
    let map = match syntax {
        Syntax::Xml => xml::write(map),
        Syntax::Json => json::write(map),
    };
    if map.len() as u64 > limits::FILE_BYTES {
        let [size, most] = [map.len() as u64, limits::FILE_BYTES].map(|bytes| bytes.div_ceil(1 << 20));
        return Err(format!("the map would be {size} MiB, and one over {most} MiB cannot be imported again"));
    }
    Ok(Export { map, pictures: folder.pictures })
}

/// The level, less all that the map shows.
fn carried(level: &Level) -> Level {
    let settings = Settings { props: native::carried_props(&level.settings().props), ..level.settings().clone() };
    let mut bare = Level::new(settings, level.player().clone(), Point::ZERO);
    bare.add([native::without_plain_props(level.start())]);
    bare.tiles_mut().extend(level.tiles().iter().map(|layer| TileLayer {
        props: native::carried_props(&layer.props),
        rows: Cells::default(),
        row_comments: BTreeMap::new(),
        ..layer.clone()
    }));
    bare
}

/// Objects are numbered in the level's order, by which scenery that is split over layers gets its order back.
fn sort_into_layers(stage: &Stage, objects: &mut Objects) -> BTreeMap<ObjectLayer, Vec<tree::Object>> {
    let mut object_layers = BTreeMap::new();
    for layer in Layer::BACK_TO_FRONT {
        if layer.since() == Version::FIRST {
            object_layers.insert(ObjectLayer::Of(layer), Vec::new());
        }
        for (_, thing) in stage.level.layer(layer) {
            object_layers.entry(ObjectLayer::for_thing(stage, thing)).or_default().push(objects.object(thing));
        }
    }
    object_layers
}

/// All the layers, in the order that the game draws them.
fn stack(
    level: &Level,
    mut object_layers: BTreeMap<ObjectLayer, Vec<tree::Object>>,
    tiles: Vec<tree::TileLayer>,
) -> Vec<tree::Layer> {
    let mut of_objects = |which: ObjectLayer| {
        // Tools pick layers by name, in any letter case.
        let is_taken = level.tiles().iter().any(|layer| names::folded(&layer.name) == which.name());
        let name = if is_taken { which.other_name() } else { which.name().into() };
        Some(tree::Layer::Objects { name, is_visible: true, objects: object_layers.remove(&which)? })
    };
    let (front, back): (Vec<_>, Vec<_>) = level.tiles().iter().zip(tiles).partition(|(own, _)| own.front);
    let mut layers = Vec::from_iter(of_objects(ObjectLayer::Background));
    layers.extend(back.into_iter().map(|(_, layer)| tree::Layer::Tiles(layer)));
    layers.extend(
        Layer::BACK_TO_FRONT.into_iter().map(ObjectLayer::Of).chain([ObjectLayer::Foreground]).filter_map(of_objects),
    );
    layers.extend(front.into_iter().map(|(_, layer)| tree::Layer::Tiles(layer)));
    layers
}
