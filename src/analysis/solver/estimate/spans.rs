//! Sets of places along a row.

use crate::geometry::{Rect, Subpixels};

const PIXEL: i64 = Subpixels::PER_PIXEL as i64;

/// From one place to another, with both, in 1/256 px. A player's place is its pixel and its remainder together, so it
/// moves by exactly its speed, and is always less than a pixel from its pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub from: i64,
    pub to: i64,
}

impl Span {
    /// Every place that a player can have while its pixel is one of these.
    pub fn around(first: i32, last: i32) -> Self {
        Self { from: (i64::from(first) - 1) * PIXEL + 1, to: (i64::from(last) + 1) * PIXEL - 1 }
    }

    /// The least pixel that a player in it can have.
    pub fn first(self) -> i32 {
        self.from.div_euclid(PIXEL) as i32
    }

    pub fn last(self) -> i32 {
        (self.to + PIXEL - 1).div_euclid(PIXEL) as i32
    }

    pub fn pixels(self, row: i32) -> Rect {
        Rect::from_edges(self.first(), row, self.last() + 1, row + 1)
    }

    pub fn grown(self, by: Subpixels) -> Self {
        Self { from: self.from - i64::from(by.0), to: self.to + i64::from(by.0) }
    }

    pub fn shared(self, other: Self) -> Option<Self> {
        Some(Self { from: self.from.max(other.from), to: self.to.min(other.to) }).filter(|both| both.from <= both.to)
    }

    pub fn holds(self, other: Self) -> bool {
        self.from <= other.from && other.to <= self.to
    }
}

/// Spans in order, of which no two meet.
#[derive(Clone, Debug, Default)]
pub struct Spans(Vec<Span>);

impl Spans {
    fn meeting(&self, span: Span) -> std::ops::Range<usize> {
        let first = self.0.partition_point(|own| own.to + 1 < span.from);
        first..first + self.0[first..].iter().take_while(|own| own.from <= span.to + 1).count()
    }

    pub fn holds(&self, span: Span) -> bool {
        self.0[self.meeting(span)].iter().any(|own| own.holds(span))
    }

    #[cfg(test)]
    pub fn meets(&self, span: Span) -> bool {
        self.0.iter().any(|own| own.shared(span).is_some())
    }

    /// Adds `span`, and gives the least span that holds all of it that was new.
    pub fn add(&mut self, span: Span) -> Option<Span> {
        let meeting = self.meeting(span);
        let old = &self.0[meeting.clone()];
        let first = old.first().filter(|own| own.from <= span.from);
        let last = old.last().filter(|own| own.to >= span.to);
        let new =
            Span { from: first.map_or(span.from, |own| own.to + 1), to: last.map_or(span.to, |own| own.from - 1) };
        let whole = Span { from: first.map_or(span.from, |own| own.from), to: last.map_or(span.to, |own| own.to) };
        if meeting.len() == 1 {
            self.0[meeting.start] = whole;
        } else {
            self.0.splice(meeting, [whole]);
        }
        new.shared(span)
    }
}

/// Whole pixels of a row, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stretch {
    pub first: i32,
    pub last: i32,
}

impl Stretch {
    pub fn of(rect: Rect) -> Self {
        Self { first: rect.x, last: rect.right() - 1 }
    }

    pub fn span(self) -> Span {
        Span::around(self.first, self.last)
    }
}

/// Stretches in order, of which no two meet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stretches(Vec<Stretch>);

impl FromIterator<Stretch> for Stretches {
    fn from_iter<I: IntoIterator<Item = Stretch>>(all: I) -> Self {
        let mut all = Vec::from_iter(all);
        all.sort_unstable();
        all.dedup_by(|next, kept| {
            let joins = next.first <= kept.last + 1;
            if joins {
                kept.last = kept.last.max(next.last);
            }
            joins
        });
        Self(all)
    }
}

impl Stretches {
    pub fn iter(&self) -> impl Iterator<Item = Stretch> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those that have any pixel from `first` to `last`.
    pub fn among(&self, first: i32, last: i32) -> impl Iterator<Item = Stretch> {
        let skipped = self.0.partition_point(|own| own.last < first);
        self.0[skipped..].iter().copied().take_while(move |own| own.first <= last)
    }

    pub fn at(&self, pixel: i32) -> Option<Stretch> {
        self.among(pixel, pixel).next()
    }

    /// Those that a player in `span` may be in.
    pub fn meeting(&self, span: Span) -> impl Iterator<Item = Stretch> {
        self.among(span.first(), span.last())
    }

    /// The parts of `span` in which a player may be in one of these.
    pub fn parts_of(&self, span: Span) -> impl Iterator<Item = Span> {
        self.meeting(span).filter_map(move |own| own.span().shared(span))
    }

    pub fn within(&self, other: &Self) -> Self {
        let shared = |own: Stretch| {
            let parts = other.among(own.first, own.last);
            parts.map(move |part| Stretch { first: part.first.max(own.first), last: part.last.min(own.last) })
        };
        Self(self.iter().flat_map(shared).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut left = Vec::new();
        for mut rest in self.iter() {
            for hole in other.among(rest.first, rest.last) {
                left.push(Stretch { last: hole.first - 1, ..rest });
                rest.first = hole.last + 1;
            }
            left.push(rest);
        }
        left.retain(|stretch| stretch.first <= stretch.last);
        Self(left)
    }
}
