//! One frame of a sprite, enlarged, with its boxes. The frame's corner is the origin.

use super::art::draw_frame;
use super::boxes::{Emphasis, draw_box};
use super::{Area, Label, Place, Pos, Sketch, palette};
use crate::analysis::coverage;
use crate::geometry::{Point, Rect, Side};
use crate::model::{BoxKind, Color, Flip, Hitbox, Role, Sprite};

const FRAME: Color = Color::hex(0x2A2E52);
/// The least zoom at which single pixels are marked out.
const GRID_ZOOM: f64 = 5.0;
const MOST_LABELS: usize = 40;
/// The most pixels that are searched for phantoms in one picture.
const MOST_PIXELS: i64 = 300_000;

#[derive(Clone, Copy)]
pub struct Portrait<'a> {
    pub sprite: &'a Sprite,
    pub role: Role,
    pub frame: u32,
    pub flip: Flip,
}

impl Portrait<'_> {
    /// Where a box is drawn. Terrain boxes stay put when the art turns.
    pub fn rect_of(&self, hitbox: &Hitbox) -> Rect {
        let stays = hitbox.kind.is_terrain() && self.role == Role::Player;
        if stays { hitbox.rect } else { self.flip.apply(hitbox.rect, self.sprite.size) }
    }

    pub fn draw_ground(&self, sketch: &mut Sketch) {
        sketch.fill(sketch.clip, palette::VOID);
        sketch.fill(sketch.view.area_of(self.sprite.frame()), FRAME);
    }

    pub fn draw_art(&self, sketch: &mut Sketch, opacity: f32) {
        draw_frame(sketch, self.sprite, self.frame, self.flip, Place::default(), palette::FAINT.faded(opacity));
    }

    pub fn draw_pixel_grid(&self, sketch: &mut Sketch) {
        let seen = sketch.view.visible().intersection(self.sprite.frame());
        let Some(seen) = seen.filter(|_| sketch.view.zoom >= GRID_ZOOM) else { return };
        let area = sketch.view.area_of(seen);
        let color = palette::INK.faded(0.22);
        let view = sketch.view;
        for x in (seen.x..seen.right()).map(|x| view.pos(Point::new(x, 0)).x) {
            sketch.fill(Area { min: Pos::new(x, area.min.y), max: Pos::new(x + 1.0, area.max.y) }, color);
        }
        for y in (seen.y..seen.bottom()).map(|y| view.pos(Point::new(0, y)).y) {
            sketch.fill(Area { min: Pos::new(area.min.x, y), max: Pos::new(area.max.x, y + 1.0) }, color);
        }
    }

    /// Tints the blank pixels inside the Death boxes.
    pub fn draw_phantoms(&self, sketch: &mut Sketch) {
        let sprite = self.sprite;
        let boxes = coverage::death_boxes(sprite, self.role, self.frame);
        let visible = self.flip.apply(sketch.view.visible(), sprite.size);
        let pieces = coverage::disjoint(&boxes).into_iter().filter_map(|piece| piece.intersection(visible));
        for piece in pieces.filter(|piece| piece.area() <= MOST_PIXELS && sprite.sheet.is_some()) {
            let blank: Vec<_> = piece.pixels().filter(|&pixel| !sprite.is_opaque(self.frame, pixel)).collect();
            for run in blank.chunk_by(|a, b| *b == *a + Point::new(1, 0)) {
                let rect = self.flip.apply(Rect::new(run[0].x, run[0].y, run.len() as i32, 1), sprite.size);
                sketch.fill(sketch.view.area_of(rect), palette::GUIDE.faded(0.7));
            }
        }
    }

    /// Boxes that this frame lacks are faint.
    pub fn draw_boxes(&self, sketch: &mut Sketch, boxes: &[Hitbox]) {
        for hitbox in boxes {
            let emphasis = if hitbox.is_in(self.frame) { Emphasis::Plain } else { Emphasis::Faint };
            draw_box(sketch, &hitbox.kind, sketch.view.area_of(self.rect_of(hitbox)), emphasis);
        }
    }

    pub fn label_boxes(&self, sketch: &mut Sketch) {
        sketch.keep_clear(sketch.view.area_of(self.sprite.frame()));
        for (at, hitbox) in
            self.sprite.boxes.iter().enumerate().filter(|(_, hitbox)| hitbox.is_in(self.frame)).take(MOST_LABELS)
        {
            let side = match hitbox.kind {
                BoxKind::Feet => Side::Bottom,
                BoxKind::Left => Side::Left,
                BoxKind::Right | BoxKind::Death | BoxKind::Attack => Side::Right,
                _ => Side::Top,
            };
            let area = sketch.view.area_of(self.rect_of(hitbox));
            let text = format!("{} {}×{}", self.sprite.box_name(at), hitbox.rect.w, hitbox.rect.h);
            sketch.label(Label::beside(area, side, text, palette::of(&hitbox.kind)));
        }
    }
}
