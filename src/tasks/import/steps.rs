//! Shapes as upright rectangles.

use crate::formats::Contour;
use crate::geometry::{Place, Rect};

/// A polygon as rows, each as wide as the polygon is at the row's middle.
pub fn fill(polygon: &Contour, step: i32) -> Vec<Rect> {
    let mut cuts: Vec<_> = polygon.points.iter().map(|point| point.round().y).collect();
    let bounds = polygon.bounds();
    if is_sloped(polygon) {
        cuts.extend((bounds.y..bounds.bottom()).step_by(step as usize));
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
pub fn trace(line: &Contour, highest: i32) -> Vec<Rect> {
    let mut rects = Vec::new();
    for [a, b] in line.points.array_windows().map(|&[a, b]| if a.y <= b.y { [a, b] } else { [b, a] }) {
        let whole = Rect::spanning(a.round(), b.round());
        let steps = if whole.w == 0 { 1 } else { (whole.h / highest + 1).min(whole.w) };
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

pub fn is_sloped(contour: &Contour) -> bool {
    edges(contour).any(|[a, b]| (a.x - b.x).abs() >= 0.5 && (a.y - b.y).abs() >= 0.5)
}

pub fn edges(contour: &Contour) -> impl Iterator<Item = [Place; 2]> {
    let points = &contour.points;
    let next = points.iter().skip(1).chain(points.first().filter(|_| contour.is_closed));
    points.iter().zip(next).map(|(&a, &b)| [a, b])
}
