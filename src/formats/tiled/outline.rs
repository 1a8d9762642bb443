//! The shape of an object that is no tile.

use std::f64::consts::TAU;

use super::schema::{Object, Vertex};
use crate::formats::{Contour, Quad};
use crate::geometry::Place;

/// The straight lines that stand for a whole circle.
const ROUND_STEPS: u32 = 16;

impl From<Vertex> for Place {
    fn from(vertex: Vertex) -> Self {
        Self::new(vertex.x, vertex.y)
    }
}

/// In its layer's pixels; `None` for a point or text.
pub fn contour(object: &Object) -> Option<Contour> {
    let size = Place::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
    let has_area = size.x != 0.0 && size.y != 0.0;
    let points: Vec<Place> = match object.polygon.as_ref().or(object.polyline.as_ref()) {
        Some(vertices) => vertices.iter().map(|&vertex| vertex.into()).collect(),
        None if object.point || object.text.is_some() || size == Place::default() => return None,
        None if object.ellipse && has_area => ellipse(size),
        None if object.capsule && has_area => capsule(size),
        None => Quad::upright(Place::default(), size).corners().into(),
    };
    let origin = Place::new(object.x, object.y);
    let placed = Quad::upright(origin, Place::new(1.0, 1.0)).turned(origin, object.rotation.unwrap_or(0.0));
    let is_closed = object.polyline.is_none() && (object.polygon.is_some() || has_area);
    (points.len() > 1).then(|| Contour { points, is_closed, labels: None }.map(|point| placed.at(point)))
}

/// On a circle of radius 1, clockwise from the right.
fn on_circle(step: u32) -> Place {
    let (sin, cos) = (f64::from(step) * TAU / f64::from(ROUND_STEPS)).sin_cos();
    Place::new(cos, sin)
}

fn ellipse(size: Place) -> Vec<Place> {
    let from_middle = Quad::upright(size * 0.5, size * 0.5);
    (0..ROUND_STEPS).map(|step| from_middle.at(on_circle(step))).collect()
}

/// A rectangle whose shorter sides are half circles.
fn capsule(size: Place) -> Vec<Place> {
    let half = Place::new(size.x.abs(), size.y.abs()) * 0.5;
    let radius = half.x.min(half.y);
    let to_end = half - Place::new(radius, radius);
    let first = if half.x > half.y { 3 * ROUND_STEPS / 4 } else { 0 };
    let end =
        |centre: Place, from: u32| (from..=from + ROUND_STEPS / 2).map(move |step| centre + on_circle(step) * radius);
    end(size * 0.5 + to_end, first).chain(end(size * 0.5 - to_end, first + ROUND_STEPS / 2)).collect()
}
