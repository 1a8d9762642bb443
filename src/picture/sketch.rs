//! Builds a list of shapes. Everything is cut to the view here, so a giant costs no more than what is seen of it.

use std::sync::Arc;

use itertools::Itertools;

use super::labels::{self, Label, PADDING, TEXT_SIZE};
use super::{Area, Pos, Quad, Shape, View, palette};
use crate::geometry::{Axis, Rect, Side};
use crate::model::tiles::Turn;
use crate::model::{Color, Flip, Image};

const DASH: f32 = 5.0;
const DASH_AND_GAP: f32 = 9.0;

/// What the window can paint well within a frame.
const FRAME_BUDGET: usize = 30_000;

pub struct Sketch {
    pub view: View,
    /// Nothing is drawn outside this. It starts as the view's whole area.
    pub clip: Area,
    /// About how many shapes it may hold. Near this, things are drawn more plainly.
    pub budget: usize,
    shapes: Vec<Shape>,
    labels: Vec<Label>,
    kept_clear: Vec<Area>,
}

impl Sketch {
    pub fn new(view: View) -> Self {
        Self {
            view,
            clip: view.area,
            budget: FRAME_BUDGET,
            shapes: Vec::new(),
            labels: Vec::new(),
            kept_clear: Vec::new(),
        }
    }

    /// The shapes from the back to the front, with the labels laid out over them.
    pub fn finish(mut self) -> Vec<Shape> {
        self.clip = self.view.area;
        let labels = std::mem::take(&mut self.labels);
        let taken = std::mem::take(&mut self.kept_clear);
        let placed = labels::lay_out(labels, self.view.area, taken);
        // All the leaders first, so that none crosses a label's text.
        for (label, area) in &placed {
            self.line(label.anchor, area.nearest(label.anchor), 1.0, label.color.faded(0.8 * label.opacity));
        }
        for (label, area) in placed {
            self.draw_label(&label, area);
        }
        self.shapes
    }

    fn draw_label(&mut self, label: &Label, area: Area) {
        let color = label.color.faded(label.opacity);
        self.fill(area, palette::INK.faded((1.6 * label.opacity).min(0.92)));
        self.outline(area, 1.0, color.faded(0.7));
        let at = area.min + PADDING;
        if !label.lead.is_empty() {
            self.text(at, &label.lead, TEXT_SIZE, palette::TEXT.faded(label.opacity));
        }
        self.text(at + Pos::new(Shape::text_size(&label.lead, TEXT_SIZE).x, 0.0), &label.text, TEXT_SIZE, color);
    }

    /// How many more shapes the budget allows.
    pub fn room(&self) -> usize {
        self.budget.saturating_sub(self.shapes.len())
    }

    /// Lays another picture over this one, and keeps labels off it.
    pub fn inset(&mut self, other: Self) {
        self.keep_clear(other.view.area);
        self.shapes.extend(other.finish());
    }

    /// Labels that are added first get the best places.
    pub fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    pub fn keep_clear(&mut self, area: Area) {
        self.kept_clear.push(area);
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        if let Some(area) = area.intersection(self.clip) {
            self.shapes.push(Shape::Fill { area, color });
        }
    }

    /// Fills a rectangle of the level, and shows at least a dot however small it is.
    pub fn fill_at_least_a_dot(&mut self, rect: Rect, color: Color) {
        let Area { min, max } = self.view.area_of(rect);
        self.fill(Area { min, max: Pos::new(max.x.max(min.x + 1.0), max.y.max(min.y + 1.0)) }, color);
    }

    /// A border just inside `area`.
    pub fn outline(&mut self, area: Area, width: f32, color: Color) {
        let between = Area { min: area.min + Pos::new(0.0, width), max: area.max - Pos::new(0.0, width) };
        for (from, side) in [(area, Side::Top), (area, Side::Bottom), (between, Side::Left), (between, Side::Right)] {
            self.fill(from.strip(side, width), color);
        }
    }

    pub fn dashed_outline(&mut self, area: Area, width: f32, color: Color) {
        for side in Side::ALL {
            let Some(seen) = area.strip(side, width).intersection(self.clip) else { continue };
            let (along, length) = match side.axis() {
                Axis::X => (Pos::new(0.0, 1.0), seen.size().y),
                Axis::Y => (Pos::new(1.0, 0.0), seen.size().x),
            };
            for start in dashes(length) {
                let max = seen.max - along * (length - start - DASH).max(0.0);
                self.fill(Area { min: seen.min + along * start, max }, color);
            }
        }
    }

    pub fn hatch(&mut self, area: Area, spacing: f32, color: Color) {
        let Some(seen) = area.intersection(self.clip) else { return };
        let clip = std::mem::replace(&mut self.clip, seen);
        let size = seen.size();
        for step in 1..=((size.x + size.y) / spacing) as usize {
            let top = seen.min + Pos::new(step as f32 * spacing, 0.0);
            self.line(top, top + Pos::new(-size.y, size.y), 1.0, color);
        }
        self.clip = clip;
    }

    pub fn line(&mut self, from: Pos, to: Pos, width: f32, color: Color) {
        if let Some(ends) = self.cut(from, to) {
            self.shapes.push(Shape::Line { ends, width, color });
        }
    }

    pub fn dashed_line(&mut self, from: Pos, to: Pos, width: f32, color: Color) {
        let Some([from, to]) = self.cut(from, to) else { return };
        let length = (to - from).length();
        let at = |distance: f32| from + (to - from) * (distance / length).min(1.0);
        for start in dashes(length) {
            self.line(at(start), at(start + DASH), width, color);
        }
    }

    pub fn arrow(&mut self, from: Pos, to: Pos, color: Color) {
        let length = (to - from).length();
        if length >= 4.0 {
            self.line(from, to, 2.0, color);
            self.pointer(to, (to - from) * (1.0 / length), 7.0, color);
        }
    }

    /// A triangle with its tip at `tip`, pointing along the unit vector `way`.
    pub fn pointer(&mut self, tip: Pos, way: Pos, size: f32, color: Color) {
        let base = tip - way * size;
        let half = Pos::new(way.y, -way.x) * (0.7 * size);
        if self.clip.contains(tip) {
            self.triangle([tip, base + half, base - half], color);
        }
    }

    pub fn triangle(&mut self, corners: [Pos; 3], color: Color) {
        // By Sutherland and Hodgman's method: each side of the clip takes its cut in turn.
        let mut polygon = corners.to_vec();
        for side in Side::ALL {
            let outward = Pos::outward(side);
            let edge = self.clip.middle_of(side);
            let past = |pos: Pos| f64::from((pos.x - edge.x) * outward.x + (pos.y - edge.y) * outward.y);
            let mut cut = Vec::new();
            for (&from, &to) in polygon.iter().circular_tuple_windows() {
                cut.extend((past(from) <= 0.0).then_some(from));
                if (past(from) <= 0.0) != (past(to) <= 0.0) {
                    cut.push(from + (to - from) * (past(from) / (past(from) - past(to))) as f32);
                }
            }
            polygon = cut;
        }
        for &[second, third] in polygon.get(1..).unwrap_or_default().array_windows() {
            self.shapes.push(Shape::Triangle { corners: [polygon[0], second, third], color });
        }
    }

    /// A square of `size` with a dark edge.
    pub fn dot(&mut self, centre: Pos, size: f32, color: Color) {
        let area = Area::around(centre, Pos::new(size, size));
        self.fill(area.grown(1.0), palette::INK);
        self.fill(area, color);
    }

    pub fn cross(&mut self, centre: Pos, radius: f32, color: Color) {
        for (width, color) in [(4.5, palette::INK), (2.0, color)] {
            for arm in [Pos::new(radius, radius), Pos::new(radius, -radius)] {
                self.line(centre - arm, centre + arm, width, color);
            }
        }
    }

    pub fn image(&mut self, image: &Arc<Image>, source: Rect, flip: Flip, whole: Area, opacity: f32) {
        if let Some(Quad { source, area, .. }) = self.quad(source, Turn { is_diagonal: false, flip }, whole) {
            self.shapes.push(Shape::Image { image: image.clone(), source, area, opacity });
        }
    }

    pub fn tiles(&mut self, image: &Arc<Image>, tiles: Vec<Quad>, tint: Color) {
        self.shapes.push(Shape::Tiles { image: image.clone(), tiles, tint });
    }

    /// What the clip leaves of `source`, turned and drawn over `whole`.
    pub fn quad(&self, source: Rect, Turn { is_diagonal, flip }: Turn, whole: Area) -> Option<Quad> {
        let area = whole.intersection(self.clip)?;
        let texel = |pos: Pos| {
            let share = |offset: f32, size: f32, axis| if flip.on(axis) { 1.0 - offset / size } else { offset / size };
            let offset = pos - whole.min;
            let size = whole.size();
            let shares = [share(offset.x, size.x, Axis::X), share(offset.y, size.y, Axis::Y)];
            let [across, down] = if is_diagonal { [shares[1], shares[0]] } else { shares };
            Pos::new(source.x as f32 + across * source.w as f32, source.y as f32 + down * source.h as f32)
        };
        Some(Quad { source: Area { min: texel(area.min), max: texel(area.max) }, area, is_diagonal })
    }

    pub fn text(&mut self, at: Pos, text: &str, size: f32, color: Color) {
        if self.clip.contains(at) {
            self.shapes.push(Shape::Text { at: Pos::new(at.x.round(), at.y.round()), text: text.into(), size, color });
        }
    }

    /// Text on a dark plate; returns the plate's area.
    pub fn caption(&mut self, centre: Pos, text: &str, size: f32, color: Color) -> Area {
        let area = Area::around(centre, Shape::text_size(text, size));
        self.fill(area.grown(size / 4.0), palette::INK.faded(0.8 * f32::from(color.a) / 255.0));
        self.text(area.min, text, size, color);
        area.grown(size / 4.0)
    }

    /// The part of a line that lies in the clip, by Liang and Barsky's method.
    fn cut(&self, from: Pos, to: Pos) -> Option<[Pos; 2]> {
        let by = to - from;
        let Area { min, max } = self.clip;
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for (start, by, low, high) in [(from.x, by.x, min.x, max.x), (from.y, by.y, min.y, max.y)] {
            if by == 0.0 {
                if !(low..=high).contains(&start) {
                    return None;
                }
            } else {
                let [a, b] = [low, high].map(|edge| (f64::from(edge) - f64::from(start)) / f64::from(by));
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            }
        }
        let at = |share: f64| {
            let along = |start: f32, by: f32| (f64::from(start) + f64::from(by) * share) as f32;
            self.clip.nearest(Pos::new(along(from.x, by.x), along(from.y, by.y)))
        };
        (enter < leave && from != to).then(|| [at(enter), at(leave)])
    }
}

fn dashes(length: f32) -> impl Iterator<Item = f32> {
    (0..(length / DASH_AND_GAP).ceil() as u32).map(|count| count as f32 * DASH_AND_GAP)
}
