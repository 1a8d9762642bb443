//! The collision lab: two rectangles to drag against each other, and the three tests on them.

use strum::{IntoStaticStr, VariantArray};

use super::grip::Grip;
use super::input::Pointer;
use crate::geometry::{Edges, Point, Rect, Side, Sweep};
use crate::model::{BoxKind, Color, Layer, Name, Named, Sprites, Thing};
use crate::picture::{Area, Label, Place, Pos, Shape, Sketch, View, draw_thing, palette};

/// The room that the two have.
const BENCH: Rect = Rect::new(0, 0, 240, 160);

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Which {
    Mover,
    Obstacle,
}

#[derive(Clone, Copy)]
enum Grabbed {
    Body(Which, Option<Grip>),
    /// Where the mover came from.
    Origin,
    /// A new move, drawn from where it was pressed.
    Move,
}

#[derive(Clone, Copy)]
struct LabDrag {
    grabbed: Grabbed,
    pressed: Place,
    before: Rect,
}

pub struct LabBox {
    pub rect: Rect,
    /// The sprite that it is the Death box of.
    pub sprite: Option<Name>,
}

pub struct Lab {
    /// Where its move ends.
    pub mover: LabBox,
    pub obstacle: LabBox,
    /// Where the mover's corner came from.
    from: Point,
    view: View,
    drag: Option<LabDrag>,
}

impl Default for Lab {
    /// A fall onto the end of a long platform: the case in which the centre test is wrong.
    fn default() -> Self {
        Self {
            mover: LabBox { rect: Rect::new(44, 76, 28, 28), sprite: None },
            obstacle: LabBox { rect: Rect::new(56, 90, 130, 18), sprite: None },
            from: Point::new(36, 22),
            view: View::new(Area::default(), Place::default(), 1.0),
            drag: None,
        }
    }
}

impl Lab {
    pub fn side_color(side: Side) -> Color {
        match side {
            Side::Top => palette::FEET,
            Side::Bottom => palette::HEAD,
            Side::Left => palette::BONUS,
            Side::Right => palette::CUSTOM,
        }
    }

    pub fn get(&self, which: Which) -> &LabBox {
        if which == Which::Mover { &self.mover } else { &self.obstacle }
    }

    fn get_mut(&mut self, which: Which) -> &mut LabBox {
        if which == Which::Mover { &mut self.mover } else { &mut self.obstacle }
    }

    fn origin(&self) -> Rect {
        Rect::at(self.from, self.mover.rect.size())
    }

    /// The side that the move comes in by.
    pub fn swept_side(&self) -> Option<Side> {
        let sweep = Sweep { from: self.origin(), by: self.mover.rect.corner() - self.from };
        sweep.side_of(Sweep::still(self.obstacle.rect), Edges::Inclusive)
    }

    pub(super) fn place(&mut self, area: Area, density: f32) {
        self.view = View { area, density, ..self.view };
        if self.drag.is_none() {
            self.view.fit(BENCH.union(self.mover.rect).union(self.obstacle.rect), 2.0, 0.5);
        }
    }

    pub(super) fn use_sprite(&mut self, which: Which, name: Option<Name>, sprites: &Sprites) {
        let own = self.get_mut(which);
        if let Some(sprite) = name.as_ref().and_then(|name| sprites.get(name)) {
            own.rect = Rect::at(own.rect.corner(), sprite.first(&BoxKind::Death).unwrap_or(sprite.frame()).size());
        }
        own.sprite = name;
    }

    fn grab(&self, pos: Pos) -> LabDrag {
        let pressed = self.view.place(pos);
        for &which in Which::ALL {
            let LabBox { rect, sprite } = self.get(which);
            let area = self.view.area_of(*rect);
            let grip = Grip::at(area, pos).filter(|_| sprite.is_none());
            if grip.is_some() || area.contains(pos) {
                return LabDrag { grabbed: Grabbed::Body(which, grip), pressed, before: *rect };
            }
        }
        let grabbed = if self.view.area_of(self.origin()).contains(pos) { Grabbed::Origin } else { Grabbed::Move };
        LabDrag { grabbed, pressed, before: self.origin() }
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        match (pointer, self.drag) {
            (Pointer::Press(pos, _), _) => self.drag = Some(self.grab(pos)),
            (Pointer::Move(pos, _), Some(LabDrag { grabbed, pressed, before })) => {
                let by = (self.view.place(self.view.area.nearest(pos)) - pressed).round();
                match grabbed {
                    Grabbed::Body(which, grip) => {
                        self.get_mut(which).rect = grip.map_or(before + by, |grip| grip.pull(before, by));
                    }
                    Grabbed::Origin => self.from = before.corner() + by,
                    Grabbed::Move if by == Point::ZERO => {}
                    Grabbed::Move => {
                        self.from = (pressed - Place::from(before.size()) * 0.5).round();
                        self.mover.rect = self.origin() + by;
                    }
                }
            }
            (Pointer::Release, _) => self.drag = None,
            _ => {}
        }
    }

    pub fn draw(&self, sprites: &Sprites) -> Vec<Shape> {
        let mut sketch = Sketch::new(self.view);
        sketch.fill(self.view.area, palette::VOID);
        self.draw_wedges(&mut sketch);
        for LabBox { rect, sprite } in [&self.mover, &self.obstacle] {
            let Some(name) = sprite else { continue };
            let inset = sprites.or_placeholder(name).first(&BoxKind::Death).unwrap_or_default().corner();
            let thing = Thing::placed(Layer::Virus, name.clone(), Point::ZERO);
            draw_thing(&mut sketch, sprites, &thing, (rect.corner() - inset).into(), 0, 0.9);
        }
        let [origin, own, other] =
            [self.origin(), self.mover.rect, self.obstacle.rect].map(|rect| self.view.area_of(rect));
        let at_right = (other.size().x - 64.0).max(4.0);
        for (area, color, name, indent) in
            [(other, palette::TEXT, "obstacle", at_right), (own, palette::ACCENT, "mover", 4.0)]
        {
            sketch.fill(area, color.faded(0.2));
            sketch.outline(area, 2.0, color);
            sketch.text(area.min + Pos::new(indent, 3.0), name, 12.0, color);
            sketch.keep_clear(area);
        }
        sketch.dashed_outline(origin, 1.5, palette::ACCENT.faded(0.7));
        sketch.text(origin.min + Pos::new(4.0, 3.0), "from", 12.0, palette::ACCENT.faded(0.7));
        sketch.arrow(origin.centre(), own.centre(), palette::ACCENT);

        let centre = self.mover.rect.side_of(self.obstacle.rect);
        sketch.dot(own.centre(), 6.0, centre.map_or(palette::TEXT, Self::side_color));
        if let Some(side) = self.swept_side() {
            let edge = self.view.area_of(self.obstacle.rect.face(side));
            sketch.fill(edge.grown(2.0), Self::side_color(side));
            let label = Label::new(edge.centre(), side, side.name(), Self::side_color(side));
            sketch.label(label.after("the continuous test says ".into()));
        }
        if self.swept_side() != centre {
            let label = Label::new(own.centre(), Side::Bottom, centre.map_or("no hit", Side::name), palette::BAD);
            sketch.label(label.after("the centre test says ".into()));
        }
        sketch.finish()
    }

    /// Everywhere that the mover's centre can be while the two touch, cut by the diagonals into the four answers.
    fn draw_wedges(&self, sketch: &mut Sketch) {
        let [mover, obstacle] = [self.mover.rect, self.obstacle.rect];
        let all = self
            .view
            .area_at(obstacle.origins_touching(Rect::at(Point::ZERO, mover.size())), Place::from(mover.size()) * 0.5);
        for side in Side::ALL {
            let edge = all.strip(side, 0.0);
            let color = Self::side_color(side);
            sketch.triangle([edge.min, edge.max, all.centre()], color.faded(0.2));
            let size = Shape::text_size(side.name(), 12.0);
            let way = Pos::outward(side);
            let outside = edge.centre() + Pos::new(way.x * size.x, way.y * size.y) * 0.65;
            sketch.text(outside - size * 0.5, side.name(), 12.0, color);
        }
    }
}
