//! Finds a level's things by place.
//!
//! A placed sprite is indexed by its corner alone, and searches widen by the reach of the sprites in use. So changing
//! a sprite's size or boxes touches no index.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::store::Store;
use super::{IdSet, Layer, Name, Named, PerLayer, Thing, ThingId};
use crate::geometry::{Index, Rect};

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
        let mut stayed = Vec::new();
        let changed: IdSet = before.clone().map(|(id, _)| id).collect();
        for (id, old) in before {
            let new = store.get(id);
            let was = old.map(Entries::of);
            if let Some(Entries { layer, bounds, .. }) = was {
                vacated[layer] = Some(vacated[layer].map_or(bounds, |area| area.union(bounds)));
            }
            match new {
                Some(new) if was.is_some_and(|was| was.can_become(Entries::of(new))) => stayed.push(id),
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
        let stayed = IdSet::from_iter(stayed);
        let new_bounds =
            |id| if stayed.contains(id) { store.get(id).map(|thing| Entries::of(thing).bounds) } else { None };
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

/// All that one thing has in the index.
#[derive(Clone, Copy)]
struct Entries {
    layer: Layer,
    bounds: Rect,
    count: usize,
}

impl Entries {
    #[inline]
    fn of(thing: &Thing) -> Self {
        let mut all = Self { layer: thing.layer(), bounds: Rect::default(), count: 0 };
        for_each_entry(thing, |bounds| {
            all.bounds = if all.count == 0 { bounds } else { all.bounds.union(bounds) };
            all.count += 1;
        });
        all
    }

    /// Whether a thing's one entry can stay in its node of the index, which is much quicker than putting it in again.
    fn can_become(self, new: Self) -> bool {
        const NEAR: i32 = 16;
        self.layer == new.layer && self.count == 1 && new.count == 1 && self.bounds.grown(NEAR).encloses(new.bounds)
    }
}

/// One rectangle for a thing that stands still, and one for each leg of a path.
#[inline]
fn for_each_entry(thing: &Thing, mut visit: impl FnMut(Rect)) {
    let own = if thing.is_backdrop() { Rect::EVERYWHERE } else { thing.rect().unwrap_or(Rect::point(thing.at)) };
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
