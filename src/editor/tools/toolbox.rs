//! The tools, the one in use, and its drag.

use strum::{IntoStaticStr, VariantArray};

use super::gesture::{Aftermath, Behavior, Gesture, Stroke, ToolContext};
use super::level_view::LevelView;
use super::templates::Templates;
use super::{draw, ruler, select, span, stamp, tiles};
use crate::editor::documents::{Documents, StepId};
use crate::editor::input::{Cursor, Pointer};
use crate::editor::notices::Result;
use crate::editor::selection::Selection;
use crate::model::{Layer, Level, Name, Named, Role, Thing};
use crate::picture::Sketch;

/// How far the pointer must go on the screen before a press is a drag.
const SLOP: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Tool {
    #[default]
    Select,
    Platform,
    Tile,
    Zone,
    Virus,
    Pickup,
    Scenery,
    Start,
    Goal,
    Ruler,
    Span,
}

impl Tool {
    /// Its key, and what it does.
    fn spec(self) -> (char, &'static dyn Behavior) {
        match self {
            Self::Select => ('S', &select::Select),
            Self::Platform => ('R', &draw::Draw(Layer::Platform)),
            Self::Tile => ('T', &tiles::TileTool),
            Self::Zone => ('Z', &draw::Draw(Layer::Zone)),
            Self::Virus => ('V', &stamp::Stamp(Layer::Virus)),
            Self::Pickup => ('C', &stamp::Stamp(Layer::Pickup)),
            Self::Scenery => ('B', &stamp::Stamp(Layer::Scenery)),
            Self::Start => ('P', &stamp::PlaceStart),
            Self::Goal => ('G', &draw::Draw(Layer::Goal)),
            Self::Ruler => ('M', &ruler::Ruler),
            Self::Span => ('I', &span::SpanTool),
        }
    }

    pub fn key(self) -> char {
        self.spec().0
    }

    fn behavior(self) -> &'static dyn Behavior {
        self.spec().1
    }

    /// The layer whose things it places.
    pub fn layer(self) -> Option<Layer> {
        self.behavior().layer()
    }

    /// The same, if they are sprites that it places many of.
    pub fn stamped_layer(self) -> Option<Layer> {
        self.layer().filter(|layer| layer.is_list() && !layer.has_size())
    }

    /// The one that fills a level with sprites of this role.
    pub fn for_sprites(role: Role) -> Option<Self> {
        Self::ALL.iter().copied().find(|tool| tool.layer().is_some_and(|layer| layer.is_list() && layer.role() == role))
    }

    pub fn placing(layer: Layer) -> Self {
        Self::ALL.iter().copied().find(|tool| tool.layer() == Some(layer)).unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Toolbox {
    pub tool: Tool,
    pub templates: Templates,
    drag: Option<Drag>,
}

struct Drag {
    gesture: Box<dyn Gesture>,
    step: StepId,
    stroke: Stroke,
    has_begun: bool,
    cursor: Cursor,
}

impl Toolbox {
    pub fn is_pressed(&self) -> bool {
        self.drag.is_some()
    }

    fn begun(&self) -> Option<&Drag> {
        self.drag.as_ref().filter(|drag| drag.has_begun)
    }

    /// Whether the other button picks a cell, and opens no menu.
    pub fn is_painting(&self) -> bool {
        self.tool == Tool::Tile && self.templates.tiles.mode != tiles::TileMode::Select
    }

    pub fn is_dragging(&self) -> bool {
        self.begun().is_some()
    }

    /// A drag lasts only as long as its step is open. Any other edit ends it.
    pub fn follow(&mut self, documents: &Documents) {
        self.drag.take_if(|drag| documents.history.open_step() != Some(drag.step));
    }

    /// What the tool in use places copies of.
    pub fn template(&self) -> Option<&Thing> {
        self.templates.get(self.tool.layer().filter(|layer| layer.is_list())?)
    }

    /// The sprite whose frames the tool in use is given from, if it is such a tool.
    pub fn sheet(&self) -> Option<&Name> {
        match self.tool {
            Tool::Tile => self.templates.tiles.tileset.as_ref(),
            Tool::Scenery => self.template()?.sprite(),
            _ => None,
        }
    }

    /// The role of the sprites that the tool in use places, if it has none to place.
    pub fn lacking_role(&self) -> Option<Role> {
        self.tool.stamped_layer().filter(|&layer| self.templates.get(layer).is_none()).map(Layer::role)
    }

    /// The tool is put down, since a first drag in another level is seldom meant to place anything. Painting goes on
    /// from room to room.
    pub fn enter_level(&mut self, level: &Level) {
        self.templates.suit(level);
        if self.tool != Tool::Tile || level.tiles().is_empty() {
            self.tool = Tool::Select;
        }
    }

    pub fn change_template(&mut self, change: impl FnOnce(&mut Thing)) {
        if let Some(layer) = self.tool.layer() {
            change(self.templates.get_mut(layer));
        }
    }

    /// The canvas already knows where the pointer is.
    pub fn point(
        &mut self,
        pointer: Pointer,
        level: &LevelView,
        selection: &mut Selection,
        documents: &mut Documents,
    ) -> Result<Aftermath> {
        match pointer {
            Pointer::Press(..) if documents.level_file().is_some() => self.press(level, selection, documents)?,
            Pointer::Move(..) => self.continue_drag(level, selection, documents)?,
            Pointer::Release => return self.release(level, selection, documents),
            Pointer::Context(_) if self.is_pressed() => documents.abort(),
            Pointer::Context(pos) if self.is_painting() => {
                return Ok(self
                    .templates
                    .tiles
                    .picked_at(level, level.view().place(pos))
                    .map_or(Aftermath::Quiet, Aftermath::Picked));
            }
            Pointer::Context(_) if selection.cells.is_some() => {}
            Pointer::Context(pos) => select::pick_for_menu(level, selection, level.view().place(pos)),
            Pointer::Press(..) | Pointer::Leave => {}
        }
        Ok(Aftermath::Quiet)
    }

    fn press(&mut self, level: &LevelView, selection: &mut Selection, documents: &mut Documents) -> Result {
        let Some(place) = level.canvas.hovered_place() else { return Ok(()) };
        let stroke = Stroke { from: place, to: place, modifiers: level.canvas.modifiers };
        let cursor = self.tool.behavior().cursor(level, selection, place);
        let step = documents.begin(self.tool.name());
        let Some(edit) = documents.resume(step) else { return Ok(()) };
        let mut context = ToolContext { level, templates: &self.templates, selection, edit };
        let mut gesture = self.tool.behavior().press(&mut context, stroke);
        let has_begun = gesture.begins_at_once();
        let begun = if has_begun { gesture.drag(&mut context, stroke) } else { Ok(()) };
        self.drag = Some(Drag { gesture, step, stroke, has_begun, cursor });
        begun
    }

    /// Call when the pointer moves, and when the view moves under it.
    pub fn continue_drag(&mut self, level: &LevelView, selection: &mut Selection, documents: &mut Documents) -> Result {
        let Some((drag, to)) = self.drag.as_mut().zip(level.canvas.hovered_place()) else { return Ok(()) };
        let stroke = Stroke { to, modifiers: level.canvas.modifiers, ..drag.stroke };
        let gone = (stroke.to - stroke.from) * level.view().zoom;
        drag.has_begun |= gone.x.hypot(gone.y) > SLOP;
        let Some(edit) = documents.resume(drag.step).filter(|_| drag.has_begun && stroke != drag.stroke) else {
            return Ok(());
        };
        drag.stroke = stroke;
        drag.gesture.drag(&mut ToolContext { level, templates: &self.templates, selection, edit }, stroke)
    }

    fn release(
        &mut self,
        level: &LevelView,
        selection: &mut Selection,
        documents: &mut Documents,
    ) -> Result<Aftermath> {
        let Some(Drag { mut gesture, step, stroke, has_begun, .. }) = self.drag.take() else {
            return Ok(Aftermath::Quiet);
        };
        let Some(edit) = documents.resume(step) else { return Ok(Aftermath::Quiet) };
        let context = &mut ToolContext { level, templates: &self.templates, selection, edit };
        let aftermath =
            if has_begun { gesture.finish(context) } else { gesture.click(context, stroke).map(|()| Aftermath::Quiet) };
        documents.commit();
        aftermath
    }

    pub fn draw(&self, level: &LevelView, selection: &Selection, sketch: &mut Sketch) {
        let behavior = self.tool.behavior();
        behavior.draw_handles(level, selection, sketch);
        if let Some(drag) = self.begun() {
            drag.gesture.draw(level, sketch);
        } else if let Some(place) = level.canvas.hovered_place() {
            behavior.preview(level, &self.templates, selection, place, sketch);
        }
    }

    pub fn cursor(&self, level: &LevelView, selection: &Selection) -> Cursor {
        match (&self.drag, level.canvas.hovered_place()) {
            (Some(drag), _) => drag.cursor,
            (None, Some(place)) => self.tool.behavior().cursor(level, selection, place),
            (None, None) => Cursor::Plain,
        }
    }

    /// What can be done now, in a line.
    pub fn hint(&self) -> &'static str {
        self.begun().map_or(self.tool.behavior().hint(&self.templates), |drag| drag.gesture.hint())
    }
}
