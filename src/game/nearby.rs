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
    /// Every entry of the index that touches this is in `entries`, in the order of their ids.
    covered: Option<Rect>,
    entries: Vec<(ThingId, Rect)>,
    /// Likewise, the shapes of cells.
    cells: Vec<(ThingId, Rect, Thing)>,
}

impl Nearby {
    pub fn new(layer: Layer) -> Self {
        Self { layer, covered: None, entries: Vec::new(), cells: Vec::new() }
    }

    /// The things that may touch `area` on some tick.
    pub fn find<'a>(&'a mut self, stage: &'a Stage, area: Rect) -> impl Iterator<Item = (ThingId, &'a Thing)> {
        let sought = stage.search_area(self.layer, area);
        if !self.covered.is_some_and(|covered| covered.encloses(sought)) {
            self.cover(stage, sought.grown(MARGIN));
        }
        // A thing on a path has an entry for each leg.
        let each_thing = self.entries.chunk_by(|a, b| a.0 == b.0);
        let near = each_thing.filter(move |legs| legs.iter().any(|(_, bounds)| bounds.touches(sought)));
        let cells = self.cells.iter().filter(move |(_, rect, _)| rect.touches(sought));
        near.filter_map(|legs| Some((legs[0].0, stage.level.thing(legs[0].0)?)))
            .chain(cells.map(|(id, _, thing)| (*id, thing)))
    }

    fn cover(&mut self, stage: &Stage, area: Rect) {
        self.covered = Some(area);
        self.entries.clear();
        stage.level.index(self.layer).visit_with_bounds(area, |id, bounds| self.entries.push((id, bounds)));
        self.entries.sort_unstable_by_key(|&(id, _)| id);
        self.cells.clear();
        stage.tiles.visit(self.layer, area, |id, thing| self.cells.push((id, thing.rect().unwrap_or_default(), thing)));
    }
}
