//! A route along the ground that a thing stands on.

use super::tiles::merging::join;
use crate::game::{Interval, Stage, SurfaceFinder, ThingStates};
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{Decimal, FieldPath, Flip, Path, Record, Thing, Value};

/// How far under its soles the ground may be, and how far each way it is followed.
const MOST_DROP: i32 = 64;
const MOST_RANGE: i32 = 4096;
const SPEED: f64 = 0.5;

/// `thing`, going from one end of its ground to the other and turning round. It is where it was when the level begins.
/// `None` if there is no level ground under it with room to walk on.
pub fn patrolling(stage: &Stage, thing: &Thing) -> Option<Thing> {
    let sprite = stage.sprites.of(thing);
    // It must fit whichever way it faces.
    let soles = sprite.soles().union(Flip::X.apply(sprite.soles(), sprite.size)) + thing.place(0);
    let around = soles.grown_by(MOST_RANGE, MOST_DROP + sprite.size.h);
    let mut finder = SurfaceFinder::default();
    let things = ThingStates::default();
    let is_still = |id| stage.thing(id).is_some_and(|platform| platform.path().is_none());
    let near: Vec<_> =
        finder.near(stage, &things, around, Interval::default()).filter(|surface| is_still(surface.thing)).collect();

    let middle = soles.centre().x;
    let is_under =
        |top: &Rect| (top.x..top.right()).contains(&middle) && (soles.y..=soles.bottom() + MOST_DROP).contains(&top.y);
    let ground = near.iter().map(|surface| surface.sweep.from).filter(is_under).map(|top| top.y).min()?;
    let tops = near.iter().map(|surface| surface.sweep.from.face(Side::Top));
    let mut stretches: Vec<_> = tops.filter(|top| top.y == ground).collect();
    join(&mut stretches, Axis::X);
    let mut stretch = stretches.into_iter().find(is_under)?;
    let height = soles.bottom() - thing.place(0).y;
    for wall in near.iter().filter(|surface| surface.is_solid()).map(|surface| surface.sweep.from) {
        if wall.y < ground && wall.bottom() > ground - height {
            if wall.right() <= middle {
                stretch = stretch.with_edge(Side::Left, stretch.x.max(wall.right()));
            }
            if wall.x > middle {
                stretch = stretch.with_edge(Side::Right, stretch.right().min(wall.x));
            }
        }
    }

    let length = Some(stretch.w - soles.w).filter(|&length| length > 0)?;
    let gone = (soles.x - stretch.x).clamp(0, length);
    let mut path = thing.path().cloned().unwrap_or_else(Path::defaults).rerouted([Point::new(length, 0)]);
    path.set_field(&FieldPath::to("loops"), Value::Flag(false));
    path.speed = thing.path().map_or(Decimal::new(SPEED), |old| old.speed);
    path.phase = (f64::from(gone) / path.speed.get()) as u32;
    path.turns = true;
    let mut patrolling = thing.clone();
    patrolling.at = thing.place(0) + Point::new(stretch.x - soles.x, ground - soles.bottom());
    patrolling.set_flip(Flip::None);
    patrolling.set_path(Some(path));
    Some(patrolling)
}
