//! Sliders for movement, and the jump that they make.

use eframe::egui::{self, Align2, FontId, Pos2, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};

use crate::analysis::jump::{Curve, JumpStyle};
use crate::editor::SpriteEdit;
use crate::geometry::Point;
use crate::model::{Movement, Role, Sprite, limits};
use crate::picture::palette;
use crate::ui::form::{Form, SpriteChoice};
use crate::ui::widgets::{heading, remember};
use crate::ui::{PanelContext, theme};

const CURVE_HEIGHT: f32 = 104.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, sprite: &Sprite) {
    heading(ui, "Movement", |_| {});
    curve(ui, cx, sprite);
    let edit = Form::of(&sprite.movement).show(
        ui,
        SpriteChoice { documents: cx.editor.documents(), role: Role::Player },
        |_| true,
    );
    cx.edit_sprite(edit.map(|edit| SpriteEdit::Field(edit.within("movement"))));
}

/// A running jump from the real tick, with a tapped one under it. Its peak can be dragged.
fn curve(ui: &mut Ui, cx: &mut PanelContext, sprite: &Sprite) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CURVE_HEIGHT), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Jump curve"));
    if !ui.is_rect_visible(rect) {
        return;
    }
    // Playing the two jumps takes longer than drawing the whole panel.
    let [full, tapped] = remember(ui, "curves", |_, known: &mut Option<(Movement, [Curve; 2])>| {
        known.take_if(|(movement, _)| *movement != sprite.movement);
        let play = || [JumpStyle::Running, JumpStyle::Tapped].map(|style| Curve::new(&sprite.movement, style));
        known.get_or_insert_with(|| (sprite.movement, play())).1.clone()
    });
    let painter = ui.painter_at(rect);
    let landing = full.landing(0);
    let plot = rect.shrink2(vec2(10.0, 0.0)).with_min_y(rect.top() + 8.0).with_max_y(rect.bottom() - 22.0);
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
        cx.edit_sprite(SpriteEdit::Peak(peak.x.into(), (-peak.y).into()));
    }
    response
        .on_hover_cursor(egui::CursorIcon::Grab)
        .on_hover_text("Drag the peak to set jump and gravity. The thin curve is a tapped jump.");
}
