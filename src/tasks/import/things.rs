//! The parts of one map as things.

use std::collections::{BTreeMap, BTreeSet};

use super::Plan;
use super::actors::Actors;
use super::cast::Part;
use super::naming::UniqueIds;
use super::platforms::{self, Cutter};
use super::routes::Routes;
use super::scenery::Parallax;
use crate::formats::{Contour, Foreign, Map, Piece};
use crate::geometry::{Point, Rect, Size};
use crate::model::{
    Body, FIRST_KEY, Flip, Layer, Meaning, Name, Named, PlatformKind, Role, Thing, Traits, ZoneKind, limits,
};

/// The properties that may say which key a key is, or which a door needs.
const KEY_PROPERTIES: [&str; 7] = ["key", "lock", "lockedwith", "keyid", "color", "colour", "type"];

pub struct ThingMaker<'a, 'b> {
    pub source: &'a Foreign,
    pub map: &'a Map,
    pub plan: &'b mut Plan,
    pub actors: &'b mut Actors,
    pub routes: Routes<'b>,
    pub cutter: Cutter,
    /// What fills a platform whose art is in the scenery or the tiles.
    pub unseen: Option<Name>,
    pub things: Vec<Thing>,
    pub ids: BTreeMap<Layer, UniqueIds>,
}

impl ThingMaker<'_, '_> {
    pub fn into_things(self) -> Vec<Thing> {
        self.routes.note_unused(&mut self.plan.notes);
        self.things
    }

    /// With its piece's properties and, if it is linked, its id.
    pub fn add(&mut self, mut thing: Thing, piece: &Piece) -> Result<(), String> {
        thing.set_props(piece.props.as_deref().cloned().unwrap_or_default());
        let id = piece.id.as_deref().map(str::to_string);
        self.add_known_by(thing, id)
    }

    /// What has no id of its own is known by its place.
    pub fn add_known_by(&mut self, mut thing: Thing, id: Option<String>) -> Result<(), String> {
        if self.things.len() == limits::THINGS {
            return Err(format!("it comes to more than {} things, which is the limit", limits::THINGS));
        }
        self.plan.budget.count_thing(&thing)?;
        if self.plan.is_linked() {
            let id = id.unwrap_or(format!("at {},{}", thing.at.x, thing.at.y));
            thing.set_source(Some(self.ids.entry(thing.layer()).or_default().give(&id)));
        }
        self.things.push(thing);
        Ok(())
    }

    /// A piece's rectangle. A point stands for a cell whose bottom centre it is.
    pub fn footprint(&mut self, piece: &Piece) -> Rect {
        let rect = piece.bounds();
        if !piece.shapes().iter().all(Contour::is_on_whole_pixels) {
            self.plan.notes.add("A place or a size was rounded to whole pixels");
        }
        if rect.w > 0 || rect.h > 0 {
            return Rect { w: rect.w.max(1), h: rect.h.max(1), ..rect };
        }
        Rect::at(rect.corner() - self.map.cell.bottom_centre(), self.map.cell)
    }

    /// Whether a linked part is one rectangle that its own art fills, so that the two can be dragged together.
    pub fn wears_its_art(&self, part: Part) -> bool {
        let is_whole = part.piece.contours.is_none() && part.piece.quad.is_upright();
        let is_one =
            part.meaning == Meaning::Door || (is_whole && !part.piece.is_cell && part.meaning != Meaning::Scenery);
        self.plan.is_linked() && part.is_shown(self.map) && is_one
    }

    /// What a part that has a size of its own is filled with.
    pub fn tile(&mut self, part: Part, rect: Rect) -> Result<Option<Name>, String> {
        if !self.wears_its_art(part) || rect.area() == 0 {
            return Ok(self.unseen.clone().filter(|_| part.meaning.is_ground() || part.piece.art.is_some()));
        }
        let (sprite, _) = self.sprite(part, Role::Tile, rect)?;
        Ok(Some(sprite))
    }

    fn sprite(&mut self, part: Part, role: Role, rect: Rect) -> Result<(Name, Flip), String> {
        self.actors.sprite(part, role, rect, self.source, self.map, self.plan)
    }

    /// Platforms and zones.
    pub fn add_terrain(&mut self, parts: &[Part]) -> Result<(), String> {
        let mut cells = Vec::new();
        let before = self.things.len();
        for &part in parts {
            let piece = part.piece;
            let is_point =
                piece.bounds().size() == Size::new(0, 0) && !matches!(part.meaning, Meaning::Solid | Meaning::OneWay);
            let shapes = if is_point { vec![Contour::of(self.footprint(piece))] } else { piece.shapes() };
            let mut slabs = Vec::new();
            for shape in shapes {
                let cut = self.cutter.cut(&shape, part.meaning, part.decision.is_guess(), &mut self.plan.notes)?;
                self.plan.budget.count_slabs(cut.len())?;
                slabs.extend(cut);
            }
            if piece.is_cell {
                cells.extend(slabs.into_iter().map(|slab| platforms::Slab { props: piece.props.clone(), ..slab }));
                continue;
            }
            let tile = self.tile(part, piece.bounds())?;
            let can_move =
                self.plan.is_linked() && part.meaning.is_ground() && piece.bounds().w <= 16 * self.map.cell.w;
            let path = if can_move { self.routes.path(piece, piece.bounds()) } else { None };
            for slab in slabs {
                let mut thing = self.cutter.thing(slab);
                // One that moves has left its picture behind, and must be seen.
                thing.set_sprite(tile.clone().filter(|tile| path.is_none() || Some(tile) != self.unseen.as_ref()));
                thing.set_path(path.clone());
                self.add(thing, piece)?;
            }
        }
        let objects = self.things.len() - before;
        for slab in platforms::merge_cells(cells) {
            let mut thing = self.cutter.thing(slab);
            thing.set_sprite(self.unseen.clone());
            self.add_known_by(thing, None)?;
        }
        // Objects lie over cells.
        self.things[before..].rotate_left(objects);
        Ok(())
    }

    /// A virus, a pickup or a key.
    pub fn add_actor(&mut self, part: Part, layer: Layer) -> Result<(), String> {
        let rect = self.footprint(part.piece);
        if part.piece.bounds().size() == Size::new(0, 0) {
            let title = &part.decision.title;
            self.plan.notes.add(format!("A point of \"{title}\" became a {} the size of a cell", layer.name()));
        }
        let (sprite, flip) = self.sprite(part, layer.role(), rect)?;
        let mut thing = Thing::placed(layer, sprite, rect.corner());
        thing.set_flip(flip);
        if let (Body::Pickup { key, .. }, Meaning::Key) = (&mut thing.body, part.meaning) {
            *key = Some(key_name(part.piece).unwrap_or(FIRST_KEY).into());
        }
        let path = if self.plan.is_linked() { self.routes.path(part.piece, rect) } else { None };
        thing.set_path(path.map(|mut path| {
            path.turns = part.meaning == Meaning::Virus;
            path
        }));
        self.add(thing, part.piece)
    }

    /// After the keys.
    pub fn add_doors<'a>(&mut self, mut doors: impl Iterator<Item = Part<'a>>) -> Result<(), String> {
        let keys = self.things.iter().filter_map(Thing::key).map(ToString::to_string).collect();
        doors.try_for_each(|door| self.add_door(door, &keys))
    }

    /// One that no key of the level opens would shut it for good, so that one is left open.
    fn add_door(&mut self, part: Part, keys: &BTreeSet<String>) -> Result<(), String> {
        let lock = key_name(part.piece).map_or(keys.first(), |wanted| keys.get(wanted)).cloned();
        let rect = self.footprint(part.piece);
        let mut thing = if lock.is_some() {
            Thing::platform(rect, PlatformKind::Solid, None)
        } else {
            self.plan.notes.add(format!("\"{}\" has no key in its level, so it stands open", part.decision.title));
            Thing::zone(rect, ZoneKind::Custom("door".into()))
        };
        thing.set_traits(Traits { lock, ..Traits::default() });
        thing.set_sprite(self.tile(part, rect)?);
        self.add(thing, part.piece)
    }

    /// An object's art, in a linked level. `corner` is the place in the map that is the level's 0, 0.
    pub fn add_prop(&mut self, part: Part, view: Size, corner: Point) -> Result<(), String> {
        let rect = self.footprint(part.piece);
        let (sprite, flip) = self.sprite(part, Role::Scenery, rect)?;
        let parallax = Parallax::of(&self.map.layers[part.piece.layer]);
        let mut thing = parallax.backdrop(sprite, rect.corner() + parallax.shift(self.map, view, corner));
        thing.set_flip(flip);
        self.add(thing, part.piece)
    }
}

fn key_name(piece: &Piece) -> Option<&str> {
    let props = piece.props.as_deref()?;
    let named = |wanted: &&str| props.iter().find(|(name, _)| name.replace('_', "").eq_ignore_ascii_case(wanted));
    let mut values = KEY_PROPERTIES.iter().filter_map(named).map(|(_, value)| value.as_str());
    values.find(|value| !["", "true", "false"].contains(value))
}
