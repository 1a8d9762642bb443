//! Spreads over places and phases until nothing is new.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};

use super::phases::{Phase, PhaseId, Phases, Reserve};
use super::powers::Powers;
use super::space::Space;
use super::spans::{Span, Spans};
use super::stride::{Places, Stride};
use super::survey::{Happening, Help};
use crate::game::Stage;
use crate::geometry::{Point, Rect};

/// A flood is given up once its rows and its ticks come to this many. That bounds its time and its memory.
const MOST_WORK: usize = 6_000_000;
const TICKS_BETWEEN_STOPS: usize = 256;

/// What has been reached in one phase.
#[derive(Clone, Debug, Default)]
struct Reached {
    first_row: i32,
    rows: VecDeque<Spans>,
}

impl Reached {
    fn row(&self, row: i32) -> Option<&Spans> {
        self.rows.get(usize::try_from(row - self.first_row).ok()?)
    }

    fn holds(&self, at: Places) -> bool {
        self.row(at.row).is_some_and(|spans| spans.holds(at.span))
    }

    /// How many rows must be made for it to have `row`.
    fn lack(&self, row: i32) -> usize {
        let last = self.first_row + self.rows.len() as i32 - 1;
        if self.rows.is_empty() { 1 } else { (self.first_row - row).max(row - last).max(0) as usize }
    }

    fn row_mut(&mut self, row: i32) -> &mut Spans {
        if self.rows.is_empty() {
            self.first_row = row;
        }
        while row < self.first_row {
            self.rows.push_front(Spans::default());
            self.first_row -= 1;
        }
        let at = (row - self.first_row) as usize;
        self.rows.resize_with(self.rows.len().max(at + 1), Spans::default);
        &mut self.rows[at]
    }
}

/// Why a flood ended before it was whole.
pub enum Halt {
    /// Whoever watched it had seen enough.
    Enough,
    GaveUp,
}

/// What a flood shows to whoever watches it.
#[derive(Clone, Copy)]
pub enum Sight {
    /// For the first time.
    Of(Happening),
    /// Places that give help.
    Footing(Rect),
}

pub struct Flood<'a> {
    powers: &'a Powers,
    phases: &'a Phases,
    space: &'a Space,
    stride: Stride<'a>,
    reached: Vec<Reached>,
    /// For each phase, the places that are still to be gone on from.
    waiting: Vec<BinaryHeap<Reverse<Places>>>,
    is_marked: Vec<bool>,
    has_fallen: bool,
    work: usize,
    sights: Vec<Sight>,
}

impl<'a> Flood<'a> {
    /// For a player at `start` that is not rising.
    pub fn new(stage: &Stage, powers: &'a Powers, phases: &'a Phases, space: &'a Space, start: Point) -> Self {
        let mut flood = Self {
            powers,
            phases,
            space,
            stride: Stride::new(stage, space, phases.hold(phases.full())),
            reached: vec![Reached::default(); phases.all.len()],
            waiting: vec![BinaryHeap::new(); phases.all.len()],
            is_marked: vec![false; space.marks.len()],
            has_fallen: false,
            work: 0,
            sights: Vec::new(),
        };
        flood.add(Places { row: start.y, span: Span::around(start.x, start.x) }, phases.hold(phases.full()));
        flood
    }

    pub fn run(&mut self, watch: &mut dyn FnMut(Sight) -> bool, stop: &dyn Fn() -> bool) -> ControlFlow<Halt> {
        // Phases are taken in order, and rows from the top, so that all that leads to one is gathered first.
        let mut ticks = 0_usize;
        while self.waiting.iter().any(|places| !places.is_empty()) {
            for phase in (0..self.waiting.len()).map(PhaseId) {
                while let Some(places) = self.next_in(phase) {
                    self.work += 1 + self.reached[phase.0].lack(places.row);
                    if self.work > MOST_WORK || (ticks.is_multiple_of(TICKS_BETWEEN_STOPS) && stop()) {
                        return Break(Halt::GaveUp);
                    }
                    ticks += 1;
                    self.go_on(places, phase);
                    if self.sights.drain(..).any(&mut *watch) {
                        return Break(Halt::Enough);
                    }
                }
            }
        }
        // The last tick may have left out a jostle that was too much work.
        if self.work > MOST_WORK { Break(Halt::GaveUp) } else { Continue(()) }
    }

    /// The first places that wait, with those that meet them.
    fn next_in(&mut self, phase: PhaseId) -> Option<Places> {
        let waiting = &mut self.waiting[phase.0];
        let Reverse(mut places) = waiting.pop()?;
        while let Some(&Reverse(next)) = waiting.peek()
            && next.row == places.row
            && next.span.from <= places.span.to + 1
        {
            places.span.to = places.span.to.max(next.span.to);
            waiting.pop();
        }
        Some(places)
    }

    /// Whether a player at `at` is in what has been reached.
    #[cfg(test)]
    pub fn holds(&self, at: Point) -> bool {
        self.reached.iter().filter_map(|reached| reached.row(at.y)).any(|spans| spans.meets(Span::around(at.x, at.x)))
    }

    fn add(&mut self, places: Places, phase: PhaseId) {
        if !self.reached[phase.0].holds(places) {
            self.waiting[phase.0].push(Reverse(places));
        }
    }

    fn go_on(&mut self, mut from: Places, id: PhaseId) {
        let phases = self.phases;
        let phase = &phases.all[id.0];
        let mut greater = std::iter::successors(phase.lesser_than, |other| phases.all[other.0].lesser_than);
        if greater.any(|other| self.reached[other.0].holds(from)) {
            return;
        }
        let Some(new) = self.reached[id.0].row_mut(from.row).add(from.span) else { return };
        from.span = new;
        for &next in &phase.becomes {
            self.add(from, next);
        }
        if let Some(reserve) = phase.last_of {
            self.take_help(from, reserve);
        }
        self.stride.take(from, phase);
        self.work += self.stride.ends.len() / 8;
        self.pass_marks(phase);
        for at in 0..self.stride.ends.len() {
            let (places, next) = self.stride.ends[at];
            if places.row < self.space.bottom || phase.is_prelude {
                self.add(places, next);
            } else if !self.has_fallen {
                self.has_fallen = true;
                self.sights.push(Sight::Of(Happening::Loss));
            }
        }
    }

    /// A player that can get to any of a stretch that helps can get to all of it.
    fn take_help(&mut self, at: Places, reserve: Reserve) {
        let space = self.space;
        for (help, places) in &space.band(at.row).helps {
            let phase = match *help {
                Help::Launch(up) => self.phases.launch(up),
                Help::Kick(up) => self.phases.flight(up, reserve),
                Help::Hold => self.phases.hold(reserve),
            };
            for stretch in places.meeting(at.span) {
                let footing = Rect::from_edges(stretch.first, at.row, stretch.last + 1, at.row + 1);
                self.sights.push(Sight::Footing(footing));
                self.add(Places { span: stretch.span(), ..at }, phase);
            }
        }
    }

    fn pass_marks(&mut self, phase: &Phase) {
        let space = self.space;
        let swept = self.stride.swept;
        space.index.visit(swept, |at| {
            let mark = space.marks[at];
            if !mark.places.overlaps(swept) {
                return;
            }
            if mark.happening == Happening::Stomp && !phase.is_prelude {
                self.bounce(mark.places);
            }
            if !self.is_marked[at] {
                self.is_marked[at] = true;
                self.sights.push(Sight::Of(mark.happening));
                if mark.is_jostle() {
                    self.jostle(mark.places);
                }
            }
        });
    }

    /// The bounce is from wherever the tick ends.
    fn bounce(&mut self, virus: Rect) {
        let launch = self.phases.launch(self.powers.stomp.unwrap_or_default());
        let near = Span::around(virus.x - self.stride.strayed, virus.right() + self.stride.strayed);
        for at in 0..self.stride.ends.len() {
            let (Places { row, span }, _) = self.stride.ends[at];
            if let Some(span) = span.shared(near).filter(|_| row < self.space.bottom) {
                self.add(Places { row, span }, launch);
            }
        }
    }

    fn jostle(&mut self, places: Rect) {
        let space = self.space;
        self.work += places.h as usize;
        if self.work > MOST_WORK {
            return;
        }
        for (band, rows) in space.bands(places.y..places.bottom()) {
            for span in band.free.parts_of(Span::around(places.x, places.right() - 1)) {
                rows.clone().for_each(|row| self.add(Places { row, span }, Phases::CARRIED));
            }
        }
    }
}
