//! Finds a level's things by place.
//!
//! A placed sprite is indexed by its corner alone, and searches widen by the reach of the sprites in use. So changing
//! a sprite's size or boxes touches no index.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::store::Store;
use super::{IdSet, Layer, Name, Named, PerLayer, Thing, ThingId};
use crate::geometry::{Index, Point, Rect};

#[derive(Clone, Debug)]
pub struct Places {
    layers: PerLayer<Index<ThingId>>,
    uses: Arc<Uses>,
    /// The keys and the doors.
    keyed: IdSet,
}

/// How many things of each layer use each sprite.
type Uses = PerLayer<BTreeMap<Name, usize>>;

impl Places {
    pub fn new(store: &Store) -> Self {
        let mut entries = PerLayer::<Vec<(Rect, ThingId)>>::default();
        let mut uses = Uses::default();
        let mut keyed = IdSet::default();
        for (id, thing) in store.iter() {
            for_each_entry(thing, |bounds| entries[thing.layer()].push((bounds, id)));
            count_use(&mut uses, thing, 1);
            if is_keyed(thing) {
                keyed.insert(id);
            }
        }
        let layers = PerLayer::new(|layer| Index::new(std::mem::take(&mut entries[layer])));
        Self { layers, uses: Arc::new(uses), keyed }
    }

    pub fn index(&self, layer: Layer) -> &Index<ThingId> {
        &self.layers[layer]
    }

    pub fn sprites(&self, layer: Layer) -> impl Iterator<Item = &Name> {
        self.uses[layer].keys()
    }

    pub fn keyed(&self) -> &IdSet {
        &self.keyed
    }

    /// Catches up with `store`, given what it held before at the ids that changed.
    pub fn update<'a>(&mut self, store: &Store, before: impl Iterator<Item = (ThingId, Option<&'a Thing>)> + Clone) {
        let mut vacated = PerLayer::<Option<Rect>>::default();
        let mut arrived = PerLayer::<Vec<(Rect, ThingId)>>::default();
        // What all goes the same short way stays in its node of the index, which is much quicker than putting it in again.
        let by = before.clone().find_map(|(id, old)| short_move(old?, store.get(id)?)).unwrap_or_default();
        let mut shifted = Vec::new();
        let changed: IdSet = before.clone().map(|(id, _)| id).collect();
        for (id, old) in before {
            let new = store.get(id);
            if let Some(old) = old {
                let area = &mut vacated[old.layer()];
                for_each_entry(old, |bounds| *area = Some(area.map_or(bounds, |area| area.union(bounds))));
            }
            match new {
                Some(new) if old.is_some_and(|old| short_move(old, new) == Some(by)) => shifted.push(id),
                Some(new) => for_each_entry(new, |bounds| arrived[new.layer()].push((bounds, id))),
                None => {}
            }
            if old.is_some_and(is_keyed) != new.is_some_and(is_keyed) {
                self.keyed.toggle(id);
            }
            if old.map(use_of) != new.map(use_of) {
                self.recount(old, new);
            }
        }
        let shifted = IdSet::from_iter(shifted);
        let new_bounds = |id, old: Rect| shifted.contains(id).then(|| old + by);
        // One walk deals with them all: a search for each would take quadratic time on a pile of things.
        for &layer in Layer::ALL {
            if let Some(area) = vacated[layer] {
                self.layers[layer].revise(area, |id| changed.contains(id), new_bounds);
            }
            self.layers[layer].extend(std::mem::take(&mut arrived[layer]));
        }
    }

    fn recount(&mut self, old: Option<&Thing>, new: Option<&Thing>) {
        let uses = Arc::make_mut(&mut self.uses);
        if let Some(old) = old {
            count_use(uses, old, -1);
        }
        if let Some(new) = new {
            count_use(uses, new, 1);
        }
    }
}

/// How far all of a thing's entries have gone, if that is the same for each and not far.
#[inline]
fn short_move(old: &Thing, new: &Thing) -> Option<Point> {
    const NEAR: i32 = 16;
    let [from, to] = [old, new].map(own_rect);
    let by = to.corner() - from.corner();
    let is_alike = old.layer() == new.layer() && from.size() == to.size() && old.path() == new.path();
    (is_alike && by.x.abs().max(by.y.abs()) <= NEAR).then_some(by)
}

#[inline]
fn own_rect(thing: &Thing) -> Rect {
    if thing.is_backdrop() { Rect::EVERYWHERE } else { thing.rect().unwrap_or(Rect::point(thing.at)) }
}

/// One rectangle for a thing that stands still, and one for each leg of a path.
#[inline]
fn for_each_entry(thing: &Thing, mut visit: impl FnMut(Rect)) {
    let own = own_rect(thing);
    match thing.path() {
        Some(path) => path.leg_bounds().for_each(|leg| visit(leg.dilated(own))),
        None => visit(own),
    }
}

fn is_keyed(thing: &Thing) -> bool {
    thing.key_or_lock().is_some()
}

fn use_of(thing: &Thing) -> (Layer, Option<&Name>) {
    (thing.layer(), thing.sprite())
}

fn count_use(uses: &mut Uses, thing: &Thing, by: isize) {
    let Some(name) = thing.sprite() else { return };
    let uses = &mut uses[thing.layer()];
    match uses.get_mut(name) {
        Some(count) if count.saturating_add_signed(by) == 0 => _ = uses.remove(name),
        Some(count) => *count = count.saturating_add_signed(by),
        None => _ = uses.insert(name.clone(), 1),
    }
}
