//! Many small platforms and zones as a few large ones, for an engine that makes a body of each.

use crate::geometry::{Axis, Point, Rect, Size};
use crate::model::{PlatformKind, Thing};

/// A shape is compared with only this many sorts, so that a level whose shapes all differ takes no longer.
const MOST_COMPARED: usize = 256;

/// Those that are alike and abut become one, first across and then down. They lose their art.
///
/// A OneWay is not joined to one below it, since each top counts. Slopes, and blocks that give way, stay as they are.
pub fn merged(shapes: impl IntoIterator<Item = Thing>) -> Vec<Thing> {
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
    let mut all = Vec::new();
    for (sort, mut rects) in groups {
        let traits = sort.traits();
        if traits.slope.is_none() && traits.crumble.is_none() && !traits.breaks {
            join(&mut rects, Axis::X);
            if sort.platform_kind() != Some(PlatformKind::OneWay) {
                join(&mut rects, Axis::Y);
                join(&mut rects, Axis::X);
            }
        }
        all.extend(rects.into_iter().map(|rect| {
            let mut shape = sort.clone();
            shape.set_rect(rect);
            shape
        }));
    }
    all
}

/// Grows each along one axis, over those of its own breadth that touch it.
fn join(rects: &mut Vec<Rect>, along: Axis) {
    let lane = |rect: &Rect| [rect.start(along.other()), rect.end(along.other())];
    rects.sort_unstable_by_key(|rect| (lane(rect), rect.start(along)));
    rects.dedup_by(|next, grown| {
        let joins = lane(next) == lane(grown) && next.start(along) <= grown.end(along);
        if joins {
            *grown = grown.union(*next);
        }
        joins
    });
}
