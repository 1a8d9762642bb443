//! The route of a thing that moves.

use num_integer::gcd;

use super::Decimal;
use crate::geometry::{Point, Rect, Subpixels};

/// A route from a thing's own place through some points and back. Where the thing is depends on the tick alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Pixels a tick.
    pub speed: Decimal,
    /// Ticks of rest at each end. A loop has one end: the thing's own place.
    pub wait: u32,
    /// How many ticks it is already along on tick 0.
    pub phase: u32,
    loops: bool,
    /// Starts at the thing's own place, and ends there too if the path loops.
    stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    offset: Point,
    /// From the first stop, in 1/256 px.
    distance: i64,
}

impl Path {
    pub(crate) fn new(points: impl IntoIterator<Item = Point>, speed: Decimal, loops: bool) -> Self {
        let mut stops = vec![Stop { offset: Point::ZERO, distance: 0 }];
        for offset in points.into_iter().chain(loops.then_some(Point::ZERO)) {
            let last = stops[stops.len() - 1];
            stops.push(Stop { offset, distance: last.distance + length(offset - last.offset) });
        }
        Self { speed, wait: 0, phase: 0, loops, stops }
    }

    /// The same timing over another route.
    pub(crate) fn rerouted(&self, points: impl IntoIterator<Item = Point>, loops: bool) -> Self {
        Self { wait: self.wait, phase: self.phase, ..Self::new(points, self.speed, loops) }
    }

    /// The points that it goes through, as offsets from the thing's own place.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.stops[1..self.stops.len() - usize::from(self.loops)].iter().map(|stop| stop.offset)
    }

    /// Whether it goes from the last point straight home, instead of back the way it came.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// How far the thing is from its own place on `tick`.
    pub fn offset(&self, tick: u32) -> Point {
        let (length, lap) = (self.length(), self.lap());
        if length == 0 {
            return Point::ZERO;
        }
        let gone = (i64::from(tick) + i64::from(self.phase)) * self.step() % lap;
        let back = length + self.rest();
        let distance = if self.loops || gone <= back { gone.min(length) } else { (length - (gone - back)).max(0) };

        let next = self.stops.partition_point(|stop| stop.distance < distance).max(1);
        let (from, to) = (self.stops[next - 1], self.stops[next]);
        let (along, leg) = (distance - from.distance, (to.distance - from.distance).max(1));
        let part = |whole: i32| (i64::from(whole) * along).div_euclid(leg) as i32;
        from.offset + Point::new(part(to.offset.x - from.offset.x), part(to.offset.y - from.offset.y))
    }

    /// The two ends of each straight leg.
    pub(crate) fn legs(&self) -> impl Iterator<Item = [Point; 2]> {
        self.stops.windows(2).map(|pair| [pair[0].offset, pair[1].offset])
    }

    /// For each leg, every offset that the thing can have within a tick of being on it.
    pub(crate) fn leg_bounds(&self) -> impl Iterator<Item = Rect> {
        // A tick that turns a corner cuts across it.
        let margin = if self.stops.len() > 2 { self.speed.fixed().ceil() + 1 } else { 0 };
        self.legs().map(move |[from, to]| Rect::spanning(from, to).grown(margin))
    }

    /// After how many ticks it repeats exactly.
    pub(crate) fn period(&self) -> u64 {
        let lap = self.lap().unsigned_abs().max(1);
        lap / gcd(lap, self.step().unsigned_abs())
    }

    /// About how many ticks it takes to come home.
    pub(crate) fn lap_ticks(&self) -> u64 {
        self.lap().unsigned_abs().div_ceil(self.step().unsigned_abs().max(1))
    }

    fn step(&self) -> i64 {
        self.speed.fixed().0.into()
    }

    fn length(&self) -> i64 {
        self.stops[self.stops.len() - 1].distance
    }

    /// A wait, as the distance that could be covered in it.
    fn rest(&self) -> i64 {
        i64::from(self.wait) * self.step()
    }

    fn lap(&self) -> i64 {
        (self.length() + self.rest()) * if self.loops { 1 } else { 2 }
    }
}

/// In 1/256 px, rounded down.
fn length(leg: Point) -> i64 {
    let square = |pixels: i32| (i128::from(pixels) * i128::from(Subpixels::PER_PIXEL)).pow(2);
    (square(leg.x) + square(leg.y)).isqrt() as i64
}
