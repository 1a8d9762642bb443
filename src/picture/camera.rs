//! A camera that follows the player. It is only for looking: no rule of the game reads it.

use super::view::within;
use super::{Place, Scene, View};
use crate::geometry::Axis;

/// The share of the way to its target that the camera has left after a second, across and down.
const LAG: Place = Place::new(0.000_5, 0.004);

#[derive(Clone, Copy, Debug, Default)]
pub struct FollowCamera {
    /// Where a scrolling view was when the camera last moved.
    scrolled: Option<f64>,
}

impl FollowCamera {
    /// Puts `view` straight on its target.
    pub fn snap(&mut self, scene: &Scene, view: &mut View) {
        view.centre = target(scene, view);
        self.scrolled = scrolled(scene);
    }

    /// Eases `view` toward its target. It moves with a scrolling view at once, so that the player holds steady.
    pub fn follow(&mut self, scene: &Scene, view: &mut View, seconds: f64) {
        let before = std::mem::replace(&mut self.scrolled, scrolled(scene));
        view.centre.x += self.scrolled.zip(before).map_or(0.0, |(now, before)| now - before);
        let target = target(scene, view);
        let player = scene.player_centre();
        let half = view.extent() * 0.5;
        let [x, y] = Axis::BOTH.map(|axis| {
            let eased = target.on(axis) + (view.centre - target).on(axis) * LAG.on(axis).powf(seconds);
            // However fast the player is, it never leaves the view.
            let slack = (0.8 * half.on(axis)).max((target - player).on(axis).abs());
            eased.clamp(player.on(axis) - slack, player.on(axis) + slack)
        });
        view.centre = Place::new(x, y);
    }

    /// Call while something else moves the view, so that following picks up smoothly.
    pub fn rest(&mut self) {
        self.scrolled = None;
    }
}

fn scrolled(scene: &Scene) -> Option<f64> {
    let was = f64::from(scene.moment.view_was);
    let now = f64::from(scene.moment.state.view);
    scene.stage.scroll().map(|_| was + (now - was) * scene.blend)
}

/// The player, as far as the level's edges or the scrolling view allow.
fn target(scene: &Scene, view: &View) -> Place {
    let settings = scene.stage.level.settings();
    let player = scene.player_centre();
    let half = view.extent() * 0.5;
    let size = Place::from(settings.size);
    let across = scrolled(scene).map_or([0.0, size.x], |left| [left, left + f64::from(settings.view.w).min(size.x)]);
    let y = within(player.y, [0.0, size.y], half.y);
    // The level's top is open, so the view goes above it when the player does.
    Place::new(within(player.x, across, half.x), y.min(player.y + 0.75 * half.y))
}
