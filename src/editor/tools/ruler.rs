//! The ruler.

use super::super::overlays::draw_measure;
use super::{Gesture, Stroke};
use crate::editor::Editor;
use crate::geometry::{Axis, Point, Side};
use crate::picture::{Label, Sketch, palette};

#[derive(Default)]
pub(super) struct Ruler {
    from: Point,
    by: Point,
}

impl Gesture for Ruler {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        let [from, to] = [stroke.from, stroke.to].map(|end| editor.snapper(stroke.modifiers, end).point(end).at);
        *self = Self { from, by: to - from };
    }

    fn finish(&mut self, editor: &mut Editor) {
        editor.notices.info(format!(
            "{} px across and {} px {}.",
            self.by.x.abs(),
            self.by.y.abs(),
            if self.by.y > 0 { "down" } else { "up" }
        ));
    }

    fn draw(&self, _: &Editor, sketch: &mut Sketch) {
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
