//! Rectangles that move along a straight line, tested exactly.

use std::cmp::Ordering;

use super::{Axis, Direction, Edges, Point, Rect, Side, centre_test};

/// An exact share of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    over: i64,
    /// Always above zero.
    under: i64,
}

impl Fraction {
    pub const ZERO: Self = Self { over: 0, under: 1 };
    pub const ONE: Self = Self { over: 1, under: 1 };

    pub fn new(over: i32, under: i32) -> Self {
        Self { over: i64::from(over * under.signum()), under: i64::from(under.abs()) }
    }

    /// This share of `distance`, in whole pixels toward zero.
    pub fn of(self, distance: i32) -> i32 {
        (i64::from(distance) * self.over / self.under) as i32
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.over * other.under).cmp(&(other.over * self.under))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

/// A rectangle on its way from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sweep {
    /// Where it was when the tick began.
    pub from: Rect,
    /// How far it went.
    pub by: Point,
}

/// When two sweeps first meet, and the obstacle's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub time: Fraction,
    pub side: Side,
}

impl Sweep {
    pub(crate) fn still(from: Rect) -> Self {
        Self { from, by: Point::ZERO }
    }

    /// Where it is when the tick ends.
    pub fn to(self) -> Rect {
        self.from + self.by
    }

    pub(crate) fn bounds(self) -> Rect {
        self.from.union(self.to())
    }

    /// Where it is part of the way through the tick.
    pub(crate) fn at(self, time: Fraction) -> Rect {
        self.from + Point::new(time.of(self.by.x), time.of(self.by.y))
    }

    /// The side by which this sweep comes into `obstacle`, if the two meet on the way.
    ///
    /// An exact corner is the top or the bottom. Where the two already meet at the start, the centre test answers.
    pub fn side_of(self, obstacle: Self, edges: Edges) -> Option<Side> {
        self.hit(obstacle, edges).map(|hit| hit.side)
    }

    pub(crate) fn hit(self, obstacle: Self, edges: Edges) -> Option<Hit> {
        let [a, b] = [self.from, obstacle.from];
        let by = self.by - obstacle.by;
        if edges.meet(a, b) {
            return Some(Hit { time: Fraction::ZERO, side: centre_test(a, b).wedge() });
        }
        if !edges.meet(a.union(a + by), b) {
            return None;
        }
        // On an axis with no motion the two meet all along, or the test above would have failed.
        let mut enter = None::<Hit>;
        let mut leave = Fraction::ONE;
        for axis in Axis::BOTH {
            let Some(way) = Direction::of(axis, by.on(axis)) else { continue };
            let near = Fraction::new(b.start(axis) - a.end(axis), by.on(axis));
            let far = Fraction::new(b.end(axis) - a.start(axis), by.on(axis));
            let time = near.min(far);
            if enter.is_none_or(|earlier| time >= earlier.time) {
                enter = Some(Hit { time, side: way.meets() });
            }
            leave = leave.min(near.max(far));
        }
        enter.filter(|hit| hit.time < leave || (hit.time == leave && edges == Edges::Inclusive))
    }
}
