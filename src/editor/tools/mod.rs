//! The canvas's tools. A press begins a drag, which is a state machine with no window: it is told where the pointer
//! is, and then that it has finished or been cancelled.

mod bounds;
mod draw;
mod handles;
mod pick;
mod ruler;
mod select;
mod snap;
mod span;
mod stamp;

pub use self::handles::Grip;
use super::{Cursor, Editor, Modifiers, Pointer, Surface};
use crate::model::{Flip, Layer, Level, Name, PlatformKind, Role};
use crate::picture::{Place, Pos, Sketch};

/// How far the pointer must go on the screen before a press is a drag.
const SLOP: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Platform,
    Virus,
    Pickup,
    Scenery,
    Start,
    Goal,
    Ruler,
    Span,
}

impl Tool {
    pub const ALL: [Self; 9] = [
        Self::Select,
        Self::Platform,
        Self::Virus,
        Self::Pickup,
        Self::Scenery,
        Self::Start,
        Self::Goal,
        Self::Ruler,
        Self::Span,
    ];

    pub fn name(self) -> &'static str {
        ["select", "platform", "virus", "pickup", "scenery", "start", "goal", "ruler", "span"][self as usize]
    }

    pub fn key(self) -> char {
        ['S', 'R', 'V', 'C', 'B', 'P', 'G', 'M', 'I'][self as usize]
    }

    /// The layer whose sprites it lays.
    pub fn layer(self) -> Option<Layer> {
        match self {
            Self::Virus => Some(Layer::Virus),
            Self::Pickup => Some(Layer::Pickup),
            Self::Scenery => Some(Layer::Scenery),
            _ => None,
        }
    }

    fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click or drag to select. Shift adds; Alt-click goes through a stack. Space-drag pans; Ctrl+wheel zooms."
            }
            Self::Platform => "Drag to draw a platform. Ctrl inverts snapping.",
            Self::Virus | Self::Pickup | Self::Scenery => {
                "Click to place one, or drag to lay a row. Choose which on the left; Shift+H flips it."
            }
            Self::Start => "Click or drag to put the start somewhere.",
            Self::Goal => "Drag to draw the goal, or click to put it somewhere.",
            Self::Ruler => "Drag to measure.",
            Self::Span => "Drag right or down to insert space into the level, and left or up to cut some out.",
        }
    }
}

/// The tool, and what it places.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hand {
    pub tool: Tool,
    pub platform_kind: PlatformKind,
    pub tile: Option<Name>,
    pub virus: Option<Name>,
    pub pickup: Option<Name>,
    pub scenery: Option<Name>,
    pub flip: Flip,
}

impl Hand {
    /// More of what `level` already has, and else what is in hand now.
    pub(super) fn suiting(&self, level: &Level) -> Self {
        let first = |layer| level.layer(layer).map(|(_, thing)| thing).find(|thing| !thing.is_backdrop());
        let sprite = |layer| first(layer)?.sprite().cloned();
        Self {
            platform_kind: first(Layer::Platform).and_then(|platform| platform.platform_kind()).unwrap_or_default(),
            tile: sprite(Layer::Platform),
            virus: sprite(Layer::Virus).or(self.virus.clone()),
            pickup: sprite(Layer::Pickup).or(self.pickup.clone()),
            scenery: sprite(Layer::Scenery).or(self.scenery.clone()),
            tool: self.tool,
            flip: Flip::None,
        }
    }

    /// The sprite that the tool lays.
    pub fn sprite(&self) -> Option<&Name> {
        match self.tool {
            Tool::Platform => self.tile.as_ref(),
            Tool::Virus => self.virus.as_ref(),
            Tool::Pickup => self.pickup.as_ref(),
            Tool::Scenery => self.scenery.as_ref(),
            _ => None,
        }
    }
}

/// Where the pointer is in the level, and where it was pressed.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: Place,
    pub to: Place,
    pub modifiers: Modifiers,
}

/// What a tool does between a press and its release.
trait Gesture {
    /// Called once the pointer has really moved, and each time it moves again.
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke);

    /// Called instead, if it is released where it was pressed.
    fn click(&mut self, _editor: &mut Editor, _stroke: Stroke) {}

    fn finish(&mut self, _editor: &mut Editor) {}

    fn draw(&self, _editor: &Editor, _sketch: &mut Sketch) {}

    fn hint(&self) -> &'static str {
        "Ctrl inverts snapping. Esc cancels."
    }
}

pub struct Drag {
    gesture: Box<dyn Gesture>,
    stroke: Stroke,
    has_begun: bool,
    cursor: Cursor,
}

impl Drag {
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }
}

impl Editor {
    pub fn is_dragging(&self) -> bool {
        self.canvas.drag.is_some() || self.workbench.is_dragging()
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.end_drag();
        (self.hand.tool, self.focus) = (tool, Surface::Level);
    }

    /// Keeps a sprite of each sort in hand, for as long as the project has one.
    pub(super) fn fill_hand(&mut self) {
        let refill = |held: &Option<Name>, role| {
            held.clone().filter(|name| self.workspace.sprites().get(name).is_some()).or_else(|| {
                let small_first =
                    |name: &&Name| self.workspace.sprites().or_placeholder(name).frame().area() > 128 * 128;
                self.sprites_for(role).min_by_key(small_first).cloned()
            })
        };
        let (virus, pickup) = (refill(&self.hand.virus, Role::Virus), refill(&self.hand.pickup, Role::Pickup));
        let (scenery, tile) = (
            refill(&self.hand.scenery, Role::Scenery),
            self.hand.tile.as_ref().and_then(|_| refill(&self.hand.tile, Role::Tile)),
        );
        self.hand = Hand { virus, pickup, scenery, tile, ..self.hand.clone() };
    }

    pub(super) fn point_at_level(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::Move(pos, modifiers) => {
                self.hover(pos, modifiers);
                self.continue_drag();
            }
            Pointer::Press(pos, modifiers) => {
                self.end_drag();
                self.commit();
                self.hover(pos, modifiers);
                self.press(pos);
            }
            Pointer::Release => self.end_drag(),
            Pointer::Context(pos) => {
                self.abort_drag();
                self.hover(pos, Modifiers::default());
                self.select_for_menu(pos);
            }
            Pointer::Leave if self.canvas.drag.is_none() => self.canvas.pointer = None,
            Pointer::Leave => {}
        }
    }

    fn hover(&mut self, pos: Pos, modifiers: Modifiers) {
        (self.canvas.pointer, self.canvas.last_pointer, self.canvas.modifiers) = (Some(pos), Some(pos), modifiers);
    }

    fn press(&mut self, pos: Pos) {
        if self.level_file.is_none() {
            return;
        }
        // The plain keys of a game that has ended are wanted for editing now.
        if !self.session.is_moving() {
            self.session.pause();
        }
        self.focus = Surface::Level;
        let (place, cursor) = (self.canvas.view.place(pos), self.cursor());
        let stroke = Stroke { from: place, to: place, modifiers: self.canvas.modifiers };
        let gesture: Box<dyn Gesture> = match self.hand.tool {
            Tool::Select => select::press(self, pos, stroke),
            Tool::Platform | Tool::Goal => Box::new(draw::Draw::new(self.hand.tool == Tool::Goal)),
            Tool::Virus | Tool::Pickup | Tool::Scenery | Tool::Start => Box::new(stamp::Stamp),
            Tool::Ruler => Box::<ruler::Ruler>::default(),
            Tool::Span => Box::<span::Span>::default(),
        };
        self.canvas.drag = Some(Drag { gesture, stroke, has_begun: false, cursor });
    }

    /// Also called when the view moves under a pointer that is still.
    pub(super) fn continue_drag(&mut self) {
        let (Some(mut drag), Some(pos)) = (self.canvas.drag.take(), self.canvas.last_pointer) else { return };
        let stroke = Stroke { to: self.canvas.view.place(pos), modifiers: self.canvas.modifiers, ..drag.stroke };
        let gone = (stroke.to - stroke.from) * self.canvas.view.zoom;
        drag.has_begun |= gone.x.hypot(gone.y) > SLOP;
        if drag.has_begun && (stroke.to, stroke.modifiers) != (drag.stroke.to, drag.stroke.modifiers) {
            drag.stroke = stroke;
            drag.gesture.drag(self, stroke);
        }
        self.canvas.drag = Some(drag);
    }

    pub(super) fn end_drag(&mut self) {
        if let Some(mut drag) = self.canvas.drag.take() {
            if drag.has_begun {
                drag.gesture.finish(self)
            } else {
                drag.gesture.click(self, drag.stroke)
            }
            self.commit();
        }
        if self.workbench.release() {
            self.commit();
        }
    }

    pub(super) fn abort_drag(&mut self) {
        self.canvas.drag = None;
        self.workbench.release();
        self.history.abort(&mut self.workspace);
    }

    pub(super) fn draw_tool(&self, sketch: &mut Sketch) {
        match (&self.canvas.drag, self.canvas.hovered_place()) {
            (Some(drag), _) if drag.has_begun => drag.gesture.draw(self, sketch),
            (_, None) => {}
            (_, Some(place)) => match self.hand.tool {
                Tool::Select => select::draw_hover(self, sketch),
                Tool::Virus | Tool::Pickup | Tool::Scenery | Tool::Start => stamp::draw_preview(self, sketch, place),
                _ => sketch.dot(
                    sketch.view.pos(self.snapper(self.canvas.modifiers, place).point(place).at),
                    5.0,
                    crate::picture::palette::ACCENT,
                ),
            },
        }
    }

    pub fn cursor(&self) -> Cursor {
        match (&self.canvas.drag, self.canvas.pointer, self.hand.tool) {
            (Some(drag), ..) => drag.cursor,
            (_, Some(pos), Tool::Select) => select::cursor(self, pos),
            _ => Cursor::Crosshair,
        }
    }

    /// What can be done now, in a line.
    pub fn hint(&self) -> &'static str {
        let lacks_sprite = self.hand.tool.layer().is_some() && self.hand.sprite().is_none();
        match &self.canvas.drag {
            Some(drag) if drag.has_begun => drag.gesture.hint(),
            _ if self.session.mode() == super::Mode::Live && self.session.is_moving() => {
                "Arrows or WASD move, Space jumps, X fires. The mouse still edits. Esc pauses."
            }
            _ if self.focus == Surface::Sprite => {
                "Drag a box or its handles. Arrows nudge it, and with Shift resize it. Ctrl+wheel zooms."
            }
            _ if lacks_sprite => "The project has no sprite of this sort. Make one with File > New sprite from a PNG.",
            _ => self.hand.tool.hint(),
        }
    }
}
