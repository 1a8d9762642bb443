//! Snapping to the grid and to neighbours' edges, and the guides and gaps that show while it happens.

use crate::editor::canvas::Canvas;
use crate::editor::preferences::Preferences;
use crate::game::Stage;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{IdSet, Layer, Named, Sprites, Thing};
use crate::picture::{Label, Place, Sketch, palette};

/// On the screen: how near an edge draws a thing to it, and how far off a neighbour may be.
const PULL: f32 = 6.0;
const NEIGHBOURHOOD: f32 = 400.0;
/// Soles are drawn to a platform from further off.
const SOLES_PULL: f32 = 14.0;
/// In a denser crowd than this, edges are everywhere and mean nothing.
const MOST_NEIGHBOURS: usize = 1500;
/// In pixels: a larger thing does not snap to cells.
const MOST_BESIDE: i32 = 640;
/// A gap across is shown even to a platform that is this much higher or lower.
const JUMPABLE: i32 = 120;

pub struct Snapper {
    grid: i32,
    zoom: f64,
    snaps_to_neighbours: bool,
    platforms: Vec<Rect>,
    /// Whatever else has edges to snap to.
    others: Vec<Rect>,
}

/// A place or an offset once it has snapped, with a line along each edge that it snapped to.
#[derive(Clone, Debug, Default)]
pub struct Snapped {
    pub at: Point,
    pub lines: Vec<Rect>,
}

/// What of a thing is snapped: its rectangle, or the soles that it stands on.
pub fn footing(thing: &Thing, sprites: &Sprites) -> Rect {
    let sprite = sprites.of(thing);
    // Upside down it hangs by its soles, and the frame is what there is to stand on.
    let soles = if thing.flip().on(Axis::Y) { sprite.frame() } else { thing.flip().apply(sprite.soles(), sprite.size) };
    thing.rect().unwrap_or(soles + thing.at)
}

impl Snapper {
    /// Ctrl turns snapping off, or on if it is off.
    pub fn new(stage: &Stage, canvas: &Canvas, preferences: &Preferences, near: Rect, moving: &IdSet) -> Self {
        let is_on = preferences.snap_to_grid || preferences.snap_to_neighbours;
        let wanted = |setting: bool| if canvas.modifiers.command { !is_on } else { setting };
        let margin = canvas.view.pixels(NEIGHBOURHOOD);
        let area = near.grown(margin).intersection(canvas.view.visible().grown(margin)).unwrap_or(near);
        let mut snapper = Self {
            grid: if wanted(preferences.snap_to_grid) { preferences.grid_size } else { 1 },
            zoom: canvas.view.zoom,
            snaps_to_neighbours: wanted(preferences.snap_to_neighbours),
            platforms: Vec::new(),
            others: vec![stage.level.bounds()],
        };
        for &layer in Layer::ALL.iter().filter(|&&layer| layer.has_size() && !preferences.hidden.has(layer)) {
            if stage.level.index(layer).count(area, MOST_NEIGHBOURS) < MOST_NEIGHBOURS {
                let still = stage.near(layer, area).filter(|&(id, _)| !moving.contains(id));
                let list = if layer == Layer::Platform { &mut snapper.platforms } else { &mut snapper.others };
                list.extend(still.filter_map(|(_, thing)| thing.rect()));
            }
        }
        // Only the cells right beside it, since their edges are everywhere.
        let beside = near.grown(canvas.view.pixels(SOLES_PULL).min(64) + 32);
        if beside.w.max(beside.h) <= MOST_BESIDE {
            stage.tiles.visit(Layer::Platform, beside, |_, shape| snapper.platforms.extend(shape.rect()));
        }
        snapper
    }

    /// Whether a shift is short enough on the screen. Zoomed far in, not even a pixel is.
    fn is_pulled(&self, shift: i32, pull: f32) -> bool {
        self.snaps_to_neighbours && f64::from(shift.abs()) * self.zoom <= f64::from(pull)
    }

    fn to_grid(&self, value: i32) -> i32 {
        (value + self.grid / 2).div_euclid(self.grid) * self.grid - value
    }

    /// The least shift along `axis` that puts one of `edges` on a neighbour's edge, and a line along that.
    fn to_neighbour(&self, axis: Axis, edges: &[i32], own: Rect) -> Option<(i32, Rect)> {
        let neighbours = self.others.iter().chain(&self.platforms);
        let theirs = neighbours.flat_map(|&other| [other.start(axis), other.end(axis)].map(|edge| (edge, other)));
        let shifts = theirs.flat_map(|(edge, other)| edges.iter().map(move |own| (edge - own, edge, other)));
        let pulled = shifts.filter(|&(shift, ..)| self.is_pulled(shift, PULL));
        let (shift, edge, other) = pulled.min_by_key(|&(shift, _, other)| (shift.abs(), own.gap(other)))?;
        let side = if axis == Axis::X { Side::Left } else { Side::Top };
        Some((shift, own.union(other).with_edge(side, edge).face(side)))
    }

    /// The offset that snaps `rect` by `edges` along each axis. The first of them goes to the grid if none meets a
    /// neighbour; with none, that axis stays as it is.
    pub fn edges(&self, rect: Rect, edges: [&[i32]; 2]) -> Snapped {
        let mut snapped = Snapped::default();
        for (axis, edges) in Axis::BOTH.into_iter().zip(edges) {
            if let Some((shift, line)) = self.to_neighbour(axis, edges, rect) {
                snapped.at += axis.offset(shift);
                snapped.lines.push(line);
            } else if let Some(&edge) = edges.first() {
                snapped.at += axis.offset(self.to_grid(edge));
            }
        }
        snapped
    }

    pub fn point(&self, place: Place) -> Snapped {
        let point = place.round();
        let snapped = self.edges(Rect::point(point), [&[point.x], &[point.y]]);
        Snapped { at: point + snapped.at, ..snapped }
    }

    /// The offset that snaps a thing whose [`footing`] is at `rect`.
    pub fn thing(&self, thing: &Thing, rect: Rect) -> Snapped {
        match thing.rect() {
            Some(_) => self.edges(rect, [&[rect.x, rect.right()], &[rect.y, rect.bottom()]]),
            None => self.soles(rect, thing.flip().on(Axis::Y)),
        }
    }

    /// The offset that stands `soles` on a platform near them or, failing that, on the grid. One that `hangs` goes
    /// under a platform instead.
    pub fn soles(&self, soles: Rect, hangs: bool) -> Snapped {
        let own = if hangs { Side::Top } else { Side::Bottom };
        let shift = |face: &Rect| face.y - soles.edge(own);
        let in_line = self.platforms.iter().filter(|platform| platform.overlaps_on(Axis::X, soles));
        let faces = in_line.map(|platform| platform.face(own.opposite()));
        let face = faces.filter(|face| self.is_pulled(shift(face), SOLES_PULL)).min_by_key(|face| shift(face).abs());
        let down = face.as_ref().map_or(self.to_grid(soles.edge(own)), shift);
        Snapped { at: Point::new(self.to_grid(soles.centre().x), down), lines: Vec::from_iter(face) }
    }

    /// For a thing that has ended up at `rect`. They tell its size, or else its place.
    pub fn guides(self, lines: Vec<Rect>, rect: Rect, tells_size: bool) -> Guides {
        let text = if tells_size { format!("{} × {}", rect.w, rect.h) } else { format!("{}, {}", rect.x, rect.y) };
        Guides { lines, rect, text, platforms: self.platforms }
    }
}

pub struct Guides {
    lines: Vec<Rect>,
    rect: Rect,
    text: String,
    platforms: Vec<Rect>,
}

impl Guides {
    pub fn draw(&self, sketch: &mut Sketch) {
        for &line in &self.lines {
            let area = sketch.view.area_of(line);
            sketch.dashed_line(area.min, area.max, 1.0, palette::GUIDE);
        }
        let area = sketch.view.area_of(self.rect);
        let anchor = sketch.view.area.grown(-4.0).nearest(area.middle_of(Side::Bottom));
        sketch.keep_clear(area);
        sketch.label(Label::new(anchor, Side::Bottom, self.text.clone(), palette::ACCENT));
        for side in Side::ALL {
            self.draw_gap(sketch, side);
        }
    }

    /// To the nearest platform on that side.
    fn draw_gap(&self, sketch: &mut Sketch, side: Side) {
        let rect = self.rect;
        let axis = side.axis();
        let across = axis.other();
        let gap = |other: Rect| (other.edge(side.opposite()) - rect.edge(side)) * side.outward();
        let is_in_line = |other: Rect| other.gap_on(across, rect) < if axis == Axis::X { JUMPABLE } else { 0 };
        let beyond = self.platforms.iter().copied().filter(|&other| gap(other) >= 0 && is_in_line(other));
        let nearest = beyond.min_by_key(|&other| gap(other) + other.gap_on(across, rect).max(0));
        if let Some(other) = nearest.filter(|&other| gap(other) > 0) {
            let middle = (rect.start(across).max(other.start(across)) + rect.end(across).min(other.end(across))) / 2;
            let from = axis.offset(rect.edge(side)) + across.offset(middle.clamp(rect.start(across), rect.end(across)));
            draw_measure(sketch, from, axis, gap(other) * side.outward());
        }
    }
}

/// A line between two points of the level, labelled with its length along `axis`.
pub fn draw_measure(sketch: &mut Sketch, from: Point, axis: Axis, length: i32) {
    let [start, end] = [from, from + axis.offset(length)].map(|point| sketch.view.pos(point));
    sketch.line(start, end, 1.0, palette::GUIDE);
    sketch.dot(start, 3.0, palette::GUIDE);
    sketch.dot(end, 3.0, palette::GUIDE);
    let [start, end] = [start, end].map(|end| sketch.view.area.grown(-4.0).nearest(end));
    let toward = if axis == Axis::X { Side::Top } else { Side::Right };
    sketch.label(Label::new((start + end) * 0.5, toward, length.abs().to_string(), palette::GUIDE));
}
