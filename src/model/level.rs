//! A level: its settings, its things and its tile layers.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, OnceLock};

use super::places::Places;
use super::store::{Rank, Slot, Store};
use super::tiles::{TileLayer, TileLayers};
use super::{IdSet, Layer, Name, Named, Patch, PerLayer, Positions, Settings, Thing, ThingId};
use crate::geometry::{Index, Point, Rect};

/// A level. A clone is a snapshot that shares its memory, however large the level is.
#[derive(Clone, Debug)]
pub struct Level {
    settings: Arc<Settings>,
    store: Store,
    tiles: TileLayers,
    /// Built on the first search, so that work which never searches never pays for it.
    places: Arc<OnceLock<Places>>,
}

impl Level {
    pub(crate) fn new(settings: Settings, player: Name, at: Point) -> Self {
        let mut level = Self {
            settings: Arc::new(settings),
            store: Store::default(),
            tiles: Arc::default(),
            places: Arc::default(),
        };
        level.add([Thing::placed(Layer::Start, player, at)]);
        level
    }

    /// With a nameless player at the origin.
    pub(crate) fn blank(settings: Settings) -> Self {
        Self::new(settings, Name::empty(), Point::ZERO)
    }

    /// Its size, camera and rules.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn settings_mut(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.settings)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::ZERO, self.settings.size)
    }

    /// Its tile layers, from the back. [`Game::tiles`](crate::Game::tiles) gives their cells.
    pub fn tiles(&self) -> &[TileLayer] {
        &self.tiles
    }

    pub(crate) fn tiles_mut(&mut self) -> &mut Vec<TileLayer> {
        Arc::make_mut(&mut self.tiles)
    }

    /// The thing with this id.
    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.store.get(id)
    }

    /// All its things, with the start and the goal. Those of one layer come in the order of the file.
    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.store.in_file_order(self.store.iter())
    }

    pub(crate) fn layer(&self, layer: Layer) -> impl Iterator<Item = (ThingId, &Thing)> {
        let own = self.store.iter().filter(move |(_, thing)| thing.layer() == layer);
        self.store.in_file_order(own.take(self.count(layer)))
    }

    /// Sorts the ids of one layer into the order of the file.
    pub(crate) fn sort(&self, ids: &mut [ThingId]) {
        ids.sort_unstable_by_key(|&id| (self.store.rank(id), id));
    }

    /// How many things of one sort it has.
    pub fn count(&self, layer: Layer) -> usize {
        self.store.count(layer)
    }

    /// How many things it has, apart from the start and the goal.
    pub(crate) fn listed(&self) -> usize {
        self.store.len() - 1 - self.count(Layer::Goal)
    }

    /// Where the player begins.
    pub fn start(&self) -> &Thing {
        self.thing(ThingId::START).expect("a level has a start")
    }

    pub(crate) fn player(&self) -> &Name {
        self.start().sprite().expect("a start has a sprite")
    }

    /// The place to reach.
    pub fn goal(&self) -> Option<Rect> {
        self.thing(ThingId::GOAL)?.rect()
    }

    /// How many pickups its goal needs.
    pub(crate) fn needs(&self) -> u32 {
        self.thing(ThingId::GOAL).map_or(0, Thing::needs)
    }

    pub(crate) fn positions(&self) -> Positions {
        self.store.positions()
    }

    /// Adds things at the end of their lists. A start or a goal replaces the one that is there.
    pub(crate) fn add(&mut self, things: impl IntoIterator<Item = Thing>) {
        // In batches, so that a large file is never held twice.
        let mut things = things.into_iter().peekable();
        while things.peek().is_some() {
            self.add_ranked(things.by_ref().take(4096), &PerLayer::default());
        }
    }

    /// Adds things to their lists beside their neighbours in the level, so that what two branches of a repository add
    /// in different places merges. Scenery, whose order shows, goes in front.
    pub(crate) fn insert(&mut self, things: Vec<Thing>) -> Vec<ThingId> {
        let ranks = PerLayer::new(|layer| {
            let own = things.iter().filter(|thing| thing.layer() == layer);
            let area = Rect::around(own.map(|thing| thing.rect().unwrap_or(Rect::point(thing.at))))?;
            self.rank_beside(layer, area)
        });
        self.add_ranked(things, &ranks)
    }

    fn rank_beside(&self, layer: Layer, area: Rect) -> Option<Rank> {
        if !layer.is_list() || layer == Layer::Scenery {
            return None;
        }
        let nearest = self.index(layer).nearest(area)?;
        let rank = self.store.rank(nearest);
        let mut rank = if area.corner() < self.thing(nearest)?.at { rank.just_before() } else { rank.just_after() };
        // It is still drawn over whatever it covers.
        self.index(layer).visit_with_bounds(area, |id, bounds| {
            if bounds.overlaps(area) {
                rank = rank.max(self.store.rank(id));
            }
        });
        Some(rank)
    }

    /// With no rank for its layer, a thing comes last.
    fn add_ranked(&mut self, things: impl IntoIterator<Item = Thing>, ranks: &PerLayer<Option<Rank>>) -> Vec<ThingId> {
        let mut patch = Patch::new();
        for thing in things {
            let id = self.store.reserve(thing.layer());
            let rank = ranks[thing.layer()].unwrap_or(Rank::of(id));
            patch.push((id, Some(Slot { thing, rank })));
        }
        self.apply(patch).into_iter().map(|(id, _)| id).collect()
    }

    /// Becomes like `other`, which was read afresh. A thing that both have keeps the id that it has here.
    pub(crate) fn become_like(&mut self, other: &Self) {
        let mut unmatched = BTreeMap::<Point, VecDeque<(ThingId, &Thing)>>::new();
        let before = self.clone();
        for (id, thing) in before.things() {
            unmatched.entry(thing.at).or_default().push_back((id, thing));
        }
        let mut patch = Patch::new();
        let mut kept = IdSet::default();
        let mut last_ranks = PerLayer::<Rank>::default();
        for (_, thing) in other.things() {
            let there = unmatched.entry(thing.at).or_default();
            let same = there.iter().position(|(_, old)| old.plays_as(thing));
            let id = match same.and_then(|at| there.remove(at)) {
                Some((id, _)) => id,
                None => self.store.reserve(thing.layer()),
            };
            let last = &mut last_ranks[thing.layer()];
            *last = if before.store.rank(id) > *last { before.store.rank(id) } else { last.next() };
            kept.insert(id);
            patch.push((id, Some(Slot { thing: thing.clone(), rank: *last })));
        }
        patch.retain(|(id, slot)| slot.as_ref() != before.store.slot(*id));
        patch.extend(before.store.iter().filter(|&(id, _)| !kept.contains(id)).map(|(id, _)| (id, None)));
        self.apply(patch);
        if self.settings != other.settings {
            self.settings = other.settings.clone();
        }
        if self.tiles != other.tiles {
            self.tiles = other.tiles.clone();
        }
    }

    pub(crate) fn remove(&mut self, ids: impl IntoIterator<Item = ThingId>) {
        // Gathered first, so that the patch, whose entries are many times as large, is allocated once.
        let ids = Vec::from_iter(ids);
        self.apply(ids.into_iter().map(|id| (id, None)).collect());
    }

    /// Each id comes once, and `change` leaves each thing in its layer.
    pub(crate) fn change(&mut self, ids: impl IntoIterator<Item = ThingId>, change: impl FnMut(&mut Thing)) {
        let before = self.store.clone();
        let ids = self.store.change(&Vec::from_iter(ids), change);
        if ids.is_empty() {
            self.store = before;
        } else {
            self.update_places(ids.iter().map(|&id| (id, before.get(id))));
        }
    }

    pub(crate) fn rename_sprite(&mut self, old: &Name, new: &Name) {
        let users: Vec<_> = self.things().filter(|(_, thing)| thing.sprite() == Some(old)).map(|(id, _)| id).collect();
        self.change(users, |thing| thing.set_sprite(Some(new.clone())));
        for layer in self.tiles_mut().iter_mut().filter(|layer| layer.tileset == *old) {
            layer.tileset = new.clone();
        }
    }

    /// Moves all that is in it.
    pub(crate) fn shift(&mut self, by: Point) {
        let all: Vec<_> = self.things().map(|(id, _)| id).collect();
        self.change(all, |thing| thing.at += by);
        for layer in self.tiles_mut() {
            layer.shift(by);
        }
    }

    /// Applies a patch that names each id once, and returns the patch that undoes it. The start is never removed.
    pub(crate) fn apply(&mut self, mut patch: Patch) -> Patch {
        patch.retain(|(id, slot)| *id != ThingId::START || slot.is_some());
        if patch.is_empty() {
            return patch;
        }
        for (id, slot) in &mut patch {
            *slot = self.store.replace(*id, slot.take());
        }
        self.update_places(patch.iter().map(|(id, slot)| (*id, slot.as_ref().map(|slot| &slot.thing))));
        patch
    }

    fn update_places<'a>(&mut self, before: impl ExactSizeIterator<Item = (ThingId, Option<&'a Thing>)> + Clone) {
        // Past a point it is quicker to build the index again.
        let kept = self.places.get().filter(|_| before.len() < 1000 + self.store.len() / 4).cloned();
        self.places = Arc::default();
        if let Some(mut places) = kept {
            places.update(&self.store, before);
            self.places = Arc::new(places.into());
        }
    }

    /// Changes places with another version of itself. No id is given twice for that.
    pub(crate) fn swap(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        self.store.skip_ids_of(&other.store);
    }

    /// The ids of the things that are not the same in another version of it.
    pub(crate) fn differing<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = ThingId> {
        self.store.differing(&other.store)
    }

    /// The patch that gives this level the things of `other`, if no more than `most` differ.
    pub(crate) fn patch_to(&self, other: &Self, most: usize) -> Option<Patch> {
        self.store.patch_to(&other.store, most)
    }

    /// The things that may be other than they are in the snapshot `before`.
    pub(crate) fn changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = &'a Thing> {
        self.store.unshared(&before.store).filter_map(|id| self.thing(id))
    }

    /// Whether `other` is an unedited snapshot of this level.
    pub(crate) fn is_snapshot_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.settings, &other.settings)
            && Arc::ptr_eq(&self.tiles, &other.tiles)
            && self.store.shares_all_with(&other.store)
    }

    /// A layer's things by place. A thing on a path is there once for each leg.
    pub(crate) fn index(&self, layer: Layer) -> &Index<ThingId> {
        self.places().index(layer)
    }

    pub(crate) fn sprites_in(&self, layer: Layer) -> impl Iterator<Item = &Name> {
        self.places().sprites(layer)
    }

    /// Every sprite that it names, once for each layer that uses it.
    pub(crate) fn sprites(&self) -> impl Iterator<Item = &Name> {
        Layer::ALL.iter().flat_map(|&layer| self.sprites_in(layer)).chain(self.tiles.iter().map(|layer| &layer.tileset))
    }

    /// Its keys and doors. Those of one layer come in the order of the file.
    pub(crate) fn keyed(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.store.in_file_order(self.places().keyed().iter().filter_map(|id| Some((id, self.thing(id)?))))
    }

    fn places(&self) -> &Places {
        self.places.get_or_init(|| Places::new(&self.store))
    }
}
