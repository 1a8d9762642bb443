//! Where the tester's view looks, from one picture to the next.

use crate::picture::camera::FollowCamera;
use crate::picture::{Place, Scene, View};

#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    camera: FollowCamera,
    /// Where the last picture of this attempt looked.
    centre: Option<Place>,
}

impl Viewpoint {
    /// Moves `view` after the player. With no `seconds` the game stands still, and so does the camera.
    pub fn aim(&mut self, scene: &Scene, view: &mut View, seconds: Option<f64>) {
        view.centre = self.centre.unwrap_or_default();
        match (self.centre, seconds) {
            (None, _) => self.camera.snap(scene, view),
            (Some(_), Some(seconds)) => self.camera.follow(scene, view, seconds),
            (Some(_), None) => {}
        }
        self.centre = Some(view.centre);
    }
}
