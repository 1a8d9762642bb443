//! Running and jumping, in a designer's terms and in the game's.

use eframe::egui::{self, Align2, FontId, Pos2, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::abilities::{is_refinement, of_movement};
use crate::analysis::feel::{Preset, Terms};
use crate::analysis::jump::{Curve, JumpStyle};
use crate::analysis::trace::matching::matched_within;
use crate::editor::{Action, SpriteEdit, Switch};
use crate::geometry::Point;
use crate::model::{Movement, Named, Role, Sprite, limits};
use crate::picture::palette;
use crate::ui::form::{Form, SpriteChoice};
use crate::ui::widgets::{heading, named, note, parse_number, remember, row, set_name};
use crate::ui::{PanelContext, theme};

const CURVE_HEIGHT: f32 = 88.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, sprite: &Sprite) {
    let sprites = SpriteChoice { documents: cx.editor.documents(), role: Role::Player };
    let form = Form::of(&sprite.movement);
    heading(ui, "Movement", |ui| {
        named(ui.menu_button(format!("Feel {}", icons::CARET_DOWN), |ui| presets(ui, cx)).response, "Presets of feel");
    });
    // Playing the two jumps takes longer than drawing the whole panel.
    let curves = remember(ui, "curves", |_, known: &mut Option<(Movement, [Curve; 2])>| {
        known.take_if(|(movement, _)| *movement != sprite.movement);
        let play = || [JumpStyle::Running, JumpStyle::Tapped].map(|style| Curve::new(&sprite.movement, style));
        known.get_or_insert_with(|| (sprite.movement, play())).1.clone()
    });
    curve(ui, cx, sprite, &curves);
    terms(ui, cx, Terms::of(&sprite.movement, &curves[0]));
    if let Some(worst) = matched_within(sprite) {
        note(ui, format!("Matches a trace of your game to within {worst:.1} px."));
    }
    egui::CollapsingHeader::new(egui::RichText::new("Every value, by the tick").color(theme::FAINT)).show_unindented(
        ui,
        |ui| {
            cx.edit_sprite(
                form.show(ui, sprites, |field| field.offer.is_none() || is_refinement(field)).map(of_movement),
            );
            ui.horizontal_wrapped(|ui| {
                if form.has_offers(is_refinement) {
                    note(ui, "Add");
                }
                cx.edit_sprite(form.offers(ui, sprites, is_refinement).map(of_movement));
            });
        },
    );
}

fn presets(ui: &mut Ui, cx: &mut PanelContext) {
    for &preset in Preset::ALL {
        if ui.button(preset.name()).on_hover_text(preset.describe()).clicked() {
            cx.edit_sprite(SpriteEdit::Preset(preset));
        }
    }
    ui.separator();
    cx.menu_item(ui, Action::MatchGame);
    cx.menu_item(ui, Action::Switch(Switch::InCells));
}

fn terms(ui: &mut Ui, cx: &mut PanelContext, Terms { height, to_apex, top_speed, to_top_speed }: Terms) {
    let preferences = &cx.editor.preferences;
    let (unit, pixels) = if preferences.in_cells { ("cells", preferences.grid_size.into()) } else { ("px", 1.0) };
    let length = |ui: &mut Ui, name: &str, unit: &str, value: f64, most: f64| {
        let step = if pixels == 1.0 { 1.0 } else { 0.05 };
        measure(ui, name, unit, value / pixels, step, most / pixels).map(|value| value * pixels)
    };
    let seconds = |ui: &mut Ui, name: &str, value: f64| {
        ui.weak("in");
        measure(ui, name, "s", value, 0.01, 4.0)
    };
    let [new_height, new_time] = row(ui, "Jumps", |ui| {
        [length(ui, "Jump height", unit, height, 10_000.0), seconds(ui, "Time to the apex", to_apex)]
    });
    cx.edit_sprite(
        new_height
            .or(new_time)
            .map(|_| SpriteEdit::Jump { height: new_height.unwrap_or(height), to_apex: new_time.unwrap_or(to_apex) }),
    );
    let [new_speed, new_time] = row(ui, "Runs", |ui| {
        [
            length(ui, "Top speed", &format!("{unit}/s"), top_speed, 60_000.0),
            seconds(ui, "Time to top speed", to_top_speed),
        ]
    });
    cx.edit_sprite(new_speed.or(new_time).map(|_| SpriteEdit::Run {
        top_speed: new_speed.unwrap_or(top_speed),
        to_top_speed: new_time.unwrap_or(to_top_speed),
    }));
}

/// A number with its unit after it.
fn measure(ui: &mut Ui, name: &str, unit: &str, value: f64, step: f64, most: f64) -> Option<f64> {
    let mut edited = value;
    let drag = egui::DragValue::new(&mut edited).range(0.0..=most).clamp_existing_to_range(false).speed(step);
    let drag =
        drag.fixed_decimals(if step < 1.0 { 2 } else { 0 }).suffix(format!(" {unit}")).custom_parser(parse_number);
    let response = ui
        .add_sized(vec2(if unit == "s" { 64.0 } else { 96.0 }, 20.0), drag.update_while_editing(false))
        .on_hover_text(name);
    set_name(&response, name);
    (response.changed() && edited != value).then_some(edited)
}

/// A running jump from the real tick, with a tapped one under it. Its peak can be dragged.
fn curve(ui: &mut Ui, cx: &mut PanelContext, sprite: &Sprite, [full, tapped]: &[Curve; 2]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CURVE_HEIGHT), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Jump curve"));
    if !ui.is_rect_visible(rect) {
        return;
    }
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
        [(tapped, Stroke::new(1.0, theme::color(palette::BONUS))), (full, Stroke::new(2.0, theme::GOOD))]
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
        let to_apex = f64::from(peak.x) / sprite.movement.run.get().max(0.1) / f64::from(limits::TICKS_PER_SECOND);
        cx.edit_sprite(SpriteEdit::Jump { height: (-peak.y).into(), to_apex });
    }
    response
        .on_hover_cursor(egui::CursorIcon::Grab)
        .on_hover_text("Drag the peak to set jump and gravity. The thin curve is a tapped jump.");
}
