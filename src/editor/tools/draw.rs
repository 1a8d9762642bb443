//! The platform and goal tools: a rectangle from corner to corner.

use super::snap::{self, Snapper};
use super::{Gesture, Stroke};
use crate::editor::Editor;
use crate::geometry::{Rect, Size};
use crate::model::{Layer, Level, Thing, ThingId};
use crate::picture::Sketch;

/// The thickness of a platform that is drawn as a line, with no tile to go by.
const THICKNESS: i32 = 8;
const GOAL: Size = Size::new(16, 96);

pub(super) struct Draw {
    is_goal: bool,
    shown: Option<(Rect, Snapper, Vec<Rect>)>,
}

impl Draw {
    pub fn new(is_goal: bool) -> Self {
        Self { is_goal, shown: None }
    }
}

/// A goal that is drawn again keeps all but its rectangle. A first one takes the tile of any other level's.
fn goal(editor: &Editor, rect: Rect) -> Thing {
    let tile = || editor.workspace.open_levels().find_map(|level: Level| level.thing(ThingId::GOAL)?.sprite().cloned());
    let mut goal = editor.level().thing(ThingId::GOAL).cloned().unwrap_or_else(|| Thing::goal(rect, tile()));
    goal.set_rect(rect);
    goal
}

fn add(editor: &mut Editor, thing: Thing) {
    let (mut added, step) =
        (Vec::new(), if thing.layer() == Layer::Goal { "Place the goal" } else { "Draw a platform" });
    editor.reveal(thing.layer());
    editor.redraft_level(step, |level| added = level.add([thing]));
    editor.select(added);
}

impl Gesture for Draw {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        let drawn = if self.shown.is_some() { editor.selection.clone() } else { Default::default() };
        let snapper =
            editor.snapper_without(stroke.modifiers, Rect::spanning(stroke.from.round(), stroke.to.round()), &drawn);
        let [from, to] = [stroke.from, stroke.to].map(|corner| snapper.point(corner));
        let tile = editor.hand.tile.clone();
        let thickness = tile
            .as_ref()
            .map_or(THICKNESS, |tile| editor.workspace.sprites().or_placeholder(tile).size.h.min(4 * THICKNESS));
        let spanned = Rect::spanning(from.at, to.at);
        // A stroke along a line still makes something that can be seen and taken hold of.
        let rect = Rect {
            w: if spanned.w == 0 { thickness } else { spanned.w },
            h: if spanned.h == 0 { thickness } else { spanned.h },
            ..spanned
        };
        let thing =
            if self.is_goal { goal(editor, rect) } else { Thing::platform(rect, editor.hand.platform_kind, tile) };
        add(editor, thing);
        self.shown = Some((rect, snapper, [from.guides, to.guides].concat()));
    }

    /// A stray click leaves no platform behind. It does put the goal somewhere, standing on the pointer.
    fn click(&mut self, editor: &mut Editor, stroke: Stroke) {
        if self.is_goal {
            let size = editor.level().goal().map_or(GOAL, Rect::size);
            let rect = Rect::at(stroke.to.round() - size.bottom_centre(), size);
            add(editor, goal(editor, rect + editor.snapper(stroke.modifiers, stroke.to).sprite(rect, false).at));
        }
    }

    fn draw(&self, _: &Editor, sketch: &mut Sketch) {
        if let Some((rect, snapper, guides)) = &self.shown {
            snap::draw_guides(sketch, guides);
            snapper.draw_gaps(sketch, *rect, true);
        }
    }
}

impl Editor {
    /// Nothing is placed unseen.
    pub(super) fn reveal(&mut self, layer: Layer) {
        self.preferences.hidden.set(layer, false);
    }
}
