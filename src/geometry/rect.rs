//! The rectangle.

use std::ops::Add;

use super::{Axis, Point, Side, Size};

/// A rectangle in whole pixels, from its top-left corner, with `y` down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Rect {
    /// Covers every place that a file or a run can reach, with room left to add to it.
    pub(crate) const EVERYWHERE: Self = Self::new(-(1 << 29), -(1 << 29), 1 << 30, 1 << 30);

    /// The rectangle at `x`, `y`, of `w` by `h`.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub(crate) const fn at(corner: Point, size: Size) -> Self {
        Self::new(corner.x, corner.y, size.w, size.h)
    }

    pub(crate) const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    /// One with no size, at `point`.
    pub(crate) const fn point(point: Point) -> Self {
        Self::new(point.x, point.y, 0, 0)
    }

    /// The rectangle with two opposite corners at `a` and `b`.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self::from_edges(a.x.min(b.x), a.y.min(b.y), a.x.max(b.x), a.y.max(b.y))
    }

    /// The right edge: the first column that is outside.
    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    /// The bottom edge: the first row that is outside.
    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub(crate) const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub(crate) const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    pub(crate) const fn centre(self) -> Point {
        Point::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    pub(crate) fn area(self) -> i64 {
        i64::from(self.w) * i64::from(self.h)
    }

    pub(crate) fn start(self, axis: Axis) -> i32 {
        self.corner().on(axis)
    }

    pub(crate) fn end(self, axis: Axis) -> i32 {
        self.start(axis) + self.size().on(axis)
    }

    pub(crate) fn edge(self, side: Side) -> i32 {
        match side {
            Side::Top => self.y,
            Side::Bottom => self.bottom(),
            Side::Left => self.x,
            Side::Right => self.right(),
        }
    }

    /// This rectangle with one edge moved to `to`, and the others where they were.
    pub(crate) fn with_edge(self, side: Side, to: i32) -> Self {
        let edge = |which| if which == side { to } else { self.edge(which) };
        Self::from_edges(edge(Side::Left), edge(Side::Top), edge(Side::Right), edge(Side::Bottom))
    }

    /// One edge, as a rectangle with no thickness.
    pub(crate) fn face(self, side: Side) -> Self {
        self.with_edge(side.opposite(), self.edge(side))
    }

    /// Whether the two meet, if only at an edge or a corner.
    pub fn touches(self, other: Self) -> bool {
        // With no branches: the index asks this of many rectangles, and the answers cannot be predicted.
        (self.x <= other.right()) & (other.x <= self.right()) & (self.y <= other.bottom()) & (other.y <= self.bottom())
    }

    /// Whether the two share a pixel.
    pub fn overlaps(self, other: Self) -> bool {
        (self.x < other.right()) & (other.x < self.right()) & (self.y < other.bottom()) & (other.y < self.bottom())
    }

    pub(crate) fn overlaps_on(self, axis: Axis, other: Self) -> bool {
        self.gap_on(axis, other) < 0
    }

    /// The pixels between the two along `axis`; negative where they overlap on it.
    pub(crate) fn gap_on(self, axis: Axis, other: Self) -> i32 {
        (other.start(axis) - self.end(axis)).max(self.start(axis) - other.end(axis))
    }

    /// How far either must grow on every side to touch the other; negative once they overlap.
    pub(crate) fn gap(self, other: Self) -> i32 {
        self.gap_on(Axis::X, other).max(self.gap_on(Axis::Y, other))
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.x <= other.x && self.y <= other.y && other.right() <= self.right() && other.bottom() <= self.bottom()
    }

    pub(crate) fn contains(self, pixel: Point) -> bool {
        self.encloses(Self::at(pixel, Size::UNIT))
    }

    /// Row by row.
    pub(crate) fn pixels(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::from_edges(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// The smallest rectangle that holds them all.
    pub(crate) fn around(rects: impl IntoIterator<Item = Self>) -> Option<Self> {
        rects.into_iter().reduce(Self::union)
    }

    /// The pixels that the two share.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        self.overlaps(other).then(|| Self::from_edges(self.x.max(other.x), self.y.max(other.y), right, bottom))
    }

    pub(crate) const fn grown(self, margin: i32) -> Self {
        self.grown_by(margin, margin)
    }

    pub(crate) const fn grown_by(self, across: i32, down: i32) -> Self {
        Self::new(self.x - across, self.y - down, self.w + 2 * across, self.h + 2 * down)
    }

    /// Grown on every side, but never shrunk to nothing.
    pub(crate) fn grown_evenly(self, margin: i32) -> Self {
        self.grown_by(margin.max((1 - self.w) / 2), margin.max((1 - self.h) / 2))
    }

    /// Everything that `shape` covers while its origin is anywhere in this rectangle.
    pub(crate) const fn dilated(self, shape: Self) -> Self {
        Self::new(self.x + shape.x, self.y + shape.y, self.w + shape.w, self.h + shape.h)
    }

    /// Every origin from which `shape` touches this rectangle.
    pub(crate) const fn origins_touching(self, shape: Self) -> Self {
        Self::new(self.x - shape.right(), self.y - shape.bottom(), self.w + shape.w, self.h + shape.h)
    }

    /// This rectangle as it lies once `frame` is mirrored along `axis`.
    pub(crate) fn mirrored(self, axis: Axis, frame: Size) -> Self {
        self + axis.offset(frame.on(axis) - self.end(axis) - self.start(axis))
    }
}

impl Add<Point> for Rect {
    type Output = Self;
    fn add(self, offset: Point) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.w, self.h)
    }
}
