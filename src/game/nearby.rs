//! Remembers what the index and the tile layers have round the player, so that most ticks need not search it.

use super::Stage;
use crate::geometry::Rect;
use crate::model::{Layer, Thing, ThingId};

/// How much further than asked a search looks.
const MARGIN: i32 = 32;

/// Serves one layer of one stage.
#[derive(Clone, Debug)]
pub struct Nearby {
    layer: Layer,
    /// Every thing that may touch this is in `things`, in the order of their ids.
    covered: Option<Rect>,
    /// Each with its bounds in the index. Those of a thing on a path take in all its legs that are near.
    things: Vec<(ThingId, Rect)>,
    /// Likewise, the shapes of cells.
    cells: Vec<(ThingId, Rect, Thing)>,
}

impl Nearby {
    pub fn new(layer: Layer) -> Self {
        Self { layer, covered: None, things: Vec::new(), cells: Vec::new() }
    }

    /// The things that may touch `area` on some tick.
    #[inline(always)]
    pub fn find<'a>(&'a mut self, stage: &'a Stage, area: Rect) -> impl Iterator<Item = (ThingId, &'a Thing)> {
        let sought = stage.search_area(self.layer, area);
        if !self.covered.is_some_and(|covered| covered.encloses(sought)) {
            self.cover(stage, sought.grown(MARGIN));
        }
        let things = self.things.iter().filter(move |(_, bounds)| bounds.touches(sought));
        let cells = self.cells.iter().filter(move |(_, rect, _)| rect.touches(sought));
        things.filter_map(|&(id, _)| Some((id, stage.level.thing(id)?))).chain(cells.map(|(id, _, thing)| (*id, thing)))
    }

    fn cover(&mut self, stage: &Stage, area: Rect) {
        self.covered = Some(area);
        self.things.clear();
        stage.level.index(self.layer).visit_with_bounds(area, |id, bounds| self.things.push((id, bounds)));
        self.things.sort_unstable_by_key(|&(id, _)| id);
        self.things.dedup_by(|(id, leg), (kept, bounds)| {
            if id == kept {
                *bounds = bounds.union(*leg);
            }
            id == kept
        });
        self.cells.clear();
        stage.tiles.visit(self.layer, area, |id, thing| self.cells.push((id, thing.rect().unwrap_or_default(), thing)));
    }
}
