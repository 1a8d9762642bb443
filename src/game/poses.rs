//! A player's animations by pose, so that a tick looks none up by its name.

use crate::model::{Animation, Named, Pose, Sprite};

#[derive(Debug)]
pub struct Poses {
    /// In the order of [`Pose`].
    own: Vec<Option<Animation>>,
    /// For how many ticks a press of Fire plays an attack, if it does.
    pub attack_ticks: Option<u64>,
}

impl Poses {
    pub fn new(player: &Sprite) -> Self {
        Self {
            own: Pose::ALL.iter().map(|pose| player.animations.get(pose.name()).cloned()).collect(),
            attack_ticks: player.attack().map(Animation::period),
        }
    }

    pub fn has(&self, pose: Pose) -> bool {
        self.own[pose as usize].is_some()
    }

    /// As [`Sprite::frame_in`].
    pub fn frame(&self, pose: Pose, ticks: u32) -> u32 {
        let shown = if self.has(pose) { pose } else { Pose::Idle };
        self.own[shown as usize].as_ref().map_or(0, |animation| animation.frame(ticks))
    }
}
