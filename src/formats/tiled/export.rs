//! A level as a Tiled map: an object layer for each sort of thing, and a tileset of its art.

use std::collections::BTreeMap;

use image::RgbaImage;
use serde_json::json;

use super::cells::Gid;
use super::native::{self, CELL};
use super::schema::{LayerKind, Object, Properties, Tile, TiledLayer, TiledMap, Tileset};
use super::xml_out;
use crate::files::{names, ron};
use crate::game::Stage;
use crate::geometry::{Axis, Point, Rect, Size};
use crate::model::{self, Document, Flip, Level, Name, Props, Sprite, Thing, Version};
use crate::picture::{Area, Place, Pos, Sketch, View, draw_thing, raster};

/// The most pixels of platforms that are drawn with their tiles. The rest are plain rectangles.
const MOST_TILED_PIXELS: i64 = 32_000_000;
const MOST_TILES: usize = 1000;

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

/// `folder` is where the pictures will lie, beside the map.
pub fn export(stage: &Stage, syntax: Syntax, folder: &str) -> std::io::Result<Export> {
    let level = &stage.level;
    let settings = stage.level.settings();
    let mut builder = MapBuilder {
        stage,
        folder,
        tiles: Vec::new(),
        gids: BTreeMap::new(),
        pictures: Vec::new(),
        picture_names: Default::default(),
        tiled_pixels: 0,
        next_object: 1,
    };
    for name in stage.sprites.needed_by(level) {
        builder.add_sprite(name);
    }
    let layer = |&layer: &model::Layer| {
        let objects = level.layer(layer).map(|(_, thing)| builder.object(thing)).collect();
        TiledLayer { kind: LayerKind::ObjectGroup, name: layer.field().into(), objects, ..TiledLayer::default() }
    };
    let layers =
        model::Layer::BACK_TO_FRONT.iter().filter(|&&layer| layer.since() == Version::FIRST || level.count(layer) > 0);
    let layers = layers.map(layer).collect();

    let (mut properties, carried) = split(&settings.props);
    let mut bare =
        Level::new(model::Settings { props: carried, ..settings.clone() }, level.player().clone(), Point::ZERO);
    bare.add([without_plain_props(level.start())]);
    *bare.tiles_mut() = level.tiles().into();
    properties.insert(native::EXTRAS.into(), ron::write(&Document::Level(bare)));

    let largest = |side: fn(&Tile) -> u32| builder.tiles.iter().map(side).max().unwrap_or(1);
    let tilewidth = largest(|t| t.imagewidth);
    let tileheight = largest(|t| t.imageheight);
    let tilecount = builder.tiles.len() as u32;
    let cells = |side: i32| (side as u32).div_ceil(CELL as u32);
    let map = TiledMap {
        orientation: Some("orthogonal".into()),
        width: cells(settings.size.w),
        height: cells(settings.size.h),
        tilewidth: CELL as u32,
        tileheight: CELL as u32,
        backgroundcolor: settings.sky.map(|sky| sky.to_string()),
        properties: Properties(properties),
        tilesets: vec![Tileset {
            firstgid: 1,
            name: "sprites".into(),
            tilewidth,
            tileheight,
            tilecount,
            tiles: builder.tiles,
            ..Tileset::default()
        }],
        layers,
        ..TiledMap::default()
    };
    let map = match syntax {
        Syntax::Xml => xml_out::write(&map, builder.next_object)?,
        Syntax::Json => write_json(&map, builder.next_object)?,
    };
    Ok(Export { map, pictures: builder.pictures })
}

fn write_json(map: &TiledMap, next_object: u32) -> serde_json::Result<Vec<u8>> {
    #[derive(serde::Serialize)]
    struct File<'a> {
        #[serde(flatten)]
        head: serde_json::Value,
        #[serde(flatten)]
        map: &'a TiledMap,
    }
    let head = json!({ "type": "map", "version": "1.8", "renderorder": "right-down", "nextobjectid": next_object });
    serde_json::to_vec_pretty(&File { head, map })
}

/// The values that can be Tiled's own properties, and those that cannot.
fn split(props: &Props) -> (Props, Props) {
    props.clone().into_iter().partition(|(name, value)| native::is_plain((name, value)))
}

fn without_plain_props(thing: &Thing) -> Thing {
    let mut thing = thing.clone();
    thing.set_props(split(thing.props()).1);
    thing
}

struct MapBuilder<'a> {
    stage: &'a Stage,
    folder: &'a str,
    tiles: Vec<Tile>,
    /// By sprite and, for a tiled platform, its size.
    gids: BTreeMap<(Name, Option<Rect>), u32>,
    pictures: Vec<(String, RgbaImage)>,
    picture_names: names::UniqueNames,
    tiled_pixels: i64,
    next_object: u32,
}

impl MapBuilder<'_> {
    fn add_picture(&mut self, name: &str, picture: RgbaImage) -> String {
        let path =
            format!("{}/{}.png", self.folder, self.picture_names.give(&names::make_safe(name, "sprite"), "sprite"));
        self.pictures.push((path.clone(), picture));
        path
    }

    /// Adds a tile that looks like `thing`.
    fn add_tile(&mut self, name: &Name, thing: &Thing, mut properties: Props) {
        let whole = self.stage.sprites.frame_of(thing).size();
        // A sprite with no art can be any size, and Tiled stretches a tile to its object.
        let size = if self.stage.sprites.of(thing).sheet.is_some() {
            whole
        } else {
            Size::new(whole.w.min(256), whole.h.min(256))
        };
        let area = Area::at(Pos::default(), Pos::new(size.w as f32, size.h as f32));
        let mut sketch = Sketch::new(View::new(area, Place::from(size) * 0.5, 1.0));
        sketch.budget = usize::MAX / 2;
        draw_thing(&mut sketch, &self.stage.sprites, thing, Place::default(), 0, 1.0);
        let image = Some(self.add_picture(name, raster::paint(&sketch.finish(), size).unwrap_or_default()));

        properties.insert(native::NAME.into(), name.to_string());
        let id = self.tiles.len() as u32;
        let properties = Properties(properties);
        self.tiles.push(Tile {
            id,
            image,
            imagewidth: size.w as u32,
            imageheight: size.h as u32,
            properties,
            ..Tile::default()
        });
        self.gids.insert((name.clone(), thing.rect()), id + 1);
    }

    fn add_sprite(&mut self, name: &Name) {
        let Some(sprite) = self.stage.sprites.get(name).filter(|_| !self.gids.contains_key(&(name.clone(), None)))
        else {
            return;
        };
        let mut properties = Props::from([(native::SPRITE.into(), ron::write(&Sprite::clone(sprite).into()))]);
        if let Some(sheet) = &sprite.sheet {
            properties.insert(native::SHEET.into(), self.add_picture(&format!("{name}-sheet"), sheet.to_pixels()));
        }
        self.add_tile(name, &Thing::placed(model::Layer::Scenery, name.clone(), Point::ZERO), properties);
    }

    fn gid(&mut self, thing: &Thing) -> Option<u32> {
        let name = thing.sprite()?;
        let rect = thing.rect().map(|rect| Rect::at(Point::ZERO, rect.size()));
        if let Some(rect) = rect.filter(|_| !self.gids.contains_key(&(name.clone(), rect))) {
            let fits = rect.w.max(rect.h) <= model::limits::IMAGE_SIDE as i32
                && self.tiled_pixels + rect.area() <= MOST_TILED_PIXELS;
            if !fits || self.tiles.len() >= MOST_TILES {
                return None;
            }
            self.tiled_pixels += rect.area();
            self.add_tile(name, &Thing::goal(rect, Some(name.clone())), Props::new());
        }
        let flip = |axis, bit| if thing.flip().on(axis) { bit } else { 0 };
        Some(self.gids.get(&(name.clone(), rect))? | flip(Axis::X, Gid::HORIZONTAL) | flip(Axis::Y, Gid::VERTICAL))
    }

    fn object(&mut self, thing: &Thing) -> Object {
        let rect = self.stage.sprites.frame_of(thing);
        let gid = self.gid(thing);
        let mut properties = split(thing.props()).0;
        let mut carried = without_plain_props(thing);
        carried.set_flip(Flip::None);
        // Whatever the object itself does not give back travels as RON, so that no field can be lost.
        let shown = native::as_shown(thing.layer(), rect, gid.and(thing.sprite().cloned()), thing.platform_kind());
        if thing.layer() != model::Layer::Start && Some(&carried) != shown.as_ref() {
            properties.insert(native::EXTRAS.into(), ron::write_clipping([&carried], &[]));
        }
        self.next_object += 1;
        Object {
            id: self.next_object - 1,
            kind: Some(native::class_of(thing)),
            gid,
            x: rect.x.into(),
            // A tile object hangs from its bottom-left corner.
            y: if gid.is_some() { rect.bottom() } else { rect.y }.into(),
            width: Some(rect.w.into()),
            height: Some(rect.h.into()),
            rotation: Some(0.0),
            visible: Some(true),
            properties: Properties(properties),
            ..Object::default()
        }
    }
}
