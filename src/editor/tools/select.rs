//! The select tool: click, marquee and move.

use super::bounds::Bounds;
use super::handles::{Reroute, Resize};
use super::snap::{self, Snapper};
use super::{Gesture, Stroke};
use crate::editor::{Cursor, Editor};
use crate::geometry::{Axis, Point, Rect};
use crate::model::{IdSet, ThingId};
use crate::picture::{Pos, Sketch, palette};

/// On the screen: a move that strays no further than this from a straight line keeps to it.
const STRAY: f64 = 4.0;

pub(super) fn press(editor: &mut Editor, pos: Pos, stroke: Stroke) -> Box<dyn Gesture> {
    let modifiers = stroke.modifiers;
    if let Some(point) = editor.waypoint_at(pos) {
        return Box::new(Reroute::new(point));
    }
    if let Some(resize) =
        editor.grip_at(pos).filter(|_| !modifiers.shift && !modifiers.alt).and_then(|grip| Resize::new(editor, grip))
    {
        return Box::new(resize);
    }
    if let Some(side) = editor.bounds_grip_at(pos) {
        return Box::new(Bounds::new(editor, side));
    }
    let under = editor.things_at(pos, modifiers.alt);
    // What is selected is taken even from under something else, or from the background.
    let held = editor.things_at(pos, true).into_iter().find(|&id| editor.selection.contains(id));
    let next_down = || {
        under.iter().cycle().skip(under.iter().position(|&id| Some(id) == held).map_or(0, |at| at + 1)).copied().next()
    };
    let clicked = if modifiers.alt { next_down() } else { under.first().copied() };
    match held.filter(|_| !modifiers.shift || held == clicked).or(clicked) {
        None => Box::new(Marquee { before: editor.selection.clone(), rect: Rect::default() }),
        Some(grabbed) => {
            let was_selected = editor.selection.contains(grabbed);
            if !was_selected && modifiers.shift {
                editor.selection.insert(grabbed);
            } else if !was_selected {
                editor.select([grabbed]);
            }
            let footing = editor.level().thing(grabbed).map(|thing| editor.footing(thing)).unwrap_or_default();
            Box::new(Move { grabbed, clicked, was_selected, footing, shown: None })
        }
    }
}

pub(super) fn cursor(editor: &Editor, pos: Pos) -> Cursor {
    let on_bounds = || {
        editor
            .bounds_grip_at(pos)
            .map(|side| if side.axis() == Axis::X { Cursor::ResizeAcross } else { Cursor::ResizeDown })
    };
    match editor.grip_at(pos).map(super::Grip::cursor).or_else(on_bounds) {
        _ if editor.waypoint_at(pos).is_some() => Cursor::Move,
        Some(resize) => resize,
        None if editor.things_at(pos, false).iter().any(|&id| editor.selection.contains(id)) => Cursor::Move,
        None => Cursor::Plain,
    }
}

pub(super) fn draw_hover(editor: &Editor, sketch: &mut Sketch) {
    let under = editor.canvas.pointer.and_then(|pos| editor.things_at(pos, false).first().copied());
    if let Some(thing) = under.filter(|&id| !editor.selection.contains(id)).and_then(|id| editor.level().thing(id)) {
        let frame = editor.session.stage().frame_of(thing, editor.scene().tick());
        sketch.outline(sketch.view.area_of(frame).grown(2.0), 1.0, palette::ACCENT.faded(0.45));
    }
}

struct Marquee {
    before: IdSet,
    rect: Rect,
}

impl Gesture for Marquee {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        self.rect = Rect::spanning(stroke.from.round(), stroke.to.round());
        let mut selection = if stroke.modifiers.shift { self.before.clone() } else { IdSet::default() };
        selection.extend(editor.things_in(self.rect));
        editor.selection = selection;
    }

    fn click(&mut self, editor: &mut Editor, stroke: Stroke) {
        if !stroke.modifiers.shift {
            editor.select([]);
        }
    }

    fn draw(&self, _: &Editor, sketch: &mut Sketch) {
        let area = sketch.view.area_of(self.rect);
        sketch.fill(area, palette::ACCENT.faded(0.08));
        sketch.dashed_outline(area, 1.0, palette::ACCENT);
    }

    fn hint(&self) -> &'static str {
        "Shift adds to the selection."
    }
}

struct Move {
    /// The thing whose edges snap. The rest of the selection goes with it.
    grabbed: ThingId,
    /// What a click with no drag selects.
    clicked: Option<ThingId>,
    was_selected: bool,
    footing: Rect,
    shown: Option<(Snapper, Vec<Rect>)>,
}

impl Gesture for Move {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        let Some(thing) = editor.level().thing(self.grabbed) else { return };
        let (gone, zoom) = (stroke.to - stroke.from, editor.canvas.view.zoom);
        let (loose, selection) = (self.footing + gone.round(), editor.selection.clone());
        let snapper = editor.snapper_without(stroke.modifiers, loose, &selection);
        let snapped =
            if thing.rect().is_some() { snapper.rect(loose) } else { snapper.sprite(loose, thing.flip().on(Axis::Y)) };
        let [x, y] = Axis::BOTH.map(|axis| {
            let (own, other) = (gone.on(axis).abs(), gone.on(axis.other()).abs());
            let is_held = own < other && (stroke.modifiers.shift || own * zoom < STRAY);
            if is_held { 0 } else { (gone.round() + snapped.at).on(axis) }
        });
        editor.redraft_level("Move", |level| level.change(selection.iter(), |thing| thing.at += Point::new(x, y)));
        self.shown = Some((snapper, snapped.guides));
    }

    fn click(&mut self, editor: &mut Editor, stroke: Stroke) {
        match (stroke.modifiers.shift, self.was_selected) {
            (true, true) => editor.selection.toggle(self.grabbed),
            (false, true) => editor.select(self.clicked),
            (_, false) => {}
        }
    }

    fn draw(&self, editor: &Editor, sketch: &mut Sketch) {
        if let Some(((snapper, guides), thing)) = self.shown.as_ref().zip(editor.level().thing(self.grabbed)) {
            snap::draw_guides(sketch, guides);
            snapper.draw_gaps(sketch, editor.workspace.sprites().frame_of(thing), false);
        }
    }

    fn hint(&self) -> &'static str {
        "Shift keeps to a straight line. Ctrl inverts snapping. Esc cancels."
    }
}
