//! Shapes as slopes and upright rectangles.

use super::steps::edges;
use crate::formats::Contour;
use crate::geometry::{Place, Point, Rect};
use crate::model::Corner;

/// A thin, slanted band is cut into at most this many strips between two of its corners.
const MOST_STRIPS: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub rect: Rect,
    pub slope: Option<Corner>,
}

impl From<Rect> for Block {
    fn from(rect: Rect) -> Self {
        Self { rect, slope: None }
    }
}

/// A polygon as upright strips, each a rectangle with a slope on it and another under it.
pub fn fill(polygon: &Contour) -> Vec<Block> {
    let mut cuts: Vec<_> = polygon.points.iter().map(|point| point.round().x).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let mut blocks = Vec::new();
    for &[left, right] in cuts.array_windows() {
        let middle = f64::from(left + right) / 2.0;
        let mut crossing: Vec<_> = edges(polygon).filter(|[a, b]| (a.x < middle) != (b.x < middle)).collect();
        crossing.sort_by(|&a, &b| height_at(a, middle).total_cmp(&height_at(b, middle)));
        for &[top, bottom] in crossing.as_chunks().0 {
            let ends = |edge, xs: [i32; 2]| xs.map(|x| Point::new(x, height_at(edge, x.into()).round() as i32));
            let [above, below] = [top, bottom].map(|edge| ends(edge, [left, right]));
            // Where the top dips under the bottom's highest point, their slopes would stick out of each other.
            let overlap = above[0].y.max(above[1].y) - below[0].y.min(below[1].y);
            let thickness = (below[0].y - above[0].y).max(below[1].y - above[1].y).max(1);
            let count = if overlap > 0 { (2 + overlap / thickness).min(MOST_STRIPS).min(right - left) } else { 1 };
            for strip in 0..count {
                let xs = [strip, strip + 1]
                    .map(|at| left + (i64::from(right - left) * i64::from(at) / i64::from(count)) as i32);
                blocks.extend(strip_between(ends(top, xs), ends(bottom, xs)));
            }
        }
    }
    blocks
}

fn strip_between(top: [Point; 2], bottom: [Point; 2]) -> impl Iterator<Item = Block> {
    let ceiling = if bottom[1].y > bottom[0].y { Corner::TopRight } else { Corner::TopLeft };
    let middle = Rect::from_edges(top[0].x, top[0].y.max(top[1].y), top[1].x, bottom[0].y.min(bottom[1].y));
    let under = Block { rect: Rect::spanning(bottom[0], bottom[1]), slope: Some(ceiling) };
    [ramp(top), middle.into(), under].into_iter().filter(|block| block.rect.w > 0 && block.rect.h > 0)
}

/// The ground under a line from left to right.
fn ramp([left, right]: [Point; 2]) -> Block {
    let corner = if right.y < left.y { Corner::BottomRight } else { Corner::BottomLeft };
    Block { rect: Rect::spanning(left, right), slope: Some(corner) }
}

/// Each leg of a line as the slope that it is the top of, or as a thin floor or wall.
pub fn trace(line: &Contour) -> Vec<Block> {
    let legs = edges(line).map(|ends| ends.map(Place::round)).filter(|[a, b]| a != b);
    let block = |[a, b]: [Point; 2]| match ramp(if a.x <= b.x { [a, b] } else { [b, a] }) {
        Block { rect, .. } if rect.w == 0 || rect.h == 0 => Rect { w: rect.w.max(1), h: rect.h.max(1), ..rect }.into(),
        slope => slope,
    };
    legs.map(block).collect()
}

fn height_at([a, b]: [Place; 2], x: f64) -> f64 {
    (a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)).clamp(a.y.min(b.y), a.y.max(b.y))
}
