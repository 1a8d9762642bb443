//! A level as a map over the shared tilesets.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::tilesets::shape_object;
use super::typed;
use crate::formats::engines::collision;
use crate::formats::engines::fields::{self, Field};
use crate::formats::tiled::export::grid::Grid;
use crate::formats::tiled::export::stack;
use crate::formats::tiled::export::tree::{self, Form, Object, Property, Tileset};
use crate::formats::tiled::native::{self, ObjectLayer};
use crate::game::Stage;
use crate::geometry::Point;
use crate::model::tiles::{TileLayer, Turn};
use crate::model::{Layer, Name, Path, Project, Props, Thing};

/// In all the layers of a map, empty or not.
const MOST_CELLS: i64 = 1 << 23;

pub struct MapMaker<'a> {
    project: &'a Project,
    name: &'a Name,
    stage: &'a Stage,
    tilesets: Vec<Tileset>,
    gids: BTreeMap<&'a Name, Range<u32>>,
    paths: Vec<Object>,
    count: u32,
}

impl<'a> MapMaker<'a> {
    pub fn new(project: &'a Project, name: &'a Name, stage: &'a Stage, sets: &BTreeMap<Name, Tileset>) -> Self {
        let mut maker =
            Self { project, name, stage, tilesets: Vec::new(), gids: BTreeMap::new(), paths: Vec::new(), count: 0 };
        let folder = format!("{}tilesets", "../".repeat(name.split('/').count()));
        let mut first_gid = 1;
        for sprite in BTreeSet::from_iter(stage.sprites.needed_by(&stage.level)) {
            let Some(shared) = sets.get(sprite) else { continue };
            let mut set = Tileset { first_gid, file: Some(format!("{folder}/{sprite}.tsx")), ..shared.clone() };
            if let Some(sheet) = &mut set.sheet {
                sheet.picture.path = format!("{folder}/{sprite}.png");
            }
            maker.gids.insert(sprite, first_gid..first_gid + set.tile_count);
            first_gid += set.tile_count;
            maker.tilesets.push(set);
        }
        maker
    }

    pub fn finish(mut self) -> Result<tree::Map, String> {
        let stage = self.stage;
        let level = &stage.level;
        let grid = Grid::of(stage)?;
        if grid.is_infinite || grid.cell_count() > MOST_CELLS {
            return Err(format!(
                "it spans too many cells for a map that spells them all out; the limit is {MOST_CELLS}"
            ));
        }
        let tile_layer = |(index, layer): (usize, &TileLayer)| {
            let props = typed::properties(
                fields::of(layer, |field| ["tileset", "front", "ghost"].contains(&field)),
                &layer.props,
            );
            grid.plain_layer(index, layer, self.gids.get(&layer.tileset).cloned().unwrap_or_default(), props)
        };
        let tiles = level.tiles().iter().enumerate().map(tile_layer).collect();
        let mut object_layers: BTreeMap<_, _> =
            Layer::BACK_TO_FRONT.map(|layer| (ObjectLayer::Of(layer), Vec::new())).into();
        for (_, thing) in Layer::BACK_TO_FRONT.into_iter().flat_map(|layer| level.layer(layer)) {
            object_layers.entry(ObjectLayer::for_thing(stage, thing)).or_default().push(self.object(thing));
        }
        let mut layers = stack(level, object_layers, tiles);
        let merged = collision(stage)?.iter().map(|shape| self.object(shape)).collect();
        for (name, objects) in [("paths", std::mem::take(&mut self.paths)), ("collision", merged)] {
            let is_taken = level.tiles().iter().any(|layer| layer.name.eq_ignore_ascii_case(name));
            let name = if is_taken { format!("{name} (objects)") } else { name.into() };
            layers.push(tree::Layer::Objects { name, is_visible: false, objects });
        }

        let settings = level.settings();
        let mut own = fields::of(settings, |field| ["size", "view", "camera", "edges", "world"].contains(&field));
        own.push(Field { name: "title".into(), value: settings.name.as_str().into() });
        Ok(tree::Map {
            size: grid.size,
            cell: grid.cell,
            is_infinite: false,
            sky: settings.sky,
            parallax_origin: grid.parallax_origin,
            next_object: self.count + 1,
            props: typed::properties(own, &settings.props),
            tilesets: self.tilesets,
            layers,
        })
    }

    fn next_id(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn object(&mut self, thing: &Thing) -> Object {
        let mut object = Object { id: self.next_id(), ..shape_object(thing) };
        if let Some(sprite) = thing.sprite().filter(|_| thing.rect().is_none()) {
            let frame = self.stage.sprites.frame_of(thing);
            let gids = self.gids.get(sprite).cloned().unwrap_or_default();
            let shown =
                gids.clone().nth(thing.frame_on(0, self.stage.sprites.of(thing)) as usize).unwrap_or(gids.start);
            object.name = Some(native::legible(sprite));
            object.form = Form::Tile {
                gid: native::gid(shown, Turn { is_diagonal: false, flip: thing.flip() }),
                size: frame.size(),
            };
            object.at.y = frame.bottom();
        }
        if let Some((beyond, _)) = self.project.level_beyond(self.name, thing.destination()) {
            object.props.0.insert("to".into(), typed::of_value((**beyond).into()));
        }
        if let Some(path) = thing.path() {
            let line = self.line(thing.at, path);
            let displaced = object.props.0.insert("path".into(), Property { kind: "object", value: line.id.into() });
            object.props.0.extend(displaced.map(|prop| ("prop_path".into(), prop)));
            self.paths.push(line);
        }
        object
    }

    /// Through the places of the thing's top-left corner.
    fn line(&mut self, at: Point, path: &Path) -> Object {
        let points = [Point::ZERO].into_iter().chain(path.points()).chain(path.loops().then_some(Point::ZERO));
        let props = typed::properties(fields::of(path, |field| field != "to"), &Props::new());
        Object { id: self.next_id(), name: None, class: "path".into(), at, form: Form::Line(points.collect()), props }
    }
}
