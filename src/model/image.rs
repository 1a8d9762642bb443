//! A decoded picture.

use std::fmt;
use std::sync::OnceLock;

use super::Color;
use crate::geometry::{Point, Rect, Size};

/// Pixels in rows from the top, four bytes each: red, green, blue and alpha.
#[derive(Clone)]
pub struct Image {
    size: Size,
    rgba: Vec<u8>,
    average: OnceLock<Color>,
}

impl Image {
    pub(crate) fn new(pixels: ::image::RgbaImage) -> Self {
        let size = Size::new(pixels.width() as i32, pixels.height() as i32);
        Self { size, rgba: pixels.into_raw(), average: OnceLock::new() }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its bytes.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub(crate) fn to_pixels(&self) -> ::image::RgbaImage {
        ::image::RgbaImage::from_raw(self.size.w as u32, self.size.h as u32, self.rgba.clone()).unwrap_or_default()
    }

    /// What it looks like from far away.
    pub(crate) fn average(&self) -> Color {
        *self.average.get_or_init(|| self.average_of(Rect::at(Point::ZERO, self.size)))
    }

    pub(crate) fn average_of(&self, part: Rect) -> Color {
        let mut sums = [0_u64; 4];
        for Color { r, g, b, a } in part.pixels().filter_map(|pixel| self.pixel(pixel)) {
            for (sum, channel) in sums.iter_mut().zip([r, g, b, 1]) {
                *sum += u64::from(channel) * u64::from(a);
            }
        }
        let [r, g, b, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        Color { r, g, b, a: (sums[3] / part.area().max(1) as u64) as u8 }
    }

    pub(crate) fn pixel(&self, at: Point) -> Option<Color> {
        Rect::at(Point::ZERO, self.size).contains(at).then(|| {
            let rgba = &self.rgba[4 * (at.y as usize * self.size.w as usize + at.x as usize)..];
            Color { r: rgba[0], g: rgba[1], b: rgba[2], a: rgba[3] }
        })
    }

    /// Whether a pixel counts as art. A faint glow or shadow does not.
    pub(crate) fn is_opaque(&self, at: Point) -> bool {
        self.pixel(at).is_some_and(|color| color.a >= 128)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.rgba == other.rgba
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}
