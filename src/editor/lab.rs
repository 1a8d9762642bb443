//! The collision lab: two rectangles to drag against each other, and the three tests on them.

use super::Pointer;
use super::tools::Grip;
use crate::geometry::{Edges, Point, Rect, Side, Sweep};
use crate::model::{BoxKind, Color, Layer, Name, Sprites, Thing};
use crate::picture::{Area, Label, Place, Pos, Shape, Sketch, View, draw_thing, palette};

/// The room that the two have.
const BENCH: Rect = Rect::new(0, 0, 240, 160);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Mover,
    Obstacle,
}

#[derive(Clone, Copy)]
enum Hold {
    Body(Party, Option<Grip>),
    /// Where the mover came from.
    Origin,
    /// A new move, drawn from where it was pressed.
    Move,
}

pub struct Lab {
    /// The mover where its move ends, and the obstacle.
    pub rects: [Rect; 2],
    /// The sprite that each is the Death box of.
    pub sprites: [Option<Name>; 2],
    /// Where the mover's corner came from.
    from: Point,
    view: View,
    held: Option<(Hold, Place, Rect)>,
}

impl Default for Lab {
    /// A fall onto the end of a long platform: the case in which the centre test is wrong.
    fn default() -> Self {
        Self {
            rects: [Rect::new(44, 76, 28, 28), Rect::new(56, 90, 130, 18)],
            sprites: [None, None],
            from: Point::new(36, 22),
            view: View::new(Area::default(), Place::default(), 1.0),
            held: None,
        }
    }
}

impl Lab {
    pub fn side_color(side: Side) -> Color {
        [palette::FEET, palette::HEAD, palette::BONUS, palette::CUSTOM][side as usize]
    }

    fn origin(&self) -> Rect {
        Rect::at(self.from, self.rects[0].size())
    }

    fn sweep(&self) -> Sweep {
        Sweep { from: self.origin(), by: self.rects[0].corner() - self.from }
    }

    /// The side that the move comes in by.
    pub fn swept_side(&self) -> Option<Side> {
        self.sweep().side_of(Sweep::still(self.rects[1]), Edges::Inclusive)
    }

    pub(super) fn place(&mut self, area: Area, density: f32) {
        (self.view.area, self.view.density) = (area, density);
        if self.held.is_none() {
            self.view.fit(self.rects.into_iter().fold(BENCH, Rect::union), 2.0, 0.5);
        }
    }

    pub(super) fn cast(&mut self, party: Party, name: Option<Name>, sprites: &Sprites) {
        if let Some(sprite) = name.as_ref().and_then(|name| sprites.get(name)) {
            let size = sprite.first(&BoxKind::Death).unwrap_or(sprite.frame()).size();
            self.rects[party as usize] = Rect::at(self.rects[party as usize].corner(), size);
        }
        self.sprites[party as usize] = name;
    }

    fn hold_at(&self, pos: Pos) -> (Hold, Rect) {
        for party in [Party::Mover, Party::Obstacle] {
            let (rect, area) = (self.rects[party as usize], self.view.area_of(self.rects[party as usize]));
            let grip = Grip::at(area, pos).filter(|_| self.sprites[party as usize].is_none());
            if grip.is_some() || area.contains(pos) {
                return (Hold::Body(party, grip), rect);
            }
        }
        (if self.view.area_of(self.origin()).contains(pos) { Hold::Origin } else { Hold::Move }, self.origin())
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        match (pointer, self.held) {
            (Pointer::Press(pos, _), _) => {
                self.held = Some(self.hold_at(pos)).map(|(hold, rect)| (hold, self.view.place(pos), rect))
            }
            (Pointer::Move(pos, _), Some((hold, pressed, before))) => {
                let by = (self.view.place(self.view.area.nearest(pos)) - pressed).round();
                match hold {
                    Hold::Body(party, grip) => {
                        self.rects[party as usize] = grip.map_or(before + by, |grip| grip.pull(before, by))
                    }
                    Hold::Origin => self.from = before.corner() + by,
                    Hold::Move if by == Point::ZERO => {}
                    Hold::Move => {
                        self.from = (pressed - Place::from(before.size()) * 0.5).round();
                        self.rects[0] = self.origin() + by;
                    }
                }
            }
            (Pointer::Release, _) => self.held = None,
            _ => {}
        }
    }

    pub fn draw(&self, sprites: &Sprites) -> Vec<Shape> {
        let (mut sketch, view, [mover, obstacle]) = (Sketch::new(self.view), self.view, self.rects);
        sketch.fill(view.area, palette::VOID);
        self.draw_wedges(&mut sketch);
        for (name, rect) in self.sprites.iter().zip(self.rects).filter_map(|(name, rect)| Some((name.as_ref()?, rect)))
        {
            let inset = sprites.or_placeholder(name).first(&BoxKind::Death).unwrap_or_default().corner();
            draw_thing(
                &mut sketch,
                sprites,
                &Thing::placed(Layer::Virus, name.clone(), Point::ZERO),
                (rect.corner() - inset).into(),
                0,
                0.9,
            );
        }
        let [origin, own, other] = [self.origin(), mover, obstacle].map(|rect| view.area_of(rect));
        for (area, color, name) in [(other, palette::TEXT, "obstacle"), (own, palette::ACCENT, "mover")] {
            sketch.fill(area, color.faded(0.2));
            sketch.outline(area, 2.0, color);
            sketch.text(
                area.min + Pos::new(if name == "mover" { 4.0 } else { (area.size().x - 64.0).max(4.0) }, 3.0),
                name,
                12.0,
                color,
            );
            sketch.keep_clear(area);
        }
        sketch.dashed_outline(origin, 1.5, palette::ACCENT.faded(0.7));
        sketch.text(origin.min + Pos::new(4.0, 3.0), "from", 12.0, palette::ACCENT.faded(0.7));
        sketch.arrow(origin.centre(), own.centre(), palette::ACCENT);

        let (swept, centre) = (self.swept_side(), mover.side_of(obstacle));
        sketch.dot(own.centre(), 6.0, centre.map_or(palette::TEXT, Self::side_color));
        if let Some(side) = swept {
            let edge = view.area_of(obstacle.face(side));
            sketch.fill(edge.grown(2.0), Self::side_color(side));
            sketch.label(
                Label::new(edge.centre(), side, side.name(), Self::side_color(side))
                    .after("the swept test says ".into()),
            );
        }
        if swept != centre {
            let said = centre.map_or("no hit", Side::name);
            sketch.label(
                Label::new(own.centre(), Side::Bottom, said, palette::BAD).after("the centre test says ".into()),
            );
        }
        sketch.finish()
    }

    /// Everywhere that the mover's centre can be while the two touch, cut by the diagonals into the four answers.
    fn draw_wedges(&self, sketch: &mut Sketch) {
        let [mover, obstacle] = self.rects;
        let all = self
            .view
            .area_at(obstacle.origins_touching(Rect::at(Point::ZERO, mover.size())), Place::from(mover.size()) * 0.5);
        for side in Side::ALL {
            let (edge, color) = (all.strip(side, 0.0), Self::side_color(side));
            sketch.triangle([edge.min, edge.max, all.centre()], color.faded(0.2));
            let size = Shape::text_size(side.name(), 12.0);
            let way = Pos::outward(side);
            sketch.text(
                edge.centre() + Pos::new(way.x * size.x, way.y * size.y) * 0.65 - size * 0.5,
                side.name(),
                12.0,
                color,
            );
        }
    }
}
