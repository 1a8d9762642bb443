//! Parts of pictures.

use std::path::Path;
use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::Quad;
use crate::geometry::{Place, Point, Rect, Size};
use crate::model::Color;

/// Part of a picture.
#[derive(Clone, Debug)]
pub struct Art {
    pub image: Arc<RgbaImage>,
    pub source: Rect,
    /// The picture's file, if it has one.
    pub file: Option<Arc<Path>>,
}

impl Art {
    pub fn whole(image: Arc<RgbaImage>) -> Self {
        Self { source: Rect::new(0, 0, image.width() as i32, image.height() as i32), image, file: None }
    }

    pub fn part(&self, source: Rect) -> Self {
        Self { source, ..self.clone() }
    }

    /// Paints it over `quad`, multiplied by `tint`, on a canvas whose top-left corner is at `corner`.
    pub fn paint(&self, quad: Quad, tint: Color, canvas: &mut RgbaImage, corner: Point) {
        let whole = Rect::at(corner, Size::new(canvas.width() as i32, canvas.height() as i32));
        for pixel in quad.bounds().grown(1).intersection(whole).into_iter().flat_map(Rect::pixels) {
            let share = quad.share_of(Place::from(pixel) + Place::new(0.5, 0.5));
            if !((0.0..1.0).contains(&share.x) && (0.0..1.0).contains(&share.y)) {
                continue;
            }
            let texel = self.source.corner()
                + Place::new(share.x * f64::from(self.source.w), share.y * f64::from(self.source.h)).floor();
            if let Some(&Rgba([r, g, b, a])) = self.image.get_pixel_checked(texel.x as u32, texel.y as u32) {
                let Color { r, g, b, a } = Color { r, g, b, a }.tinted(tint);
                let color = Rgba([r, g, b, a]);
                let under = canvas.get_pixel_mut((pixel.x - corner.x) as u32, (pixel.y - corner.y) as u32);
                if color[3] == u8::MAX || under[3] == 0 { *under = color } else { image::Pixel::blend(under, &color) }
            }
        }
    }
}
