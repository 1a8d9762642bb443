//! The route of a thing that moves.

use num_integer::gcd;

use super::field::quantity::{COORDINATE, PACE, TICKS};
use super::field::{Data, Kind, record};
use super::{Decimal, Value, Version, limits};
use crate::geometry::{Point, Rect, Subpixels};

record! {
    /// A route from a thing's own place through some points and back. Where the thing is depends on the tick alone.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Path as "Path" {
        /// The places that the thing's top-left corner goes through.
        #[field(required, count(1..=limits::PATH_POINTS))]
        to: Stops = Stops::through([Path::NEW_LEG]),
        /// How fast it goes.
        #[field(written)]
        pub speed: Decimal as PACE = Decimal::new(1.0),
        /// The rest at each end. A loop has one end: the thing's own place.
        pub wait: u32 as TICKS = 0,
        /// How far along it already is when the level begins.
        pub phase: u32 as TICKS = 0,
        /// Whether it goes from the last point straight home, instead of back the way it came.
        loops: bool = false,
        /// Whether a virus or a pickup is mirrored while it last went left.
        #[field(since(Version::SECOND))]
        pub(crate) turns: bool = false,
    }
}

/// A path's points, as offsets from the thing's own place. That place is the first stop, and the last too.
#[derive(Clone, Debug, PartialEq)]
struct Stops(Vec<Stop>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    offset: Point,
    /// From the first stop, in 1/256 px.
    distance: i64,
}

/// Which way a thing is going, and how far it is from the first stop.
enum Leg {
    Out(i64),
    Back(i64),
}

impl Stops {
    fn through(points: impl IntoIterator<Item = Point>) -> Self {
        let mut last = Stop { offset: Point::ZERO, distance: 0 };
        let mut stops = vec![last];
        for offset in points.into_iter().chain([Point::ZERO]) {
            last = Stop { offset, distance: last.distance + length(offset - last.offset) };
            stops.push(last);
        }
        Self(stops)
    }

    fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.0[1..self.0.len() - 1].iter().map(|stop| stop.offset)
    }
}

impl Data for Stops {
    type Limits = ();

    fn kind((): ()) -> Kind {
        Vec::<Point>::kind(COORDINATE)
    }

    fn to_value(&self) -> Value {
        Vec::from_iter(self.points()).to_value()
    }

    fn from_value(value: Value) -> Option<Self> {
        Vec::from_value(value).map(Self::through)
    }
}

impl Path {
    /// How far off the editor puts a new point.
    pub(crate) const NEW_LEG: Point = Point::new(64, 0);

    /// The same timing through other points.
    pub(crate) fn rerouted(&self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { to: Stops::through(points), ..*self }
    }

    /// With every point moved. A file has places in the level where memory has offsets.
    pub(super) fn shifted(&self, by: Point) -> Self {
        self.rerouted(self.points().map(|point| point + by))
    }

    /// The points that it goes through, as offsets from the thing's own place.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.to.points()
    }

    /// Whether it goes from the last point straight home, instead of back the way it came.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// How far the thing is from its own place on `tick`.
    pub fn offset(&self, tick: u32) -> Point {
        if self.length() == 0 {
            return Point::ZERO;
        }
        let (Leg::Out(distance) | Leg::Back(distance)) = self.leg_after(self.gone(tick));

        let stops = self.stops();
        let next = stops.partition_point(|stop| stop.distance < distance).max(1);
        let [from, to] = [stops[next - 1], stops[next]];
        let leg = (to.distance - from.distance).max(1);
        let part = |whole: i32| (i64::from(whole) * (distance - from.distance)).div_euclid(leg) as i32;
        from.offset + Point::new(part(to.offset.x - from.offset.x), part(to.offset.y - from.offset.y))
    }

    /// Whether it `turns`, and its last move across by `tick` went left. Every lap is alike, the first too.
    pub(crate) fn is_turned(&self, tick: u32) -> bool {
        if !self.turns || self.length() == 0 {
            return false;
        }
        // Before it has moved, it looks the way that it will go.
        let gone = self.gone(tick.max(1));
        let stops = self.stops();
        let across = |[from, to]: &[Stop; 2]| Some(to.offset.x - from.offset.x).filter(|&by| by != 0);
        let last_out = |stops: &[Stop]| stops.array_windows().rev().find_map(across);
        let last_back = |stops: &[Stop]| stops.array_windows().find_map(across).map(|by| -by);
        let last = match self.leg_after(if gone == 0 { self.lap() } else { gone }) {
            Leg::Out(distance) => {
                let next = stops.partition_point(|stop| stop.distance < distance);
                last_out(&stops[..=next]).or_else(|| if self.loops { last_out(stops) } else { last_back(stops) })
            }
            Leg::Back(distance) => {
                let next = stops.partition_point(|stop| stop.distance <= distance) - 1;
                last_back(&stops[next..]).or_else(|| last_out(stops))
            }
        };
        last.is_some_and(|by| by < 0)
    }

    /// How far into its lap it is on `tick`, with rests counted as distance.
    fn gone(&self, tick: u32) -> i64 {
        (i64::from(tick) + i64::from(self.phase)) * self.step() % self.lap()
    }

    fn leg_after(&self, gone: i64) -> Leg {
        let length = self.length();
        let back = length + self.rest();
        if self.loops || gone <= back { Leg::Out(gone.min(length)) } else { Leg::Back((length - (gone - back)).max(0)) }
    }

    /// The two ends of each straight leg.
    pub(crate) fn legs(&self) -> impl Iterator<Item = [Point; 2]> {
        self.stops().array_windows().map(|[from, to]| [from.offset, to.offset])
    }

    /// For each leg, every offset that the thing can have within a tick of being on it.
    ///
    /// The index and the solver's proofs rest on this, so it names every field.
    pub(crate) fn leg_bounds(&self) -> impl Iterator<Item = Rect> {
        let Self { to: _, loops: _, speed, wait: _, phase: _, turns: _ } = self;
        // A tick that turns a corner cuts across it.
        let margin = if self.stops().len() > 2 { speed.fixed().ceil() + 1 } else { 0 };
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

    /// Only a loop goes on to the last stop.
    fn stops(&self) -> &[Stop] {
        &self.to.0[..self.to.0.len() - usize::from(!self.loops)]
    }

    fn step(&self) -> i64 {
        self.speed.fixed().0.into()
    }

    fn length(&self) -> i64 {
        self.stops().last().map_or(0, |stop| stop.distance)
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
