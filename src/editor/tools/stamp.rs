//! The tools that put a sprite down: once or in a row, or as the level's start.

use super::gesture::{Behavior, Gesture, Refusal, Stroke, ToolContext};
use super::level_view::LevelView;
use super::snap::footing;
use super::templates::Templates;
use crate::editor::notices::Result;
use crate::editor::selection::Selection;
use crate::game::{Moment, State};
use crate::geometry::Point;
use crate::model::{Layer, Thing, ThingId};
use crate::picture::{Place, Scene, Sketch, draw_thing};

const MOST_IN_A_ROW: i32 = 500;

/// A copy of `thing`, held by its middle at `place`, and snapped.
pub fn stood_at(level: &LevelView, thing: &Thing, place: Place) -> Thing {
    let mut thing = thing.clone();
    thing.at = (place - Place::from(level.sprites().of(&thing).size) * 0.5).round();
    thing.at += level.snapper_at(place).thing(&thing, footing(&thing, level.sprites())).at;
    thing
}

/// Copies of `first` over the distance `by`, a frame and a little apart. They are level or upright unless the stroke
/// is clearly slanted.
fn row(level: &LevelView, first: &Thing, by: Point) -> Vec<Thing> {
    let size = level.sprites().frame_of(first).size();
    let grid = level.preferences.snap_step();
    let pitch = |length: i32| {
        let gap = if first.layer() == Layer::Pickup { length / 2 } else { 0 };
        f64::from((length + gap + grid - 1) / grid * grid)
    };
    let straight = |gone: i32, length: i32| if gone.abs() < length { 0 } else { gone };
    let by = Place::from(Point::new(straight(by.x, size.w), straight(by.y, size.h)));
    let pitches = (by.x.abs() / pitch(size.w)).max(by.y.abs() / pitch(size.h));
    let copy = |count: i32| {
        let mut thing = first.clone();
        thing.at += (by * (f64::from(count) / pitches.max(1.0))).round();
        thing
    };
    (0..=(pitches as i32).min(MOST_IN_A_ROW)).map(copy).collect()
}

#[derive(Clone, Copy)]
pub struct Stamp(pub Layer);

impl Behavior for Stamp {
    fn hint(&self, templates: &Templates) -> &'static str {
        match templates.get(self.0) {
            Some(_) => "Click to place one, or drag to lay a row. Choose which on the left; Shift+H flips it.",
            None => "There is no sprite to place yet. Make one with the buttons above the level.",
        }
    }

    fn press(&self, context: &mut ToolContext, _: Stroke) -> Box<dyn Gesture> {
        match context.templates.get(self.0) {
            Some(_) => Box::new(*self),
            None => Box::new(Refusal(Behavior::hint(self, context.templates).into())),
        }
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.0)
    }

    fn preview(&self, level: &LevelView, templates: &Templates, _: &Selection, place: Place, sketch: &mut Sketch) {
        if let Some(template) = templates.get(self.0) {
            let thing = stood_at(level, template, place);
            draw_thing(sketch, level.sprites(), &thing, thing.at.into(), 0, 0.65);
        }
    }
}

impl Gesture for Stamp {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let Some(template) = context.templates.get(self.0) else { return Ok(()) };
        let first = stood_at(context.level, template, stroke.from);
        context.place(&format!("Place {}", self.0.field()), row(context.level, &first, stroke.offset()))
    }

    fn click(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        self.drag(context, stroke)
    }
}

pub struct PlaceStart;

impl Behavior for PlaceStart {
    fn hint(&self, _: &Templates) -> &'static str {
        "Click or drag to put the start somewhere."
    }

    fn press(&self, _: &mut ToolContext, _: Stroke) -> Box<dyn Gesture> {
        Box::new(Self)
    }

    fn layer(&self) -> Option<Layer> {
        Some(Layer::Start)
    }

    /// The player is tried out there, with its boxes and side labels.
    fn preview(&self, level: &LevelView, _: &Templates, _: &Selection, place: Place, sketch: &mut Sketch) {
        let stage = level.stage();
        let state = State::starting(stage, stood_at(level, stage.level.start(), place).at);
        Scene::new(stage, &Moment::still(stage, state), level.scene.overlays).draw_probe(sketch);
    }
}

impl Gesture for PlaceStart {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let at = stood_at(context.level, context.level.get().start(), stroke.to).at;
        context.selection.pick([ThingId::START]);
        context
            .edit
            .name("Place the start")
            .redraft_level(|level| level.change([ThingId::START], |start| start.at = at))
    }

    fn click(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        self.drag(context, stroke)
    }
}
