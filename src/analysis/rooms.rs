//! Where a player can cross from one level into another, and where it then stands.

use crate::game::{Interval, Stage, SurfaceFinder, ThingStates};
use crate::geometry::{Axis, Point, Rect, Side};

/// Of an exit that lies along a level's edge.
pub const EDGE_EXIT: i32 = 2;
/// How far from where it is wanted a player may be stood on the ground.
const MOST_STRAY: i32 = 96;

/// An exit, and where the player's frame is put in the next level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub exit: Rect,
    pub arrival: Point,
}

/// The platforms near `area`, and whether each is a Solid. One that can be opened or broken is left out.
fn ground(stage: &Stage, area: Rect) -> Vec<(Rect, bool)> {
    let lasts = |id| {
        stage
            .thing(id)
            .is_some_and(|thing| thing.traits().lock.is_none() && !thing.traits().breaks && thing.path().is_none())
    };
    let mut finder = SurfaceFinder::default();
    let things = ThingStates::default();
    let surfaces = finder.near(stage, &things, area, Interval::default()).filter(|surface| lasts(surface.thing));
    surfaces.map(|surface| (surface.sweep.from, surface.is_solid())).collect()
}

/// Where the frame goes for a player with its soles at `wanted`: on the nearest ground that has room for it, if any is near.
pub fn standing_place(stage: &Stage, wanted: Point) -> Point {
    let soles = stage.player.soles();
    let frame_for = |at: Point| inside(stage, at - soles.corner() - soles.size().bottom_centre());
    let near = ground(stage, Rect::point(wanted).grown(MOST_STRAY).dilated(stage.rig.body).grown(stage.player.size.h));
    let is_free = |at: Point| !near.iter().any(|&(rect, is_solid)| is_solid && rect.overlaps(stage.rig.body + at));
    let on_top = |&(top, _): &(Rect, bool)| {
        let middle = top.centre().x;
        let across = [
            wanted.x.clamp(top.x, top.right()),
            (top.x + soles.w / 2).min(middle),
            (top.right() - soles.w / 2).max(middle),
        ];
        across
            .map(|x| frame_for(Point::new(x, top.y)))
            .into_iter()
            .filter(move |at| (soles + *at).overlaps_on(Axis::X, top) && at.y + soles.bottom() == top.y)
    };
    let loose = frame_for(wanted);
    let distance = |at: &Point| (at.x - loose.x).abs() + (at.y - loose.y).abs();
    let mut places: Vec<_> = near.iter().flat_map(on_top).filter(|at| distance(at) <= MOST_STRAY).collect();
    places.sort_by_key(distance);
    places.into_iter().find(|&at| is_free(at)).unwrap_or(loose)
}

/// Keeps a frame clear of the exits along the level's edges.
fn inside(stage: &Stage, at: Point) -> Point {
    let room = stage.level.bounds().grown(-2 * EDGE_EXIT);
    let [x, y] =
        Axis::BOTH.map(|axis| at.on(axis).min(room.end(axis) - stage.player.size.on(axis)).max(room.start(axis)));
    Point::new(x, y)
}

/// The side of `rect` that lies along some of `other`.
pub fn butting_side(rect: Rect, other: Rect) -> Option<Side> {
    Side::ALL
        .into_iter()
        .find(|&side| rect.edge(side) == other.edge(side.opposite()) && rect.overlaps_on(side.axis().other(), other))
}

/// The ways out of `from` by `side` into `to`, whose corner is at `offset` from its own: one for each opening that both have.
pub fn crossings(from: &Stage, to: &Stage, offset: Point, side: Side) -> Vec<Crossing> {
    let along = side.axis().other();
    let bounds = from.level.bounds();
    let Some(strip) = bounds.face(side).grown(EDGE_EXIT).intersection((to.level.bounds() + offset).grown(EDGE_EXIT))
    else {
        return Vec::new();
    };
    let theirs = ground(to, strip + -offset).into_iter().map(|(rect, is_solid)| (rect + offset, is_solid));
    let walls =
        ground(from, strip).into_iter().chain(theirs).filter(|&(rect, is_solid)| is_solid && rect.overlaps(strip));
    let mut walls: Vec<_> = walls.map(|(rect, _)| [rect.start(along), rect.end(along)]).collect();
    let shared = [bounds, to.level.bounds() + offset];
    let end = shared[0].end(along).min(shared[1].end(along));
    walls.push([end, end]);
    walls.sort_unstable();

    let mut crossings = Vec::new();
    let mut open = shared[0].start(along).max(shared[1].start(along));
    for [start, stop] in walls {
        let length = start.min(end) - open;
        if length >= from.rig.body.size().on(along).max(1) {
            let corner = side.axis().offset(bounds.edge(side)) + along.offset(open);
            let exit =
                Rect::spanning(corner, corner + along.offset(length) - side.axis().offset(side.outward() * EDGE_EXIT));
            crossings.push(Crossing { exit, arrival: arrival(to, exit + -offset, side) });
        }
        open = open.max(stop);
    }
    crossings
}

/// One that walks in stands at the foot of the opening, one that comes up stands beside it, and one that falls goes on falling.
fn arrival(to: &Stage, exit: Rect, leaves_by: Side) -> Point {
    let foot = exit.corner() + exit.size().bottom_centre();
    if leaves_by == Side::Bottom { inside(to, foot - to.player.size.bottom_centre()) } else { standing_place(to, foot) }
}
