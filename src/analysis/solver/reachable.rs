//! Where the player can get to.

use rustc_hash::FxHashSet;

use super::search::{Aim, Search, SearchEnd, Strategy};
use super::strategies::{LEAPS, SHORT_HOLDS};
use crate::game::{Origin, Part, Stage, State};
use crate::geometry::{Index, Point, Rect};
use crate::model::{IdSet, Layer, ThingId};

const CELL: i32 = 8;
const STRATEGIES: [Strategy; 2] =
    [Strategy { ticks: 2_500_000, ..LEAPS }, Strategy { ticks: 1_000_000, ..SHORT_HOLDS }];

/// Every place here was really reached. A place that is left out was not found, which is no proof.
#[derive(Clone, Debug)]
pub struct Reachable {
    /// Strips that the middle of the player has been in. They do not overlap.
    pub area: Index<Rect>,
    pub missed_pickups: Vec<ThingId>,
}

/// `None` if `stop` ended it.
pub fn reachable(stage: &Stage, stop: &dyn Fn() -> bool) -> Option<Reachable> {
    let mut cells = FxHashSet::default();
    let mut collected = IdSet::default();
    for strategy in &STRATEGIES {
        let ending =
            Search::new(stage, &Origin::Start, strategy, Aim::Everywhere).run(usize::MAX, stop, &mut |game, _| {
                let middle = game.state.player_rect(stage).centre();
                cells.insert(Point::new(middle.x.div_euclid(CELL), middle.y.div_euclid(CELL)));
                let taken = game
                    .contacts()
                    .iter()
                    .filter(|contact| (contact.part, contact.layer) == (Part::Bonus, Layer::Pickup));
                collected.extend(taken.map(|contact| contact.thing));
            });
        if ending == SearchEnd::Stopped {
            return None;
        }
    }
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let runs = cells.chunk_by(|a, b| *b == *a + Point::new(1, 0));
    let strips = runs.map(|run| Rect::new(run[0].x * CELL, run[0].y * CELL, run.len() as i32 * CELL, CELL));
    let missed = stage.level.layer(Layer::Pickup).map(|(id, _)| id).filter(|&id| !collected.contains(id));
    Some(Reachable { area: Index::new(strips.map(|strip| (strip, strip))), missed_pickups: missed.collect() })
}

/// Places where the player's frame stood, in a search of so many ticks.
pub fn footholds(stage: &Stage, ticks: usize) -> Vec<Point> {
    places(stage, ticks, State::is_grounded)
}

#[cfg(test)]
pub fn places_passed(stage: &Stage, ticks: usize) -> Vec<Point> {
    places(stage, ticks, |state| !state.is_over())
}

fn places(stage: &Stage, ticks: usize, counts: fn(&State) -> bool) -> Vec<Point> {
    let mut places = FxHashSet::default();
    Search::new(stage, &Origin::Start, &LEAPS, Aim::Everywhere).run(ticks, &|| false, &mut |game, _| {
        places.extend(counts(&game.state).then_some(game.state.player.at));
    });
    places.into_iter().collect()
}
