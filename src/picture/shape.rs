//! What a renderer must be able to paint, in the coordinates of its screen.

use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use crate::geometry::Side;
use crate::model::{Color, Image};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Fill {
        area: Area,
        color: Color,
    },
    Line {
        ends: [Pos; 2],
        width: f32,
        color: Color,
    },
    Triangle {
        corners: [Pos; 3],
        color: Color,
    },
    /// Drawn with crisp pixels. `source` is in the image's pixels, and runs backward where the art is mirrored.
    Image {
        image: Arc<Image>,
        source: Area,
        area: Area,
        opacity: f32,
    },
    /// Many parts of one image, with their colours multiplied by `tint`.
    Tiles {
        image: Arc<Image>,
        tiles: Vec<Quad>,
        tint: Color,
    },
    /// One line in the fixed-width font, from its top-left corner. `size` is the em.
    Text {
        at: Pos,
        text: Box<str>,
        size: f32,
        color: Color,
    },
}

/// A part of an image, as [`Shape::Image`] has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub source: Area,
    pub area: Area,
    /// Whether the source's rows go down the screen, and its columns across.
    pub is_diagonal: bool,
}

impl Shape {
    /// The room that a line of text takes. The font has a fixed width, so laying out labels needs no font.
    pub fn text_size(text: &str, size: f32) -> Pos {
        Pos::new(text.chars().count() as f32 * 0.602 * size, 1.17 * size)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pos {
    pub x: f32,
    pub y: f32,
}

impl Pos {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// One step out through `side`.
    pub fn outward(side: Side) -> Self {
        let step = side.axis().offset(side.outward());
        Self::new(step.x as f32, step.y as f32)
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }
}

impl Add for Pos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Pos {
    type Output = Self;
    fn mul(self, times: f32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub min: Pos,
    pub max: Pos,
}

impl Area {
    pub fn at(min: Pos, size: Pos) -> Self {
        Self { min, max: min + size }
    }

    pub fn around(centre: Pos, size: Pos) -> Self {
        Self::at(centre - size * 0.5, size)
    }

    pub fn size(self) -> Pos {
        self.max - self.min
    }

    pub fn centre(self) -> Pos {
        (self.min + self.max) * 0.5
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - Pos::new(margin, margin), max: self.max + Pos::new(margin, margin) }
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.nearest(pos) == pos
    }

    pub fn nearest(self, pos: Pos) -> Pos {
        Pos::new(pos.x.min(self.max.x).max(self.min.x), pos.y.min(self.max.y).max(self.min.y))
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: other.nearest(self.min), max: other.nearest(self.max) };
        (shared.min.x < shared.max.x && shared.min.y < shared.max.y).then_some(shared)
    }

    /// The strip of this `thickness` just inside `side`.
    pub fn strip(self, side: Side, thickness: f32) -> Self {
        let Self { mut min, mut max } = self;
        match side {
            Side::Top => max.y = min.y + thickness,
            Side::Bottom => min.y = max.y - thickness,
            Side::Left => max.x = min.x + thickness,
            Side::Right => min.x = max.x - thickness,
        }
        Self { min, max }
    }

    pub fn middle_of(self, side: Side) -> Pos {
        self.strip(side, 0.0).centre()
    }
}
