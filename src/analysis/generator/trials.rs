//! Stretches of a generated level that call for one of the player's abilities.

use crate::analysis::coverage::death_boxes;
use crate::model::{Pose, Role, Sprite};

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
pub fn head_room(player: &Sprite, pose: Pose) -> i32 {
    let frames = player.animation(pose).map_or(&[0][..], |animation| &animation.frames);
    let tops = frames.iter().flat_map(|&frame| death_boxes(player, Role::Player, frame)).map(|rect| rect.y);
    tops.min().map_or(0, |top| player.soles().bottom() - top)
}
