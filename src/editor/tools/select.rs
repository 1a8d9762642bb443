//! The select tool: click, marquee and move, and the handles of what is selected.

use super::bounds::{self, ResizeLevel};
use super::gesture::{Behavior, Gesture, Stroke, ToolContext};
use super::handles::{self, Reroute, Resize};
use super::level_view::LevelView;
use super::snap::{Guides, footing};
use super::templates::Templates;
use crate::editor::input::Cursor;
use crate::editor::notices::Result;
use crate::editor::selection::Selection;
use crate::geometry::{Axis, Point, Rect};
use crate::model::{IdSet, Thing, ThingId};
use crate::picture::{Place, Sketch, palette};

/// On the screen: a move that strays no further than this from a straight line keeps to it.
const STRAY: f64 = 4.0;

pub struct Select;

impl Behavior for Select {
    fn hint(&self, _: &Templates) -> &'static str {
        "Click or drag to select. Shift adds; Alt-click goes through a stack. Space-drag pans; Ctrl+wheel zooms."
    }

    fn press(&self, context: &mut ToolContext, Stroke { from, modifiers, .. }: Stroke) -> Box<dyn Gesture> {
        let ToolContext { level, selection, .. } = context;
        selection.cells = None;
        if let Some(reroute) = Reroute::at(level, selection, from) {
            return Box::new(reroute);
        }
        if let Some(resize) = Resize::at(level, selection, from).filter(|_| !modifiers.shift && !modifiers.alt) {
            return Box::new(resize);
        }
        if let Some(resize) = ResizeLevel::at(level, from) {
            return Box::new(resize);
        }
        let under = level.things_at(from, modifiers.alt);
        // What is selected is taken even from under something else, or from the background.
        let held = level.things_at(from, true).into_iter().find(|&id| selection.things.contains(id));
        let below_held = under.iter().skip_while(|&&id| Some(id) != held).nth(1).filter(|_| modifiers.alt);
        let clicked = below_held.or(under.first()).copied();
        let grabbed = held.filter(|_| !modifiers.shift || held == clicked).or(clicked);
        let Some((grabbed, thing)) = grabbed.and_then(|id| Some((id, level.get().thing(id)?.clone()))) else {
            return Box::new(Marquee { before: selection.things.clone(), rect: Rect::default() });
        };
        let was_selected = selection.things.contains(grabbed);
        if modifiers.shift {
            selection.things.insert(grabbed);
        } else if !was_selected {
            selection.pick([grabbed]);
        }
        Box::new(MoveThings { grabbed, thing, clicked, was_selected, guides: None })
    }

    fn preview(&self, level: &LevelView, _: &Templates, selection: &Selection, place: Place, sketch: &mut Sketch) {
        let under = level.things_at(place, false).first().copied().filter(|&id| !selection.things.contains(id));
        if let Some(thing) = under.and_then(|id| level.get().thing(id)) {
            let frame = level.stage().frame_of(thing, level.scene.tick());
            sketch.outline(sketch.view.area_of(frame).grown(2.0), 1.0, palette::ACCENT.faded(0.45));
        }
    }

    fn draw_handles(&self, level: &LevelView, selection: &Selection, sketch: &mut Sketch) {
        handles::draw(level, selection, sketch);
        if !level.is_moving {
            bounds::draw_grips(level, sketch);
        }
    }

    fn cursor(&self, level: &LevelView, selection: &Selection, place: Place) -> Cursor {
        let is_on_selection = || level.things_at(place, false).iter().any(|&id| selection.things.contains(id));
        if Reroute::at(level, selection, place).is_some() {
            Cursor::Move
        } else if let Some(resize) = Resize::at(level, selection, place) {
            resize.grip.cursor()
        } else if let Some(resize) = ResizeLevel::at(level, place) {
            if resize.side.axis() == Axis::X { Cursor::ResizeAcross } else { Cursor::ResizeDown }
        } else if is_on_selection() {
            Cursor::Move
        } else {
            Cursor::Plain
        }
    }
}

/// A right-click on something that is not selected is about that thing.
pub fn pick_for_menu(level: &LevelView, selection: &mut Selection, place: Place) {
    let under = level.things_at(place, false);
    if !under.iter().any(|&id| selection.things.contains(id)) {
        selection.pick(under.first().copied());
    }
}

struct Marquee {
    before: IdSet,
    rect: Rect,
}

impl Gesture for Marquee {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        self.rect = Rect::spanning(stroke.from.round(), stroke.to.round());
        context.selection.things = if stroke.modifiers.shift { self.before.clone() } else { IdSet::default() };
        context.selection.things.extend(context.level.things_in(self.rect));
        Ok(())
    }

    fn click(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        if !stroke.modifiers.shift {
            context.selection.pick([]);
        }
        Ok(())
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        let area = sketch.view.area_of(self.rect);
        sketch.fill(area, palette::ACCENT.faded(0.08));
        sketch.dashed_outline(area, 1.0, palette::ACCENT);
    }

    fn hint(&self) -> &'static str {
        "Shift adds to the selection."
    }
}

struct MoveThings {
    /// The thing whose edges snap, and how it was. The rest of the selection goes with it.
    grabbed: ThingId,
    thing: Thing,
    /// What a click with no drag selects.
    clicked: Option<ThingId>,
    was_selected: bool,
    guides: Option<Guides>,
}

impl Gesture for MoveThings {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let ToolContext { level, selection, edit, .. } = context;
        let loose = footing(&self.thing, level.sprites()) + stroke.offset();
        let snapper = level.snapper(loose, &selection.things);
        let snapped = snapper.thing(&self.thing, loose);
        let gone = stroke.to - stroke.from;
        let [x, y] = Axis::BOTH.map(|axis| {
            let along = gone.on(axis).abs();
            let is_stray = stroke.modifiers.shift || along * level.view().zoom < STRAY;
            if is_stray && along < gone.on(axis.other()).abs() { 0 } else { (stroke.offset() + snapped.at).on(axis) }
        });
        let by = Point::new(x, y);
        edit.name("Move").redraft_level(|level| level.change(selection.things.iter(), |thing| thing.at += by))?;
        self.guides = Some(snapper.guides(snapped.lines, level.sprites().frame_of(&self.thing) + by, false));
        Ok(())
    }

    fn click(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        if self.was_selected && stroke.modifiers.shift {
            context.selection.things.toggle(self.grabbed);
        } else if self.was_selected {
            context.selection.pick(self.clicked);
        }
        Ok(())
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        if let Some(guides) = &self.guides {
            guides.draw(sketch);
        }
    }

    fn hint(&self) -> &'static str {
        "Shift keeps to a straight line. Ctrl inverts snapping. Esc cancels."
    }
}
