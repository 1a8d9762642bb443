//! Finds a level's things by place.
//!
//! A placed sprite is indexed by its corner alone, and searches widen by the reach of the sprites in use. So changing
//! a sprite's size or boxes touches no index.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::store::{Patch, Store};
use super::{IdSet, Layer, Name, Thing, ThingId};
use crate::geometry::{Index, Rect};

#[derive(Clone, Debug)]
pub struct Places {
    layers: [Index<ThingId>; Layer::COUNT],
    /// How many things of each layer use each sprite.
    uses: Arc<[BTreeMap<Name, usize>; Layer::COUNT]>,
}

impl Places {
    pub fn new(store: &Store) -> Self {
        let mut entries: [Vec<(Rect, ThingId)>; Layer::COUNT] = Default::default();
        let mut uses: [BTreeMap<Name, usize>; Layer::COUNT] = Default::default();
        for (id, thing) in store.iter() {
            entries[thing.layer() as usize].extend(bounds(thing).map(|bounds| (bounds, id)));
            count_use(&mut uses, thing, 1);
        }
        Self { layers: entries.map(Index::new), uses: Arc::new(uses) }
    }

    pub fn index(&self, layer: Layer) -> &Index<ThingId> {
        &self.layers[layer as usize]
    }

    pub fn sprites(&self, layer: Layer) -> impl Iterator<Item = &Name> {
        self.uses[layer as usize].keys()
    }

    /// Catches up with `store`, given what it held before at the ids that changed.
    pub fn update(&mut self, store: &Store, before: &Patch) {
        let uses = Arc::make_mut(&mut self.uses);
        let mut vacated = [None::<Rect>; Layer::COUNT];
        for old in before.iter().filter_map(|(_, old)| old.as_ref()) {
            let area = &mut vacated[old.layer() as usize];
            *area = Rect::around(bounds(old).chain(*area));
            count_use(uses, old, -1);
        }
        let changed: IdSet = before.iter().map(|&(id, _)| id).collect();
        let has_stayed = |(id, old): &&(_, Option<Thing>)| old.as_ref().zip(store.get(*id)).is_some_and(is_near);
        let stayed: IdSet = before.iter().filter(has_stayed).map(|&(id, _)| id).collect();
        let new_bounds = |id| bounds(store.get(id).filter(|_| stayed.contains(id))?).next();
        // One walk deals with them all: a search for each would take quadratic time on a pile of things.
        for (index, area) in self.layers.iter_mut().zip(vacated) {
            if let Some(area) = area {
                index.revise(area, |id| changed.contains(id), new_bounds);
            }
        }
        for (id, new) in changed.iter().filter_map(|id| Some((id, store.get(id)?))) {
            if !stayed.contains(id) {
                bounds(new).for_each(|bounds| self.layers[new.layer() as usize].insert(bounds, id));
            }
            count_use(uses, new, 1);
        }
    }
}

/// Whether a thing's one entry can stay in its node of the index, which is much quicker than putting it in again.
fn is_near((old, new): (&Thing, &Thing)) -> bool {
    const NEAR: i32 = 16;
    let only_entry = |thing: &Thing| {
        let mut all = bounds(thing);
        all.next().filter(|_| all.next().is_none())
    };
    let entries = only_entry(old).zip(only_entry(new));
    old.layer() == new.layer() && entries.is_some_and(|(old, new)| old.grown(NEAR).encloses(new))
}

/// One rectangle for a thing that stands still, and one for each leg of a path.
fn bounds(thing: &Thing) -> impl Iterator<Item = Rect> {
    let corner = Rect::spanning(thing.at, thing.at);
    let own = if thing.is_backdrop() { Rect::EVERYWHERE } else { thing.rect().unwrap_or(corner) };
    let legs = thing.path().into_iter().flat_map(|path| path.leg_bounds());
    legs.map(move |leg| leg.dilated(own)).chain(thing.path().is_none().then_some(own))
}

fn count_use(uses: &mut [BTreeMap<Name, usize>; Layer::COUNT], thing: &Thing, by: isize) {
    let Some(name) = thing.sprite() else { return };
    let uses = &mut uses[thing.layer() as usize];
    match uses.get_mut(name) {
        Some(1) if by < 0 => drop(uses.remove(name)),
        Some(count) => *count = count.saturating_add_signed(by),
        None => drop(uses.insert(name.clone(), 1)),
    }
}
