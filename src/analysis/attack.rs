//! The timing and the reach of an attack, and why a swing missed.

use std::ops::Range;

use super::coverage::boxes_in;
use crate::game::{Event, Figure, Game, Part, Purpose, Run};
use crate::geometry::{Axis, Edges, Rect};
use crate::model::{Animation, BoxKind, Condition, Layer, Sprite, ThingId};

/// A virus further than this from the Attack boxes was not what the swing was for.
const MOST_MISS: i32 = 40;
const MOST_SWINGS: usize = 100;

/// In ticks, from the first on which the animation has an Attack box to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub start_up: u32,
    pub active: u32,
    pub recovery: u32,
    /// How far the Attack boxes go past the front of the Death boxes, in pixels.
    pub reach: i32,
}

impl Timing {
    /// `None` if no frame of it has an Attack box.
    pub fn of(sprite: &Sprite, animation: &Animation) -> Option<Self> {
        let front = |kind, frame: &u32| boxes_in(sprite, kind, *frame).map(Rect::right).max();
        let is_active = |frame: &u32| front(&BoxKind::Attack, frame).is_some();
        let first = animation.frames.iter().position(is_active)?;
        let last = animation.frames.iter().rposition(is_active)?;
        let reach = |frame| {
            Some(front(&BoxKind::Attack, frame)? - front(&BoxKind::Death, frame).unwrap_or(sprite.soles().right()))
        };
        let ticks = |frames: usize| (frames as u32).saturating_mul(animation.ticks);
        Some(Self {
            start_up: ticks(first),
            active: ticks(last + 1 - first),
            recovery: ticks(animation.frames.len() - 1 - last),
            reach: animation.frames.iter().filter_map(reach).max()?,
        })
    }

    pub fn describe(self) -> String {
        let Self { start_up, active, recovery, reach } = self;
        format!("Start-up {start_up}, active {active}, recovery {recovery} ticks. Reach {reach} px.")
    }
}

/// A swing that struck nothing, where it came nearest to a virus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissedSwing {
    /// Of the attempt.
    pub tick: u32,
    pub virus: ThingId,
    pub own: Rect,
    pub other: Rect,
    pub why: SwingMiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwingMiss {
    Short(i32),
    Past(i32),
    High(i32),
    Low(i32),
    Armored,
    Spared,
    /// The player was hit this many ticks before the Attack box came out.
    Late(u32),
}

impl SwingMiss {
    pub fn describe(self) -> String {
        match self {
            Self::Short(pixels) => format!("{pixels} px short"),
            Self::Past(pixels) => format!("{pixels} px past it"),
            Self::High(pixels) => format!("{pixels} px too high"),
            Self::Low(pixels) => format!("{pixels} px too low"),
            Self::Armored => "stopped by its armor".into(),
            Self::Spared => "within its mercy".into(),
            Self::Late(1) => "1 tick too late".into(),
            Self::Late(ticks) => format!("{ticks} ticks too late"),
        }
    }
}

/// The swings that begin in `ticks`, and miss a virus narrowly.
pub fn missed_swings(run: &Run, ticks: &Range<u32>) -> Vec<MissedSwing> {
    let swings = run.marks().iter().filter(|mark| mark.event == Event::Swing && ticks.contains(&mark.tick));
    swings.take(MOST_SWINGS).filter_map(|mark| missed_swing(run, mark.tick)).collect()
}

fn missed_swing(run: &Run, began: u32) -> Option<MissedSwing> {
    let player = &run.stage().player;
    let Timing { start_up, active, .. } = Timing::of(player, player.attack()?)?;
    let out = began.saturating_add(start_up);
    let mut has_struck = false;
    let mut misses = Vec::new();
    run.revisit(began..out.saturating_add(active), |tick, game| {
        has_struck |= game.events.has(Event::Strike);
        let is_harmed = game.events.has(Event::Hurt) || game.events.has(Event::Death);
        let hit = game
            .contacts()
            .iter()
            .find(|contact| is_harmed && (contact.part, contact.layer) == (Part::Death, Layer::Virus));
        match hit.filter(|_| tick < out) {
            Some(hit) => misses.push(MissedSwing {
                tick,
                virus: hit.thing,
                own: hit.own.to(),
                other: hit.other.to(),
                why: SwingMiss::Late(out - tick),
            }),
            None => misses.extend(nearest_miss(game, tick)),
        }
    });
    misses.into_iter().min_by_key(|miss| miss.own.gap(miss.other).max(0)).filter(|_| !has_struck)
}

fn nearest_miss(game: &Game, tick: u32) -> Option<MissedSwing> {
    let stage = &game.stage;
    let state = &game.state;
    let own = Rect::around(game.figure().sweeps(Purpose::Attacking).map(|sweep| sweep.to()))?;
    let viruses = stage.near(Layer::Virus, own.grown(MOST_MISS)).filter(|&(id, _)| !state.is_gone(id));
    let boxes = viruses.flat_map(|(id, virus)| {
        let figure = Figure::thing(stage, virus, state.tick);
        figure.sweeps(Purpose::Struck).map(move |other| (id, figure.sprite.armored, other.to()))
    });
    let (virus, is_armored, other) =
        boxes.filter(|&(.., other)| own.gap(other) <= MOST_MISS).min_by_key(|&(.., other)| own.gap(other))?;
    // With strict edges, boxes that touch are still a pixel from a hit.
    let short_by = |axis| own.gap_on(axis, other) + i32::from(stage.level.settings().edges == Edges::Strict);
    let [across, down] = Axis::BOTH.map(short_by);
    let why = match across.max(down) {
        ..=0 if is_armored => SwingMiss::Armored,
        ..=0 if state.things.is(virus, Condition::Spared) => SwingMiss::Spared,
        ..=0 => return None,
        _ if across < down && own.y < other.y => SwingMiss::High(down),
        _ if across < down => SwingMiss::Low(down),
        _ if (other.centre().x - own.centre().x) * state.player.facing.sign() > 0 => SwingMiss::Short(across),
        _ => SwingMiss::Past(across),
    };
    Some(MissedSwing { tick, virus, own, other, why })
}
