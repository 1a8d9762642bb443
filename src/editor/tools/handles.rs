//! The handles of the selected thing: to resize it, and to lay its path.

use super::snap::{self, Snapper};
use super::{Gesture, Stroke};
use crate::editor::{Cursor, Editor};
use crate::geometry::{Point, Rect, Side};
use crate::model::{Thing, ThingId};
use crate::picture::{Area, Label, Place, Pos, Sketch, palette};

/// On the screen: how far outside a rectangle its handles lie, and how near one must be pressed.
const OUTSET: f32 = 3.0;
const REACH: f32 = 5.0;
const HANDLE: f32 = 6.0;

/// The edges of a rectangle that a handle moves: one, or two at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grip {
    across: Option<Side>,
    down: Option<Side>,
}

impl Grip {
    /// An edge can be taken anywhere along it. Inside a thin rectangle there is none, so that it can still be moved.
    pub fn at(area: Area, pos: Pos) -> Option<Self> {
        let near = |at: f32, [low, high]: [f32; 2], sides: [Side; 2]| {
            let inward = if high - low > 4.0 * REACH { REACH - OUTSET } else { -0.5 };
            let past = [low - at, at - high];
            sides
                .into_iter()
                .zip(past)
                .find(|(_, past)| (-inward..=OUTSET + REACH).contains(past))
                .map(|(side, _)| side)
        };
        let across = near(pos.x, [area.min.x, area.max.x], [Side::Left, Side::Right]);
        let down = near(pos.y, [area.min.y, area.max.y], [Side::Top, Side::Bottom]);
        (area.grown(OUTSET + REACH).contains(pos) && across.or(down).is_some()).then_some(Self { across, down })
    }

    pub fn cursor(self) -> Cursor {
        match (self.across, self.down) {
            (Some(across), Some(down)) if across.outward() == down.outward() => Cursor::ResizeFalling,
            (Some(_), Some(_)) => Cursor::ResizeRising,
            (Some(_), None) => Cursor::ResizeAcross,
            _ => Cursor::ResizeDown,
        }
    }

    /// `rect` with these edges moved by `by`. It never gets thinner than a pixel.
    pub fn pull(self, rect: Rect, by: Point) -> Rect {
        self.across.into_iter().chain(self.down).fold(rect, |rect, side| {
            let length = (rect.size().on(side.axis()) + by.on(side.axis()) * side.outward()).max(1);
            rect.with_edge(side, rect.edge(side.opposite()) + length * side.outward())
        })
    }

    pub fn draw_all(sketch: &mut Sketch, area: Area, color: crate::model::Color) {
        let (area, size) = (area.grown(OUTSET), area.size());
        let corners = [area.min, area.max, Pos::new(area.min.x, area.max.y), Pos::new(area.max.x, area.min.y)];
        let has_room =
            |side: &Side| 3.0 * HANDLE < if side.axis() == crate::geometry::Axis::X { size.y } else { size.x };
        let middles = Side::ALL.into_iter().filter(has_room).map(|side| area.middle_of(side));
        corners.into_iter().chain(middles).for_each(|at| sketch.dot(at, HANDLE, color));
    }
}

/// A point of a path, by its place in the list. One that `is_new` is put in before that place.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    at: usize,
    is_new: bool,
    offset: Point,
}

impl Editor {
    fn single(&self) -> Option<(ThingId, &Thing)> {
        self.selected().next().filter(|(_, thing)| self.selection.len() == 1 && self.can_touch(thing.layer()))
    }

    /// Each point of the selected thing's path, and a new one in the middle of each leg that is long enough.
    fn waypoints(&self) -> Vec<(Waypoint, Pos)> {
        let Some((thing, path)) = self.single().and_then(|(_, thing)| Some((thing, thing.path()?))) else {
            return Vec::new();
        };
        let (view, middle) = (&self.canvas.view, Place::centre_of(self.workspace.sprites().frame_of(thing)));
        let points = path.points().enumerate().map(|(at, offset)| Waypoint { at, is_new: false, offset });
        let long_legs = path
            .legs()
            .enumerate()
            .filter(|(_, [from, to])| (view.pos(*to) - view.pos(*from)).length() > 10.0 * HANDLE);
        let between =
            long_legs.map(|(at, [from, to])| Waypoint { at, is_new: true, offset: Rect::spanning(from, to).centre() });
        points.chain(between).map(|point| (point, view.pos(middle + point.offset.into()))).collect()
    }

    pub(super) fn waypoint_at(&self, pos: Pos) -> Option<Waypoint> {
        self.waypoints().into_iter().find(|(_, at)| (*at - pos).length() <= HANDLE + 2.0).map(|(point, _)| point)
    }

    pub(super) fn grip_at(&self, pos: Pos) -> Option<Grip> {
        Grip::at(self.canvas.view.area_of(self.single()?.1.rect()?), pos)
    }

    pub(in crate::editor) fn draw_handles(&self, sketch: &mut Sketch) {
        if let Some(rect) = self.single().and_then(|(_, thing)| thing.rect()) {
            Grip::draw_all(sketch, sketch.view.area_of(rect), palette::ACCENT);
        }
        for (point, at) in self.waypoints() {
            sketch.dot(
                at,
                if point.is_new { HANDLE - 1.0 } else { HANDLE + 3.0 },
                palette::PATH.faded(if point.is_new { 0.6 } else { 1.0 }),
            );
        }
        if !self.session.is_moving() {
            self.draw_bounds_grips(sketch);
        }
    }
}

pub(super) struct Resize {
    id: ThingId,
    grip: Grip,
    before: Rect,
    shown: Option<(Snapper, Vec<Rect>)>,
}

impl Resize {
    pub fn new(editor: &Editor, grip: Grip) -> Option<Self> {
        let (id, thing) = editor.single()?;
        Some(Self { id, grip, before: thing.rect()?, shown: None })
    }
}

impl Gesture for Resize {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        let by = (stroke.to - stroke.from).round();
        let loose = self.grip.pull(self.before, by);
        let snapper = editor.snapper_without(stroke.modifiers, loose, &editor.selection);
        let [across, down] = [self.grip.across, self.grip.down].map(|side| side.map(|side| loose.edge(side)));
        let snapped = snapper.edges(loose, [across.as_slice(), down.as_slice()]);
        let rect = self.grip.pull(loose, snapped.at);
        editor.redraft_level("Resize", |level| level.change([self.id], |thing| thing.set_rect(rect)));
        self.shown = Some((snapper, snapped.guides));
    }

    fn draw(&self, editor: &Editor, sketch: &mut Sketch) {
        if let Some(((snapper, guides), rect)) =
            self.shown.as_ref().zip(editor.level().thing(self.id).and_then(Thing::rect))
        {
            snap::draw_guides(sketch, guides);
            snapper.draw_gaps(sketch, rect, true);
        }
    }
}

pub(super) struct Reroute {
    point: Waypoint,
    offset: Point,
}

impl Reroute {
    pub fn new(point: Waypoint) -> Self {
        Self { point, offset: point.offset }
    }
}

impl Gesture for Reroute {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        let Some((id, thing)) = editor.single() else { return };
        let loose = self.point.offset + (stroke.to - stroke.from).round();
        let there = editor.footing(thing) + loose;
        let snapper = editor.snapper_without(stroke.modifiers, there, &editor.selection);
        let snapped =
            loose + if thing.rect().is_some() { snapper.rect(there) } else { snapper.sprite(there, false) }.at;
        // In line with the thing's own place, so that a lift goes straight up.
        let in_line = |loose: i32, snapped| {
            if f64::from(loose.abs()) * editor.canvas.view.zoom < 6.0 && !stroke.modifiers.command {
                0
            } else {
                snapped
            }
        };
        self.offset = Point::new(in_line(loose.x, snapped.x), in_line(loose.y, snapped.y));
        let Self { point: Waypoint { at, is_new, .. }, offset } = *self;
        editor.redraft_level(if is_new { "Add a point" } else { "Move a point" }, |level| {
            level.change([id], |thing| {
                let Some(path) = thing.path() else { return };
                let mut points: Vec<_> = path.points().collect();
                points.splice(at..at + usize::from(!is_new), [offset]);
                thing.set_path(Some(path.rerouted(points, path.loops())));
            });
        });
    }

    /// Alt-click takes a point out.
    fn click(&mut self, editor: &mut Editor, stroke: Stroke) {
        if stroke.modifiers.alt && !self.point.is_new {
            editor.edit_selection(crate::editor::ThingEdit::Point(self.point.at, None));
        }
    }

    fn draw(&self, editor: &Editor, sketch: &mut Sketch) {
        if let Some(pos) = editor.canvas.pointer {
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
