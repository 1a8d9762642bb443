//! Draws the workbench's sprite.

use super::state::Workbench;
use crate::editor::grip::Grip;
use crate::editor::preferences::Preferences;
use crate::geometry::{Point, Side};
use crate::picture::sprite::Portrait;
use crate::picture::{Label, Pos, Shape, Sketch, palette, tiles};

impl Workbench {
    pub fn draw(&self, preferences: &Preferences) -> Vec<Shape> {
        let Some(portrait) = self.portrait() else { return Vec::new() };
        let mut sketch = Sketch::new(self.view);
        let count = portrait.sprite.frame_count();
        portrait.draw_ground(&mut sketch);
        if preferences.onion_skin && count > 1 {
            for step in [count - 1, 1] {
                Portrait { frame: (self.frame + step) % count, ..portrait }.draw_art(&mut sketch, 0.25);
            }
        }
        portrait.draw_art(&mut sketch, 1.0);
        portrait.draw_pixel_grid(&mut sketch);
        if let Some(boxes) = &self.proposal {
            for old in &portrait.sprite.boxes {
                sketch.dashed_outline(self.view.area_of(portrait.rect_of(old)), 1.0, palette::FAINT.faded(0.6));
            }
            portrait.draw_boxes(&mut sketch, boxes);
            sketch.caption(self.view.area.min + Pos::new(42.0, 14.0), "proposed", 12.0, palette::ACCENT);
            return sketch.finish();
        }
        if preferences.phantoms {
            portrait.draw_phantoms(&mut sketch);
        }
        if portrait.sprite.is_tileset() {
            for (_, shape) in portrait.sprite.shapes.of_frame(self.frame) {
                tiles::draw_shape(&mut sketch, &shape.thing, Point::ZERO);
            }
        } else {
            portrait.draw_boxes(&mut sketch, &portrait.sprite.boxes);
        }
        if let Some(hitbox) = self.selected_box() {
            let area = self.view.area_of(portrait.rect_of(hitbox));
            let color = palette::of(&hitbox.kind);
            Grip::draw_all(&mut sketch, area, color);
            if self.drag.is_some() && !self.has_room_for_labels() {
                let text = format!("{} × {}", hitbox.rect.w, hitbox.rect.h);
                sketch.label(Label::new(area.middle_of(Side::Top), Side::Top, text, color));
            }
        }
        if self.has_room_for_labels() {
            portrait.label_boxes(&mut sketch);
        }
        sketch.finish()
    }
}
