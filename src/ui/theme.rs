//! Colours, fonts and spacing.

use eframe::egui::{self, Color32, CornerRadius, FontFamily, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2};

use crate::model::Color;
use crate::picture::palette;

pub const fn color(color: Color) -> Color32 {
    Color32::from_rgba_unmultiplied_const(color.r, color.g, color.b, color.a)
}

pub const BAR: Color32 = Color32::from_rgb(0x14, 0x14, 0x26);
pub const PANEL: Color32 = Color32::from_rgb(0x1B, 0x1C, 0x33);
pub const WELL: Color32 = color(palette::VOID);
pub const RAISED: Color32 = Color32::from_rgb(0x2A, 0x2D, 0x4D);
pub const LINE: Color32 = Color32::from_rgb(0x30, 0x34, 0x58);
pub const SELECTED: Color32 = Color32::from_rgb(0x1A, 0x54, 0x60);
pub const TEXT: Color32 = color(palette::TEXT);
pub const FAINT: Color32 = color(palette::FAINT);
pub const ACCENT: Color32 = color(palette::ACCENT);
pub const GOOD: Color32 = color(palette::GOOD);
pub const BAD: Color32 = color(palette::BAD);
pub const WARNING: Color32 = color(palette::WARNING);

pub fn panel(fill: Color32) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 6))
}

pub fn bar() -> Frame {
    Frame::new().fill(BAR).inner_margin(Margin::symmetric(8, 3))
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.add_plugin(super::fonts::SystemFonts::default());
    ctx.set_theme(egui::Theme::Dark);
    // Those keys zoom the canvas.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        let sizes =
            [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 11.5), (TextStyle::Heading, 17.0)];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::new(12.0, FontFamily::Monospace));
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 4.0);
        spacing.button_padding = vec2(7.0, 2.0);
        spacing.interact_size = vec2(24.0, 20.0);
        spacing.window_margin = Margin::same(14);
        spacing.combo_height = 420.0;
        spacing.slider_rail_height = 4.0;
        spacing.scroll = egui::style::ScrollStyle {
            foreground_color: true,
            dormant_handle_opacity: 0.35,
            active_handle_opacity: 0.45,
            interact_handle_opacity: 0.6,
            ..egui::style::ScrollStyle::thin()
        };
        style.visuals = visuals();
    });
}

fn visuals() -> egui::Visuals {
    let mut visuals = egui::Visuals::dark();
    let hovered = Color32::from_rgb(0x3A, 0x3F, 0x6A);
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, LINE)),
        (&mut widgets.inactive, RAISED, Stroke::NONE),
        (&mut widgets.hovered, hovered, Stroke::new(1.0, hovered)),
        (&mut widgets.active, SELECTED, Stroke::new(1.0, ACCENT)),
        (&mut widgets.open, RAISED, Stroke::NONE),
    ];
    for (state, fill, edge) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = edge;
        state.fg_stroke.color = TEXT;
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
    // The ground of check boxes and of sliders' rails, which have no text to show that they are there.
    widgets.inactive.bg_fill = Color32::from_rgb(0x44, 0x4A, 0x7A);
    let shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(140) };
    egui::Visuals {
        selection: egui::style::Selection {
            bg_fill: SELECTED,
            stroke: Stroke::new(1.0, Color32::from_rgb(0xB8, 0xFF, 0xF6)),
        },
        weak_text_color: Some(FAINT),
        hyperlink_color: ACCENT,
        warn_fg_color: WARNING,
        error_fg_color: BAD,
        panel_fill: PANEL,
        window_fill: PANEL,
        window_stroke: Stroke::new(1.0, hovered),
        window_shadow: shadow,
        popup_shadow: shadow,
        faint_bg_color: Color32::from_rgb(0x20, 0x22, 0x3C),
        extreme_bg_color: WELL,
        slider_trailing_fill: true,
        handle_shape: egui::style::HandleShape::Rect { aspect_ratio: 0.5 },
        ..visuals
    }
}

/// A Bonus box round a Death box, on Feet.
pub fn icon() -> egui::IconData {
    const SIDE: u32 = 64;
    let pixel = |at: u32| {
        let Color { r, g, b, a } = match (at % SIDE / 4, at / SIDE / 4) {
            (5..=10, 4..=9) => palette::DEATH,
            (3..=12, 11..=12) => palette::FEET,
            (1 | 14, 1..=14) | (1..=14, 1 | 14) => palette::BONUS,
            _ => palette::SKY,
        };
        [r, g, b, a]
    };
    egui::IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
