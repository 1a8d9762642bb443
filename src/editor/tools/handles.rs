//! The handles of the selected thing: to resize it, and to lay its path.

use super::gesture::{Gesture, Stroke, ToolContext};
use super::level_view::LevelView;
use super::snap::{Guides, footing};
use crate::editor::grip::{Grip, HANDLE};
use crate::editor::notices::Result;
use crate::editor::selection::Selection;
use crate::editor::things::splice_path;
use crate::geometry::{Point, Rect, Side};
use crate::model::ThingId;
use crate::picture::{Label, Place, Pos, Sketch, palette};

pub fn draw(level: &LevelView, selection: &Selection, sketch: &mut Sketch) {
    if let Some((_, rect)) = resizable(level, selection) {
        Grip::draw_all(sketch, sketch.view.area_of(rect), palette::ACCENT);
    }
    for (point, at) in waypoints(level, selection) {
        if point.is_new {
            sketch.dot(at, HANDLE - 1.0, palette::PATH.faded(0.6));
        } else {
            sketch.dot(at, HANDLE + 3.0, palette::PATH);
        }
    }
}

fn resizable(level: &LevelView, selection: &Selection) -> Option<(ThingId, Rect)> {
    let (id, thing) = selection.single(level.get())?;
    Some((id, thing.rect().filter(|_| level.preferences.can_touch(thing.layer()))?))
}

pub struct Resize {
    pub grip: Grip,
    id: ThingId,
    before: Rect,
    guides: Option<Guides>,
}

impl Resize {
    pub fn at(level: &LevelView, selection: &Selection, place: Place) -> Option<Self> {
        let (id, before) = resizable(level, selection)?;
        Some(Self { grip: Grip::at(level.view().area_of(before), level.view().pos(place))?, id, before, guides: None })
    }
}

impl Gesture for Resize {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let loose = self.grip.pull(self.before, stroke.offset());
        let snapper = context.level.snapper(loose, &context.selection.things);
        let [across, down] = [self.grip.across, self.grip.down].map(|side| side.map(|side| loose.edge(side)));
        let snapped = snapper.edges(loose, [across.as_slice(), down.as_slice()]);
        let rect = self.grip.pull(loose, snapped.at);
        context.edit.name("Resize").redraft_level(|level| level.change([self.id], |thing| thing.set_rect(rect)))?;
        self.guides = Some(snapper.guides(snapped.lines, rect, true));
        Ok(())
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        if let Some(guides) = &self.guides {
            guides.draw(sketch);
        }
    }
}

/// Drags a point of a path, by its place in the list. One that `is_new` is put in before that place.
#[derive(Clone, Copy)]
pub struct Reroute {
    at: usize,
    is_new: bool,
    before: Point,
    offset: Point,
}

/// Each point of the selected thing's path, and a new one in the middle of each leg that is long enough.
fn waypoints(level: &LevelView, selection: &Selection) -> Vec<(Reroute, Pos)> {
    let single = selection.single(level.get()).filter(|(_, thing)| level.preferences.can_touch(thing.layer()));
    let Some((thing, path)) = single.and_then(|(_, thing)| Some((thing, thing.path()?))) else { return Vec::new() };
    let view = level.view();
    let middle = Place::centre_of(level.sprites().frame_of(thing));
    let handle =
        |at, is_new, offset: Point| (Reroute { at, is_new, before: offset, offset }, view.pos(middle + offset.into()));
    let points = path.points().enumerate().map(|(at, offset)| handle(at, false, offset));
    let is_long = |[from, to]: [Point; 2]| (view.pos(to) - view.pos(from)).length() > 10.0 * HANDLE;
    let long_legs = path.legs().enumerate().filter(|&(_, leg)| is_long(leg));
    points.chain(long_legs.map(|(at, [from, to])| handle(at, true, Rect::spanning(from, to).centre()))).collect()
}

impl Reroute {
    pub fn at(level: &LevelView, selection: &Selection, place: Place) -> Option<Self> {
        let is_near = |at: Pos| (at - level.view().pos(place)).length() <= HANDLE + 2.0;
        waypoints(level, selection).into_iter().find(|&(_, at)| is_near(at)).map(|(point, _)| point)
    }

    fn set(self, context: &mut ToolContext, step: &str, offset: Option<Point>) -> Result {
        let old = self.at..self.at + usize::from(!self.is_new);
        let ids = context.selection.things.iter();
        context
            .edit
            .name(step)
            .redraft_level(|level| level.change(ids, |thing| splice_path(thing, old.clone(), offset)))
    }
}

impl Gesture for Reroute {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        let level = context.level;
        let Some((_, thing)) = context.selection.single(level.get()) else { return Ok(()) };
        let loose = self.before + stroke.offset();
        let there = footing(thing, level.sprites()) + loose;
        let snapped = loose + level.snapper(there, &context.selection.things).thing(thing, there).at;
        // In line with the thing's own place, so that a lift goes straight up.
        let is_in_line = |loose: i32| f64::from(loose.abs()) * level.view().zoom < 6.0 && !stroke.modifiers.command;
        let lined_up = |loose, snapped| if is_in_line(loose) { 0 } else { snapped };
        self.offset = Point::new(lined_up(loose.x, snapped.x), lined_up(loose.y, snapped.y));
        self.set(context, if self.is_new { "Add a point" } else { "Move a point" }, Some(self.offset))
    }

    fn click(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        if stroke.modifiers.alt { self.set(context, "Remove a point", None) } else { Ok(()) }
    }

    fn draw(&self, level: &LevelView, sketch: &mut Sketch) {
        if let Some(pos) = level.canvas.pointer {
            sketch.label(Label::new(
                pos,
                Side::Top,
                format!("{:+}, {:+}", self.offset.x, self.offset.y),
                palette::PATH,
            ));
        }
    }

    fn hint(&self) -> &'static str {
        "Drag the middle of a leg for a new point, and Alt-click a point to take it out. Esc cancels."
    }
}
