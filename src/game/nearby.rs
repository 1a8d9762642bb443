//! Remembers what the index has round the player, so that most ticks need not search it.

use super::Stage;
use crate::geometry::Rect;
use crate::model::{Layer, ThingId};

/// How much further than asked a search looks.
const MARGIN: i32 = 32;
/// Where there are more entries than this, none are remembered, so that a tick never has to allocate for them.
const MOST: usize = 128;

/// Serves one layer of one stage.
#[derive(Clone, Debug)]
pub struct Nearby {
    layer: Layer,
    /// Every entry of the index that touches this is in `entries`, in the order of the file.
    covered: Option<Rect>,
    entries: Vec<(ThingId, Rect)>,
}

impl Nearby {
    pub fn new(layer: Layer) -> Self {
        Self { layer, covered: None, entries: Vec::with_capacity(MOST) }
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// Gives the same as [`Stage::gather`].
    pub fn gather(&mut self, stage: &Stage, area: Rect, found: &mut Vec<ThingId>) {
        let sought = stage.search_area(self.layer, area);
        if !self.covered.is_some_and(|covered| covered.encloses(sought)) {
            self.cover(stage, sought.grown(MARGIN));
        }
        if self.covered.is_none() {
            return stage.gather(self.layer, area, found);
        }
        found.clear();
        found.extend(self.entries.iter().filter(|(_, bounds)| bounds.touches(sought)).map(|&(id, _)| id));
        found.dedup();
    }

    fn cover(&mut self, stage: &Stage, area: Rect) {
        self.entries.clear();
        self.covered = Some(area);
        stage.level.index(self.layer).visit_with_bounds(area, |id, bounds| match self.entries.len() {
            ..MOST => self.entries.push((id, bounds)),
            _ => self.covered = None,
        });
        self.entries.sort_unstable_by_key(|&(id, _)| id);
    }
}
