//! Lays labels out so that they cover neither each other nor what is kept clear. They are one size at any zoom.

use super::{Area, Pos, Shape, Sketch, palette};
use crate::geometry::Side;
use crate::model::Color;

const TEXT_SIZE: f32 = 12.0;
const PADDING: Pos = Pos::new(5.0, 3.0);
/// How far from its anchor a label may go, nearest first.
const DISTANCES: [f32; 6] = [10.0, 34.0, 58.0, 82.0, 130.0, 200.0];
/// More than this could not be read.
const MOST: usize = 40;

#[derive(Clone, Debug)]
pub struct Label {
    anchor: Pos,
    /// Which way from the anchor it would rather be.
    toward: Side,
    /// In plain, and then in `color`.
    lead: String,
    text: String,
    color: Color,
    opacity: f32,
}

impl Label {
    pub fn new(anchor: Pos, toward: Side, text: impl Into<String>, color: Color) -> Self {
        Self { anchor, toward, lead: String::new(), text: text.into(), color, opacity: 1.0 }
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

    fn draw(&self, sketch: &mut Sketch, area: Area) {
        let color = self.color.faded(self.opacity);
        sketch.fill(area, palette::INK.faded((1.6 * self.opacity).min(0.92)));
        sketch.outline(area, 1.0, color.faded(0.7));
        let at = area.min + PADDING;
        if !self.lead.is_empty() {
            sketch.text(at, &self.lead, TEXT_SIZE, palette::TEXT.faded(self.opacity));
        }
        sketch.text(at + Pos::new(Shape::text_size(&self.lead, TEXT_SIZE).x, 0.0), &self.text, TEXT_SIZE, color);
    }
}

pub fn draw_all(sketch: &mut Sketch, labels: Vec<Label>, mut taken: Vec<Area>) {
    let screen = sketch.view.area;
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
    // All the leaders first, so that none crosses a label's text.
    for (label, area) in &placed {
        sketch.line(label.anchor, area.nearest(label.anchor), 1.0, label.color.faded(0.8 * label.opacity));
    }
    for (label, area) in placed {
        label.draw(sketch, area);
    }
}
