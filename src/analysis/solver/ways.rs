//! The way from each square of a chart to the nearest of some targets, by flights that the player seems able to make.
//!
//! Ways are traced back from the targets. A flight that is too high or too long is not ruled out but costs much, and
//! so does crossing a wall or a hazard. So every square has a way, and its first costly step is the obstacle.

use super::chart::{Chart, Flight, Going};
use super::frontier::{Due, Frontier, Lane};
use crate::geometry::{Direction, Point, Rect};

const TICK: i64 = 256;
/// What these cost: a flight that seems impossible, and each square by which it is; a deadly square; and a wall's.
const UNLIKELY: i64 = 150 * TICK;
const EXCESS: i64 = 40 * TICK;
const DEADLY: i64 = 600 * TICK;
const WALLED: i64 = 4000 * TICK;
/// A slower way through a square is followed too if its flight is easier by this many squares.
const EASIER: i32 = 2;
const WAYS: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

/// The rest of a way from one square.
#[derive(Clone, Copy, Default)]
struct Step {
    square: Point,
    next: Option<u32>,
    is_likely: bool,
    /// Of the flight that it is part of: how far across it still goes, its top row, and the row that it ends on.
    across: i32,
    top: i32,
    end: i32,
    ends_on_lone_wall: bool,
}

impl Step {
    /// The same place and way on, as the end of an earlier flight.
    fn landing(self, ends_on_lone_wall: bool) -> Self {
        Self { across: 0, top: self.square.y, end: self.square.y, ends_on_lone_wall, ..self }
    }

    /// By how many squares the rest of the flight is beyond `flight`; less than 0 if it is within it.
    fn excess(&self, flight: &Flight) -> i32 {
        let too_high = self.square.y - self.top - flight.height;
        (2 * too_high).max(self.across - flight.across(self.square.y - self.end))
    }
}

#[derive(Clone, Copy)]
pub struct Way {
    time: i64,
    first: u32,
    /// Whether nothing seems to be in the way.
    pub is_likely: bool,
}

impl Way {
    pub fn ticks(self) -> i64 {
        self.time / TICK
    }
}

pub struct Ways {
    by_square: Vec<Way>,
    steps: Vec<Step>,
}

/// What has been traced through one square.
#[derive(Clone, Copy)]
struct Traced {
    /// The least excess of the steps that were taken.
    easiest: i32,
    /// The time and the excess of the last that was queued.
    queued_time: i64,
    queued_excess: i32,
}

struct Tracer<'a> {
    chart: &'a Chart,
    /// The time to cross a square, for each of [`WAYS`].
    crossings: [i64; 4],
    ways: Ways,
    /// For each square, and for flights that end on a lone wall or not.
    traced: Vec<[Traced; 2]>,
    open: Frontier,
}

impl Ways {
    /// `targets` are places of the player's frame.
    pub fn to(chart: &Chart, targets: impl Iterator<Item = Rect>) -> Self {
        let count = chart.squares.len();
        let ways =
            Self { by_square: vec![Way { time: i64::MAX / 4, first: 0, is_likely: false }; count], steps: vec![] };
        let untraced = Traced { easiest: i32::MAX, queued_time: i64::MAX, queued_excess: i32::MAX };
        let mut tracer = Tracer {
            chart,
            crossings: WAYS.map(|way| chart.time(way)),
            ways,
            traced: vec![[untraced; 2]; count],
            open: Frontier::default(),
        };
        for square in targets.flat_map(|places| chart.squares_of(places).pixels()) {
            tracer.offer(None, 0, Step { square, is_likely: true, ..Step::default() }.landing(false));
        }
        while let Some(due) = tracer.open.pop() {
            tracer.take(due.time(), due.step());
        }
        tracer.ways
    }

    pub fn from(&self, chart: &Chart, place: Point) -> Way {
        self.by_square[chart.slot(chart.square_of(place))]
    }

    /// The squares from `place` to its target, as their places.
    pub fn route(&self, chart: &Chart, place: Point) -> impl Iterator<Item = (Rect, Going)> {
        let first = self.steps.get(self.from(chart, place).first as usize);
        let steps = std::iter::successors(first, |step| Some(&self.steps[step.next? as usize]));
        steps.map(|step| (chart.places_of(step.square), chart.squares[chart.slot(step.square)].going))
    }
}

impl Tracer<'_> {
    /// The excess of `step` and what is known of its square, if it is easier than all that was taken from there.
    fn if_easier(&mut self, step: &Step) -> Option<(i32, &mut Traced)> {
        let slot = self.chart.slot(step.square);
        let excess = step.excess(&self.chart.jump);
        let traced = &mut self.traced[slot][usize::from(step.ends_on_lone_wall)];
        let is_landing = step.across == 0 && step.top == step.end && step.end == step.square.y;
        let margin = if is_landing { 0 } else { EASIER + excess.max(0) / 2 };
        let is_open = self.chart.squares[slot].going == Going::Clear || traced.easiest == i32::MAX;
        (is_open && excess < traced.easiest - margin).then_some((excess, traced))
    }

    fn offer(&mut self, lane: Option<Lane>, time: i64, step: Step) {
        if let Some((excess, traced)) = self.if_easier(&step)
            && (time < traced.queued_time || excess < traced.queued_excess)
        {
            *traced = Traced { queued_time: time, queued_excess: excess, ..*traced };
            self.open.push(lane, Due::new(time, self.ways.steps.len() as u32));
            self.ways.steps.push(step);
        }
    }

    fn take(&mut self, time: i64, id: u32) {
        let chart = self.chart;
        let mut step = self.ways.steps[id as usize];
        let slot = chart.slot(step.square);
        let square = chart.squares[slot];
        let is_climb = square.is_lone_wall && step.ends_on_lone_wall && step.end < step.square.y && step.across < 3;
        let excess = step.excess(&chart.flights[usize::from(square.flight)]).max(is_climb.into());
        let strain = if excess > 0 { UNLIKELY + EXCESS * i64::from(excess) } else { 0 };
        let way = Way { time: time + strain, first: id, is_likely: step.is_likely && excess <= 0 };
        if way.time < self.ways.by_square[slot].time {
            self.ways.by_square[slot] = way;
            let landing = Step { is_likely: way.is_likely, ..step.landing(square.is_lone_wall) };
            if square.flight > 0 && excess <= 0 && !square.is_lone_wall {
                step = landing;
            } else if square.flight > 0 {
                self.offer(None, way.time, landing);
            }
        }
        if let Some((excess, traced)) = self.if_easier(&step) {
            traced.easiest = excess;
            self.spread(time, id, step);
        }
    }

    /// Offers the steps that lead into `step`'s square.
    fn spread(&mut self, time: i64, id: u32, step: Step) {
        let chart = self.chart;
        let going = chart.squares[chart.slot(step.square)].going;
        let all = Rect::at(Point::ZERO, chart.size);
        for (way, crossing) in
            WAYS.into_iter().zip(self.crossings).filter(|(way, _)| all.contains(step.square - way.step()))
        {
            let from = step.square - way.step();
            let (lane, taken) = match (going, way) {
                (Going::Walled, _) => (Lane::Walled, WALLED),
                (Going::Deadly, _) => (Lane::Deadly, DEADLY),
                (Going::Clear, Direction::Left | Direction::Right) => (Lane::Across, crossing),
                (Going::Clear, Direction::Up) => (Lane::Up, crossing),
                (Going::Clear, Direction::Down) => (Lane::Down, crossing),
            };
            let is_likely = step.is_likely && going == Going::Clear;
            let across = step.across + way.step().x.abs();
            self.offer(
                Some(lane),
                time + taken,
                Step { square: from, next: Some(id), is_likely, across, top: step.top.min(from.y), ..step },
            );
        }
    }
}
