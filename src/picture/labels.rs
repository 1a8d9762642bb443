//! Lays labels out so that they cover neither each other nor what is kept clear. They are one size at any zoom.

use super::{Area, Pos, Shape};
use crate::geometry::Side;
use crate::model::Color;

pub(super) const TEXT_SIZE: f32 = 12.0;
pub(super) const PADDING: Pos = Pos::new(5.0, 3.0);
/// How far from its anchor a label may go, nearest first.
const DISTANCES: [f32; 6] = [10.0, 34.0, 58.0, 82.0, 130.0, 200.0];
/// More than this could not be read.
const MOST: usize = 40;

#[derive(Clone, Debug)]
pub struct Label {
    pub(super) anchor: Pos,
    /// Which way from the anchor it would rather be.
    toward: Side,
    /// In plain, and then in `color`.
    pub(super) lead: String,
    pub(super) text: String,
    pub(super) color: Color,
    pub(super) opacity: f32,
}

impl Label {
    pub fn new(anchor: Pos, toward: Side, text: impl Into<String>, color: Color) -> Self {
        Self { anchor, toward, lead: String::new(), text: text.into(), color, opacity: 1.0 }
    }

    /// Outside `area`, from the middle of its `side`.
    pub fn beside(area: Area, side: Side, text: impl Into<String>, color: Color) -> Self {
        Self::new(area.middle_of(side), side, text, color)
    }

    pub fn after(self, lead: String) -> Self {
        Self { lead, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    fn size(&self) -> Pos {
        let [lead, text] = [&self.lead, &self.text].map(|text| Shape::text_size(text, TEXT_SIZE));
        Pos::new((lead.x + text.x).ceil(), text.y.ceil()) + PADDING * 2.0
    }

    fn find_place(&self, screen: Area, taken: &[Area]) -> Option<Area> {
        let size = self.size();
        let corners = Area { min: screen.min, max: screen.max - size }.grown(-2.0);
        let place = |side: Side, distance: f32| {
            let way = Pos::outward(side);
            let centre = self.anchor + way * distance + Pos::new(way.x * size.x, way.y * size.y) * 0.5;
            let corner = corners.nearest(centre - size * 0.5);
            Area::at(Pos::new(corner.x.round(), corner.y.round()), size)
        };
        // It goes some way in its own direction before it tries another.
        let own_way = DISTANCES[..3].iter().map(|&distance| place(self.toward, distance));
        let any_way = DISTANCES.iter().flat_map(|&distance| Side::ALL.map(|side| place(side, distance)));
        own_way.chain(any_way).find(|area| taken.iter().all(|other| area.grown(1.0).intersection(*other).is_none()))
    }
}

/// The labels that there is room for, each with its place.
pub fn lay_out(labels: Vec<Label>, screen: Area, mut taken: Vec<Area>) -> Vec<(Label, Area)> {
    let mut placed = Vec::new();
    for mut label in labels.into_iter().filter(|label| screen.contains(label.anchor)).take(MOST) {
        // In a small picture the side alone is better than a label that is cut off.
        if label.size().x + 4.0 > screen.size().x {
            label.lead.clear();
        }
        if let Some(area) = label.find_place(screen, &taken) {
            taken.push(area);
            placed.push((label, area));
        }
    }
    placed
}
