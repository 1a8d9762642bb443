//! A level and its sprites, made ready to play.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::poses::Poses;
use super::rig::Rig;
use super::tiles::Tiles;
use crate::geometry::{Axis, Rect, Subpixels};
use crate::model::{BoxKind, Camera, Layer, Level, PerLayer, Sprite, Sprites, Thing, ThingId, Traits, ZoneKind};

/// Everything that a run reads and never changes. Making one costs the sprites in use, not the things.
#[derive(Clone, Debug)]
pub struct Stage {
    pub level: Level,
    pub sprites: Sprites,
    pub player: Arc<Sprite>,
    /// The sprite of what the player fires.
    pub shot: Option<Arc<Sprite>>,
    /// The shot's frame and all its boxes, whichever way it flies.
    pub(super) shot_extent: Rect,
    pub(super) has_attack_box: bool,
    pub rig: Rig,
    pub(super) poses: Arc<Poses>,
    pub tiles: Tiles,
    /// For each layer, what its sprites can cover around the corner that the index holds.
    extents: PerLayer<Rect>,
    /// The things that name each key. They are found when they are first wanted.
    by_key: OnceLock<Arc<BTreeMap<String, PerLayer<Vec<ThingId>>>>>,
}

impl Stage {
    pub fn new(level: &Level, sprites: &Sprites) -> Self {
        let extents = PerLayer::new(|layer| {
            let used = level.sprites_in(layer).filter(|_| !layer.has_size()).map(|name| sprites.or_placeholder(name));
            Rect::around(used.map(|sprite| sprite.extent_either_way())).unwrap_or_default()
        });
        let player = sprites.or_placeholder(level.player()).clone();
        let shot = player.shot.as_ref().map(|weapon| sprites.or_placeholder(&weapon.sprite).clone());
        Self {
            level: level.clone(),
            sprites: sprites.clone(),
            shot_extent: shot.as_ref().map(|shot| shot.extent_either_way()).unwrap_or_default(),
            has_attack_box: player.has(&BoxKind::Attack),
            rig: Rig::new(&player),
            poses: Poses::new(&player).into(),
            tiles: Tiles::new(level, sprites),
            player,
            shot,
            extents,
            by_key: OnceLock::new(),
        }
    }

    pub fn is_of(&self, level: &Level, sprites: &Sprites) -> bool {
        self.level.is_snapshot_of(level) && self.sprites.is_snapshot_of(sprites)
    }

    /// The player's frame and all its boxes, whichever way it faces.
    pub fn player_extent(&self) -> Rect {
        self.extents[Layer::Start]
    }

    /// Where to search `layer`'s index for things that may touch `area`.
    pub fn search_area(&self, layer: Layer, area: Rect) -> Rect {
        area.origins_touching(self.extents[layer])
    }

    /// All that the things of `layer`, and cells that could be of it, may ever cover.
    pub fn covered_by(&self, layer: Layer) -> Option<Rect> {
        let of_things = self.level.index(layer).bounds().map(|bounds| bounds.dilated(self.extents[layer]));
        Rect::around(of_things.into_iter().chain(self.tiles.bounds().filter(|_| layer.has_size())))
    }

    /// Every thing of `layer` that may touch `area` on some tick, in the order of the file.
    pub fn near(&self, layer: Layer, area: Rect) -> impl DoubleEndedIterator<Item = (ThingId, &Thing)> {
        let mut found = Vec::new();
        self.level.index(layer).visit(self.search_area(layer, area), |id| found.push(id));
        self.level.sort(&mut found);
        found.dedup();
        found.into_iter().filter_map(|id| Some((id, self.level.thing(id)?)))
    }

    /// A thing of the level, or a shape of one of its cells.
    pub fn thing(&self, id: ThingId) -> Option<Cow<'_, Thing>> {
        match id.cell() {
            Some(cell) => self.tiles.get(cell).map(Cow::Owned),
            None => self.level.thing(id).map(Cow::Borrowed),
        }
    }

    /// Those of a platform. It is quicker than [`Self::thing`], since a cell's are not turned with it.
    pub(super) fn unturned_traits(&self, id: ThingId) -> Option<&Traits> {
        self.level.thing(id).or_else(|| self.tiles.blueprint(id.cell()?)).map(Thing::traits)
    }

    /// As [`Self::near`], with the shapes of cells.
    pub fn all_near(&self, layer: Layer, area: Rect) -> Vec<(ThingId, Cow<'_, Thing>)> {
        let mut found: Vec<_> = self.near(layer, area).map(|(id, thing)| (id, Cow::Borrowed(thing))).collect();
        self.tiles.visit(layer, area, |id, thing| found.push((id, Cow::Owned(thing))));
        found
    }

    /// The things and the shapes of cells that are `wanted`, which must not go by place.
    pub fn all(&self, wanted: impl Fn(&Thing) -> bool + Copy) -> impl Iterator<Item = (ThingId, Cow<'_, Thing>)> {
        let things =
            self.level.things().filter(move |(_, thing)| wanted(thing)).map(|(id, thing)| (id, Cow::Borrowed(thing)));
        things.chain(self.tiles.all(wanted).map(|(id, thing)| (id, Cow::Owned(thing))))
    }

    pub fn has(&self, wanted: impl Fn(&Thing) -> bool + Copy) -> bool {
        self.all(wanted).next().is_some()
    }

    pub fn exits(&self) -> impl Iterator<Item = (ThingId, Cow<'_, Thing>)> {
        self.all(|thing| thing.is_zone(&ZoneKind::Exit))
    }

    /// Whether it has a goal or an exit.
    pub fn has_end(&self) -> bool {
        self.level.goal().is_some() || self.exits().next().is_some()
    }

    pub fn may_have_zones(&self) -> bool {
        self.level.count(Layer::Zone) > 0 || self.tiles.may_have_zones()
    }

    /// What `thing` covers on `tick`: its rectangle, or its sprite's frame.
    pub fn frame_of(&self, thing: &Thing, tick: u32) -> Rect {
        self.sprites.frame_of(thing) + (thing.place(tick) - thing.at)
    }

    /// Whether it is scenery that fills the view, and so lies behind the tile layers.
    pub fn is_in_background(&self, thing: &Thing) -> bool {
        let frame = self.sprites.frame_of(thing);
        let view = self.level.settings().view;
        thing.is_backdrop() || (thing.layer() == Layer::Scenery && (frame.w > view.w / 2 || frame.h > view.h))
    }

    pub fn doors(&self, key: &str) -> &[ThingId] {
        self.naming(key, Layer::Platform)
    }

    pub fn keys(&self, key: &str) -> &[ThingId] {
        self.naming(key, Layer::Pickup)
    }

    fn naming(&self, key: &str, layer: Layer) -> &[ThingId] {
        let find = || {
            let mut all = BTreeMap::<_, PerLayer<Vec<_>>>::new();
            let things = self.level.keyed().map(|(id, thing)| (id, Cow::Borrowed(thing)));
            let cells = self.tiles.all(|shape| shape.key_or_lock().is_some());
            for (id, thing) in things.chain(cells.map(|(id, shape)| (id, Cow::Owned(shape)))) {
                if let Some(key) = thing.key_or_lock() {
                    all.entry(key.into()).or_default()[thing.layer()].push(id);
                }
            }
            Arc::new(all)
        };
        self.by_key.get_or_init(find).get(key).map_or(&[], |things| &things[layer])
    }

    pub fn scroll(&self) -> Option<Subpixels> {
        match self.level.settings().camera {
            Camera::Scroll(speed) => Some(speed.fixed()),
            Camera::Follow => None,
        }
    }

    /// How far the view can go along `axis` before it meets the level's end.
    pub fn last_view(&self, axis: Axis) -> i32 {
        let settings = self.level.settings();
        (settings.size.on(axis) - settings.view.on(axis)).max(0)
    }

    /// The left edge of a view that has a player at `x` a quarter of the way in.
    pub fn view_for(&self, x: i32) -> i32 {
        (x - self.level.settings().view.w / 4).clamp(0, self.last_view(Axis::X))
    }
}
