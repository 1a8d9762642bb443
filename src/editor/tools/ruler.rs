//! The ruler.

use super::gesture::{Aftermath, Behavior, Gesture, Stroke, ToolContext};
use super::level_view::LevelView;
use super::snap::draw_measure;
use super::templates::Templates;
use crate::editor::notices::Result;
use crate::geometry::{Axis, Point, Side};
use crate::picture::{Label, Sketch, palette};

pub struct Ruler;

impl Behavior for Ruler {
    fn hint(&self, _: &Templates) -> &'static str {
        "Drag to measure."
    }

    fn press(&self, _: &mut ToolContext, _: Stroke) -> Box<dyn Gesture> {
        Box::<Measure>::default()
    }
}

#[derive(Default)]
struct Measure {
    from: Point,
    by: Point,
}

impl Gesture for Measure {
    fn drag(&mut self, context: &mut ToolContext, stroke: Stroke) -> Result {
        self.from = context.level.snapped(stroke.from);
        self.by = context.level.snapped(stroke.to) - self.from;
        Ok(())
    }

    fn finish(&mut self, _: &mut ToolContext) -> Result<Aftermath> {
        let way = if self.by.y > 0 { "down" } else { "up" };
        Ok(Aftermath::News(format!("{} px across and {} px {way}.", self.by.x.abs(), self.by.y.abs())))
    }

    fn draw(&self, _: &LevelView, sketch: &mut Sketch) {
        let legs = [(self.from, Axis::X), (self.from + Axis::X.offset(self.by.x), Axis::Y)];
        for (from, axis) in legs.into_iter().filter(|&(_, axis)| self.by.on(axis) != 0) {
            draw_measure(sketch, from, axis, self.by.on(axis));
        }
        if self.by.x != 0 && self.by.y != 0 {
            let [from, to] = [self.from, self.from + self.by].map(|end| sketch.view.pos(end));
            sketch.line(from, to, 1.5, palette::ACCENT);
            let length = f64::from(self.by.x).hypot(self.by.y.into());
            sketch.label(Label::new((from + to) * 0.5, Side::Left, format!("{length:.1}"), palette::ACCENT));
        }
    }
}
