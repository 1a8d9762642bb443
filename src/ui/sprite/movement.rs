//! Sliders for movement, and the jump that they make.

use std::ops::RangeInclusive;

use eframe::egui::{
    self, Align2, FontId, Pos2, Sense, Slider, SliderClamping, Stroke, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::analysis::jump::{Curve, Style};
use crate::editor::SpriteEdit;
use crate::geometry::Point;
use crate::model::{Movement, MovementField, Named, Sprite, limits};
use crate::picture::palette;
use crate::ui::widgets::{heading, number, remember, row};
use crate::ui::{Desk, theme};

const CURVE_HEIGHT: f32 = 104.0;

/// A field's name, its usual range, and what it means. Any value within the limits can be typed.
fn about(field: MovementField) -> (&'static str, RangeInclusive<f64>, &'static str) {
    match field {
        MovementField::Run => ("Run", 0.0..=10.0, "The top speed across, in pixels a tick."),
        MovementField::Accel => ("Accel", 0.0..=3.0, "How much that speed can change in a tick."),
        MovementField::Gravity => ("Gravity", 0.0..=2.0, "What is added to the falling speed each tick."),
        MovementField::Jump => ("Jump", 0.0..=20.0, "The upward speed that a jump starts with."),
        MovementField::MaxFall => ("Max fall", 0.0..=30.0, "The top falling speed."),
        MovementField::Coyote => ("Coyote", 0.0..=20.0, "Ticks after walking off an edge in which a jump still works."),
        MovementField::Buffer => ("Buffer", 0.0..=20.0, "Ticks for which a press that came too early is kept."),
        MovementField::JumpCut => {
            ("Jump cut", 0.0..=1.0, "What the upward speed is multiplied by when Jump is let go.")
        }
        MovementField::AirJumps => ("Air jumps", 0.0..=4.0, "How many jumps can be made in the air."),
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, sprite: &Sprite) {
    heading(ui, "Movement", |_| {});
    curve(ui, desk, sprite);
    for &field in MovementField::ALL {
        let ((name, usual, meaning), mut value) = (about(field), field.get(&sprite.movement));
        row(ui, name, |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 72.0;
            let slider = Slider::new(&mut value, usual).show_value(false).clamping(SliderClamping::Edits);
            let slider = ui.add(slider.max_decimals(if field.is_whole() { 0 } else { 2 })).on_hover_text(meaning);
            ui.ctx().accesskit_node_builder(slider.id, |node| node.set_label(format!("{name} slider")));
            let typed = match field.is_whole() {
                true => number(ui, name, "", Some(value as u32), 0..=*field.range().end() as u32).map(f64::from),
                false => number(ui, name, "", Some(value), field.range()),
            };
            desk.edit_sprite(
                typed.or(slider.changed().then_some(value)).map(|value| SpriteEdit::Movement(field, value)),
            );
        });
    }
}

/// A running jump from the real tick, with a tapped one under it. Its peak can be dragged.
fn curve(ui: &mut Ui, desk: &mut Desk, sprite: &Sprite) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CURVE_HEIGHT), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Jump curve"));
    if !ui.is_rect_visible(rect) {
        return;
    }
    // Playing the two jumps takes longer than drawing the whole panel.
    let [full, tapped] = remember(ui, "curves", |_, known: &mut Option<(Movement, [Curve; 2])>| {
        known.take_if(|(movement, _)| *movement != sprite.movement);
        let play = || [Style::Running, Style::Tapped].map(|style| Curve::new(&sprite.movement, style));
        known.get_or_insert_with(|| (sprite.movement, play())).1.clone()
    });
    let (painter, landing, plot) = (
        ui.painter_at(rect),
        full.landing(0),
        rect.shrink2(vec2(10.0, 0.0)).with_min_y(rect.top() + 8.0).with_max_y(rect.bottom() - 22.0),
    );
    let length = landing.map_or(full.peak().x, |tick| full.points[tick].x);
    // The scale holds still during a drag, or the peak would never move.
    let scale = remember(ui, "scale", |_, scale: &mut egui::Vec2| {
        if !response.dragged() || *scale == egui::Vec2::ZERO {
            *scale =
                vec2(plot.width() / (1.5 * length.max(8) as f32), plot.height() / (1.3 * full.height().max(8) as f32));
        }
        *scale
    });
    let at = |point: Point| plot.left_bottom() + vec2(point.x as f32, point.y.min(0) as f32) * scale;

    painter.rect_filled(rect, 4.0, theme::WELL);
    painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, theme::LINE));
    for (curve, stroke) in
        [(&tapped, Stroke::new(1.0, theme::color(palette::BONUS))), (&full, Stroke::new(2.0, theme::GOOD))]
    {
        let until = curve.landing(0).unwrap_or(curve.points.len() - 1);
        painter.line(curve.points[..=until].iter().copied().map(at).collect::<Vec<Pos2>>(), stroke);
    }
    painter.circle(
        at(full.peak()),
        5.0,
        if response.hovered() { theme::TEXT } else { theme::GOOD },
        Stroke::new(1.5, theme::WELL),
    );
    let figures = match landing {
        Some(ticks) => {
            format!("{} px high, {length} px long, {:.2} s in the air", full.height(), limits::seconds(ticks as u32))
        }
        None if full.height() == 0 => "It does not leave the ground".into(),
        None => "It does not come down within ten seconds".into(),
    };
    painter.text(
        rect.left_bottom() + vec2(10.0, -4.0),
        Align2::LEFT_BOTTOM,
        figures,
        FontId::proportional(11.5),
        theme::TEXT,
    );

    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.drag_delta() != egui::Vec2::ZERO) {
        let peak = (pointer - plot.left_bottom()) / scale;
        desk.edit_sprite(SpriteEdit::Peak(peak.x.into(), (-peak.y).into()));
    }
    response
        .on_hover_cursor(egui::CursorIcon::Grab)
        .on_hover_text("Drag the peak to set jump and gravity. The thin curve is a tapped jump.");
}
