//! How far a search that failed got, and what stopped it.

use rustc_hash::FxHashSet;

use super::guide::Guide;
use super::search::{Nearest, Search};
use crate::game::Stage;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::Layer;

/// How far off cells are looked at.
const MOST_GAP: i32 = 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Stuck {
    /// The player's frame, where it stood nearest to the goal.
    pub frame: Rect,
    pub gap: Option<Gap>,
    pub(super) distance: i64,
}

/// From the last ground that was reached to the next that was not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub from: Point,
    pub to: Point,
}

impl Gap {
    pub fn describe(self) -> String {
        let across = (self.to.x - self.from.x).abs();
        let rise = self.from.y - self.to.y;
        match rise {
            0 => format!("{across} px across"),
            1.. if across == 0 => format!("{rise} px up"),
            1.. => format!("{across} px across and {rise} px up"),
            _ => format!("{across} px across and {} px down", -rise),
        }
    }
}

impl Stuck {
    pub(super) fn of(stage: &Stage, guide: &Guide, search: &Search) -> Option<Self> {
        let Nearest { distance, frame, ground } = search.nearest?;
        let goal = guide.nearest_end(frame);
        let feet = stage.player.soles() + frame.corner();
        let ground = ground.unwrap_or(feet);

        let between = |a: Rect, b: Rect| Axis::BOTH.map(|axis| i64::from(a.gap_on(axis, b).max(0))).iter().sum::<i64>();
        let mut platforms: Vec<_> =
            stage.level.layer(Layer::Platform).map(|(id, platform)| (id, stage.sprites.frame_of(platform))).collect();
        let mut cells = Vec::new();
        stage.tiles.visit(Layer::Platform, feet.grown(MOST_GAP), |id, shape| {
            cells.extend(shape.rect().map(|rect| (id, rect)))
        });
        let covered: FxHashSet<_> = cells.iter().map(|(_, rect)| rect.face(Side::Bottom)).collect();
        platforms.extend(cells.into_iter().filter(|(_, rect)| !covered.contains(&rect.face(Side::Top))));
        let tops =
            platforms.into_iter().filter(|(id, _)| !search.stood_on.contains(id)).map(|(_, rect)| rect.face(Side::Top));
        let ahead = tops.filter(|top| {
            top.gap_on(Axis::X, goal) < feet.gap_on(Axis::X, goal) || between(*top, goal) < between(feet, goal)
        });
        let next = ahead.chain([goal.face(Side::Bottom)]).min_by_key(|&top| between(feet, top));
        let gap = next.map(|next| {
            let to = Point::new(feet.centre().x.clamp(next.x, next.right()), next.y);
            Gap { from: Point::new(to.x.clamp(ground.x, ground.right()), feet.bottom()), to }
        });
        // With ground all the way, or short of the ground's end, it is something else that stops the player.
        let gap = gap.filter(|gap| {
            (gap.from.x != gap.to.x || gap.from.y > gap.to.y) && (gap.from.x - feet.centre().x).abs() <= 2 * frame.w
        });
        Some(Self { frame, gap, distance })
    }

    pub fn describe(&self) -> String {
        let gap = self.gap.map(|gap| format!(", before a gap of {}", gap.describe())).unwrap_or_default();
        format!("the player gets as far as {}, {}{gap}", self.frame.x, self.frame.y)
    }
}
