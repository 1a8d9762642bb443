//! Shapes as a flat list of 32-bit words, for a painter in another language. `engine/playtest.h` has the layout.

use std::sync::{Arc, Weak};

use super::pack::pack_image;
use crate::model::{Color, Image};
use crate::picture::{Area, Pos, Quad, Shape};

#[derive(Clone, Copy)]
enum Kind {
    Fill,
    Line,
    Triangle,
    Quads,
    Text,
}

/// Numbers the images of shapes, so that a painter need copy each only once.
#[derive(Debug, Default)]
pub struct Gallery {
    images: Vec<(u32, Weak<Image>)>,
    count: u32,
    /// The last picture, which keeps alive the images that were made for it alone.
    shown: Vec<Shape>,
}

impl Gallery {
    pub fn flatten(&mut self, shapes: Vec<Shape>) -> Vec<u8> {
        let mut words = Words::default();
        for shape in &shapes {
            words.shape(shape, self);
        }
        self.shown = shapes;
        self.images.retain(|(_, image)| image.strong_count() > 0);
        words.0
    }

    /// An image of the last picture: its width, its height and its pixels.
    pub fn image(&self, number: u32) -> Option<Vec<u8>> {
        let image = self.images.iter().find(|(own, _)| *own == number)?.1.upgrade()?;
        Some(pack_image(&image))
    }

    fn number(&mut self, image: &Arc<Image>) -> u32 {
        if let Some(&(number, _)) = self.images.iter().find(|(_, known)| known.as_ptr() == Arc::as_ptr(image)) {
            return number;
        }
        self.count = self.count.wrapping_add(1);
        self.images.push((self.count, Arc::downgrade(image)));
        self.count
    }
}

#[derive(Default)]
struct Words(Vec<u8>);

impl Words {
    fn shape(&mut self, shape: &Shape, gallery: &mut Gallery) {
        match shape {
            Shape::Fill { area, color } => {
                self.begin(Kind::Fill, *color);
                self.area(*area);
            }
            Shape::Line { ends, width, color } => {
                self.begin(Kind::Line, *color);
                self.points(ends);
                self.float(*width);
            }
            Shape::Triangle { corners, color } => {
                self.begin(Kind::Triangle, *color);
                self.points(corners);
            }
            Shape::Image { image, source, area, opacity } => {
                let quad = Quad { source: *source, area: *area, is_diagonal: false };
                self.quads(gallery.number(image), &[quad], Color::WHITE.faded(*opacity));
            }
            Shape::Tiles { image, tiles, tint } => self.quads(gallery.number(image), tiles, *tint),
            Shape::Text { at, text, size, color } => {
                self.begin(Kind::Text, *color);
                self.area(Area::at(*at, Shape::text_size(text, *size)));
                self.float(*size);
                self.whole(text.len() as u32);
                self.0.extend(text.as_bytes());
                self.0.resize(self.0.len().next_multiple_of(4), 0);
            }
        }
    }

    fn quads(&mut self, image: u32, quads: &[Quad], tint: Color) {
        self.begin(Kind::Quads, tint);
        self.whole(image);
        self.whole(quads.len() as u32);
        for quad in quads {
            self.area(quad.source);
            self.area(quad.area);
            self.whole(quad.is_diagonal.into());
        }
    }

    fn begin(&mut self, kind: Kind, Color { r, g, b, a }: Color) {
        self.whole(kind as u32);
        self.whole(u32::from_be_bytes([r, g, b, a]));
    }

    fn area(&mut self, area: Area) {
        self.points(&[area.min, area.max]);
    }

    fn points(&mut self, points: &[Pos]) {
        self.0.extend(points.iter().flat_map(|pos| [pos.x, pos.y]).flat_map(f32::to_le_bytes));
    }

    fn float(&mut self, value: f32) {
        self.0.extend(value.to_le_bytes());
    }

    fn whole(&mut self, value: u32) {
        self.0.extend(value.to_le_bytes());
    }
}
