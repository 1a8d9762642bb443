//! Which things are under the pointer, or in a marquee.

use crate::editor::Editor;
use crate::geometry::{Point, Rect};
use crate::model::{Layer, Named, Thing, ThingId};
use crate::picture::Pos;

/// On the screen: how far from a thin thing a click still takes it.
const REACH: f32 = 3.0;

impl Editor {
    /// Scenery that fills the view would take every click, so only Alt-click and the list reach it.
    fn is_in_background(&self, thing: &Thing) -> bool {
        let (frame, view) = (self.workspace.sprites().frame_of(thing), self.level().settings().view);
        thing.is_backdrop() || (thing.layer() == Layer::Scenery && (frame.w > view.w / 2 || frame.h > view.h))
    }

    /// From the front to the back. Those that the pointer is really on come before those that it is only near.
    pub(super) fn things_at(&self, pos: Pos, with_background: bool) -> Vec<ThingId> {
        let (scene, view) = (self.scene(), &self.canvas.view);
        let pixel = view.place(pos).floor();
        let (around, mut found) = (Rect::spanning(pixel, pixel).grown(view.pixels(REACH) + 1), Vec::new());
        for &layer in Layer::ALL.iter().rev().filter(|&&layer| self.can_touch(layer)) {
            for (id, thing) in scene
                .stage
                .near(layer, around)
                .rev()
                .filter(|(_, thing)| with_background || !self.is_in_background(thing))
            {
                let frame = Rect::at(Point::ZERO, scene.stage.sprites.frame_of(thing).size());
                // One that moves can be taken where it is, or at its own place.
                let places = scene.places_of(thing, view).chain(thing.path().map(|_| thing.at.into()));
                let distance = places.map(|at| (view.area_at(frame, at).nearest(pos) - pos).length()).reduce(f32::min);
                found.extend(distance.filter(|&distance| distance <= REACH).map(|distance| (distance > 0.0, id)));
            }
        }
        found.sort_by_key(|&(is_only_near, _)| is_only_near);
        found.into_iter().map(|(_, id)| id).collect()
    }

    /// What a marquee touches. Scenery must lie wholly inside it.
    pub(super) fn things_in(&self, marquee: Rect) -> impl Iterator<Item = ThingId> {
        let stage = self.session.stage();
        let near = Layer::ALL
            .iter()
            .filter(|&&layer| self.can_touch(layer))
            .flat_map(move |&layer| stage.near(layer, marquee));
        let is_taken = move |thing: &Thing| match stage.sprites.frame_of(thing) {
            frame if thing.layer() == Layer::Scenery => !thing.is_backdrop() && marquee.encloses(frame),
            frame => frame.overlaps(marquee),
        };
        near.filter(move |(_, thing)| is_taken(thing)).map(|(id, _)| id)
    }

    /// A right-click on something that is not selected is about that thing.
    pub(super) fn select_for_menu(&mut self, pos: Pos) {
        let under = self.things_at(pos, false);
        if !under.iter().any(|&id| self.selection.contains(id)) {
            self.select(under.first().copied());
        }
        self.focus = crate::editor::Surface::Level;
    }
}
