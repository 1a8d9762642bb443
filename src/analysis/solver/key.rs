//! When two states count as the same.

use std::hash::{BuildHasher, Hash, Hasher};

use num_integer::lcm;
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::game::{Facing, Player, Shot, Stage, State};
use crate::geometry::{Point, Subpixels};
use crate::model::{IdSet, Layer, Pose, Sprite, Thing, ThingId, limits};

/// How far round the player a moving thing makes the time matter to a search that merges states.
const NEARBY: i32 = 112;

/// How near two states must be to merge.
#[derive(Clone, Copy, Debug)]
pub struct Grain {
    pixels: i32,
    speed: i32,
    ticks: u64,
    /// The pixels that a shot has flown, if shots count at all.
    flight: Option<i32>,
}

impl Grain {
    pub const COARSE: Self = Self { pixels: 6, speed: 2 * Subpixels::PER_PIXEL, ticks: 12, flight: None };
    pub const MEDIUM: Self = Self { pixels: 4, speed: Subpixels::PER_PIXEL, ticks: 6, flight: Some(64) };
    pub const FINE: Self = Self { pixels: 1, speed: Subpixels::PER_PIXEL / 2, ticks: 2, flight: Some(16) };
}

#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    /// A hash, since one collision more does no harm to a search that proves nothing.
    Merged(u64),
    Exact(Box<Exact>),
}

/// All of a state that can bear on what follows.
#[derive(PartialEq, Eq, Hash)]
pub struct Exact {
    player: Player,
    clock: u64,
    view: Option<(i32, Subpixels)>,
    shots: Vec<Shot>,
    gone: IdSet,
}

/// What matters in one level.
pub struct Keys<'a> {
    stage: &'a Stage,
    /// After how many ticks everything that moves or blinks repeats, if a run can last that long.
    period: Option<u64>,
    /// Whether anything that is collected or destroyed changes the game.
    gone_matters: bool,
    facing_matters: bool,
    poses_matter: bool,
}

/// The period of a sprite's boxes, if they change with its frames.
fn blink(sprite: &Sprite) -> Option<u64> {
    sprite.animation(Pose::Idle).filter(|_| sprite.has_boxes_by_frame()).map(|animation| animation.period())
}

impl<'a> Keys<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let used = |layer| stage.level.sprites_in(layer).map(|name| stage.sprites.or_placeholder(name));
        let blinks =
            used(Layer::Virus).chain(used(Layer::Pickup)).chain(&stage.shot).filter_map(|sprite| blink(sprite));
        let mut periods = stage.level.things().filter_map(|(_, thing)| Some(thing.path()?.period())).chain(blinks);
        let short = |period: &u64| *period <= u64::from(limits::TICKS);
        let period = periods.try_fold(1, |all, one| Some(one).filter(short).map(|one| lcm(all, one)).filter(short));

        let player = &stage.player;
        let is_symmetric = |rect| Facing::Left.flip().apply(rect, player.size) == rect;
        let turns_alike = player.boxes.iter().all(|hitbox| hitbox.kind.is_terrain() || is_symmetric(hitbox.rect));
        Self {
            stage,
            period,
            gone_matters: player.shot.is_some() || used(Layer::Pickup).any(|sprite| sprite.shield > 0),
            facing_matters: player.shot.is_some() || !turns_alike,
            poses_matter: player.has_boxes_by_frame(),
        }
    }

    pub fn of(&self, state: &State, grain: Option<Grain>) -> Key {
        grain.map_or_else(|| Key::Exact(self.exact(state).into()), |grain| Key::Merged(self.merged(state, grain)))
    }

    fn exact(&self, state: &State) -> Exact {
        let clock = |tick: u32| self.period.map_or(u64::from(tick), |period| u64::from(tick) % period);
        let mut player = state.player;
        if let Some(dropping) = &mut player.dropping {
            dropping.tick = clock(dropping.tick) as u32;
        }
        if !self.facing_matters {
            player.facing = Facing::Right;
        }
        match self.stage.player.animation(player.pose).filter(|_| self.poses_matter) {
            Some(animation) => player.pose_ticks = (u64::from(player.pose_ticks) % animation.period()) as u32,
            None => (player.pose, player.pose_ticks) = (Pose::Idle, 0),
        }
        Exact {
            player,
            clock: clock(state.tick),
            view: self.stage.scroll().map(|_| (state.view, state.view_remainder)),
            shots: state.shots().copied().collect(),
            gone: if self.gone_matters { state.gone.clone() } else { IdSet::default() },
        }
    }

    fn merged(&self, state: &State, grain: Grain) -> u64 {
        let (player, mut hasher) = (&state.player, FxHasher::default());
        let cell = Point::new(player.at.x.div_euclid(grain.pixels), player.at.y.div_euclid(grain.pixels));
        let speeds =
            [player.across, player.down].map(|motion| (motion.speed.0 + grain.speed / 2).div_euclid(grain.speed));
        let ready = [player.grounded, player.jump_held, player.can_cut, player.coyote > 0, player.buffer > 0];
        (cell, speeds, ready, player.air_jumps_used, player.dropping.is_some(), player.shield / 30).hash(&mut hasher);
        if self.stage.scroll().is_some() {
            (state.view / (4 * grain.pixels)).hash(&mut hasher);
        }
        if self.stage.player.shot.is_some() {
            let destroyed = state.gone.len() - state.pickups as usize;
            let leading_shot =
                state.shots().last().zip(grain.flight).map(|(shot, flight)| (shot.facing, shot.flown / flight));
            (destroyed, leading_shot).hash(&mut hasher);
        }
        // A sum, since the index gives things in no set order.
        let mut phases = 0_u64;
        self.visit_laps_near(state, |id, lap| {
            phases = phases.wrapping_add(FxBuildHasher.hash_one((id, u64::from(state.tick) % lap / grain.ticks)));
        });
        hasher.write_u64(phases);
        hasher.finish()
    }

    /// The ticks after which everything near the player has been round once.
    pub fn longest_lap_near(&self, state: &State) -> u32 {
        let mut longest = 0;
        self.visit_laps_near(state, |_, lap| longest = longest.max(lap));
        longest.try_into().unwrap_or(u32::MAX)
    }

    fn visit_laps_near(&self, state: &State, mut visit: impl FnMut(ThingId, u64)) {
        let stage = self.stage;
        let lap =
            |thing: &Thing| thing.path().map(|path| path.lap_ticks().max(1)).or_else(|| blink(stage.sprites.of(thing)));
        for layer in [Layer::Platform, Layer::Virus].into_iter().filter(|_| self.period != Some(1)) {
            let area = stage.search_area(layer, state.player_rect(stage).grown(NEARBY));
            stage
                .level
                .index(layer)
                .visit(area, |id| stage.level.thing(id).and_then(lap).into_iter().for_each(|lap| visit(id, lap)));
        }
    }
}
