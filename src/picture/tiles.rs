//! Draws tile layers, and the shapes of their cells.

use std::sync::Arc;

use super::art::draw_missing;
use super::boxes::{Emphasis, draw_box, draw_platform, draw_slope};
use super::overview::Overview;
use super::{Area, Overlay, Overlays, Place, Sketch, palette, terrain};
use crate::geometry::{Point, Rect, Side};
use crate::model::tiles::{Cell, TileLayer, Turn};
use crate::model::{BoxKind, Color, Sprite, Thing, Traits, ZoneKind};

/// On the screen. Smaller cells than this get no outlines.
const LEAST_OUTLINED: f64 = 7.0;

/// A layer, as one view shows it on one tick.
pub struct LayerPicture<'a> {
    pub layer: &'a TileLayer,
    pub tileset: &'a Arc<Sprite>,
    /// How far parallax has moved it.
    pub shift: Place,
    pub tick: u32,
    /// The columns and rows of those whose platforms are gone.
    pub gone: Vec<Point>,
}

impl LayerPicture<'_> {
    fn seen(&self, sketch: &Sketch) -> Rect {
        self.layer.cells_under(sketch.view.visible() + -self.shift.round(), self.tileset.size)
    }

    pub fn area_of(&self, sketch: &Sketch, cells: Rect) -> Area {
        sketch.view.area_at(self.layer.pixels_of(cells, self.tileset.size), self.shift)
    }

    pub fn draw(&self, sketch: &mut Sketch, opacity: f32) {
        let Self { layer, tileset, .. } = *self;
        let tint = layer.tint.unwrap_or(Color::WHITE).faded(opacity * layer.opacity.get() as f32);
        let seen = self.seen(sketch);
        if seen.area().min(layer.rows.count() as i64) > sketch.budget as i64 / 4 {
            return self.draw_from_afar(sketch, tint);
        }
        let animations = tileset.tile_animations();
        let mut quads = Vec::new();
        layer.rows.visit(seen, |at, cell| {
            let frame = cell.frame().unwrap_or(0);
            let area = self.area_of(sketch, Rect::new(at.x, at.y, 1, 1));
            match tileset.source(animations.get(&frame).map_or(frame, |animation| animation.frame(self.tick))) {
                _ if self.gone.binary_search(&at).is_ok() => {}
                Some(source) => quads.extend(sketch.quad(source, cell.turn(), area)),
                None if tileset.sheet.is_some() => draw_missing(sketch, area),
                None => sketch.fill(area, palette::FAINT.tinted(tint).faded(0.5)),
            }
        });
        if let Some(sheet) = &tileset.sheet {
            sketch.tiles(sheet, quads, tint);
        }
    }

    /// With each cell as a dot of its colour.
    pub fn draw_from_afar(&self, sketch: &mut Sketch, tint: Color) {
        let Some(seen) = self.layer.rows.rough_bounds().and_then(|all| all.intersection(self.seen(sketch))) else {
            return;
        };
        let on_screen = f64::from(self.tileset.size.w) * sketch.view.zoom;
        let Overview { image, area, .. } = Overview::of(&self.layer.rows, self.tileset, seen, on_screen);
        let whole = sketch.quad(Rect::at(Point::ZERO, image.size()), Turn::default(), self.area_of(sketch, area));
        sketch.tiles(&image, Vec::from_iter(whole), tint);
    }

    /// Solids that fill their cells are outlined together, and other shapes one by one.
    pub fn draw_shapes(&self, sketch: &mut Sketch, overlays: Overlays) {
        let size = self.tileset.size;
        let seen = self.seen(sketch);
        if f64::from(size.w.min(size.h)) * sketch.view.zoom < LEAST_OUTLINED || seen.area() > sketch.budget as i64 {
            return;
        }
        let block = self.layer.rows.read(seen.grown(1));
        let shapes = &self.tileset.shapes;
        let fills = |thing: &Thing| {
            thing.is_solid() && thing.rect() == Some(self.tileset.frame()) && *thing.traits() == Traits::default()
        };
        let mut known = vec![None; self.tileset.frame_count() as usize];
        let mut is_full = |cell: Cell| {
            let Some((frame, known)) = cell.frame().and_then(|frame| Some((frame, known.get_mut(frame as usize)?)))
            else {
                return false;
            };
            *known.get_or_insert_with(|| shapes.of_frame(frame).any(|(_, shape)| fills(&shape.thing)))
        };
        for (at, cell) in block.iter().filter(|(at, _)| seen.contains(*at) && self.gone.binary_search(at).is_err()) {
            let pixels = self.layer.pixels_of(Rect::new(at.x, at.y, 1, 1), size);
            if is_full(cell) {
                let area = sketch.view.area_of(pixels);
                let open =
                    Side::ALL.into_iter().filter(|side| !is_full(block.get(at + side.axis().offset(side.outward()))));
                for side in open.filter(|_| overlays.shows(Overlay::Platforms)) {
                    sketch.fill(area.strip(side, 1.0), palette::PLATFORM);
                }
            } else {
                for (_, shape) in shapes.of_frame(cell.frame().unwrap_or(0)) {
                    let thing = shape.placed(cell.turn(), pixels.corner(), size);
                    if overlays.shows(if thing.zone_kind().is_some() { Overlay::Zones } else { Overlay::Platforms }) {
                        draw_shape(sketch, &thing, Point::ZERO);
                    }
                }
            }
        }
    }
}

/// The colour that stands for what a shape does.
pub fn shape_color(shape: &Thing) -> Color {
    shape.zone_kind().map_or(palette::FEET, terrain::zone_color)
}

/// The outline of a platform or a zone, moved by `offset`.
pub fn draw_shape(sketch: &mut Sketch, shape: &Thing, offset: Point) {
    let area = sketch.view.area_of(shape.rect().unwrap_or_default() + offset);
    match (shape.zone_kind(), shape.traits().slope) {
        (Some(ZoneKind::Hazard), _) => draw_box(sketch, &BoxKind::Death, area, Emphasis::Plain),
        (Some(kind), _) => sketch.outline(area, 1.0, terrain::zone_color(kind).faded(0.45)),
        (None, Some(corner)) => draw_slope(sketch, area, corner, shape.is_solid()),
        (None, None) => draw_platform(sketch, area, shape.is_solid()),
    }
}

/// The same, filled in, to be told at a glance on a sheet.
pub fn fill_shape(sketch: &mut Sketch, shape: &Thing, offset: Point) {
    let area = sketch.view.area_of(shape.rect().unwrap_or_default() + offset);
    let color = shape_color(shape).faded(0.28);
    match shape.traits().slope {
        Some(corner) => sketch.triangle(terrain::slope_corners(area, corner), color),
        None => sketch.fill(area, color),
    }
    draw_shape(sketch, shape, offset);
}
