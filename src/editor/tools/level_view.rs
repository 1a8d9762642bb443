//! The level as the canvas shows it, which is all that a tool reads.

use super::snap::Snapper;
use crate::editor::canvas::Canvas;
use crate::editor::play::Session;
use crate::editor::preferences::Preferences;
use crate::game::Stage;
use crate::geometry::{Point, Rect};
use crate::model::{IdSet, Layer, Level, Sprites, Thing, ThingId};
use crate::picture::{Overlays, Place, Scene, View};

/// On the screen: how far from a thin thing a click still takes it.
const REACH: f32 = 3.0;

pub struct LevelView<'a> {
    pub scene: Scene<'a>,
    pub canvas: &'a Canvas,
    pub preferences: &'a Preferences,
    /// Whether time is passing.
    pub is_moving: bool,
}

impl<'a> LevelView<'a> {
    pub fn new(session: &'a Session, canvas: &'a Canvas, preferences: &'a Preferences) -> Self {
        // In a corner there is no room for labels.
        let overlays = Overlays { labels: preferences.overlays.labels && !canvas.is_corner(), ..preferences.overlays };
        let scene = Scene { hidden: preferences.hidden, ..session.scene(overlays) };
        Self { scene, canvas, preferences, is_moving: session.is_moving() }
    }

    pub fn stage(&self) -> &'a Stage {
        self.scene.stage
    }

    pub fn get(&self) -> &'a Level {
        &self.scene.stage.level
    }

    pub fn sprites(&self) -> &'a Sprites {
        &self.scene.stage.sprites
    }

    pub fn view(&self) -> &'a View {
        &self.canvas.view
    }

    /// For something at `near`. The things that are `moving` are not their own neighbours.
    pub fn snapper(&self, near: Rect, moving: &IdSet) -> Snapper {
        Snapper::new(self.stage(), self.canvas, self.preferences, near, moving)
    }

    pub fn snapper_at(&self, place: Place) -> Snapper {
        self.snapper(Rect::point(place.floor()), &IdSet::default())
    }

    pub fn snapped(&self, place: Place) -> Point {
        self.snapper_at(place).point(place).at
    }

    /// What can be picked near `area`, from the front to the back.
    fn touchable(&self, area: Rect) -> impl Iterator<Item = (ThingId, &'a Thing)> {
        let layers = Layer::BACK_TO_FRONT.into_iter().rev().filter(|&layer| self.preferences.can_touch(layer));
        layers.flat_map(move |layer| self.stage().near(layer, area).rev())
    }

    /// On the screen. One that moves can be taken where it is, or at its own place.
    fn distance(&self, thing: &Thing, place: Place) -> f32 {
        let view = self.view();
        let pos = view.pos(place);
        let frame = Rect::at(Point::ZERO, self.sprites().frame_of(thing).size());
        let places = self.scene.places_of(thing, view).chain(thing.path().map(|_| thing.at.into()));
        places.map(|at| (view.area_at(frame, at).nearest(pos) - pos).length()).fold(f32::INFINITY, f32::min)
    }

    /// From the front to the back. Those that the pointer is really on come before those that it is only near. Scenery
    /// in the background would take every click, so it must be asked for.
    pub fn things_at(&self, place: Place, with_background: bool) -> Vec<ThingId> {
        let around = Rect::point(place.floor()).grown(self.view().pixels(REACH) + 1);
        let wanted =
            self.touchable(around).filter(|(_, thing)| with_background || !self.scene.stage.is_in_background(thing));
        let measured = wanted.map(|(id, thing)| (id, self.distance(thing, place)));
        let mut found: Vec<_> = measured.filter(|&(_, distance)| distance <= REACH).collect();
        found.sort_by_key(|&(_, distance)| distance > 0.0);
        found.into_iter().map(|(id, _)| id).collect()
    }

    /// What a marquee touches. Scenery must lie wholly inside it.
    pub fn things_in(&self, marquee: Rect) -> impl Iterator<Item = ThingId> {
        let is_taken = move |thing: &Thing| match self.sprites().frame_of(thing) {
            frame if thing.layer() == Layer::Scenery => !thing.is_backdrop() && marquee.encloses(frame),
            frame => frame.overlaps(marquee),
        };
        self.touchable(marquee).filter(move |(_, thing)| is_taken(thing)).map(|(id, _)| id)
    }
}
