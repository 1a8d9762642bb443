//! Snapping to the grid and to neighbours' edges, and the guides and gaps that show while it happens.

use super::super::overlays::draw_measure;
use crate::editor::{Editor, Modifiers};
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{IdSet, Layer, Name, Thing};
use crate::picture::{Label, Place, Sketch, palette};

/// On the screen: how near an edge draws a thing to it, and how far off a neighbour may be.
const PULL: f32 = 6.0;
const NEIGHBOURHOOD: f32 = 400.0;
/// Soles are drawn to a platform from further off.
const SOLES_PULL: f32 = 14.0;
/// In a denser crowd than this, edges are everywhere and mean nothing.
const MOST_NEIGHBOURS: usize = 1500;

#[derive(Clone, Copy)]
struct Neighbour {
    rect: Rect,
    is_platform: bool,
}

pub struct Snapper {
    grid: i32,
    pull: i32,
    soles_pull: i32,
    neighbours: Vec<Neighbour>,
    snaps_to_neighbours: bool,
}

/// A place or an offset once it has snapped, with a line along each edge that it snapped to.
#[derive(Clone, Debug, Default)]
pub struct Snapped {
    pub at: Point,
    pub guides: Vec<Rect>,
}

impl Editor {
    pub(super) fn snapper(&self, modifiers: Modifiers, near: Place) -> Snapper {
        self.snapper_without(modifiers, Rect::spanning(near.floor(), near.floor()), &IdSet::default())
    }

    /// The things that are being moved are not their own neighbours. Ctrl turns snapping off, or on if it is off.
    pub(super) fn snapper_without(&self, modifiers: Modifiers, near: Rect, moving: &IdSet) -> Snapper {
        let (preferences, view, stage) = (&self.preferences, &self.canvas.view, self.session.stage());
        let is_on = preferences.snap_to_grid || preferences.snap_to_neighbours;
        let wanted = |setting: bool| if modifiers.command { !is_on } else { setting };
        let area = near
            .grown(view.pixels(NEIGHBOURHOOD))
            .intersection(view.visible().grown(view.pixels(NEIGHBOURHOOD)))
            .unwrap_or(near);
        let mut neighbours = vec![Neighbour { rect: stage.level.bounds(), is_platform: false }];
        for layer in [Layer::Platform, Layer::Goal].into_iter().filter(|&layer| !preferences.hidden.has(layer)) {
            if stage.level.index(layer).count(area, MOST_NEIGHBOURS) < MOST_NEIGHBOURS {
                let others = stage
                    .near(layer, area)
                    .filter(|&(id, _)| !moving.contains(id))
                    .filter_map(|(_, thing)| thing.rect());
                neighbours.extend(others.map(|rect| Neighbour { rect, is_platform: layer == Layer::Platform }));
            }
        }
        // Zoomed far in, a pull of a whole pixel would keep a thing from ever being a pixel off an edge.
        let pull = |on_screen: f32| (f64::from(on_screen) / view.zoom) as i32;
        let grid = if wanted(preferences.snap_to_grid) { preferences.grid_size } else { 1 };
        Snapper {
            grid,
            pull: pull(PULL),
            soles_pull: pull(SOLES_PULL),
            neighbours,
            snaps_to_neighbours: wanted(preferences.snap_to_neighbours),
        }
    }

    /// What of a thing is snapped: its rectangle, or the soles that it stands on.
    pub(super) fn footing(&self, thing: &Thing) -> Rect {
        let sprite = self.workspace.sprites().of(thing);
        // Upside down it hangs by its soles, and the frame is what there is to stand on.
        let soles =
            if thing.flip().on(Axis::Y) { sprite.frame() } else { thing.flip().apply(sprite.soles(), sprite.size) };
        thing.rect().unwrap_or(soles + thing.at)
    }

    /// The corner of `sprite` when it is held by its middle at `place`, and snapped.
    pub(in crate::editor) fn stood_at(&self, sprite: &Name, place: Place, is_flipped: bool) -> Point {
        let size = self.workspace.sprites().or_placeholder(sprite).size;
        let mut thing = Thing::placed(Layer::Virus, sprite.clone(), (place - Place::from(size) * 0.5).round());
        thing.set_flip(if is_flipped { self.hand.flip } else { Default::default() });
        thing.at + self.snapper(self.canvas.modifiers, place).sprite(self.footing(&thing), thing.flip().on(Axis::Y)).at
    }
}

impl Snapper {
    fn to_grid(&self, value: i32) -> i32 {
        (value + self.grid / 2).div_euclid(self.grid) * self.grid - value
    }

    /// The least shift along `axis` that puts one of `edges` on a neighbour's edge, and that neighbour.
    fn to_neighbour(&self, axis: Axis, edges: &[i32], own: Rect) -> Option<(i32, Rect)> {
        let theirs = self
            .neighbours
            .iter()
            .filter(|_| self.snaps_to_neighbours)
            .flat_map(|other| [other.rect.start(axis), other.rect.end(axis)].map(|edge| (edge, other.rect)));
        let shifts = theirs.flat_map(|(edge, other)| edges.iter().map(move |own| (edge - own, edge, other)));
        let (shift, edge, other) = shifts
            .filter(|(shift, ..)| shift.abs() <= self.pull)
            .min_by_key(|&(shift, _, other)| (shift.abs(), own.gap(other)))?;
        let side = if axis == Axis::X { Side::Left } else { Side::Top };
        Some((shift, own.union(other).with_edge(side, edge).face(side)))
    }

    /// The offset that snaps `rect` by `edges` along each axis. The first of them goes to the grid if none meets a
    /// neighbour; with none, that axis stays as it is.
    pub fn edges(&self, rect: Rect, edges: [&[i32]; 2]) -> Snapped {
        let mut snapped = Snapped::default();
        for (axis, edges) in Axis::BOTH.into_iter().zip(edges) {
            let found = self.to_neighbour(axis, edges, rect);
            snapped.guides.extend(found.map(|(_, guide)| guide));
            snapped.at += axis
                .offset(found.map(|(shift, _)| shift).or(edges.first().map(|&edge| self.to_grid(edge))).unwrap_or(0));
        }
        snapped
    }

    pub fn point(&self, place: Place) -> Snapped {
        let point = place.round();
        let snapped = self.edges(Rect::spanning(point, point), [&[point.x], &[point.y]]);
        Snapped { at: point + snapped.at, ..snapped }
    }

    /// The offset that snaps a rectangle by any of its edges.
    pub fn rect(&self, rect: Rect) -> Snapped {
        self.edges(rect, [&[rect.x, rect.right()], &[rect.y, rect.bottom()]])
    }

    /// The offset that stands `soles` on a platform near them or, failing that, on the grid. One that `hangs` goes
    /// under a platform instead.
    pub fn sprite(&self, soles: Rect, hangs: bool) -> Snapped {
        let (own, theirs) = if hangs { (Side::Top, Side::Bottom) } else { (Side::Bottom, Side::Top) };
        let under = self
            .neighbours
            .iter()
            .filter(|other| other.is_platform && self.snaps_to_neighbours && other.rect.overlaps_on(Axis::X, soles));
        let shifts = under.map(|other| (other.rect.edge(theirs) - soles.edge(own), other.rect.face(theirs)));
        let found = shifts.filter(|(shift, _)| shift.abs() <= self.soles_pull).min_by_key(|(shift, _)| shift.abs());
        let at =
            Point::new(self.to_grid(soles.centre().x), found.map_or(self.to_grid(soles.edge(own)), |(shift, _)| shift));
        Snapped { at, guides: found.map(|(_, guide)| guide).into_iter().collect() }
    }

    /// Draws the size of `rect`, and its gaps to the nearest platform each way.
    pub fn draw_gaps(&self, sketch: &mut Sketch, rect: Rect, shows_size: bool) {
        let area = sketch.view.area_of(rect);
        let text = if shows_size { format!("{} × {}", rect.w, rect.h) } else { format!("{}, {}", rect.x, rect.y) };
        sketch.keep_clear(area);
        sketch.label(Label::new(
            sketch.view.area.grown(-4.0).nearest(area.middle_of(Side::Bottom)),
            Side::Bottom,
            text,
            palette::ACCENT,
        ));
        for side in Side::ALL {
            let (axis, across) = (side.axis(), side.axis().other());
            let gap = |other: Rect| (other.edge(side.opposite()) - rect.edge(side)) * side.outward();
            // A gap across matters even to a platform that is higher or lower; a gap up or down only if it is in line.
            let is_in_line = |other: Rect| other.gap_on(across, rect) < if axis == Axis::X { 120 } else { 0 };
            let platforms = self.neighbours.iter().filter(|other| other.is_platform).map(|other| other.rect);
            let nearest = platforms
                .filter(|&other| gap(other) >= 0 && is_in_line(other))
                .min_by_key(|&other| gap(other) + other.gap_on(across, rect).max(0));
            if let Some(other) = nearest.filter(|&other| gap(other) > 0) {
                let middle =
                    (rect.start(across).max(other.start(across)) + rect.end(across).min(other.end(across))) / 2;
                let from =
                    axis.offset(rect.edge(side)) + across.offset(middle.clamp(rect.start(across), rect.end(across)));
                draw_measure(sketch, from, axis, gap(other) * side.outward());
            }
        }
    }
}

pub fn draw_guides(sketch: &mut Sketch, guides: &[Rect]) {
    for guide in guides {
        let area = sketch.view.area_of(*guide);
        sketch.dashed_line(area.min, area.max, 1.0, palette::GUIDE);
    }
}
