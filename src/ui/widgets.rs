//! Small controls that the panels share. Each has a name that a screen reader can say.

use std::ops::RangeInclusive;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::style::StyleModifier;
use eframe::egui::{
    self, Align, Button, ComboBox, DragValue, Label, Layout, PopupCloseBehavior, Response, RichText, Ui, WidgetInfo,
    WidgetType, emath::Numeric, vec2,
};
use egui_phosphor::regular as icons;

use super::paint::to_area;
use super::theme;
use crate::editor::Action;
use crate::geometry::{Point, Rect, Size};
use crate::model::field::Quantity;
use crate::model::{Named, capitalised, limits};
use crate::picture::{Place, View};

/// The width of the names at the left of a form.
const NAME_WIDTH: f32 = 66.0;
pub const ROW_HEIGHT: f32 = 20.0;

/// A command's name with its keys.
pub fn tooltip(action: Action) -> String {
    let spec = action.spec();
    let keys = spec.keys.first().map(|chord| format!("  ({chord})")).unwrap_or_default();
    format!("{}{keys}", spec.name.trim_end_matches('…'))
}

pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response
}

/// Gives a control the name that a screen reader says, and leaves it what it is.
pub fn set_name(response: &Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}

/// Words beside the main ones.
pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(theme::FAINT)
}

/// A plus that drops down what can be added.
pub fn add_menu<R>(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    let menu = ui.menu_button(icons::PLUS, items);
    named(menu.response, name).on_hover_text(name);
    menu.inner
}

/// A menu of fields: they look as they do in a panel, and it stays open while they are used.
pub fn form_menu(ui: &mut Ui, face: impl Into<egui::WidgetText>, name: &str, fields: impl FnOnce(&mut Ui)) {
    let config =
        MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside).style(StyleModifier::default());
    let (button, _) = MenuButton::new(face.into()).config(config).ui(ui, fields);
    named(button, name).on_hover_text(name);
}

/// The strip of controls over a pane.
pub fn toolbar(ui: &mut Ui, id: &'static str, controls: impl FnOnce(&mut Ui)) {
    let panel = egui::Panel::top(id).frame(theme::bar().fill(theme::PANEL)).exact_size(32.0);
    panel.show(ui, |ui| ui.horizontal_centered(controls));
}

/// A view that fills `rect` with `shown`.
pub fn fitted_view(ui: &Ui, rect: egui::Rect, shown: Rect) -> View {
    let mut view = View { density: ui.pixels_per_point(), ..View::new(to_area(rect), Place::default(), 1.0) };
    view.fit(shown, 0.0, 1.0);
    view
}

pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    named(ui.add(Button::new(RichText::new(icon).size(15.0)).frame_when_inactive(false)), name).on_hover_text(name)
}

/// Lays `controls` out from the right end of the line.
pub fn from_the_right<R>(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
}

/// A line with controls at its right, which are laid out first so that the label gives way. Returns the label's response.
pub fn label_with_controls(ui: &mut Ui, label: Label, controls: impl FnOnce(&mut Ui)) -> Response {
    let line = ui.horizontal(|ui| {
        from_the_right(ui, |ui| {
            controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label.truncate())).inner
        })
    });
    line.inner
}

/// A section's title, with its own controls at the right.
pub fn heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    let title = RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(0.8).color(theme::FAINT);
    label_with_controls(ui, Label::new(title), |ui| {
        tighten(ui, 0.0, 4.0);
        controls(ui);
    });
}

/// What a panel says when it has nothing to show, or a word of explanation.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(faint(text)).wrap());
}

/// Says what is wrong.
pub fn complaint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).color(theme::BAD)).wrap());
}

/// A line of a form: a name, and then its controls.
pub fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(NAME_WIDTH, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(NAME_WIDTH);
            ui.add(Label::new(RichText::new(name).color(theme::FAINT)).truncate());
        });
        controls(ui)
    });
    line.inner
}

/// A number to drag or type. `None` shows that the selected things differ. Returns the new value, if there is one.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    prefix: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Option<T> {
    let mut edited = value.unwrap_or(T::from_f64(range.start().to_f64().max(0.0)));
    let speed = if T::INTEGRAL { 0.25 } else { 0.01 };
    let mut drag = DragValue::new(&mut edited).range(range).clamp_existing_to_range(false).speed(speed);
    if !prefix.is_empty() {
        drag = drag.prefix(RichText::new(format!("{prefix} ")).color(theme::FAINT));
    }
    if value.is_none() {
        drag = drag.custom_formatter(|_, _| "–".into());
    }
    let response = ui.add_sized(
        vec2(58.0, ROW_HEIGHT),
        drag.max_decimals(if T::INTEGRAL { 0 } else { 3 }).custom_parser(parse_number),
    );
    set_name(&response, name);
    // Enter has ended this field's edit, and must not also answer a dialog.
    if response.lost_focus() {
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
    }
    (response.changed() && Some(edited) != value).then_some(edited)
}

/// With a decimal comma or a typographer's minus, too.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|value: &f64| value.is_finite())
}

/// A number within the range that a file allows.
pub fn quantity(ui: &mut Ui, name: &str, prefix: &str, value: Option<f64>, range: Quantity) -> Option<f64> {
    if !range.is_whole {
        return number(ui, name, prefix, value, range.range());
    }
    number(ui, name, prefix, value.map(|value| value as i64), range.least as i64..=range.most as i64)
        .map(|whole| whole as f64)
}

pub fn point_field(ui: &mut Ui, of: &str, point: Point) -> Option<Point> {
    let x = number(ui, &format!("{of} x"), "x", Some(point.x), limits::COORDINATE);
    let y = number(ui, &format!("{of} y"), "y", Some(point.y), limits::COORDINATE);
    x.or(y).map(|_| Point::new(x.unwrap_or(point.x), y.unwrap_or(point.y)))
}

pub fn size_field(ui: &mut Ui, of: &str, size: Size) -> Option<Size> {
    let w = number(ui, &format!("{of} w"), "w", Some(size.w), limits::LENGTH);
    let h = number(ui, &format!("{of} h"), "h", Some(size.h), limits::LENGTH);
    w.or(h).map(|_| Size::new(w.unwrap_or(size.w), h.unwrap_or(size.h)))
}

/// One of a few, side by side. Returns the one that was clicked.
pub fn options<'a, T: PartialEq>(
    ui: &mut Ui,
    present: Option<T>,
    all: impl IntoIterator<Item = (T, &'a str)>,
) -> Option<T> {
    let mut clicked = None;
    for (option, text) in all {
        if ui.add(Button::selectable(present.as_ref() == Some(&option), text).frame_when_inactive(true)).clicked() {
            clicked = Some(option);
        }
    }
    clicked
}

pub fn choice<T: Named>(ui: &mut Ui, present: T) -> Option<T> {
    options(ui, Some(present), T::ALL.iter().map(|&option| (option, option.name())))
}

/// Sets how far apart the controls of a line are, and how much room is inside each.
pub fn tighten(ui: &mut Ui, gap: f32, padding: f32) {
    ui.spacing_mut().item_spacing.x = gap;
    ui.spacing_mut().button_padding.x = padding;
}

/// One of many, from a list that drops down. `options` is only asked for while the list is open.
pub fn pick<T, I: IntoIterator<Item = (T, String)>>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    width: f32,
    options: impl FnOnce() -> I,
) -> Option<T> {
    let list = |ui: &mut Ui| {
        let mut clicked = None;
        for (option, text) in options() {
            if ui.selectable_label(text == shown, text).clicked() {
                clicked = Some(option);
            }
        }
        clicked
    };
    let combo = ui
        .allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
            ComboBox::from_id_salt(name)
                .width(width)
                .height(18.0 * (ROW_HEIGHT + 4.0))
                .truncate()
                .selected_text(shown)
                .show_ui(ui, list)
        })
        .inner;
    set_name(&combo.response, name);
    combo.inner.flatten()
}

/// `name` is for a screen reader, and `text` for the eye.
pub fn check(ui: &mut Ui, name: &str, text: &str, value: Option<bool>) -> Option<bool> {
    let mut edited = value.unwrap_or(false);
    let response = ui.add(egui::Checkbox::new(&mut edited, capitalised(text)).indeterminate(value.is_none()));
    set_name(&response, name);
    response.changed().then_some(edited)
}

pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    // A field of one line would drop the line ends of a value that has several.
    let edit = if text.contains('\n') {
        egui::TextEdit::multiline(text).desired_rows(1)
    } else {
        egui::TextEdit::singleline(text)
    };
    let response = ui.add(edit.hint_text(name).desired_width(width - 8.0));
    set_name(&response, name);
    response
}

/// Keeps a value that belongs to a control, not to the editor, from frame to frame.
pub fn remember<T: Clone + Default + Send + Sync + 'static, R>(
    ui: &mut Ui,
    key: &str,
    show: impl FnOnce(&mut Ui, &mut T) -> R,
) -> R {
    let id = ui.id().with(key);
    let mut value = ui.data_mut(|data| data.remove_temp::<T>(id)).unwrap_or_default();
    let result = show(ui, &mut value);
    ui.data_mut(|data| data.insert_temp(id, value));
    result
}

/// Plain text after an icon in colour.
pub fn marked(ui: &Ui, icon: &str, color: egui::Color32, text: &str) -> egui::text::LayoutJob {
    let mut job = Default::default();
    for part in [RichText::new(format!("{icon}  ")).color(color), RichText::new(text)] {
        part.append_to(&mut job, ui.style(), egui::FontSelection::Default, Align::Center);
    }
    job
}

/// A row of a list that fills its width. It is cut short unless the style wraps it.
pub fn list_row(ui: &mut Ui, is_on: bool, text: impl Into<egui::WidgetText>, at_right: RichText) -> Response {
    let text = text.into();
    let name = text.text().to_string();
    let button = Button::selectable(is_on, text)
        .right_text(at_right)
        .wrap_mode(ui.style().wrap_mode.unwrap_or(egui::TextWrapMode::Truncate))
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.add(button);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, &name));
    response
}

/// A row that begins with an icon in colour.
pub fn marked_row(
    ui: &mut Ui,
    is_on: bool,
    (icon, color): (&str, egui::Color32),
    text: &str,
    at_right: RichText,
) -> Response {
    let title = marked(ui, icon, color, text);
    named(list_row(ui, is_on, title, at_right), text)
}

/// Rows that are only laid out while they are in sight.
pub fn long_list(ui: &mut Ui, name: &str, count: usize, show_row: impl FnMut(&mut Ui, usize)) {
    long_list_showing(ui, name, count, None, show_row);
}

/// The same, scrolled to the row `present` whenever that changes and is out of sight.
pub fn long_list_showing(
    ui: &mut Ui,
    name: &str,
    count: usize,
    present: Option<usize>,
    mut show_row: impl FnMut(&mut Ui, usize),
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    remember(ui, name, |ui, (was, in_sight): &mut (Option<usize>, std::ops::Range<usize>)| {
        let mut area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(ROW_HEIGHT);
        if let Some(row) = present.filter(|row| *was != present && !in_sight.contains(row)) {
            area =
                area.vertical_scroll_offset((row as f32 * (ROW_HEIGHT + 1.0) - ui.available_height() / 2.0).max(0.0));
        }
        *was = present.or(*was);
        area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            *in_sight = rows.start..rows.end.saturating_sub(1);
            for at in rows {
                ui.push_id(at, |ui| show_row(ui, at));
            }
        });
    });
}

/// Returns the tab that was clicked.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, present: T, tabs: impl IntoIterator<Item = (T, RichText)>) -> Option<T> {
    let mut clicked = None;
    for (tab, title) in tabs {
        let response = ui.add(Button::new(title).frame_when_inactive(false));
        if tab == present {
            ui.painter().hline(
                response.rect.shrink(4.0).x_range(),
                response.rect.bottom(),
                egui::Stroke::new(2.0, theme::ACCENT),
            );
        }
        if response.clicked() {
            clicked = Some(tab);
        }
    }
    clicked
}
