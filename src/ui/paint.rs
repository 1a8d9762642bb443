//! Paints a list of shapes with egui. Neighbouring fills, lines and images go into one mesh.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use eframe::egui::epaint::{Mesh, Vertex, WHITE_UV};
use eframe::egui::{
    self, Align2, Color32, ColorImage, FontId, Painter, Pos2, TextureHandle, TextureId, TextureOptions, pos2,
};

use super::theme::color;
use crate::model::Image;
use crate::picture::{Area, Pos, Quad, Shape};

pub fn to_egui(pos: Pos) -> Pos2 {
    pos2(pos.x, pos.y)
}

pub fn to_pos(pos: Pos2) -> Pos {
    Pos::new(pos.x, pos.y)
}

pub fn to_area(rect: egui::Rect) -> Area {
    Area { min: to_pos(rect.min), max: to_pos(rect.max) }
}

fn to_rect(area: Area) -> egui::Rect {
    egui::Rect { min: to_egui(area.min), max: to_egui(area.max) }
}

/// A texture for each image, by its address. Holding a `Weak` keeps that address from being given to another.
#[derive(Default)]
pub struct Textures(HashMap<usize, (Weak<Image>, TextureHandle)>);

impl Textures {
    fn get(&mut self, ctx: &egui::Context, image: &Arc<Image>) -> TextureId {
        let load = || {
            let pixels = within(image, ctx.input(|input| input.max_texture_side));
            (Arc::downgrade(image), ctx.load_texture("art", pixels, TextureOptions::NEAREST))
        };
        self.0.entry(Arc::as_ptr(image).addr()).or_insert_with(load).1.id()
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, (image, _)| image.strong_count() > 0);
    }

    pub fn paint(&mut self, painter: &Painter, shapes: &[Shape]) {
        let mut batch = Batch { painter, mesh: Mesh::default(), feather: 1.0 / painter.pixels_per_point() };
        for shape in shapes {
            match shape {
                Shape::Fill { area, color: fill } => {
                    batch.with(TextureId::default()).add_colored_rect(to_rect(*area), color(*fill))
                }
                Shape::Line { ends, width, color: ink } => batch.line(ends.map(to_egui), *width, color(*ink)),
                Shape::Triangle { corners, color: fill } => {
                    batch.strip(&corners.map(|corner| (to_egui(corner), color(*fill))))
                }
                Shape::Image { image, source, area, opacity } => {
                    let quad = Quad { source: *source, area: *area, is_diagonal: false };
                    add_quad(
                        batch.with(self.get(painter.ctx(), image)),
                        &quad,
                        image,
                        Color32::WHITE.gamma_multiply(*opacity),
                    );
                }
                Shape::Tiles { image, tiles, tint } => {
                    let mesh = batch.with(self.get(painter.ctx(), image));
                    for quad in tiles {
                        add_quad(mesh, quad, image, color(*tint));
                    }
                }
                Shape::Text { at, text, size, color: ink } => {
                    batch.flush();
                    painter.text(to_egui(*at), Align2::LEFT_TOP, text, FontId::monospace(*size), color(*ink));
                }
            }
        }
        batch.flush();
    }
}

fn add_quad(mesh: &mut Mesh, quad: &Quad, image: &Image, tint: Color32) {
    let uv = |texel: Pos| pos2(texel.x / image.size().w as f32, texel.y / image.size().h as f32);
    mesh.add_rect_with_uv(to_rect(quad.area), egui::Rect { min: uv(quad.source.min), max: uv(quad.source.max) }, tint);
    if quad.is_diagonal
        && let [.., top_right, bottom_left, _] = &mut mesh.vertices[..]
    {
        std::mem::swap(&mut top_right.uv, &mut bottom_left.uv);
    }
}

/// The image, made smaller if the graphics card could not hold it.
fn within(image: &Image, most_side: usize) -> ColorImage {
    let size = [image.size().w, image.size().h].map(|side| side as usize);
    if size.iter().all(|&side| side <= most_side) {
        return ColorImage::from_rgba_unmultiplied(size, image.rgba());
    }
    let size = size.map(|side| side.min(most_side));
    ColorImage::from_rgba_unmultiplied(
        size,
        &image::imageops::thumbnail(&image.to_pixels(), size[0] as u32, size[1] as u32),
    )
}

struct Batch<'a> {
    painter: &'a Painter,
    mesh: Mesh,
    /// One pixel of the display.
    feather: f32,
}

impl Batch<'_> {
    fn flush(&mut self) {
        if !self.mesh.is_empty() {
            self.painter.add(std::mem::take(&mut self.mesh));
        }
    }

    fn with(&mut self, texture: TextureId) -> &mut Mesh {
        if self.mesh.texture_id != texture {
            self.flush();
            self.mesh.texture_id = texture;
        }
        &mut self.mesh
    }

    /// A triangle for each three neighbouring corners.
    fn strip(&mut self, corners: &[(Pos2, Color32)]) {
        let mesh = self.with(TextureId::default());
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(corners.iter().map(|&(pos, color)| Vertex { pos, uv: WHITE_UV, color }));
        for at in first..first + corners.len() as u32 - 2 {
            mesh.add_triangle(at, at + 1, at + 2);
        }
    }

    /// A band that fades out over a pixel on either side, so that it is smooth.
    fn line(&mut self, [from, to]: [Pos2; 2], width: f32, ink: Color32) {
        let side = (to - from).normalized().rot90();
        let inner = (width - self.feather).max(0.0) / 2.0;
        let rows = [
            (-inner - self.feather, Color32::TRANSPARENT),
            (-inner, ink),
            (inner, ink),
            (inner + self.feather, Color32::TRANSPARENT),
        ];
        self.strip(rows.map(|(offset, color)| [from, to].map(|end| (end + side * offset, color))).as_flattened());
    }
}
