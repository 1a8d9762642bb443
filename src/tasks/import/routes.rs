//! Lines and points in a map as the paths of its things.

use std::collections::BTreeMap;

use super::cast::Part;
use crate::formats::{Contour, Map, Notes, Piece};
use crate::geometry::{Place, Point, Rect, Size};
use crate::model::field::quantity::PACE;
use crate::model::{Decimal, FieldPath, Meaning, Path, Record, Value, limits};

/// No map says how fast, so a thing crosses a cell in this many ticks.
const TICKS_PER_CELL: f64 = 24.0;

pub struct Routes<'a> {
    cell: Size,
    by_id: BTreeMap<&'a str, Part<'a>>,
    /// The lines that nothing has followed yet.
    unused: Vec<(&'a Piece, Contour)>,
}

impl<'a> Routes<'a> {
    pub fn new(map: &Map, parts: &[Part<'a>]) -> Self {
        let by_id = parts.iter().filter_map(|part| Some((part.piece.id.as_deref()?, *part))).collect();
        let lines = parts.iter().filter(|part| part.meaning == Meaning::Route && part.piece.contours.is_some());
        let unused = lines.filter_map(|part| Some((part.piece, part.piece.shapes().pop()?))).collect();
        Self { cell: map.cell, by_id, unused }
    }

    /// The path of a piece that covers `rect`: through its own points, or along a line that it names or lies at an end of.
    pub fn path(&mut self, piece: &Piece, rect: Rect) -> Option<Path> {
        let middle = Place::centre_of(rect);
        let ties = piece.ties.as_deref().cloned().unwrap_or_default();
        let named =
            ties.pieces.iter().filter_map(|id| self.by_id.get(&**id)).find(|part| part.meaning == Meaning::Route);
        let near = rect.grown_by(self.cell.w / 2, self.cell.h / 2);
        let is_near = |point: Option<&Place>| point.is_some_and(|point| near.contains(point.round()));
        let line_through = |points| Contour { points, is_closed: false, labels: None };
        let mut line = match named {
            _ if !ties.route.is_empty() => line_through(ties.route),
            Some(named) => {
                self.unused.retain(|(line, _)| !std::ptr::eq(*line, named.piece));
                let stop = line_through(vec![Place::centre_of(named.piece.bounds())]);
                named.piece.contours.as_ref().and(named.piece.shapes().pop()).unwrap_or(stop)
            }
            None => {
                let at = self
                    .unused
                    .iter()
                    .position(|(_, line)| is_near(line.points.first()) || is_near(line.points.last()))?;
                self.unused.swap_remove(at).1
            }
        };
        if !is_near(line.points.first()) && is_near(line.points.last()) {
            line.points.reverse();
        }
        let from = if is_near(line.points.first()) && line.points.len() > 1 { line.points.remove(0) } else { middle };
        // A mark in the same row means "along the ground", however tall the thing is.
        let level = |to: Point| {
            if from == middle && 2 * to.y.abs() <= rect.h.max(self.cell.h) { Point { y: 0, ..to } } else { to }
        };
        let mut path = Path::defaults()
            .rerouted(line.points.iter().take(limits::PATH_POINTS).map(|&to| level((to - from).round())));
        path.speed = Decimal::new(PACE.nearest((f64::from(self.cell.w) / TICKS_PER_CELL * 4.0).round().max(1.0) / 4.0));
        path.set_field(&FieldPath::to("loops"), Value::Flag(line.is_closed));
        Some(path)
    }

    pub fn note_unused(self, notes: &mut Notes) {
        for _ in self.unused {
            notes.add("A line was left out, since nothing that can move names it or lies at its end");
        }
    }
}
