//! Gives a level the ground, start and goal that its map lacks.

use crate::formats::Notes;
use crate::game::{Contact, Part, Stage, State};
use crate::geometry::{Point, Rect};
use crate::model::{Layer, Level, PlatformKind, Sprites, Thing, ThingId};

/// The most places that are tried on one platform, and in all.
const PER_PLATFORM: i32 = 64;
const MOST_TRIES: usize = 20_000;

pub fn complete(level: &mut Level, sprites: &Sprites, has_start: bool, notes: &mut Notes) {
    let bounds = level.bounds();
    let size = sprites.of(level.start()).size;
    if level.count(Layer::Platform) == 0 {
        level.add([Thing::platform(Rect::new(0, bounds.h, bounds.w, size.h), PlatformKind::Solid, None)]);
        notes.add("Nothing was solid, so a floor was put along the bottom");
    }
    let stage = Stage::new(level, sprites);
    let mut places = places_to_stand(&stage);
    if !has_start {
        // The leftmost, and of those the lowest.
        places.sort_by_key(|at| (at.x, -at.y));
        let at = first_free(&stage, &places).unwrap_or(Point::ZERO);
        level.change([ThingId::START], |start| start.at = at);
        notes.add("There was no start, so it was put on the first ground from the left");
    }
    if level.goal().is_none() {
        let start = level.start().at;
        places.sort_by_key(|at| (std::cmp::Reverse((at.x - start.x).abs()), (at.y - start.y).abs()));
        let apart = first_free(&stage, &places).filter(|&at| !Rect::at(at, size).touches(Rect::at(start, size)));
        let at_far_edge = Point::new(if start.x < bounds.w / 2 { (bounds.w - size.w).max(0) } else { 0 }, start.y);
        level.add([Thing::goal(Rect::at(apart.unwrap_or(at_far_edge), size), None)]);
        notes.add("There was no goal, so it was put on the ground furthest from the start");
    }
}

/// Places for the frame along each platform's top, inside the level.
fn places_to_stand(stage: &Stage) -> Vec<Point> {
    let soles = stage.player.soles();
    let mut places = Vec::new();
    for rect in stage.level.layer(Layer::Platform).filter_map(|(_, platform)| platform.rect()) {
        let room = (rect.w - soles.w).max(0);
        let steps = (room / soles.w).clamp(1, PER_PLATFORM);
        let along = (0..=steps).map(|step| rect.x + (i64::from(room) * i64::from(step) / i64::from(steps)) as i32);
        places.extend(along.map(|x| Point::new(x - soles.x, rect.y - soles.bottom())));
    }
    let bounds = stage.level.bounds();
    let (inside, above): (Vec<_>, Vec<_>) =
        places.into_iter().partition(|&at| bounds.encloses(stage.player.frame() + at));
    // Ground that reaches the level's top is a roof, and is stood on only if there is nothing else.
    if first_free(stage, &inside).is_some() {
        inside
    } else {
        above.into_iter().filter(|at| (0..bounds.w).contains(&at.x)).collect()
    }
}

fn first_free(stage: &Stage, places: &[Point]) -> Option<Point> {
    let is_free = |&at: &Point| {
        let is_harmful = |contact: &Contact| contact.layer == Layer::Virus && contact.part != Part::Feet;
        stage.freed(at) == at && !stage.touching(&State::starting(stage, at)).iter().any(is_harmful)
    };
    places.iter().copied().take(MOST_TRIES).find(is_free)
}
