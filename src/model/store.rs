//! A level's things, by id, in shared chunks: a copy costs a pointer, and an edit copies the chunks that it touches.

use std::sync::Arc;

use super::{Layer, Named, PerLayer, Thing, ThingId};

/// Small, since things that lie together in a level lie in many short rows of its file.
const CHUNK: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Store {
    chunks: Arc<Vec<Arc<Chunk>>>,
    /// One past the highest id ever used. It never falls, so an id is never given to a second thing.
    end: usize,
    counts: PerLayer<usize>,
    /// Whether some thing's place in the file does not follow from its id.
    is_shuffled: bool,
}

/// Of [`CHUNK`] slots. A slice is copied straight to its new place, and an array by way of the stack.
type Chunk = [Option<Slot>];

#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub thing: Thing,
    pub rank: Rank,
}

/// What to put at some ids; `None` removes.
pub type Patch = Vec<(ThingId, Option<Slot>)>;

/// Orders the things of one list in the file. Those of equal rank come in the order of their ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// The ranks of ids lie this many bits apart, which leaves room between them.
    const ROOM: u32 = 32;

    /// After that of any lower id.
    pub fn of(id: ThingId) -> Self {
        Self((id.slot() as u64 + 1) << Self::ROOM)
    }

    /// Half the room on one side of it, so each thing that is put between two others has half as much.
    fn half_step(self) -> u64 {
        (1 << self.0.trailing_zeros().min(Self::ROOM)) / 2
    }

    pub fn just_before(self) -> Self {
        Self(self.0 - self.half_step())
    }

    pub fn just_after(self) -> Self {
        Self(self.0 + self.half_step())
    }

    /// Strictly after it, however little room there is.
    pub fn next(self) -> Self {
        Self(self.0 + self.half_step().max(1))
    }
}

impl Store {
    pub fn slot(&self, id: ThingId) -> Option<&Slot> {
        self.chunks.get(id.slot() / CHUNK)?[id.slot() % CHUNK].as_ref()
    }

    pub fn get(&self, id: ThingId) -> Option<&Thing> {
        self.slot(id).map(|slot| &slot.thing)
    }

    pub fn rank(&self, id: ThingId) -> Rank {
        self.slot(id).map(|slot| slot.rank).unwrap_or_default()
    }

    pub fn count(&self, layer: Layer) -> usize {
        self.counts[layer]
    }

    pub fn len(&self) -> usize {
        Layer::ALL.iter().map(|&layer| self.count(layer)).sum()
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        let slots = self.chunks.iter().flat_map(|chunk| chunk.iter()).enumerate();
        slots.filter_map(|(at, slot)| Some((ThingId::at(at), &slot.as_ref()?.thing)))
    }

    /// `things`, which come in the order of their ids, in the order of the file.
    pub fn in_file_order<'a>(
        &self,
        mut things: impl Iterator<Item = (ThingId, &'a Thing)>,
    ) -> impl Iterator<Item = (ThingId, &'a Thing)> {
        let mut sorted = Vec::new();
        if self.is_shuffled {
            sorted.extend(&mut things);
            sorted.sort_by_key(|&(id, _)| self.rank(id));
        }
        sorted.into_iter().chain(things)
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

    /// Puts `slot` at `id`, and returns what was there.
    pub fn replace(&mut self, id: ThingId, slot: Option<Slot>) -> Option<Slot> {
        let chunks = Arc::make_mut(&mut self.chunks);
        while chunks.len() <= id.slot() / CHUNK {
            chunks.push(Arc::new([const { None }; CHUNK]));
        }
        self.end = self.end.max(id.slot() + 1);
        if let Some(new) = &slot {
            self.counts[new.thing.layer()] += 1;
            self.is_shuffled |= new.rank != Rank::of(id);
        }
        let chunk = Arc::make_mut(&mut chunks[id.slot() / CHUNK]);
        let old = std::mem::replace(&mut chunk[id.slot() % CHUNK], slot);
        if let Some(old) = &old {
            self.counts[old.thing.layer()] -= 1;
        }
        old
    }

    /// Changes things where they lie, and returns the ids of those that it made a difference to. `change` must leave
    /// each in its layer.
    pub fn change(&mut self, ids: &[ThingId], mut change: impl FnMut(&mut Thing)) -> Vec<ThingId> {
        let mut changed = Vec::with_capacity(ids.len());
        let chunks = Arc::make_mut(&mut self.chunks);
        for neighbours in ids.chunk_by(|a, b| a.slot() / CHUNK == b.slot() / CHUNK) {
            let Some(shared) = chunks.get_mut(neighbours[0].slot() / CHUNK) else { continue };
            let before = shared.clone();
            let chunk = Arc::make_mut(shared);
            for &id in neighbours {
                let at = id.slot() % CHUNK;
                if let Some(slot) = &mut chunk[at] {
                    change(&mut slot.thing);
                }
                if chunk[at] != before[at] {
                    changed.push(id);
                }
            }
        }
        changed
    }

    /// The ids in the chunks that the two do not share. Only these can differ.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = ThingId> {
        let is_shared = |&number: &usize| {
            self.chunks.get(number).zip(other.chunks.get(number)).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        };
        let numbers = (0..self.chunks.len().max(other.chunks.len())).filter(move |number| !is_shared(number));
        numbers.flat_map(|number| (number * CHUNK..(number + 1) * CHUNK).map(ThingId::at))
    }

    pub fn differing<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = ThingId> {
        self.unshared(other).filter(|&id| self.slot(id) != other.slot(id))
    }

    /// The patch that turns this store into `other`, if no more than `most` things differ.
    pub fn patch_to(&self, other: &Self, most: usize) -> Option<Patch> {
        let ids: Vec<_> = self.differing(other).take(most + 1).collect();
        (ids.len() <= most).then(|| ids.iter().map(|&id| (id, other.slot(id).cloned())).collect())
    }

    /// From now on it gives no id that `other` has given.
    pub fn skip_ids_of(&mut self, other: &Self) {
        self.end = self.end.max(other.end);
    }

    pub fn shares_all_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chunks, &other.chunks)
    }

    pub fn positions(&self) -> Positions {
        let mut positions = vec![0; self.end];
        let mut counts = PerLayer::default();
        for (id, thing) in self.in_file_order(self.iter()) {
            positions[id.slot()] = counts[thing.layer()];
            counts[thing.layer()] += 1;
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
