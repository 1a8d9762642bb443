//! Stretches of a generated level that call for one of the player's abilities.

use super::{LevelBuilder, snap};
use crate::analysis::coverage::death_boxes;
use crate::analysis::jump::{Curve, JumpStyle};
use crate::geometry::{Point, Rect};
use crate::model::{Layer, PlatformKind, Pose, Role, Sprite, Thing, Traits, ZoneKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    Dash,
    WallJump,
    Climb,
    Stomp,
    Swim,
    Crouch,
    Attack,
}

impl Trial {
    pub fn all_for(player: &Sprite) -> Vec<Self> {
        let movement = &player.movement;
        // Only walls keep a player from going round most of them.
        let is_walled = player.is_ring();
        let all = [
            (Self::Dash, movement.dash.is_some()),
            (Self::WallJump, is_walled && movement.wall_jump.is_some()),
            (Self::Climb, is_walled && movement.climb.is_some()),
            (Self::Stomp, movement.stomp.is_some()),
            (Self::Swim, movement.swim.is_some()),
            (
                Self::Crouch,
                is_walled
                    && head_room(player, Pose::Crouch) < head_room(player, Pose::Run)
                    && movement.crouch.is_some(),
            ),
            (Self::Attack, is_walled && player.attack().is_some()),
        ];
        all.into_iter().filter(|&(_, can)| can).map(|(trial, _)| trial).collect()
    }
}

/// How high above its soles the Death boxes go in a pose.
fn head_room(player: &Sprite, pose: Pose) -> i32 {
    let frames = player.animation(pose).map_or(&[0][..], |animation| &animation.frames);
    let tops = frames.iter().flat_map(|&frame| death_boxes(player, Role::Player, frame)).map(|rect| rect.y);
    tops.min().map_or(0, |top| player.soles().bottom() - top)
}

impl LevelBuilder<'_> {
    /// Builds a trial after `ground`, and returns the ground that it ends on.
    pub(super) fn trial(&mut self, trial: Trial, ground: Rect, height: i32) -> Rect {
        let body = self.player.soles().w;
        let jump = self.flight(0);
        let wall = (self.curve.height() * (self.player.movement.air_jumps as i32 + 1) + 2 * self.player.size.h)
            .min(ground.y - 16);
        let floor = |x, w| Rect::new(x, ground.y, w, 16);
        let landing = snap(jump + 4 * body, 16);
        let start = ground.right();
        let length = match trial {
            Trial::Dash => {
                let dashing = Curve::new(&self.player.movement, JumpStyle::Dashing);
                let furthest = dashing.landing(0).map_or(jump, |tick| dashing.points[tick].x);
                snap(jump + body + (furthest - jump) / 2, 8)
            }
            Trial::Stomp => {
                let kit = self.recipe.style.kit();
                let below = self.sprites.or_placeholder(kit.prey).size.h;
                self.stand(Layer::Virus, kit.prey, Point::new(start + jump * 7 / 8, ground.y + below));
                snap(jump * 5 / 4 + body, 8)
            }
            Trial::Swim => {
                let pool = Rect::new(start, ground.y, snap(3 * jump, 16), height - ground.y);
                self.things.push(Thing::zone(pool, ZoneKind::Water));
                pool.w
            }
            Trial::WallJump | Trial::Climb | Trial::Crouch | Trial::Attack => {
                let length = snap(8 * body, 16).max(96);
                self.platform(floor(start, length), height);
                self.obstacle(trial, Rect::new(start + length - 32, ground.y - wall, 32, wall));
                length
            }
        };
        let after = floor(start + length, landing);
        self.platform(after, height);
        after
    }

    /// `wall` is too high to jump.
    fn obstacle(&mut self, trial: Trial, wall: Rect) {
        let tile = Some(self.recipe.style.kit().tile.into());
        let solid = |rect| Thing::platform(rect, PlatformKind::Solid, tile.clone());
        let doorway = Rect { y: wall.bottom() - self.player.size.h - 8, h: self.player.size.h + 8, ..wall };
        let lintel = Rect::from_edges(wall.x, wall.y.min(doorway.y - 1), wall.right(), doorway.y);
        match trial {
            Trial::Climb => {
                self.things.extend([solid(wall), Thing::zone(Rect { x: wall.x - 24, w: 24, ..wall }, ZoneKind::Ladder)])
            }
            Trial::WallJump => {
                self.things.extend([solid(wall), solid(lintel + Point::new(-32 - 3 * self.player.soles().w, 0))])
            }
            Trial::Crouch => {
                let low = head_room(self.player, Pose::Crouch) + 1;
                self.things.extend([
                    solid(lintel),
                    Thing::zone(Rect { h: (doorway.h - low).max(1), ..doorway }, ZoneKind::Hazard),
                ]);
            }
            _ => {
                let mut block = solid(doorway);
                block.set_traits(Traits { breaks: true, ..Traits::default() });
                self.things.extend([solid(lintel), block]);
            }
        }
    }
}
