//! The tools that draw a rectangle from corner to corner.

use super::gesture::{Behavior, Gesture, Stroke, ToolContext};
use super::level_view::LevelView;
use super::snap::Guides;
use crate::editor::notices::Result;
use crate::geometry::{Rect, Size};
use crate::model::{IdSet, Layer, Level, Named, Thing, ThingId};
use crate::picture::Sketch;

/// The thickness of a platform that is drawn as a line, with no tile to go by.
const THICKNESS: i32 = 8;
const GOAL: Size = Size::new(16, 96);

pub struct Draw(pub Layer);

impl Behavior for Draw {
    fn hint(&self) -> &'static str {
        match self.0 {
            Layer::Goal => "Drag to draw the goal, or click to put it somewhere.",
            _ => "Drag to draw one. Ctrl inverts snapping.",
        }
    }

    fn press(&self, context: &mut ToolContext, _: Stroke) -> Box<dyn Gesture> {
        let thing = if self.0 == Layer::Goal { goal(context) } else { context.templates.get(self.0).cloned() };
        Box::new(Drawing { thing: thing.unwrap_or(Thing::blank(self.0)), guides: None })
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.0)
    }
}

/// A goal that is drawn again keeps all but its rectangle. A first one takes the tile of any other level's.
fn goal(context: &ToolContext) -> Option<Thing> {
    let tile_of = |level: Level| level.thing(ThingId::GOAL)?.sprite().cloned();
    let first = || Some(Thing::goal(Rect::default(), context.edit.documents().open_levels().find_map(tile_of)));
    context.level.get().thing(ThingId::GOAL).cloned().or_else(first)
}

struct Drawing {
    thing: Thing,
    guides: Option<Guides>,
}

impl Drawing {
    fn place(&mut self, context: &mut ToolContext, rect: Rect) -> Result {
        self.thing.set_rect(rect);
        let layer = self.thing.layer();
        let step = format!("Draw {} {}", if layer.is_list() { "a" } else { "the" }, layer.name());
        context.place(&step, vec![self.thing.clone()])
    }
}

impl Gesture for Drawing {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let drawn = if self.guides.is_some() { context.selection.things.clone() } else { IdSet::default() };
        let snapper = context.level.snapper(Rect::spanning(stroke.from.round(), stroke.to.round()), &drawn);
        let [from, to] = [stroke.from, stroke.to].map(|corner| snapper.point(corner));
        let tile = self.thing.sprite().map(|tile| context.level.sprites().or_placeholder(tile));
        let thickness = tile.map_or(THICKNESS, |tile| tile.size.h.min(4 * THICKNESS));
        // A stroke along a line still makes something that can be seen and taken hold of.
        let or_thickness = |length: i32| if length == 0 { thickness } else { length };
        let spanned = Rect::spanning(from.at, to.at);
        let rect = Rect { w: or_thickness(spanned.w), h: or_thickness(spanned.h), ..spanned };
        self.place(context, rect)?;
        self.guides = Some(snapper.guides([from.lines, to.lines].concat(), rect, true));
        Ok(())
    }

    /// A stray click leaves no platform behind. It does put the goal somewhere, standing on the pointer.
    fn click(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        if self.thing.layer() != Layer::Goal {
            return Ok(());
        }
        let size = context.level.get().goal().map_or(GOAL, Rect::size);
        let rect = Rect::at(stroke.to.round() - size.bottom_centre(), size);
        self.place(context, rect + context.level.snapper_at(stroke.to).soles(rect, false).at)
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        if let Some(guides) = &self.guides {
            guides.draw(sketch);
        }
    }
}
