//! What has happened to a level's things in one game.

use rpds::RedBlackTreeMapSync;

use crate::model::ThingId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThingState {
    Collected,
    Destroyed,
}

/// A thing to which nothing has happened is not in it. Copies share their memory, so one costs a pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThingStates(RedBlackTreeMapSync<ThingId, ThingState>);

impl ThingStates {
    pub fn get(&self, thing: ThingId) -> Option<ThingState> {
        self.0.get(&thing).copied()
    }

    pub fn set(&mut self, thing: ThingId, state: ThingState) {
        self.0.insert_mut(thing, state);
    }

    pub fn forget(&mut self, thing: ThingId) {
        self.0.remove_mut(&thing);
    }

    pub fn len(&self) -> usize {
        self.0.size()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ThingId, ThingState)> {
        self.0.iter().map(|(&thing, &state)| (thing, state))
    }

    pub fn is_gone(&self, thing: ThingId) -> bool {
        self.get(thing).is_some_and(|state| match state {
            ThingState::Collected | ThingState::Destroyed => true,
        })
    }
}
