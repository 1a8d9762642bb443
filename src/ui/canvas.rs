//! The middle of the window: the tools, the level, the legend and the minimap.

use eframe::egui::{self, Align, Layout, Panel, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::form::{Form, SpriteChoice};
use super::paint::{to_area, to_pos};
use super::widgets::{ROW_HEIGHT, faint, form_menu, from_the_right, number, pick, toolbar};
use super::{PanelContext, pane, theme};
use crate::editor::{Action, Command, Fixture, Pane, Pick, Preferences, Switch, TABLE, TileMode, Tool, Transport};
use crate::geometry::{Axis, Rect};
use crate::model::tiles::Turn;
use crate::model::{Layer, Named, Thing};
use crate::picture::Overlay;

/// In a toolbar narrower than this, only the tool in use shows its name.
const ROOMY: f32 = 1180.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    toolbar(ui, "tools", |ui| tools(ui, cx));
    Panel::bottom("legend").frame(theme::bar().fill(theme::PANEL)).exact_size(32.0).show(ui, |ui| legend(ui, cx));
    let response = pane::show(ui, cx, Pane::Level, ui.available_size());
    if !cx.editor.tools.is_painting() {
        response.context_menu(|ui| context_menu(ui, cx));
    }
}

/// The world view, in place of the level.
pub fn world(ui: &mut Ui, cx: &mut PanelContext) {
    toolbar(ui, "world tools", |ui| {
        cx.button(ui, Action::Switch(Switch::World), format!("{}  Back to the level", icons::ARROW_LEFT));
        from_the_right(ui, |ui| cx.icon(ui, Action::Fit, icons::CORNERS_OUT));
    });
    if pane::show(ui, cx, Pane::World, ui.available_size()).double_clicked() {
        cx.act(Action::Switch(Switch::World));
    }
}

/// The game in a corner, while the workbench has the window.
pub fn corner(ui: &mut Ui, cx: &mut PanelContext) {
    let width = ui.available_width();
    pane::show(ui, cx, Pane::Level, vec2(width, (width * 9.0 / 16.0).round()));
}

fn tool_icon(tool: Tool) -> &'static str {
    match tool {
        Tool::Select => icons::CURSOR,
        Tool::Platform => icons::RECTANGLE,
        Tool::Tile => icons::SQUARES_FOUR,
        Tool::Zone => icons::SELECTION,
        Tool::Virus => icons::VIRUS,
        Tool::Pickup => icons::GIFT,
        Tool::Scenery => icons::TREE_EVERGREEN,
        Tool::Start => icons::PERSON_SIMPLE_RUN,
        Tool::Goal => icons::FLAG_CHECKERED,
        Tool::Ruler => icons::RULER,
        Tool::Span => icons::ARROWS_OUT_LINE_HORIZONTAL,
    }
}

pub fn layer_icon(layer: Layer) -> &'static str {
    tool_icon(Tool::placing(layer))
}

fn tools(ui: &mut Ui, cx: &mut PanelContext) {
    let is_roomy = ui.available_width() > ROOMY;
    ui.spacing_mut().item_spacing.x = 2.0;
    for &tool in Tool::ALL {
        let name = if is_roomy { format!(" {}", tool.name()) } else { String::new() };
        cx.button(
            ui,
            Action::Tool(tool),
            RichText::new(format!("{}{name}", tool_icon(tool))).size(if is_roomy { 13.0 } else { 16.0 }),
        );
    }
    ui.add_space(4.0);
    ui.separator();
    ui.add_space(4.0);
    tool_options(ui, cx, is_roomy);
    from_the_right(ui, |ui| match ui.available_width() {
        160.0.. => grid_options(ui, cx),
        30.0.. => form_menu(ui, RichText::new(icons::MAGNET).size(15.0), "Grid and snapping", |ui| {
            let size = vec2(160.0, ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| grid_options(ui, cx));
        }),
        _ => {}
    });
}

fn tool_options(ui: &mut Ui, cx: &mut PanelContext, is_named: bool) {
    let tools = &cx.editor.tools;
    if tools.tool == Tool::Tile {
        return tile_options(ui, cx);
    }
    let fixture = tools.tool.layer().and_then(|layer| tools.templates.fixture(layer));
    if let Some(present) = fixture {
        let all = Fixture::ALL
            .iter()
            .filter(|other| other.layer() == present.layer())
            .map(|&other| (other, other.name().into()));
        let chosen = pick(ui, "What to draw", present.name(), if present.is_ground() { 92.0 } else { 128.0 }, || all);
        cx.send_any(chosen.map(|fixture| Command::Act(Action::Fixture(fixture))));
    } else if !is_named {
        ui.label(tools.tool.name());
    }
    ui.add_space(4.0);
    if tools.lacking_role().is_some() {
        ui.spacing_mut().item_spacing.x = 4.0;
        cx.framed_button(ui, Action::Pick(Pick::Picture), "From a PNG…");
        cx.framed_button(ui, Action::NewSprite, "With no art…");
    } else if tools.tool.stamped_layer().is_some() {
        cx.icon(ui, Action::Flip(Axis::X), icons::FLIP_HORIZONTAL);
        cx.icon(ui, Action::Flip(Axis::Y), icons::FLIP_VERTICAL);
    }
    if let Some(template) = tools.template().filter(|_| fixture.is_none_or(Fixture::is_ground)) {
        let sprites = SpriteChoice { documents: cx.editor.documents(), role: template.layer().role() };
        let edit =
            Form::of(template).show_inline(ui, "New", sprites, |field| matches!(field.name, "kind" | "tile" | "key"));
        cx.send_any(edit.map(Command::Template));
    }
}

fn tile_options(ui: &mut Ui, cx: &mut PanelContext) {
    ui.spacing_mut().button_padding.x = 5.0;
    for &mode in TileMode::ALL {
        let icon = match mode {
            TileMode::Brush => icons::PAINT_BRUSH,
            TileMode::Rectangle => icons::SQUARE,
            TileMode::Line => icons::LINE_SEGMENT,
            TileMode::Fill => icons::PAINT_BUCKET,
            TileMode::Eraser => icons::ERASER,
            TileMode::Picker => icons::EYEDROPPER,
            TileMode::Select => icons::SELECTION_PLUS,
        };
        cx.icon(ui, Action::TileMode(mode), icon);
    }
    ui.separator();
    cx.icon(ui, Action::TurnStamp(Turn::mirror(Axis::X)), icons::FLIP_HORIZONTAL);
    cx.icon(ui, Action::TurnStamp(Turn::mirror(Axis::Y)), icons::FLIP_VERTICAL);
    cx.icon(ui, Action::TurnStamp(Turn::ANTICLOCKWISE), icons::ARROW_COUNTER_CLOCKWISE);
    cx.icon(ui, Action::Switch(Switch::RandomTiles), icons::DICE_FIVE);
}

fn grid_options(ui: &mut Ui, cx: &mut PanelContext) {
    cx.icon(ui, Action::Fit, icons::CORNERS_OUT);
    if let Some(size) = number(ui, "Grid size", "grid", Some(cx.editor.preferences.grid_size), Preferences::GRID_SIZES)
    {
        cx.send(Command::GridSize(size));
    }
    cx.icon(ui, Action::Switch(Switch::Grid), icons::GRID_FOUR);
    cx.icon(ui, Action::Switch(Switch::SnapToGrid), icons::MAGNET);
}

fn legend(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &overlay in Overlay::ALL.iter().filter(|overlay| overlay.is_used_on(editor.session.stage())) {
            legend_entry(ui, cx, overlay);
        }
        ui.add_space(6.0);
        if cx.editor.preferences.minimap && ui.available_width() > 80.0 {
            minimap(ui, cx);
        }
    });
}

fn legend_entry(ui: &mut Ui, cx: &mut PanelContext, overlay: Overlay) {
    let action = Action::Overlay(overlay);
    let is_on = cx.editor.preferences.overlays.shows(overlay);
    let text = faint(format!("       {}", overlay.name()));
    let response = ui.add(
        egui::Button::new(if is_on { text.color(theme::TEXT) } else { text.strikethrough() })
            .frame_when_inactive(false),
    );
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, &action.spec().name));
    let sample = egui::Rect::from_center_size(response.rect.left_center() + vec2(12.0, 0.0), vec2(20.0, 20.0));
    ui.scope(|ui| {
        ui.set_opacity(if is_on { 1.0 } else { 0.3 });
        cx.sketch(ui, sample, Rect::new(0, 0, 20, 20), |sketch| {
            overlay.draw_sample(sketch, sketch.view.area_of(Rect::new(4, 5, 12, 10)))
        });
    });
    if response.on_hover_text(if is_on { "Click to hide" } else { "Click to show" }).clicked() {
        cx.act(action);
    }
}

fn minimap(ui: &mut Ui, cx: &mut PanelContext) {
    let bounds = cx.editor.level().bounds();
    let room = ui.available_size();
    let width = (room.y * bounds.w as f32 / bounds.h as f32).clamp(room.y.min(room.x), room.x);
    ui.add_space(room.x - width);
    let (rect, response) = ui.allocate_exact_size(vec2(width, room.y), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Minimap"));
    cx.textures.paint(&ui.painter_at(rect), &cx.editor.canvas_picture().draw_minimap(to_area(rect)));
    if let Some(pos) = response.interact_pointer_pos() {
        cx.send(Command::Jump(to_area(rect), to_pos(rect.clamp(pos))));
    }
}

fn context_menu(ui: &mut Ui, cx: &mut PanelContext) {
    let editing = [Action::Cut, Action::Copy, Action::Paste, Action::Duplicate, Action::Delete, Action::SelectAll];
    for action in editing {
        cx.menu_item(ui, action);
    }
    if cx.editor.selection.of(cx.editor.level()).take(1000).any(|(_, thing)| can_flip(thing)) {
        ui.separator();
        for axis in Axis::BOTH {
            cx.menu_item(ui, Action::Flip(axis));
        }
    }
    for action in [Action::Patrol, Action::BringToFront, Action::SendToBack] {
        if cx.editor.is_enabled(action) {
            cx.menu_item(ui, action);
        }
    }
    if cx.editor.selection.things.len() >= 2 {
        ui.separator();
        let arranging = TABLE.iter().filter(|spec| matches!(spec.action, Action::Align(_) | Action::Distribute(_)));
        for spec in arranging {
            cx.menu_item(ui, spec.action);
        }
    }
    ui.separator();
    for action in [Action::Play(Transport::PlayFromPointer), Action::Switch(Switch::JumpArcs)] {
        cx.menu_item(ui, action);
    }
}

/// A placed sprite, or a thing whose traits have a direction.
fn can_flip(thing: &Thing) -> bool {
    (thing.rect().is_none() && thing.layer().is_list()) || thing.traits().mirrored(Axis::X) != *thing.traits()
}
