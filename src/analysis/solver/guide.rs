//! Where a search heads: for the keys and pickups that it needs, and then for the goal or an exit.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::chart::{self, Chart, Going};
use super::estimate::{Estimator, Space};
use super::ways::Ways;
use crate::game::{Facing, State};
use crate::geometry::{Axis, Point, Rect};
use crate::model::{Layer, Thing, ThingId};

/// Each is looked at for every state, so only this many of each sort are.
const MOST_TARGETS: usize = 64;
/// How many legs are charted. After that the nearest like one serves.
const MOST_LEGS: usize = 96;
/// What a key or a pickup that is still to be fetched counts for, in ticks. Fetching one is always a gain.
const ERRAND: i64 = 100_000;
/// How many squares ahead show which way the player should go.
const FORESIGHT: usize = 24;

/// Which keys a search sets out to fetch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fetching {
    WhatSeemsNeeded,
    Everything,
}

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub thing: ThingId,
    pub places: Rect,
}

/// The keys and the pickups of a guide's lists that have been taken, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Taken {
    keys: u64,
    pickups: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Errand {
    Pickups,
    Keys,
    End,
}

/// The way to some targets, with the doors as they then are.
pub struct Leg {
    chart: Rc<Chart>,
    ways: Ways,
    pub space: Option<Rc<Space>>,
    pub targets: Vec<Target>,
}

impl Leg {
    pub fn ticks_from(&self, place: Point) -> i64 {
        self.ways.from(&self.chart, place).ticks()
    }

    pub fn is_likely_from(&self, place: Point) -> bool {
        self.ways.from(&self.chart, place).is_likely
    }

    pub fn route(&self, place: Point) -> impl Iterator<Item = (Rect, Going)> {
        self.ways.route(&self.chart, place)
    }
}

pub struct Advice {
    /// A guess at the ticks still to go.
    pub ticks: i64,
    pub errands: u32,
    pub leg: Rc<Leg>,
}

impl Advice {
    pub fn heading(&self, from: Point) -> Facing {
        let mut route = self.leg.route(from).map(|(places, _)| places.x).take(FORESIGHT);
        let here = route.next().unwrap_or(from.x);
        route.find_map(|x| Facing::of(x - here)).unwrap_or_default()
    }
}

pub struct Guide<'a> {
    pub estimator: &'a Estimator<'a>,
    ends: Vec<Target>,
    keys: Vec<Target>,
    /// Those that may be collected for a goal that needs some, and how many it needs.
    pickups: Vec<Target>,
    needed: u32,
    charts: RefCell<FxHashMap<u64, Rc<Chart>>>,
    legs: RefCell<FxHashMap<(Errand, Taken), Rc<Leg>>>,
}

impl<'a> Guide<'a> {
    /// `None` if the level has neither a goal nor an exit. `start` says which exits the player is already in.
    pub fn new(estimator: &'a Estimator<'a>, start: &State) -> Option<Self> {
        let stage = estimator.stage;
        let level = &stage.level;
        let target = |thing, rect: Rect, own: Rect| Target { thing, places: rect.origins_touching(own) };
        let exits: Vec<_> = stage.exits().filter_map(|(id, exit)| Some((id, exit.rect()?))).collect();
        let needed = if exits.is_empty() { level.needs() } else { 0 };
        let goal = level.thing(ThingId::GOAL).filter(|goal| goal.needs() == needed).and_then(Thing::rect);
        let mut ends: Vec<_> = goal.map(|goal| (ThingId::GOAL, goal)).into_iter().chain(exits).collect();
        if ends.iter().any(|&(id, _)| start.things.get(id).is_none()) {
            ends.retain(|&(id, _)| start.things.get(id).is_none());
        }
        let pickups = |is_wanted: &dyn Fn(&Thing) -> bool| {
            let wanted = level.layer(Layer::Pickup).filter(|(_, pickup)| is_wanted(pickup)).take(MOST_TARGETS);
            wanted.map(|(id, pickup)| target(id, stage.sprites.frame_of(pickup), stage.rig.body)).collect()
        };
        (!ends.is_empty()).then(|| Self {
            estimator,
            ends: ends.into_iter().map(|(id, rect)| target(id, rect, stage.player.frame())).collect(),
            keys: pickups(&|pickup| pickup.key().is_some_and(|key| !stage.doors(key).is_empty())),
            pickups: pickups(&|_| needed > 0),
            needed,
            charts: RefCell::default(),
            legs: RefCell::default(),
        })
    }

    pub fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn advise(&self, state: &State, fetching: Fetching) -> Advice {
        let bits = |all: &[Target]| {
            all.iter().enumerate().map(|(at, target)| u64::from(state.is_gone(target.thing)) << at).sum::<u64>()
        };
        let at = state.player.at;
        let lacking = self.needed.saturating_sub(state.pickups);
        let taken = Taken { keys: bits(&self.keys), pickups: if lacking > 0 { bits(&self.pickups) } else { 0 } };
        let keys_left = self.keys.len() as u32 - taken.keys.count_ones();
        let has_pickups_left = (taken.pickups.count_ones() as usize) < self.pickups.len();
        let mut leg = self.leg(if lacking > 0 && has_pickups_left { Errand::Pickups } else { Errand::End }, taken);
        let mut errands = lacking + if lacking > 0 { keys_left } else { 0 };
        if keys_left > 0 && (fetching == Fetching::Everything || !leg.is_likely_from(at)) {
            let to_keys = self.leg(Errand::Keys, Taken { pickups: 0, ..taken });
            errands = lacking + keys_left;
            if fetching == Fetching::Everything
                || to_keys.is_likely_from(at)
                || to_keys.ticks_from(at) < leg.ticks_from(at)
            {
                leg = to_keys;
            }
        }
        Advice { ticks: leg.ticks_from(at) + i64::from(errands) * ERRAND + self.haste(state), errands, leg }
    }

    /// What it costs to be near the front of a view that still scrolls, where no jump can go faster than the view.
    fn haste(&self, state: &State) -> i64 {
        let stage = self.estimator.stage;
        let scrolls = stage.scroll().is_some_and(|speed| speed.0 > 0) && state.view < stage.last_view(Axis::X);
        let ahead = state.player.at.x - state.view - stage.level.settings().view.w / 2;
        if scrolls { i64::from(ahead.max(0)) * 2 * 256 / i64::from(chart::pace(self.estimator).0) } else { 0 }
    }

    fn leg(&self, errand: Errand, taken: Taken) -> Rc<Leg> {
        let mut legs = self.legs.borrow_mut();
        if legs.len() >= MOST_LEGS && !legs.contains_key(&(errand, taken)) {
            let unlikeness = |&(other, had): &(Errand, Taken)| {
                let differing = (had.keys ^ taken.keys).count_ones() + (had.pickups ^ taken.pickups).count_ones();
                (other != errand, differing, had.keys, had.pickups)
            };
            let like = legs.iter().min_by_key(|(other, _)| unlikeness(other));
            if let Some((_, leg)) = like.filter(|((other, _), _)| *other == errand) {
                return leg.clone();
            }
        }
        legs.entry((errand, taken)).or_insert_with(|| self.chart_leg(errand, taken).into()).clone()
    }

    fn chart_leg(&self, errand: Errand, taken: Taken) -> Leg {
        let stage = self.estimator.stage;
        let picked = |all: &[Target], bits: u64| {
            Vec::from_iter(all.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1).map(|(_, &target)| target))
        };
        let locks = picked(&self.keys, taken.keys).into_iter().filter_map(|key| stage.level.thing(key.thing)?.key());
        let mut opened: Vec<_> = locks.flat_map(|lock| stage.doors(lock)).copied().collect();
        opened.sort_unstable();
        opened.dedup();
        let space = self.estimator.space(opened);
        let mut charts = self.charts.borrow_mut();
        let chart = charts.entry(taken.keys).or_insert_with(|| Chart::new(self.estimator, space.as_deref()).into());
        let targets = match errand {
            Errand::Pickups => picked(&self.pickups, !taken.pickups),
            Errand::Keys => picked(&self.keys, !taken.keys),
            Errand::End => self.ends.clone(),
        };
        let ways = Ways::to(chart, targets.iter().map(|target| target.places));
        Leg { chart: chart.clone(), ways, space, targets }
    }
}
