//! The things and the cells that are selected.

use super::input::Pane;
use crate::geometry::Rect;
use crate::model::{IdSet, Level, Sprites, Thing, ThingId};

#[derive(Debug, Default)]
pub struct Selection {
    pub things: IdSet,
    /// The cells that go with them, in pixels: those of every layer that can be edited.
    pub cells: Option<Rect>,
    /// Which pane the arrow keys and Delete act on.
    pub focus: Pane,
    /// Whether the designer has picked these since the rest of the editor last looked.
    pub(super) is_new: bool,
}

impl Selection {
    pub fn pick(&mut self, ids: impl IntoIterator<Item = ThingId>) {
        *self = Self { things: ids.into_iter().collect(), cells: None, focus: Pane::Level, is_new: true };
    }

    pub fn of<'a>(&self, level: &'a Level) -> impl Iterator<Item = (ThingId, &'a Thing)> {
        self.things.iter().filter_map(|id| Some((id, level.thing(id)?)))
    }

    pub fn single<'a>(&self, level: &'a Level) -> Option<(ThingId, &'a Thing)> {
        self.of(level).next().filter(|_| self.things.len() == 1)
    }

    /// What they cover at their own places.
    pub fn bounds(&self, level: &Level, sprites: &Sprites) -> Option<Rect> {
        Rect::around(sprites.frames_of(self.of(level).map(|(_, thing)| thing)))
    }

    /// Lets go of those that `level` no longer has, or that `keeps` refuses.
    pub(super) fn retain(&mut self, level: &Level, keeps: impl Fn(&Thing) -> bool) {
        let is_kept = |id: &ThingId| level.thing(*id).is_some_and(&keeps);
        if !self.things.iter().all(|id| is_kept(&id)) {
            self.things = self.things.iter().filter(is_kept).collect();
        }
    }
}
