//! Many small platforms and zones as a few large ones, for an engine that makes a body of each.

use crate::geometry::{Axis, Point, Rect, Size};
use crate::model::{PlatformKind, Thing};

/// A shape is compared with only this many sorts, so that a level whose shapes all differ takes no longer.
const MOST_COMPARED: usize = 256;

/// Those that are alike and abut become one, first across and then down. They lose their art.
///
/// A OneWay is not joined to one below it, since each top counts. Slopes, and blocks that give way, stay as they are.
pub fn merged(shapes: impl IntoIterator<Item = Thing>) -> impl Iterator<Item = Thing> {
    let mut groups = Vec::<(Thing, Vec<Rect>)>::new();
    for mut shape in shapes {
        let Some(rect) = shape.rect() else { continue };
        shape.set_rect(Rect::at(Point::ZERO, Size::UNIT));
        shape.set_sprite(None);
        shape.set_source(None);
        match groups.iter_mut().rev().take(MOST_COMPARED).find(|(sort, _)| sort.plays_as(&shape)) {
            Some((_, rects)) => rects.push(rect),
            None => groups.push((shape, vec![rect])),
        }
    }
    groups.into_iter().flat_map(|(sort, mut rects)| {
        let traits = sort.traits();
        if traits.slope.is_none() && traits.crumble.is_none() && !traits.breaks {
            join(&mut rects, Axis::X);
            if sort.platform_kind() != Some(PlatformKind::OneWay) {
                join(&mut rects, Axis::Y);
                join(&mut rects, Axis::X);
            }
        }
        rects.into_iter().map(move |rect| {
            let mut shape = sort.clone();
            shape.set_rect(rect);
            shape
        })
    })
}

/// A rectangle that can grow over others of its sort.
pub trait Joinable {
    type Sort: Ord;

    fn rect(&self) -> Rect;

    fn sort(&self) -> Self::Sort;

    /// Grows over `next`, which it touches, unless something else keeps them apart. Says whether it did.
    fn take_in(&mut self, next: &Self) -> bool;
}

impl Joinable for Rect {
    type Sort = ();

    fn rect(&self) -> Rect {
        *self
    }

    fn sort(&self) {}

    fn take_in(&mut self, next: &Self) -> bool {
        *self = self.union(*next);
        true
    }
}

/// Grows each along one axis, over those of its own sort and breadth that touch it.
pub fn join<T: Joinable>(all: &mut Vec<T>, along: Axis) {
    let lane = |one: &T| (one.sort(), one.rect().start(along.other()), one.rect().end(along.other()));
    all.sort_by_key(|one| (lane(one), one.rect().start(along)));
    all.dedup_by(|next, grown| {
        let touches = lane(next) == lane(grown) && next.rect().start(along) <= grown.rect().end(along);
        if touches { grown.take_in(next) } else { false }
    });
}
