//! What a game that draws for itself needs to ask.

use std::borrow::Cow;

use super::Game;
use crate::geometry::{Point, Rect};
use crate::model::{Flip, Layer, Level, Thing, ThingId};

/// A cell of a tile layer, as it looks now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// Its top-left corner, before any parallax.
    pub at: Point,
    /// The frame of the layer's tileset that it shows, with any animation.
    pub frame: u32,
    /// Whether it is flipped on the diagonal from its top left. That comes before [`Self::flip`].
    pub is_diagonal: bool,
    /// How it is mirrored.
    pub flip: Flip,
}

impl Game {
    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.stage.level
    }

    /// A thing of the level, or a platform or zone of one of its cells. Contacts, checkpoints and exits may be either.
    pub fn thing(&self, id: ThingId) -> Option<Cow<'_, Thing>> {
        self.stage.thing(id)
    }

    /// The things of one sort that are not gone and may touch `area`, from the back. The shapes of cells come last.
    pub fn things_near(&self, layer: Layer, area: Rect) -> impl Iterator<Item = (ThingId, Cow<'_, Thing>)> {
        self.stage.all_near(layer, area).into_iter().filter(|&(id, _)| !self.state.is_gone(id))
    }

    /// What `thing` covers now: its rectangle, or its sprite's frame.
    pub fn rect_of(&self, thing: &Thing) -> Rect {
        self.stage.frame_of(thing, self.state.tick)
    }

    /// Whether `thing` is scenery that lies behind the tile layers. Other scenery is drawn over those not in `front`.
    pub fn is_in_background(&self, thing: &Thing) -> bool {
        self.stage.is_in_background(thing)
    }

    /// The cells in `area` of the tile layer at this place in [`Level::tiles`], less those that have broken or crumbled.
    pub fn tiles(&self, layer: usize, area: Rect) -> impl Iterator<Item = Tile> {
        let Some(own) = self.stage.level.tiles().get(layer) else { return Vec::new().into_iter() };
        let tileset = self.stage.sprites.or_placeholder(&own.tileset);
        let gone = self.state.things.cells_gone(layer);
        let animations = tileset.tile_animations();
        let mut tiles = Vec::new();
        own.rows.visit(own.cells_under(area, tileset.size), |at, cell| {
            let Some(frame) = cell.frame().filter(|_| gone.binary_search(&at).is_err()) else { return };
            tiles.push(Tile {
                at: own.pixels_of(Rect::point(at), tileset.size).corner(),
                frame: animations.get(&frame).map_or(frame, |animation| animation.frame(self.state.tick)),
                is_diagonal: cell.turn().is_diagonal,
                flip: cell.turn().flip,
            });
        });
        tiles.into_iter()
    }
}
