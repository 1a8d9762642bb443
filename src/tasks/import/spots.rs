//! Gives a level the ground, start and goal that its map lacks.

use std::cmp::Reverse;
use std::iter;

use itertools::{Either, Itertools};

use super::Plan;
use crate::analysis::solver;
use crate::game::{Contact, Part, Stage, State};
use crate::geometry::{Point, Rect};
use crate::model::{Document, Layer, Level, MadeUp, PlatformKind, Thing, ThingId, ZoneKind};

/// The most places that are tried on one platform, on one slope, and in all.
const PER_PLATFORM: i32 = 64;
const PER_SLOPE: i32 = 8;
const MOST_TRIES: usize = 20_000;
/// The ticks that are played to find places for goals: for all of a file's levels, and at least for each, until
/// the levels are so many that this would come to more than the most.
const EXPLORING: usize = 300_000;
const LEAST_EXPLORING: usize = 30_000;
const MOST_EXPLORING: usize = 15_000_000;

/// Completes the plan's level `at`. `arrival` is where the player comes into it from another.
pub fn complete(plan: &mut Plan, at: usize, has_start: bool, arrival: Option<Point>) {
    let mut level = plan.levels[at].level.clone();
    let mut made_up = level.settings().made_up();
    // What was made up once stays where it was put, unless an infinite map has moved under it.
    let earlier = plan.earlier(&plan.levels[at].id);
    let earlier = earlier.as_ref().and_then(Document::level).filter(|earlier| earlier.bounds() == level.bounds());
    let kept = |part| earlier.filter(|earlier| earlier.settings().made_up().contains(&part));

    let bounds = level.bounds();
    let height = plan.sprites.of(level.start()).size.h;
    if tops(&Stage::new(&level, &plan.sprites)).next().is_none() {
        let mut floor = Thing::platform(Rect::new(0, bounds.h, bounds.w, height), PlatformKind::Solid, None);
        floor.set_source(plan.is_linked().then(|| "floor".into()));
        level.add([floor]);
        made_up.push(MadeUp::Floor);
        plan.notes.add("Nothing was solid, so a floor was put along the bottom");
    }
    if !has_start {
        let stage = Stage::new(&level, &plan.sprites);
        let still_free = kept(MadeUp::Start).and_then(|earlier| first_free(&stage, &[earlier.start().at]));
        let at = arrival.or(still_free).unwrap_or_else(|| start(&stage));
        level.change([ThingId::START], |start| start.at = at);
        if arrival.is_none() {
            made_up.push(MadeUp::Start);
            plan.notes.add("There was no start, so it was put on the first ground from the left");
        }
    }
    if level.goal().is_none() && !level.layer(Layer::Zone).any(|(_, zone)| zone.is_zone(&ZoneKind::Exit)) {
        let ticks = (EXPLORING / plan.levels.len()).max(LEAST_EXPLORING).min(MOST_EXPLORING / plan.levels.len());
        let rect =
            kept(MadeUp::Goal).and_then(Level::goal).unwrap_or_else(|| goal(&Stage::new(&level, &plan.sprites), ticks));
        level.add([Thing::goal(rect, None)]);
        made_up.push(MadeUp::Goal);
        plan.notes.add("There was no goal, so it was put on the furthest ground that the player was seen to reach");
    }
    level.settings_mut().set_made_up(|part| made_up.contains(&part));
    plan.levels[at].level = level;
}

/// The leftmost place, and of those the lowest.
fn start(stage: &Stage) -> Point {
    best_place_to_stand(stage, |at| (at.x, -at.y)).unwrap_or(Point::ZERO)
}

fn goal(stage: &Stage, ticks: usize) -> Rect {
    let bounds = stage.level.bounds();
    let start = Rect::at(stage.level.start().at, stage.player.size);
    let furthest_first = |at: &Point| (Reverse((at.x - start.x).abs() + (at.y - start.y).abs() / 2), *at);
    let is_apart = |&at: &Point| !Rect::at(at, start.size()).touches(start);
    let at_far_edge = Point::new(if start.x < bounds.w / 2 { (bounds.w - start.w).max(0) } else { 0 }, start.y);
    let is_inside = |at: &Point| (0..=bounds.w - start.w).contains(&at.x);
    let footholds = solver::footholds(stage, ticks).into_iter().filter(is_inside).sorted_by_key(furthest_first);
    let reached = first_free(stage, footholds.as_slice()).filter(is_apart);
    let at = reached.or_else(|| best_place_to_stand(stage, furthest_first).filter(is_apart));
    Rect::at(at.unwrap_or(at_far_edge), start.size())
}

/// The platforms in and round the level. Of a slope it gives a few columns, with those at its ends.
fn tops(stage: &Stage) -> impl Iterator<Item = Rect> {
    let around = stage.level.bounds().grown(4 * stage.player.size.h);
    let tops = stage.all(|thing| thing.layer() == Layer::Platform).flat_map(|(_, platform)| {
        let rect = stage.frame_of(&platform, 0);
        let Some(corner) = platform.traits().slope else { return Either::Left(iter::once(rect)) };
        let steps = (rect.w / stage.player.soles().w).clamp(1, PER_SLOPE);
        Either::Right(spread(rect.x, rect.w - 1, steps).map(move |x| corner.column(rect, x)))
    });
    tops.filter(move |top| top.touches(around))
}

/// From `first` to `first + length`, in even steps.
fn spread(first: i32, length: i32, steps: i32) -> impl Iterator<Item = i32> {
    (0..=steps).map(move |step| first + (i64::from(length) * i64::from(step) / i64::from(steps)) as i32)
}

/// Places for the frame along each platform's top. A layer of shaped tiles has too many to collect.
fn places_to_stand(stage: &Stage) -> impl Iterator<Item = Point> {
    let soles = stage.player.soles();
    tops(stage).flat_map(move |top| {
        let room = (top.w - soles.w).max(0);
        let steps = (room / soles.w).clamp(1, PER_PLATFORM);
        spread(top.x, room, steps).map(move |x| Point::new(x - soles.x, top.y - soles.bottom()))
    })
}

/// Of those that are free, the one of least `rank`.
fn best_place_to_stand<Rank: Ord>(stage: &Stage, rank: impl Fn(&Point) -> Rank) -> Option<Point> {
    let bounds = stage.level.bounds();
    let is_inside = |&at: &Point| bounds.encloses(stage.player.frame() + at);
    let is_above = |at: &Point| !is_inside(at) && (0..bounds.w).contains(&at.x);
    let best_of = |is_wanted: &dyn Fn(&Point) -> bool| {
        first_free(stage, places_to_stand(stage).filter(is_wanted).k_smallest_by_key(MOST_TRIES, &rank).as_slice())
    };
    // Ground that reaches the level's top is a roof, and is stood on only if there is nothing else.
    best_of(&is_inside).or_else(|| best_of(&is_above))
}

fn first_free(stage: &Stage, places: &[Point]) -> Option<Point> {
    let is_free = |&at: &Point| {
        let is_harmful = |contact: &Contact| {
            (contact.layer == Layer::Virus && contact.part != Part::Feet) || contact.part == Part::Death
        };
        !stage.is_buried(at) && !stage.touching(&State::starting(stage, at)).iter().any(is_harmful)
    };
    places.iter().copied().take(MOST_TRIES).find(is_free)
}
