//! The tools that draw a rectangle from corner to corner.

use super::fixture::{Fixture, follow_stroke};
use super::gesture::{Behavior, Gesture, Stroke, ToolContext};
use super::level_view::LevelView;
use super::snap::Guides;
use super::templates::Templates;
use crate::editor::notices::Result;
use crate::editor::selection::Selection;
use crate::geometry::{Rect, Size};
use crate::model::{IdSet, Layer, Level, Thing, ThingId};
use crate::picture::{Place, Sketch, draw_thing, palette};

/// The thickness of a platform that is drawn as a line, with no tile to go by.
const THICKNESS: i32 = 8;
const GOAL: Size = Size::new(16, 96);

pub struct Draw(pub Layer);

impl Behavior for Draw {
    fn hint(&self, templates: &Templates) -> &'static str {
        match templates.fixture(self.0) {
            None => "Drag to draw the goal, or click to put it somewhere.",
            Some(Fixture::Platform) => "Drag to draw one. Ctrl inverts snapping.",
            Some(Fixture::Slope) => "Drag along the slope. With Alt it hangs from a ceiling.",
            Some(Fixture::Belt) => "Drag the way that it moves, or click to place one.",
            Some(Fixture::Door) => "Drag to draw one, or click to place one. Then give a pickup its key.",
            Some(_) => "Drag to draw one, or click to place one.",
        }
    }

    fn press(&self, context: &mut ToolContext, _: Stroke) -> Box<dyn Gesture> {
        let fixture = context.templates.fixture(self.0);
        let thing = if fixture.is_some() { ready_made(context.templates, self.0) } else { goal(context) };
        Box::new(Drawing { thing: thing.unwrap_or(Thing::blank(self.0)), fixture, guides: None })
    }

    fn preview(&self, level: &LevelView, templates: &Templates, _: &Selection, place: Place, sketch: &mut Sketch) {
        if let Some(thing) =
            ready_made(templates, self.0).filter(|_| templates.fixture(self.0) != Some(Fixture::Platform))
        {
            let rect = standing(level, level.sprites().frame_of(&thing).size(), place);
            draw_thing(sketch, level.sprites(), &thing, rect.corner().into(), 0, 0.5);
        }
        sketch.dot(sketch.view.pos(level.snapped(place)), 5.0, palette::ACCENT);
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.0)
    }
}

fn ready_made(templates: &Templates, layer: Layer) -> Option<Thing> {
    Some(templates.fixture(layer)?.make(templates.get(Layer::Platform)?))
}

/// A rectangle that stands on the pointer, or on the ground near it.
fn standing(level: &LevelView, size: Size, place: Place) -> Rect {
    let rect = Rect::at(place.round() - size.bottom_centre(), size);
    rect + level.snapper_at(place).soles(rect, false).at
}

/// A goal that is drawn again keeps all but its rectangle. A first one takes the tile of any other level's.
fn goal(context: &ToolContext) -> Option<Thing> {
    let tile_of = |level: Level| level.thing(ThingId::GOAL)?.sprite().cloned();
    let first = || Some(Thing::goal(Rect::default(), context.edit.documents().open_levels().find_map(tile_of)));
    context.level.get().thing(ThingId::GOAL).cloned().or_else(first)
}

struct Drawing {
    thing: Thing,
    fixture: Option<Fixture>,
    guides: Option<Guides>,
}

impl Drawing {
    fn place(&mut self, context: &mut ToolContext, rect: Rect) -> Result {
        self.thing.set_rect(rect);

        let article = match self.fixture {
            None => "the ",
            Some(Fixture::Ice | Fixture::Water) => "",
            Some(Fixture::Exit) => "an ",
            Some(_) => "a ",
        };
        let step = format!("Draw {article}{}", self.thing.noun());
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
        let own = self.fixture.filter(|fixture| !fixture.is_ground()).map(Fixture::size);
        let least = own.unwrap_or(Size::new(thickness, thickness));
        // A stroke along a line still makes something that can be seen and taken hold of.
        let or = |length: i32, least| if length == 0 { least } else { length };
        let spanned = Rect::spanning(from.at, to.at);
        let rect = Rect { w: or(spanned.w, least.w), h: or(spanned.h, least.h), ..spanned };
        follow_stroke(&mut self.thing, to.at - from.at, stroke.modifiers.alt);
        self.place(context, rect)?;
        self.guides = Some(snapper.guides([from.lines, to.lines].concat(), rect, true));
        Ok(())
    }

    /// A stray click leaves no plain platform behind.
    fn click(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let size = match self.fixture {
            Some(Fixture::Platform) => return Ok(()),
            Some(fixture) => fixture.size(),
            None => context.level.get().goal().map_or(GOAL, Rect::size),
        };
        self.place(context, standing(context.level, size, stroke.to))
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        if let Some(guides) = &self.guides {
            guides.draw(sketch);
        }
    }
}
