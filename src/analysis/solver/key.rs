//! When two states count as the same.
//!
//! An exact search is a proof only if its keys keep all that bears on what follows. So whatever is left out of one is
//! named here, and a field that the game gains does not compile until it is kept or dealt with.

use std::hash::{BuildHasher, Hash, Hasher};

use num_integer::lcm;
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::game::{Facing, Player, Shot, Stage, State, ThingState, ThingStates};
use crate::geometry::{Point, Subpixels};
use crate::model::{Body, BoxKind, Hitbox, Layer, Movement, Pose, Sprite, Thing, ThingId, Traits, ZoneKind, limits};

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
pub enum StateKey {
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
    things: Option<ThingStates>,
}

/// What matters in one level.
pub struct StateKeys<'a> {
    stage: &'a Stage,
    /// After how many ticks everything that moves or blinks repeats, if an attempt can last that long.
    period: Option<u64>,
    needs: Needs,
    has_tough_viruses: bool,
}

/// Which parts of a state a sprite makes matter.
struct Needs {
    /// What has happened to things.
    things: bool,
    facing: bool,
    pose: bool,
}

impl Needs {
    fn of_sprite(sprite: &Sprite) -> Self {
        let Sprite {
            size,
            boxes,
            shapes: _,
            terrains: _,
            margin: _,
            spacing: _,
            shot,
            shield,
            movement,
            health: _,
            mercy: _,
            armored: _,
            animations: _,
            role: _,
            image: _,
            sheet: _,
            props: _,
            comments: _,
        } = sprite;
        let Movement {
            stomp,
            dash,
            wall_jump,
            wall_slide: _,
            climb: _,
            crouch: _,
            swim: _,
            run: _,
            accel: _,
            brake: _,
            air_accel: _,
            gravity: _,
            fall_gravity: _,
            jump: _,
            max_fall: _,
            coyote: _,
            buffer: _,
            jump_cut: _,
            air_jumps: _,
        } = movement;
        let turns_alike = |hitbox: &Hitbox| Facing::Left.flip().apply(hitbox.rect, *size) == hitbox.rect;
        Self {
            things: shot.is_some() || *shield > 0 || stomp.is_some() || sprite.has(&BoxKind::Attack),
            facing: shot.is_some()
                || dash.is_some()
                || wall_jump.is_some()
                || !boxes.iter().all(|hitbox| hitbox.kind.is_terrain() || turns_alike(hitbox)),
            pose: sprite.has_boxes_by_frame(),
        }
    }
}

/// Whether what a thing or the shape of a cell does depends on what has happened, whatever its sprite.
fn depends_on_the_past(thing: &Thing) -> bool {
    match &thing.body {
        Body::Platform { size: _, kind: _, tile: _ } => {
            let Traits { crumble, breaks, lock, slope: _, spring: _, belt: _, grip: _ } = thing.traits();
            crumble.is_some() || *breaks || lock.is_some()
        }
        Body::Goal { needs, size: _, tile: _ } => *needs > 0,
        Body::Zone { kind, size: _, tile: _ } => *kind == ZoneKind::Exit,
        // A key matters by its doors.
        Body::Virus { sprite: _, flip: _ } | Body::Pickup { sprite: _, flip: _, key: _ } => false,
        Body::Start { sprite: _ } | Body::Scenery { .. } => false,
    }
}

/// The period of a sprite's boxes, if they change with its frames.
fn blink(sprite: &Sprite) -> Option<u64> {
    sprite.animation(Pose::Idle).filter(|_| sprite.has_boxes_by_frame()).map(|animation| animation.period())
}

impl<'a> StateKeys<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let mut needs = Needs::of_sprite(&stage.player);
        let mut periods: Vec<_> = stage.shot.iter().filter_map(|shot| blink(shot)).collect();
        for (_, thing) in stage.level.things() {
            periods.extend(thing.path().map(|path| path.period()));
            if matches!(thing.layer(), Layer::Virus | Layer::Pickup) {
                let sprite = stage.sprites.of(thing);
                periods.extend(blink(sprite));
                needs.things |= Needs::of_sprite(sprite).things;
            }
        }
        needs.things = needs.things || stage.has(depends_on_the_past);
        let short = |period: &u64| *period <= u64::from(limits::TICKS);
        let period = periods.into_iter().try_fold(1, |all, one| Some(lcm(all, Some(one).filter(short)?)).filter(short));
        let has_tough_viruses =
            stage.level.sprites_in(Layer::Virus).any(|name| stage.sprites.or_placeholder(name).health > 1);
        Self { stage, period, needs, has_tough_viruses }
    }

    pub fn of(&self, state: &State, grain: Option<Grain>) -> StateKey {
        grain.map_or_else(
            || StateKey::Exact(self.exact(state).into()),
            |grain| StateKey::Merged(self.merged(state, grain)),
        )
    }

    fn exact(&self, state: &State) -> Exact {
        // The count of pickups follows from the things.
        let State {
            tick,
            player,
            view,
            view_remainder,
            shots,
            things,
            outcome: _,
            grazes: _,
            pickups: _,
            checkpoint: _,
            exit: _,
            told_frame: _,
        } = state;
        let clock = |tick: u32| self.period.map_or(u64::from(tick), |period| u64::from(tick) % period);
        // The whole player is kept, but for what is made alike here.
        let mut player = *player;
        if let Some(dropping) = &mut player.dropping {
            dropping.tick = clock(dropping.tick) as u32;
        }
        if !self.needs.facing {
            player.facing = Facing::Right;
        }
        let animation = self.stage.player.animation(player.pose).filter(|_| self.needs.pose);
        player.pose_ticks = animation.map_or(0, |animation| u64::from(player.pose_ticks) % animation.period()) as u32;
        if animation.is_none() {
            player.pose = Pose::Idle;
        }
        Exact {
            player,
            clock: clock(*tick),
            view: self.stage.scroll().map(|_| (*view, *view_remainder)),
            shots: shots.iter().flatten().copied().collect(),
            things: self.needs.things.then(|| things.clone()),
        }
    }

    fn merged(&self, state: &State, grain: Grain) -> u64 {
        let player = &state.player;
        let mut hasher = FxHasher::default();
        let cell = Point::new(player.at.x.div_euclid(grain.pixels), player.at.y.div_euclid(grain.pixels));
        let speeds =
            [player.across, player.down].map(|motion| (motion.speed.0 + grain.speed / 2).div_euclid(grain.speed));
        let ready = [player.grounded, player.jump_held, player.can_cut, player.coyote > 0, player.buffer > 0];
        state.outcome.hash(&mut hasher);
        (cell, speeds, ready, player.air_jumps_used, player.dropping.is_some(), player.shield / 30).hash(&mut hasher);
        if self.stage.scroll().is_some() {
            (state.view / (4 * grain.pixels)).hash(&mut hasher);
        }
        let moves = [
            player.climbing,
            player.dash_spent,
            player.dashing.is_some(),
            player.unsteered > 0,
            player.pose == Pose::Attack,
        ];
        (moves, player.hits, player.mercy > 0, self.progress(state)).hash(&mut hasher);
        if self.stage.player.shot.is_some() {
            let leading_shot =
                state.shots().last().zip(grain.flight).map(|(shot, flight)| (shot.facing, shot.flown / flight));
            leading_shot.hash(&mut hasher);
        }
        // Whatever is about to change does so near the player, and the soonest matters most.
        state.things.timers().iter().map(|timer| u64::from(timer.ticks) / (4 * grain.ticks)).min().hash(&mut hasher);
        // A sum, since the index gives things in no set order.
        let mut phases = 0_u64;
        self.visit_laps_near(state, |id, lap| {
            phases = phases.wrapping_add(FxBuildHasher.hash_one((id, u64::from(state.tick) % lap / grain.ticks)));
        });
        hasher.write_u64(phases);
        hasher.finish()
    }

    /// A number that rises whenever the player has changed the level in a way that may open it up.
    fn progress(&self, state: &State) -> usize {
        let needed = self.stage.level.needs();
        let lost = |(thing, what)| match what {
            ThingState::Destroyed => {
                self.stage.level.thing(thing).map_or(0, |virus| self.stage.sprites.of(virus).health)
            }
            _ => state.things.wounds(thing),
        };
        let wounds = || state.things.iter().map(lost).sum::<u32>() as usize;
        let changed = state.things.len() - state.pickups as usize;
        changed + state.pickups.min(needed) as usize + if self.has_tough_viruses { wounds() } else { 0 }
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
            stage.level.index(layer).visit(area, |id| {
                if let Some(lap) = stage.level.thing(id).and_then(lap) {
                    visit(id, lap);
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Origin;
    use crate::model::Project;

    /// Else a search would take the way through a broken cell for one that it had tried, and call the level impossible.
    #[test]
    fn an_exact_key_keeps_what_has_happened_to_a_cell() {
        let project = Project::from_files([
            ("sprites/hero.ron", "Sprite(version: 1, size: (8, 8))"),
            (
                "sprites/rock.ron",
                "Sprite(version: 2, size: (8, 8), platforms: [(x: 0, y: 0, w: 8, h: 8, breaks: true)])",
            ),
            (
                "levels/a.ron",
                r#"Level(version: 2, size: (64, 64), player: (sprite: "hero", x: 0, y: 8),
                tiles: [(tileset: "rock", rows: ["0"])])"#,
            ),
        ])
        .unwrap();
        let stage = Stage::new(project.level("a").unwrap(), project.sprites());
        let (cell, _) = stage.all(|thing| thing.traits().breaks).next().unwrap();
        let whole = Origin::Start.state(&stage);
        let mut broken = whole.clone();
        broken.things.set(cell, ThingState::Broken);
        let keys = StateKeys::new(&stage);
        assert!(keys.of(&whole, None) != keys.of(&broken, None));
    }
}
