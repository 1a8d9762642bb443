//! What a tool is, and all that it is given.

use super::level_view::LevelView;
use super::templates::Templates;
use super::tiles::Material;
use crate::editor::documents::Transaction;
use crate::editor::input::{Cursor, Modifiers};
use crate::editor::notices::Result;
use crate::editor::selection::Selection;
use crate::geometry::Point;
use crate::model::{Layer, Thing};
use crate::picture::{Place, Sketch, palette};

/// What a tool does while no button is down.
pub trait Behavior {
    fn hint(&self, templates: &Templates) -> &'static str;

    fn press(&self, context: &mut ToolContext, stroke: Stroke) -> Box<dyn Gesture>;

    /// The layer whose things it places.
    fn layer(&self) -> Option<Layer> {
        None
    }

    /// Shows what a press at `place` would do.
    fn preview(&self, level: &LevelView, _: &Templates, _: &Selection, place: Place, sketch: &mut Sketch) {
        sketch.dot(sketch.view.pos(level.snapped(place)), 5.0, palette::ACCENT);
    }

    /// Draws what stays on the canvas during a drag too.
    fn draw_handles(&self, _: &LevelView, _: &Selection, _: &mut Sketch) {}

    fn cursor(&self, _: &LevelView, _: &Selection, _: Place) -> Cursor {
        Cursor::Crosshair
    }
}

/// What a tool does between a press and its release. All that it changes is one step.
pub trait Gesture {
    /// Whether the press itself is the first [`Self::drag`], so that it is never a click.
    fn begins_at_once(&self) -> bool {
        false
    }

    /// Called once the pointer has really moved, and each time that it moves again.
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result;

    fn finish(&mut self, _: &mut ToolContext) -> Result<Aftermath> {
        Ok(Aftermath::Quiet)
    }

    /// Called in place of those two, if it is released where it was pressed.
    fn click(&mut self, _: &mut ToolContext, _: Stroke) -> Result {
        Ok(())
    }

    fn draw(&self, _: &LevelView, _: &mut Sketch) {}

    fn hint(&self) -> &'static str {
        "Ctrl inverts snapping. Esc cancels."
    }
}

/// A press that can only say why it does nothing.
pub struct Refusal(pub String);

impl Gesture for Refusal {
    fn begins_at_once(&self) -> bool {
        true
    }

    fn drag(&mut self, _: &mut ToolContext, _: Stroke) -> Result {
        Ok(())
    }

    fn finish(&mut self, _: &mut ToolContext) -> Result<Aftermath> {
        Ok(Aftermath::News(self.0.clone()))
    }
}

pub struct ToolContext<'a> {
    pub level: &'a LevelView<'a>,
    pub templates: &'a Templates,
    pub selection: &'a mut Selection,
    pub edit: Transaction<'a>,
}

impl ToolContext<'_> {
    /// Adds things in place of any that this gesture added before, and selects them.
    pub fn place(&mut self, step: &str, things: Vec<Thing>) -> Result {
        let added = self.edit.name(step).redraft_level(|level| level.insert(things))?;
        self.selection.pick(added);
        Ok(())
    }
}

/// Where the pointer was pressed in the level, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub from: Place,
    pub to: Place,
    pub modifiers: Modifiers,
}

impl Stroke {
    pub fn offset(self) -> Point {
        (self.to - self.from).round()
    }
}

/// What a finished gesture leaves for the editor to do.
pub enum Aftermath {
    Quiet,
    News(String),
    /// The whole level has moved by this, and the view should go with it.
    Shifted(Point),
    /// The tile tool is to paint with this.
    Picked(Material),
}
