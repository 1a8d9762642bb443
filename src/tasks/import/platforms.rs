//! Shapes as platforms: slopes become steps, and neighbouring cells merge.

use std::sync::Arc;

use crate::formats::{Contour, Notes, Piece};
use crate::geometry::{Axis, Rect};
use crate::model::{Name, PlatformKind, Props, Thing, limits};
use crate::picture::Place;

/// The most edges times rows that one polygon may take to cut up.
const MOST_WORK: usize = 20_000_000;

struct Slab {
    rect: Rect,
    is_solid: bool,
    props: Option<Arc<Props>>,
}

pub struct Platforms {
    /// The highest step that the player's Feet climb.
    step: i32,
    cells: Vec<Slab>,
    objects: Vec<Slab>,
}

impl Platforms {
    pub fn new(step: i32) -> Self {
        Self { step: step.max(1), cells: Vec::new(), objects: Vec::new() }
    }

    pub fn add(&mut self, piece: &Piece, kind: PlatformKind, is_guess: bool, notes: &mut Notes) -> Result<(), String> {
        for contour in piece.shapes() {
            let is_sloped = edges(&contour).any(|[a, b]| (a.x - b.x).abs() >= 0.5 && (a.y - b.y).abs() >= 0.5);
            if is_sloped {
                notes.add(format!("A slope became steps of at most {} px", self.step));
            } else if !contour.is_on_whole_pixels() {
                notes.add("A place or a size was rounded to whole pixels");
            }
            let steps = if is_sloped { (contour.bounds().h / self.step) as usize } else { 0 };
            if contour.points.len() * (contour.points.len() + steps) > MOST_WORK {
                return Err("a shape has too many points to be cut into steps".into());
            }
            let rects = if contour.is_closed { self.fill(&contour, is_sloped) } else { self.trace(&contour) };
            if rects.is_empty() {
                notes.add("A platform with no area was left out");
            }
            // A line is usually meant as a floor to jump up through, unless it is a wall.
            let is_floor = |rect: Rect| !contour.is_closed && is_guess && rect.w > 1;
            if kind == PlatformKind::Solid && rects.iter().copied().any(is_floor) {
                notes.add("A line became a OneWay platform");
            }
            let is_solid = |rect| kind == PlatformKind::Solid && !is_floor(rect);
            let slabs =
                rects.into_iter().map(|rect| Slab { rect, is_solid: is_solid(rect), props: piece.props.clone() });
            if piece.is_cell {
                self.cells.extend(slabs);
            } else {
                self.objects.extend(merge_down(slabs.collect()));
            }
            if self.cells.len() + self.objects.len() > 4 * limits::THINGS {
                return Err(format!("it comes to more than {} platforms", limits::THINGS));
            }
        }
        Ok(())
    }

    /// A polygon as rows, each as wide as the polygon is at the row's middle.
    fn fill(&self, polygon: &Contour, is_sloped: bool) -> Vec<Rect> {
        let mut cuts: Vec<_> = polygon.points.iter().map(|point| point.round().y).collect();
        let bounds = polygon.bounds();
        if is_sloped {
            cuts.extend((bounds.y..bounds.bottom()).step_by(self.step as usize));
        }
        cuts.sort_unstable();
        cuts.dedup();
        let middles: Vec<_> = cuts.array_windows().map(|[top, bottom]| f64::from(top + bottom) / 2.0).collect();
        let row_at = |y: f64| middles.partition_point(|&middle| middle < y);
        let mut crossings = vec![Vec::new(); middles.len()];
        for [a, b] in edges(polygon) {
            for row in row_at(a.y.min(b.y))..row_at(a.y.max(b.y)) {
                crossings[row].push((a + (b - a) * ((middles[row] - a.y) / (b.y - a.y))).round().x);
            }
        }
        let mut rects = Vec::new();
        for (&[top, bottom], mut sides) in cuts.array_windows().zip(crossings) {
            sides.sort_unstable();
            let spans = sides.as_chunks().0.iter().filter(|[left, right]| left < right);
            rects.extend(spans.map(|&[left, right]| Rect::from_edges(left, top, right, bottom)));
        }
        rects
    }

    /// A line as thin steps.
    fn trace(&self, line: &Contour) -> Vec<Rect> {
        let mut rects = Vec::new();
        for [a, b] in line.points.array_windows().map(|&[a, b]| if a.y <= b.y { [a, b] } else { [b, a] }) {
            let whole = Rect::spanning(a.round(), b.round());
            let steps = if whole.w == 0 { 1 } else { (whole.h / self.step + 1).min(whole.w) };
            for step in (0..steps).filter(|_| whole.w > 0 || whole.h > 0) {
                let [from, to] =
                    [step, step + 1].map(|count| (a + (b - a) * (f64::from(count) / f64::from(steps))).round());
                let rect = Rect::spanning(from, to);
                rects.push(Rect { w: rect.w.max(1), h: rect.h.max(1), ..rect });
            }
        }
        rects.dedup();
        rects
    }

    pub fn into_things(self, tile: Option<&Name>) -> impl Iterator<Item = Thing> {
        let mut cells = merge_down(merge(self.cells, Axis::X));
        cells.sort_by_key(|slab| (slab.rect.y, slab.rect.x));
        cells.into_iter().chain(self.objects).map(move |slab| {
            let kind = if slab.is_solid { PlatformKind::Solid } else { PlatformKind::OneWay };
            let mut thing = Thing::platform(slab.rect, kind, tile.cloned());
            thing.set_props(slab.props.as_deref().cloned().unwrap_or_default());
            thing
        })
    }
}

fn edges(contour: &Contour) -> impl Iterator<Item = [Place; 2]> {
    let points = &contour.points;
    let next = points.iter().skip(1).chain(points.first().filter(|_| contour.is_closed));
    points.iter().zip(next).map(|(&a, &b)| [a, b])
}

/// OneWays stay apart, since each one's top counts.
fn merge_down(slabs: Vec<Slab>) -> Vec<Slab> {
    let (solids, mut rest): (Vec<_>, Vec<_>) = slabs.into_iter().partition(|slab| slab.is_solid);
    rest.extend(merge(solids, Axis::Y));
    rest
}

/// Joins slabs that are alike and meet end to end along `axis`.
fn merge(mut slabs: Vec<Slab>, axis: Axis) -> Vec<Slab> {
    let across = axis.other();
    let lane = |slab: &Slab| (slab.is_solid, slab.rect.start(across), slab.rect.end(across));
    slabs.sort_by_key(|slab| (lane(slab), slab.rect.start(axis)));
    let mut merged = Vec::<Slab>::new();
    for slab in slabs {
        let joins = |last: &Slab| {
            lane(last) == lane(&slab) && last.props == slab.props && slab.rect.start(axis) <= last.rect.end(axis)
        };
        match merged.last_mut() {
            Some(last) if joins(last) => last.rect = last.rect.union(slab.rect),
            _ => merged.push(slab),
        }
    }
    merged
}
