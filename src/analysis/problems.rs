//! What is wrong, or probably wrong, with a level or a sprite.

use std::borrow::Cow;
use std::collections::BTreeSet;

use strum::{IntoStaticStr, VariantArray};

use super::coverage;
use crate::game::{Attempt, Part, Stage, State};
use crate::geometry::{Axis, Rect};
use crate::model::tiles::{CellId, TileLayer};
use crate::model::{BoxKind, Layer, Named, Pose, Role, Sprite, Thing, ThingId};

/// After this many problems of one kind in a level, the rest are only counted.
const MOST_OF_A_KIND: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    Unreadable,
    MissingSprite,
    MissingFrame,
    StartInSolid,
    StartOnVirus,
    ReplayChanged,
    Unbeatable,
    MissingKey,
    TooFewPickups,
    BrokenExit,
    CheckpointTrap,
    Undecided,
    DeadEnd,
    KeyBehindDoor,
    UnreachableLevel,
    NoGoal,
    NoFeet,
    OutsideLevel,
    Duplicate,
    Phantom,
    OpenRing,
    DeathOutsideBonus,
    OffCentre,
    FrameWithoutDeath,
}

impl Code {
    /// What a picture calls a problem that only solving finds.
    pub fn caption(self) -> Option<&'static str> {
        Some(match self {
            Self::Unbeatable => "no way out",
            Self::Undecided => "undecided",
            Self::CheckpointTrap => "no win from here",
            Self::DeadEnd => "dead end",
            Self::KeyBehindDoor => "its key is behind it",
            Self::UnreachableLevel => "cannot be reached",
            _ => return None,
        })
    }

    fn severity(self) -> Severity {
        use Code::*;
        match self {
            Unreadable | MissingSprite | MissingFrame | StartInSolid | StartOnVirus | ReplayChanged | Unbeatable
            | MissingKey | TooFewPickups | BrokenExit | CheckpointTrap => Severity::Error,
            Undecided | DeadEnd | KeyBehindDoor | UnreachableLevel | NoGoal | NoFeet | OutsideLevel | Duplicate
            | Phantom | OpenRing | DeathOutsideBonus | OffCentre | FrameWithoutDeath => Severity::Warning,
        }
    }
}

/// Where in its document a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Whole,
    Thing(ThingId),
    /// A sprite's box, by its place in the list.
    Box(usize),
}

/// Where the player meets a problem, and a run that gets there.
#[derive(Clone, Debug, PartialEq)]
pub struct Witness {
    pub place: Rect,
    pub run: Option<Attempt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub code: Code,
    pub severity: Severity,
    pub spot: Spot,
    pub message: String,
    pub witness: Option<Witness>,
}

impl Problem {
    pub fn new(code: Code, spot: Spot, message: impl Into<String>) -> Self {
        Self { code, severity: code.severity(), spot, message: message.into(), witness: None }
    }

    pub fn shown_by(self, witness: Witness) -> Self {
        Self { witness: Some(witness), ..self }
    }
}

/// A thing as messages name it.
pub fn describe(thing: &Thing) -> String {
    let sprite = thing.sprite().filter(|name| thing.rect().is_none() && ***name != *thing.layer().name());
    let name = sprite.map(|name| &**name).or(thing.traits().lock.as_deref());
    let named = name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
    format!("the {}{named} at {}, {}", thing.noun(), thing.at.x, thing.at.y)
}

pub fn in_level(stage: &Stage) -> Vec<Problem> {
    let level = &stage.level;
    let mut problems = at_start(stage);
    problems.extend(missing_frames(stage));
    if !stage.has_end() {
        problems.push(Problem::new(Code::NoGoal, Spot::Whole, "the level has no goal, so it cannot be won"));
    }
    let is_outside = |thing: &Thing| {
        let frame = stage.sprites.frame_of(thing);
        let route = thing.path().into_iter().flat_map(|path| path.leg_bounds()).map(|leg| leg.dilated(frame));
        !thing.is_backdrop() && !route.chain([frame]).any(|covered| covered.touches(level.bounds()))
    };
    let outside = level.things().filter(|(_, thing)| is_outside(thing)).collect();
    problems.extend(report(Code::OutsideLevel, outside, "is outside the level"));

    let has_no_key = |door: &Thing| door.traits().lock.as_deref().is_some_and(|lock| stage.keys(lock).is_empty());
    let locked: Vec<_> = stage.all(has_no_key).collect();
    problems.extend(report(
        Code::MissingKey,
        locked.iter().map(|(id, door)| (*id, &**door)).collect(),
        "has a lock that no pickup opens",
    ));
    let needs = level.needs();
    let pickups = level.count(Layer::Pickup);
    if needs as usize > pickups {
        let message = format!("the goal needs {needs} pickups, and the level has {pickups}");
        problems.push(Problem::new(Code::TooFewPickups, Spot::Thing(ThingId::GOAL), message));
    }
    problems.extend(report(Code::Duplicate, duplicates(stage), "lies exactly on a copy of itself"));
    problems
}

/// The first cell of each layer, and each piece of scenery, that shows a frame which its sheet lacks.
fn missing_frames(stage: &Stage) -> Vec<Problem> {
    let count_of =
        |name: &str| stage.sprites.get(name).filter(|sprite| sprite.grid().is_some()).map(Sprite::frame_count);
    let of_layer = |(layer, TileLayer { tileset, rows, .. }): (usize, &TileLayer)| {
        let count = count_of(tileset)?;
        let at = rows.first_from_frame(count)?;
        let message = format!(
            "row {}, column {}: there is no frame {}; {tileset} has frames 0 to {}",
            at.y,
            at.x,
            rows.get(at).frame()?,
            count - 1
        );
        Some(Problem::new(Code::MissingFrame, Spot::Thing(CellId { layer, shape: 0, at }.into()), message))
    };
    let strays = stage.level.layer(Layer::Scenery).filter(|(_, thing)| {
        thing
            .fixed_frame()
            .is_some_and(|frame| thing.sprite().and_then(|name| count_of(name)).is_some_and(|count| frame >= count))
    });
    let of_scenery = report(Code::MissingFrame, strays.collect(), "shows a frame that its sheet lacks");
    stage.level.tiles().iter().enumerate().filter_map(of_layer).chain(of_scenery).collect()
}

fn report(code: Code, things: Vec<(ThingId, &Thing)>, fault: &str) -> Vec<Problem> {
    let problem = |&(id, thing)| Problem::new(code, Spot::Thing(id), format!("{} {fault}", describe(thing)));
    let mut problems: Vec<_> = things.iter().take(MOST_OF_A_KIND).map(problem).collect();
    if let Some(last) = problems.last_mut().filter(|_| things.len() > MOST_OF_A_KIND) {
        last.message += &format!(", and so for {} more things", things.len() - MOST_OF_A_KIND);
    }
    problems
}

fn at_start(stage: &Stage) -> Vec<Problem> {
    let contacts = stage.touching(&State::starting(stage, stage.level.start().at));
    let met = || contacts.iter().filter_map(|contact| Some((contact, stage.thing(contact.thing)?)));
    let buried = met().find(|(contact, thing)| thing.is_solid() && contact.own.to().overlaps(contact.other.to()));
    let struck = met().find(|(contact, _)| contact.part == Part::Death);
    let found = [(Code::StartInSolid, "inside", buried), (Code::StartOnVirus, "on", struck)];
    let problem = |(code, place, met): (_, _, Option<(_, Cow<Thing>)>)| {
        Some(Problem::new(
            code,
            Spot::Thing(ThingId::START),
            format!("the player starts {place} {}", describe(&met?.1)),
        ))
    };
    found.into_iter().filter_map(problem).collect()
}

/// Each thing that differs from an earlier one in nothing but its props and comments.
fn duplicates(stage: &Stage) -> Vec<(ThingId, &Thing)> {
    let mut things: Vec<_> = stage.level.things().collect();
    things.sort_by_key(|(_, thing)| thing.at);
    let mut copies = Vec::new();
    for pile in things.chunk_by(|(_, a), (_, b)| a.at == b.at).filter(|pile| pile.len() > 1) {
        let mut seen = BTreeSet::new();
        for &(id, thing) in pile {
            let is_first = seen.insert(thing.rules_as_text());
            if !is_first {
                copies.push((id, thing));
            }
        }
    }
    copies.sort_by_key(|&(id, _)| id);
    copies
}

pub fn in_sprite(sprite: &Sprite, role: Role) -> Vec<Problem> {
    in_measured_sprite(sprite, role, &coverage::measure(sprite, role))
}

/// For a caller that has measured the sprite already.
pub fn in_measured_sprite(sprite: &Sprite, role: Role, frames: &[coverage::FrameCoverage]) -> Vec<Problem> {
    let spot =
        |kind: BoxKind| sprite.boxes.iter().position(|hitbox| hitbox.kind == kind).map_or(Spot::Whole, Spot::Box);
    let mut problems = Vec::new();
    let mut warn = |code, spot, message: &str| problems.push(Problem::new(code, spot, message));
    let is_player = role == Role::Player;

    if is_player && !sprite.has(&BoxKind::Feet) {
        warn(Code::NoFeet, Spot::Whole, "a player with no Feet box falls through every platform");
    }
    if BoxKind::TERRAIN.iter().all(|kind| sprite.has(kind)) && !sprite.is_ring() {
        let message = "Left and Right must each touch Head and Feet, or a Solid can slip in between them";
        warn(Code::OpenRing, spot(BoxKind::Left), message);
    }
    if let Some(kind) = off_centre(sprite).filter(|_| is_player && sprite.sheet.is_some()) {
        let message = format!("the {kind} box is off centre: it stays put when the art turns to face left");
        warn(Code::OffCentre, spot(kind), &message);
    }
    if let Some(at) = death_outside_bonus(sprite) {
        let message = "a Death box sticks out of the Bonus box, so a hit there comes with no graze first";
        warn(Code::DeathOutsideBonus, Spot::Box(at), message);
    }
    if let Some(frame) = frame_without_death(sprite, role) {
        let message =
            format!("frame {frame} is shown and has no Death box, though others have: nothing can hit it there");
        warn(Code::FrameWithoutDeath, spot(BoxKind::Death), &message);
    }
    let worst = coverage::worst(frames);
    if let Some(worst) = worst.filter(|worst| worst.phantom > coverage::MOST_PHANTOM) {
        let share = 100.0 * worst.phantom;
        let frame = worst.frame;
        let deadly = if role == Role::Tile { "Hazard" } else { "Death" };
        let message =
            format!("{share:.0}% of the {deadly} area is blank in frame {frame}, and a hit there will feel unfair");
        warn(Code::Phantom, spot(BoxKind::Death), &message);
    }
    problems
}

/// The first terrain box that is more than a pixel from its mirror image.
fn off_centre(sprite: &Sprite) -> Option<BoxKind> {
    let pairs = [[BoxKind::Feet, BoxKind::Feet], [BoxKind::Head, BoxKind::Head], [BoxKind::Left, BoxKind::Right]];
    let differ = |a: Rect, b: Rect| (a.x - b.x).abs().max((a.right() - b.right()).abs()) > 1;
    pairs.into_iter().find_map(|[own, twin]| {
        differ(sprite.first(&own)?, sprite.first(&twin)?.mirrored(Axis::X, sprite.size)).then_some(own)
    })
}

fn death_outside_bonus(sprite: &Sprite) -> Option<usize> {
    let frames = if sprite.has_boxes_by_frame() { 0..sprite.frame_count() } else { 0..1 };
    frames.into_iter().find_map(|frame| {
        let bonus = Rect::around(coverage::boxes_in(sprite, &BoxKind::Bonus, frame))?;
        sprite
            .boxes
            .iter()
            .position(|hitbox| hitbox.kind == BoxKind::Death && !bonus.encloses(hitbox.rect) && hitbox.is_in(frame))
    })
}

fn frame_without_death(sprite: &Sprite, role: Role) -> Option<u32> {
    let poses = Pose::ALL.iter().filter(|&&pose| {
        (role == Role::Player && sprite.can_show(pose)) || (role == Role::Virus && pose == Pose::Idle)
    });
    let shown = poses.flat_map(|&pose| sprite.animation(pose).map_or(&[0][..], |animation| &animation.frames));
    let shown: BTreeSet<u32> = shown.copied().collect();
    let has_death = |frame: &u32| coverage::boxes_in(sprite, &BoxKind::Death, *frame).next().is_some();
    shown.iter().copied().find(|frame| !has_death(frame)).filter(|_| shown.iter().any(has_death))
}
