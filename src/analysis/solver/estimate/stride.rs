//! Every way that one tick can take a player, from a span of one row. It follows `game/mover.rs`, but lets each slide
//! and each step onto a ledge happen or not.

use super::phases::{Phase, PhaseId};
use super::space::{Band, Space};
use super::spans::{Span, Stretch};
use crate::game::Stage;
use crate::geometry::{Rect, Subpixels};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Places {
    pub row: i32,
    pub span: Span,
}

pub struct Stride<'a> {
    space: &'a Space,
    /// How far a corner can slide the player.
    slide: i32,
    /// What follows a landing.
    landed: PhaseId,
    /// Where the last tick can end, and in what phase.
    pub ends: Vec<(Places, PhaseId)>,
    /// Holds every place that it passed.
    pub swept: Rect,
    /// How far across it went at the most, in pixels.
    pub strayed: i32,
    across: Subpixels,
    is_prelude: bool,
    crossed: Vec<Places>,
    front: Vec<Span>,
    next_front: Vec<Span>,
}

impl<'a> Stride<'a> {
    pub fn new(stage: &Stage, space: &'a Space, landed: PhaseId) -> Self {
        Self {
            space,
            slide: if stage.rig.is_ring { stage.rig.thickest() } else { 0 },
            landed,
            ends: Vec::new(),
            swept: Rect::default(),
            strayed: 0,
            across: Subpixels::ZERO,
            is_prelude: false,
            crossed: Vec::new(),
            front: Vec::new(),
            next_front: Vec::new(),
        }
    }

    pub fn take(&mut self, from: Places, phase: &Phase) {
        self.ends.clear();
        self.swept = from.span.pixels(from.row);
        self.strayed = phase.across.ceil() + 2;
        self.across = phase.across;
        self.is_prelude = phase.is_prelude;
        self.go_across(from, from.span.grown(phase.across));
        let rises = phase.moves.partition_point(|&(down, _)| down < 0);
        for at in 0..self.crossed.len() {
            let from = self.crossed[at];
            self.go_along(from, -1, phase.moves[..rises].iter().rev());
            self.go_along(from, 1, phase.moves[rises..].iter());
        }
    }

    /// Finds all of `window` that the player can get to, on its own row or by steps and slides on others.
    fn go_across(&mut self, from: Places, window: Span) {
        self.crossed.clear();
        self.enter(from, window);
        let mut done = 0;
        while let Some(&Places { row, span }) = self.crossed.get(done) {
            done += 1;
            let band = self.space.band(row);
            for (top, near) in band.steps.iter().filter(|(top, _)| *top != row) {
                near.parts_of(span).for_each(|span| self.enter(Places { row: *top, span }, window));
            }
            let slides = self.slide > 0;
            for own in band.free.meeting(span).filter(|_| slides) {
                for [last, blocked] in [[own.first, own.first - 1], [own.last, own.last + 1]] {
                    if Span::around(blocked, blocked).shared(window).is_some() {
                        self.slide_across(row, last, blocked, window);
                    }
                }
            }
        }
    }

    /// Goes on along a row from `at`, for no more than a tick.
    fn enter(&mut self, at: Places, window: Span) {
        let Some(window) = Span::around(at.span.first(), at.span.last()).grown(self.across).shared(window) else {
            return;
        };
        for own in self.space.band(at.row).free.meeting(at.span) {
            let is_new = |new: &Places| !self.crossed.iter().any(|old| old.row == new.row && old.span.holds(new.span));
            if let Some(places) = own.span().shared(window).map(|span| Places { row: at.row, span }).filter(is_new) {
                self.swept = self.swept.union(places.span.pixels(at.row));
                self.crossed.push(places);
            }
        }
    }

    /// Goes round the corner that stops the player at `last`, to the nearest rows on which it can go on.
    fn slide_across(&mut self, row: i32, last: i32, blocked: i32, window: Span) {
        for way in [-1, 1] {
            let mut aside = row;
            while let Some(next) = self.next_band(aside, way).filter(|next| (next - row).abs() <= self.slide) {
                aside = next;
                let Some(own) = self.space.band(aside).free.at(last) else { break };
                if (own.first..=own.last).contains(&blocked) {
                    self.enter(Places { row: aside, span: Span::around(last, last) }, window);
                    break;
                }
            }
        }
    }

    /// The first row of the band that comes after that of `row`, going up or down.
    fn next_band(&self, row: i32, way: i32) -> Option<i32> {
        let rows = self.space.band_at(row).1;
        Some(if way < 0 { rows.start - 1 } else { rows.end }).filter(|next| (next - row).signum() == way)
    }

    /// Goes up or down, and ends a tick at each of `moves`, which are in order of distance.
    fn go_along<'m>(&mut self, from: Places, way: i32, moves: impl Iterator<Item = &'m (i32, PhaseId)>) {
        self.front.clear();
        self.front.push(from.span);
        let mut row = from.row;
        let (mut band, mut rows) = self.space.band_at(row);
        for &(down, phase) in moves {
            let end = from.row + down;
            while row != end && !self.front.is_empty() {
                // Ground and floors are tried on each of their rows, and other bands are crossed at once.
                let is_plain = way < 0 || band.ground.is_empty();
                let furthest = end.clamp(rows.start, rows.end - 1);
                if is_plain && furthest != row {
                    row = furthest;
                    continue;
                }
                if way > 0 {
                    self.land(row, band);
                }
                let left = band;
                row += way;
                (band, rows) = self.space.band_at(row);
                self.cross(left, band, way);
            }
            for at in 0..self.front.len() {
                self.end(Places { row, span: self.front[at] }, band, phase);
            }
            // What was stopped on the way was swept too.
            self.swept = self.swept.union(from.span.pixels(row));
        }
    }

    fn land(&mut self, row: i32, band: &Band) {
        for at in 0..self.front.len() {
            for span in band.ground.parts_of(self.front[at]) {
                self.end(Places { row, span }, band, self.landed);
            }
        }
    }

    /// Takes the front from one row to the next.
    fn cross(&mut self, left: &Band, entered: &Band, way: i32) {
        let mut front = std::mem::take(&mut self.next_front);
        front.clear();
        let mut has_slid = false;
        let open = if way > 0 { &left.open_below } else { &left.free };
        for span in self.front.iter().flat_map(|&span| open.parts_of(span)) {
            front.extend(entered.free.parts_of(span));
            let near = entered.free.among(span.first() - self.slide, span.last() + self.slide);
            for Stretch { first, last } in near.filter(|_| self.slide > 0) {
                for (end, blocked) in [(first, first - self.slide..first), (last, last + 1..last + 1 + self.slide)] {
                    // The slide is along the row that is left, which must be free all the way.
                    let Some(along) = left.free.at(end) else { continue };
                    let [from, to] = [blocked.start.max(along.first), (blocked.end - 1).min(along.last)];
                    let beside = Span::around(end, end);
                    if from <= to && Span::around(from, to).shared(span).is_some() && !span.holds(beside) {
                        front.push(beside);
                        has_slid = true;
                    }
                }
            }
        }
        if has_slid {
            self.strayed += self.slide;
            self.swept = front.iter().fold(self.swept, |swept, span| swept.union(span.pixels(swept.y)));
        }
        front.sort_unstable();
        front.dedup_by(|next, kept| {
            let joins = next.from <= kept.to;
            if joins {
                kept.to = kept.to.max(next.to);
            }
            joins
        });
        self.next_front = std::mem::replace(&mut self.front, front);
    }

    /// Ends a tick at `at`, or on a ledge that the Feet are then in.
    fn end(&mut self, at: Places, band: &Band, phase: PhaseId) {
        self.survive(at, band, phase);
        for (top, near) in band.steps.iter().filter(|(top, _)| *top < at.row) {
            for span in near.parts_of(at.span) {
                self.swept = self.swept.union(span.pixels(*top));
                self.survive(Places { row: *top, span }, self.space.band(*top), phase);
            }
        }
    }

    fn survive(&mut self, at: Places, band: &Band, phase: PhaseId) {
        let alive = if self.is_prelude { &band.free } else { &band.safe };
        self.ends.extend(alive.parts_of(at.span).map(|span| (Places { span, ..at }, phase)));
    }
}
