//! Paints a list of shapes into pixels, with no display.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use image::RgbaImage;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::{Area, Pos, Quad, Shape};
use crate::geometry::{Point, Size};
use crate::model::{Color, Image};

/// The same font that the window draws labels with.
static FONT: LazyLock<Option<FontRef>> =
    LazyLock::new(|| FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).ok());

/// A picture of `size`, clear where no shape is; `None` if that is no size for one.
pub fn paint(shapes: &[Shape], size: Size) -> Option<RgbaImage> {
    let mut raster = Raster(Pixmap::new(u32::try_from(size.w).ok()?, u32::try_from(size.h).ok()?)?);
    for shape in shapes {
        // A shape that is too small to have a path paints nothing.
        let _ = match shape {
            Shape::Fill { area, color } => raster.fill(*area, *color),
            Shape::Line { ends, width, color } => raster.line(ends, *width, *color),
            Shape::Triangle { corners, color } => raster.triangle(corners, *color),
            Shape::Image { image, source, area, opacity } => raster.image(
                image,
                Quad { source: *source, area: *area, is_diagonal: false },
                Color::WHITE.faded(*opacity),
            ),
            Shape::Tiles { image, tiles, tint } => tiles.iter().try_for_each(|&quad| raster.image(image, quad, *tint)),
            Shape::Text { at, text, size, color } => raster.text(*at, text, *size, *color),
        };
    }
    RgbaImage::from_raw(raster.0.width(), raster.0.height(), raster.0.take_demultiplied())
}

struct Raster(Pixmap);

fn brush(color: Color, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color_rgba8(color.r, color.g, color.b, color.a);
    paint
}

fn path(points: &[Pos]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    let (first, rest) = points.split_first()?;
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
    path.finish()
}

impl Raster {
    fn fill(&mut self, Area { min, max }: Area, color: Color) -> Option<()> {
        let rect = tiny_skia::Rect::from_ltrb(min.x.round(), min.y.round(), max.x.round(), max.y.round())?;
        self.0.fill_rect(rect, &brush(color, false), Transform::identity(), None);
        Some(())
    }

    fn line(&mut self, ends: &[Pos], width: f32, color: Color) -> Option<()> {
        let stroke = Stroke { width, ..Stroke::default() };
        self.0.stroke_path(&path(ends)?, &brush(color, true), &stroke, Transform::identity(), None);
        Some(())
    }

    fn triangle(&mut self, corners: &[Pos], color: Color) -> Option<()> {
        self.0.fill_path(&path(corners)?, &brush(color, true), FillRule::Winding, Transform::identity(), None);
        Some(())
    }

    fn image(&mut self, image: &Image, Quad { source, area, is_diagonal }: Quad, tint: Color) -> Option<()> {
        let share = |pixel: i32, from: f32, size: f32| (pixel as f32 + 0.5 - from) / size;
        for y in area.min.y.round() as i32..area.max.y.round() as i32 {
            for x in area.min.x.round() as i32..area.max.x.round() as i32 {
                let shares = [share(x, area.min.x, area.size().x), share(y, area.min.y, area.size().y)];
                let [across, down] = if is_diagonal { [shares[1], shares[0]] } else { shares };
                let texel = source.min + Pos::new(across * source.size().x, down * source.size().y);
                if let Some(color) = image.pixel(Point::new(texel.x.floor() as i32, texel.y.floor() as i32)) {
                    self.blend(Point::new(x, y), color.tinted(tint));
                }
            }
        }
        Some(())
    }

    fn text(&mut self, at: Pos, text: &str, size: f32, color: Color) -> Option<()> {
        let font = FONT.as_ref()?;
        let font = font.as_scaled(size * font.height_unscaled() / font.units_per_em()?);
        let mut pen = ab_glyph::point(at.x, (at.y + font.ascent()).round());
        for letter in text.chars() {
            let glyph = ab_glyph::Glyph { position: pen, ..font.scaled_glyph(letter) };
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = Point::new(outline.px_bounds().min.x as i32, outline.px_bounds().min.y as i32);
            outline
                .draw(|x, y, cover| self.blend(corner + Point::new(x as i32, y as i32), color.faded(cover.min(1.0))));
        }
        Some(())
    }

    /// The raster's pixels are premultiplied.
    fn blend(&mut self, at: Point, color: Color) {
        let width = self.0.width() as i32;
        let height = self.0.height() as i32;
        if color.a > 0 && (0..width).contains(&at.x) && (0..height).contains(&at.y) {
            let pixel = &mut self.0.data_mut()[4 * (at.y as usize * width as usize + at.x as usize)..][..4];
            let alpha = u16::from(color.a);
            for (under, over) in pixel.iter_mut().zip([color.r, color.g, color.b, u8::MAX]) {
                *under = ((u16::from(over) * alpha + u16::from(*under) * (255 - alpha)) / 255) as u8;
            }
        }
    }
}
