//! A level: its settings and its things.

use std::sync::{Arc, OnceLock};

use super::name::named;
use super::places::Places;
use super::store::Store;
use super::{Color, Decimal, FileComments, Layer, Name, Named, Patch, Positions, Props, Thing, ThingId};
use crate::geometry::{Edges, Index, Point, Rect, Size};

named!(Edges: Inclusive, Strict);

/// How the view moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Camera {
    /// It follows the player.
    #[default]
    Follow,
    /// It moves right by this many pixels a tick, and takes the player along.
    Scroll(Decimal),
}

/// What a level holds besides its things.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The title that players see.
    pub name: String,
    /// The level's extent, from the origin.
    pub size: Size,
    /// How much of it the game shows at once.
    pub view: Size,
    /// How the view moves.
    pub camera: Camera,
    /// Whether touching a virus, a pickup or the goal is enough.
    pub edges: Edges,
    /// The colour behind everything.
    pub sky: Option<Color>,
    /// The designer's own values.
    pub props: Props,
    pub(crate) comments: FileComments,
}

impl Settings {
    pub(crate) const DEFAULT_VIEW: Size = Size::new(640, 360);

    pub(crate) fn new(size: Size) -> Self {
        Self {
            name: String::new(),
            size,
            view: Self::DEFAULT_VIEW,
            camera: Camera::Follow,
            edges: Edges::Inclusive,
            sky: None,
            props: Props::new(),
            comments: FileComments::new(),
        }
    }
}

/// A level. A clone is a snapshot that shares its memory, however large the level is.
#[derive(Clone, Debug)]
pub struct Level {
    settings: Arc<Settings>,
    store: Store,
    /// Built on the first search, so that work which never searches never pays for it.
    places: Arc<OnceLock<Places>>,
}

impl Level {
    pub(crate) fn new(settings: Settings, player: Name, at: Point) -> Self {
        let mut store = Store::default();
        store.replace(ThingId::START, Some(Thing::placed(Layer::Start, player, at)));
        Self { settings: Arc::new(settings), store, places: Arc::default() }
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

    /// The thing with this id.
    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.store.get(id)
    }

    /// All its things, with the start and the goal. Those of one layer come in the order of the file.
    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.store.iter()
    }

    pub(crate) fn layer(&self, layer: Layer) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.things().filter(move |(_, thing)| thing.layer() == layer).take(self.count(layer))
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

    pub(crate) fn positions(&self) -> Positions {
        self.store.positions()
    }

    /// Adds things at the end of their lists. A start or a goal replaces the one that is there.
    pub(crate) fn add(&mut self, things: impl IntoIterator<Item = Thing>) -> Vec<ThingId> {
        let mut ids = Vec::new();
        // In batches, so that a large file is never held twice.
        let mut things = things.into_iter().peekable();
        while things.peek().is_some() {
            let batch = things.by_ref().take(4096);
            let patch: Patch = batch.map(|thing| (self.store.reserve(thing.layer()), Some(thing))).collect();
            ids.extend(patch.iter().map(|&(id, _)| id));
            self.apply(patch);
        }
        ids
    }

    pub(crate) fn remove(&mut self, ids: impl IntoIterator<Item = ThingId>) {
        self.apply(ids.into_iter().map(|id| (id, None)).collect());
    }

    pub(crate) fn change(&mut self, ids: impl IntoIterator<Item = ThingId>, mut change: impl FnMut(&mut Thing)) {
        let changed = |id| {
            let mut thing = self.thing(id)?.clone();
            change(&mut thing);
            (Some(&thing) != self.thing(id)).then_some((id, Some(thing)))
        };
        self.apply(ids.into_iter().filter_map(changed).collect());
    }

    pub(crate) fn rename_sprite(&mut self, old: &Name, new: &Name) {
        let users: Vec<_> = self.things().filter(|(_, thing)| thing.sprite() == Some(old)).map(|(id, _)| id).collect();
        self.change(users, |thing| thing.set_sprite(Some(new.clone())));
    }

    /// Applies a patch that names each id once, and returns the patch that undoes it. The start is never removed.
    pub(crate) fn apply(&mut self, mut patch: Patch) -> Patch {
        patch.retain(|(id, thing)| *id != ThingId::START || thing.is_some());
        if patch.is_empty() {
            return patch;
        }
        for (id, thing) in &mut patch {
            *thing = self.store.replace(*id, thing.take());
        }
        // Past a point it is quicker to build the index again.
        let kept = self.places.get().filter(|_| patch.len() < 1000 + self.store.len() / 4).cloned();
        self.places = Arc::new(kept.map_or_else(OnceLock::new, |mut places| {
            places.update(&self.store, &patch);
            OnceLock::from(places)
        }));
        patch
    }

    /// The patch that gives this level the things of `other`.
    pub(crate) fn patch_to(&self, other: &Self) -> Patch {
        self.store.patch_to(&other.store)
    }

    /// The things that may be other than they are in the snapshot `before`.
    pub(crate) fn changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = &'a Thing> {
        self.store.unshared(&before.store).filter_map(|id| self.thing(id))
    }

    /// Whether `other` is an unedited snapshot of this level.
    pub(crate) fn is_snapshot_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.settings, &other.settings) && self.store.shares_all_with(&other.store)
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
        Layer::ALL.iter().flat_map(|&layer| self.sprites_in(layer))
    }

    fn places(&self) -> &Places {
        self.places.get_or_init(|| Places::new(&self.store))
    }
}
