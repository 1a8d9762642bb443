//! Things as objects, and the tileset of their pictures.

use std::collections::BTreeMap;

use super::folder::Folder;
use super::outline::outline;
use super::sheets::Sheets;
use super::tree::{Form, Object, Tile, Tileset};
use crate::files::ron;
use crate::formats::tiled::native::{self, Class, Shown};
use crate::game::Stage;
use crate::geometry::{Place, Point, Rect, Size};
use crate::model::tiles::Turn;
use crate::model::{Flip, Layer, Name, Props, Thing, ZoneKind, limits};
use crate::picture::{Area, Pos, Sketch, View, draw_thing, raster};

/// The most pixels of platforms and zones that are drawn as they look. The rest are plain rectangles.
const MOST_FILLED_PIXELS: i64 = 32_000_000;
const MOST_TILES: usize = 1000;

/// What a picture shows. The rectangles are at the origin.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Sprite(Name),
    Filled(Name, Rect),
    Zone(String, Rect),
}

pub struct Objects<'a> {
    stage: &'a Stage,
    sheets: &'a Sheets,
    folder: &'a mut Folder,
    tiles: Vec<Tile>,
    gids: BTreeMap<Look, u32>,
    filled_pixels: i64,
    count: u32,
}

impl<'a> Objects<'a> {
    pub fn new(stage: &'a Stage, sheets: &'a Sheets, folder: &'a mut Folder) -> Self {
        let mut objects =
            Self { stage, sheets, folder, tiles: Vec::new(), gids: BTreeMap::new(), filled_pixels: 0, count: 0 };
        for name in stage.sprites.needed_by(&stage.level).filter(|name| sheets.first_gid(name).is_none()) {
            objects.sprite_gid(name);
        }
        objects
    }

    pub fn next_id(&self) -> u32 {
        self.count + 1
    }

    pub fn into_tileset(self) -> Tileset {
        let sizes = self.tiles.iter().filter_map(|tile| Some(tile.picture.as_ref()?.size));
        Tileset {
            first_gid: self.sheets.next_gid,
            name: "sprites".into(),
            tile_size: sizes.fold(Size::UNIT, |a, b| Size::new(a.w.max(b.w), a.h.max(b.h))),
            tile_count: self.tiles.len() as u32,
            sheet: None,
            file: None,
            props: Default::default(),
            tiles: self.tiles,
            terrains: Vec::new(),
        }
    }

    pub fn object(&mut self, thing: &Thing) -> Object {
        self.count += 1;
        let mut object = outline(self.count, thing);
        let rect = self.stage.sprites.frame_of(thing);
        let of_frame = self.frame_gid(thing);
        let gid = of_frame.or_else(|| self.picture_gid(thing));
        if let Some(gid) = gid {
            let gid = native::gid(gid, Turn { is_diagonal: false, flip: thing.flip() });
            object.form = Form::Tile { gid, size: rect.size() };
            object.at.y = rect.bottom();
        }

        // Whatever the object itself does not give back travels as RON, so that no field can be lost.
        let mut carried = native::without_plain_props(thing);
        carried.set_flip(Flip::None);
        let shown = Shown {
            sprite: gid.and(thing.sprite().cloned()),
            frame: of_frame.and(thing.fixed_frame()),
            slope: thing.traits().slope,
            is_in_front: Some(thing.is_in_front()),
            ..Shown::new(Class::of(thing), rect)
        };
        if thing.layer() != Layer::Start && shown.over(None).as_ref() != Some(&carried) {
            let mut props = native::plain_props(thing.props());
            props.insert(native::EXTRAS.into(), ron::write_clipping([&carried], &[]));
            object.props = props.into();
        }
        object
    }

    fn frame_gid(&self, thing: &Thing) -> Option<u32> {
        let frame = thing.fixed_frame().filter(|&frame| self.stage.sprites.of(thing).source(frame).is_some())?;
        Some(self.sheets.first_gid(thing.sprite()?)? + frame)
    }

    fn picture_gid(&mut self, thing: &Thing) -> Option<u32> {
        let Some(rect) = thing.rect() else { return Some(self.sprite_gid(thing.sprite()?)) };
        let rect = Rect::at(Point::ZERO, rect.size());
        let (look, drawn) = match (thing.sprite(), thing.zone_kind()) {
            _ if thing.traits().slope.is_some() => return None,
            (Some(name), _) => (Look::Filled(name.clone(), rect), Thing::goal(rect, Some(name.clone()))),
            (None, None | Some(ZoneKind::Custom(_))) => return None,
            (None, Some(kind)) => (Look::Zone(Class::of(thing).name(), rect), Thing::zone(rect, kind.clone())),
        };
        if let Some(&known) = self.gids.get(&look) {
            return Some(known);
        }
        let fits =
            rect.w.max(rect.h) <= limits::IMAGE_SIDE as i32 && self.filled_pixels + rect.area() <= MOST_FILLED_PIXELS;
        if !fits || self.tiles.len() >= MOST_TILES {
            return None;
        }
        self.filled_pixels += rect.area();
        Some(self.add_tile(look, &drawn, Props::new()))
    }

    /// The tile carries its sprite, unless that has a tileset of its own.
    fn sprite_gid(&mut self, name: &Name) -> u32 {
        let look = Look::Sprite(name.clone());
        if let Some(&known) = self.gids.get(&look) {
            return known;
        }
        let mut props = Props::new();
        if let Some(sprite) = self.stage.sprites.get(name).filter(|_| self.sheets.first_gid(name).is_none()) {
            props.insert(native::SPRITE.into(), ron::write(&sprite.clone().into()));
            if let Some(sheet) = &sprite.sheet {
                props.insert(native::SHEET.into(), self.folder.add(&format!("{name}-sheet"), sheet.to_pixels()).path);
            }
        }
        self.add_tile(look, &Thing::placed(Layer::Scenery, name.clone(), Point::ZERO), props)
    }

    /// Adds a tile that looks like `thing`, and gives its gid.
    fn add_tile(&mut self, look: Look, thing: &Thing, mut props: Props) -> u32 {
        let sprites = &self.stage.sprites;
        let whole = sprites.frame_of(thing).size();
        // A sprite with no art can be any size, and Tiled stretches a tile to its object.
        let is_plain = thing.sprite().is_some() && sprites.of(thing).sheet.is_none();
        let size = if is_plain { Size::new(whole.w.min(256), whole.h.min(256)) } else { whole };
        let area = Area::at(Pos::default(), Pos::new(size.w as f32, size.h as f32));
        let mut sketch = Sketch::new(View::new(area, Place::from(size) * 0.5, 1.0));
        sketch.budget = usize::MAX / 2;
        draw_thing(&mut sketch, sprites, thing, Place::default(), 0, 1.0);
        let pixels = raster::paint(&sketch.finish(), size).unwrap_or_default();
        let picture = self.folder.add(thing.sprite().map_or(thing.noun(), |name| name), pixels);

        props.extend(thing.sprite().map(|name| (native::NAME.into(), name.to_string())));
        let id = self.tiles.len() as u32;
        self.tiles.push(Tile { id, picture: Some(picture), props: props.into(), ..Tile::default() });
        let gid = self.sheets.next_gid + id;
        self.gids.insert(look, gid);
        gid
    }
}
