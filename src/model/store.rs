//! A level's things, by id, in shared chunks: a copy costs a pointer, and an edit copies the chunks that it touches.

use std::sync::Arc;

use super::{Layer, Thing, ThingId};

const CHUNK: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Store {
    chunks: Arc<Vec<Arc<Chunk>>>,
    /// One past the highest id ever used. It never falls, so an id is never given to a second thing.
    end: usize,
    counts: [usize; Layer::COUNT],
}

type Chunk = [Option<Thing>; CHUNK];

const EMPTY: Chunk = [const { None }; CHUNK];

/// What to put at some ids; `None` removes.
pub type Patch = Vec<(ThingId, Option<Thing>)>;

impl Store {
    pub fn get(&self, id: ThingId) -> Option<&Thing> {
        self.chunks.get(id.slot() / CHUNK)?[id.slot() % CHUNK].as_ref()
    }

    pub fn count(&self, layer: Layer) -> usize {
        self.counts[layer as usize]
    }

    pub fn len(&self) -> usize {
        self.counts.iter().sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        let slots = self.chunks.iter().flat_map(|chunk| chunk.iter()).enumerate();
        slots.filter_map(|(slot, thing)| Some((ThingId::at(slot), thing.as_ref()?)))
    }

    /// The id for a new thing of `layer`. The start and the goal each have one id, which a new one takes over.
    pub fn reserve(&mut self, layer: Layer) -> ThingId {
        match layer {
            Layer::Start => ThingId::START,
            Layer::Goal => ThingId::GOAL,
            _ => {
                self.end = self.end.max(ThingId::GOAL.slot() + 1) + 1;
                ThingId::at(self.end - 1)
            }
        }
    }

    /// Puts `thing` at `id`, and returns what was there.
    pub fn replace(&mut self, id: ThingId, thing: Option<Thing>) -> Option<Thing> {
        let chunks = Arc::make_mut(&mut self.chunks);
        while chunks.len() <= id.slot() / CHUNK {
            chunks.push(Arc::new(EMPTY));
        }
        self.end = self.end.max(id.slot() + 1);
        if let Some(new) = &thing {
            self.counts[new.layer() as usize] += 1;
        }
        let old = std::mem::replace(&mut Arc::make_mut(&mut chunks[id.slot() / CHUNK])[id.slot() % CHUNK], thing);
        old.inspect(|old| self.counts[old.layer() as usize] -= 1)
    }

    /// The ids in the chunks that the two do not share. Only these can differ.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = ThingId> {
        let is_shared = |&number: &usize| {
            self.chunks.get(number).zip(other.chunks.get(number)).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        };
        let numbers = (0..self.chunks.len().max(other.chunks.len())).filter(move |number| !is_shared(number));
        numbers.flat_map(|number| (number * CHUNK..(number + 1) * CHUNK).map(ThingId::at))
    }

    /// The patch that turns this store into `other`.
    pub fn patch_to(&self, other: &Self) -> Patch {
        let differing = self.unshared(other).filter(|&id| self.get(id) != other.get(id));
        let mut patch: Patch = differing.map(|id| (id, other.get(id).cloned())).collect();
        patch.shrink_to_fit();
        patch
    }

    pub fn shares_all_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chunks, &other.chunks)
    }

    pub fn positions(&self) -> Positions {
        let (mut positions, mut counts) = (vec![0; self.end], [0; Layer::COUNT]);
        for (id, thing) in self.iter() {
            positions[id.slot()] = counts[thing.layer() as usize];
            counts[thing.layer() as usize] += 1;
        }
        Positions(positions)
    }
}

/// Where each thing stands in its list in the file, for reports.
pub struct Positions(Vec<u32>);

impl Positions {
    pub fn of(&self, id: ThingId) -> usize {
        self.0.get(id.slot()).map_or(0, |&position| position as usize)
    }
}
