//! What is worth marking along a trail: near misses, and where a simpler collision test would have gone wrong.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::attack::{self, MissedSwing};
use super::bisect::least_that;
use crate::game::{Contact, Event, Figure, Game, Part, Player, Purpose, Run};
use crate::geometry::{Edges, Point, Rect, Side, Subpixels, Sweep};
use crate::model::{Layer, ThingId};

/// The widest clearance that counts as a near miss.
const NEAR: i32 = 12;
/// No picture could show more than this of one kind.
const MOST: usize = 200;
const MOST_BOXES: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub near_misses: Vec<NearMiss>,
    /// Where the whole frame, as one hitbox, would have met a virus that the Death boxes missed.
    pub big_box_deaths: Vec<Rect>,
    pub disagreements: Vec<Disagreement>,
    pub missed_swings: Vec<MissedSwing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearMiss {
    pub tick: u32,
    /// The pixels between the two boxes where they were closest. It is 0 if they touched, or worse.
    pub clearance: i32,
    pub own: Rect,
    pub other: Rect,
}

/// A contact for which the centre test, on one big box after its whole move, names another side than the continuous one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disagreement {
    pub frame: Rect,
    pub swept: Side,
    pub centre: Side,
}

/// The player going by one virus.
struct Approach {
    last_tick: u32,
    closest: Option<NearMiss>,
    hit: bool,
    frame_hit: Option<Rect>,
}

impl Findings {
    pub fn of(run: &Run, ticks: Range<u32>) -> Self {
        let mut findings = Self { missed_swings: attack::missed_swings(run, &ticks), ..Self::default() };
        let mut passes = BTreeMap::new();
        let mut known = Vec::new();
        let mut before = run.seek(ticks.start.saturating_sub(1)).state.player;
        run.revisit(ticks, |tick, game| {
            watch_viruses(game, tick, &mut passes);
            for (_, pass) in passes.extract_if(.., |_, pass| pass.last_tick < tick) {
                findings.end(pass);
            }

            let contacts = &game.contacts()[..game.contacts().len().min(MOST)];
            let fresh = contacts.iter().filter(|contact| !known.contains(&contact.key()));
            findings.disagreements.extend(fresh.filter_map(|contact| disagreement(game, &before, contact)));
            findings.disagreements.truncate(MOST);
            known.clear();
            known.extend(contacts.iter().map(Contact::key));
            before = game.state.player;
        });
        for pass in passes.into_values() {
            findings.end(pass);
        }
        findings
    }

    fn end(&mut self, pass: Approach) {
        if !pass.hit {
            self.near_misses.extend(pass.closest.filter(|_| self.near_misses.len() < MOST));
            self.big_box_deaths.extend(pass.frame_hit.filter(|_| self.big_box_deaths.len() < MOST));
        }
    }
}

fn watch_viruses(game: &Game, tick: u32, passes: &mut BTreeMap<ThingId, Approach>) {
    let stage = &game.stage;
    let edges = stage.level.settings().edges;
    let player = game.figure();
    let frame = player.sweep(stage.player.frame());
    let near = stage.near(Layer::Virus, player.sweep(stage.player.extent()).bounds().grown(NEAR));
    let was_spared = game.state.player.is_spared() && !game.events.has(Event::Hurt);
    for (id, thing) in near.filter(|&(id, _)| !game.state.is_gone(id) && !was_spared).take(MOST) {
        let pass = passes.entry(id).or_insert(Approach { last_tick: tick, closest: None, hit: false, frame_hit: None });
        pass.last_tick = tick;
        pass.hit |= game
            .contacts()
            .iter()
            .any(|contact| contact.thing == id && matches!(contact.part, Part::Death | Part::Feet));
        let own: Vec<_> = player.sweeps(Purpose::Dying).collect();
        let others: Vec<_> = Figure::thing(stage, thing, game.state.tick).sweeps(Purpose::Harming).collect();
        if let Some(hit) = others.iter().find_map(|&other| frame.hit(other, edges)) {
            pass.frame_hit.get_or_insert(frame.at(hit.time));
        }
        let misses = nearest(&others, &own).cartesian_product(nearest(&own, &others));
        let misses = misses.filter_map(|(other, own)| near_miss(tick, own, other));
        pass.closest = pass.closest.into_iter().chain(misses).min_by_key(|miss| miss.clearance);
    }
}

/// Those of `boxes` that come nearest to `others`. Trying every pair of two sprites' boxes could take too long.
fn nearest(boxes: &[Sweep], others: &[Sweep]) -> std::vec::IntoIter<Sweep> {
    let others = Rect::around(others.iter().map(|other| other.bounds())).unwrap_or_default();
    boxes.iter().copied().k_smallest_by_key(MOST_BOXES, |own| own.bounds().gap(others))
}

fn near_miss(tick: u32, own: Sweep, other: Sweep) -> Option<NearMiss> {
    let hit_within = |pixels| Sweep { from: own.from.grown(pixels), ..own }.hit(other, Edges::Inclusive);
    let clearance = least_that(|pixels| hit_within(pixels - 1).is_some(), NEAR + 1)? - 1;
    let time = hit_within(clearance)?.time;
    Some(NearMiss { tick, clearance, own: own.at(time), other: other.at(time) })
}

fn disagreement(game: &Game, before: &Player, contact: &Contact) -> Option<Disagreement> {
    let frame = game.stage.player.frame();
    let frame = match contact.part {
        Part::Shot | Part::Bonus | Part::Attack => return None,
        Part::Death => frame + game.state.player.at,
        // A game with one box moves it all the way, into the platform, and only then asks for the side.
        _ => {
            let whole = |speed: Subpixels| speed.ceil() * speed.0.signum();
            frame + game.moved_from + Point::new(whole(before.across.speed), whole(before.down.speed))
        }
    };
    let centre = frame.side_of(contact.other.to()).filter(|&side| side != contact.side)?;
    // Walking from one platform onto the next is no collision for either test.
    (contact.part != Part::Feet || !before.grounded).then_some(Disagreement { frame, swept: contact.side, centre })
}
