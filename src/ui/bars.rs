//! The menu bar with the transport and the badge, the status line, and notices.

use eframe::egui::{self, Align2, Button, RichText, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{faint, from_the_right, icon_button, label_with_controls, named, pick, tooltip};
use super::{PanelContext, badge, theme};
use crate::editor::{Action, Command, Menu, Pick, SPEEDS, Spec, TABLE, Transport, Zoom};
use crate::files;
use crate::model::Named;

pub fn menus(ui: &mut Ui, cx: &mut PanelContext) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
        for &menu in Menu::ALL {
            ui.menu_button(menu.name(), |ui| fill_menu(ui, cx, menu));
        }
        ui.add_space((ui.max_rect().center().x - 190.0 - ui.cursor().left()).max(12.0));
        transport(ui, cx);
        from_the_right(ui, |ui| badge::show(ui, cx));
    });
}

fn fill_menu(ui: &mut Ui, cx: &mut PanelContext, menu: Menu) {
    let indented = |name| (RichText::new(icons::CHECK).color(egui::Color32::TRANSPARENT), name);
    let sections = TABLE.chunk_by(|a, b| a.section == b.section).filter(|section| section[0].menu == menu);
    for (count, section) in sections.enumerate() {
        match section[0].submenu {
            Some(name) => {
                named(ui.menu_button(indented(name), |ui| menu_items(ui, cx, section)).response, name);
            }
            None => {
                if count > 0 {
                    ui.separator();
                }
                menu_items(ui, cx, section);
            }
        }
        if section[0].action == Action::Pick(Pick::Open) && !cx.editor.preferences.recent.is_empty() {
            let submenu = ui.menu_button(indented("Recent projects"), |ui| recent_projects(ui, cx));
            named(submenu.response, "Recent projects");
        }
    }
}

fn menu_items(ui: &mut Ui, cx: &mut PanelContext, section: &[Spec]) {
    for spec in section {
        cx.menu_item(ui, spec.action);
    }
}

fn recent_projects(ui: &mut Ui, cx: &mut PanelContext) {
    for project in &cx.editor.preferences.recent {
        if ui.button(project.display().to_string()).clicked() {
            cx.send(Command::Open(project.clone()));
        }
    }
}

fn transport(ui: &mut Ui, cx: &mut PanelContext) {
    let session = &cx.editor.session;
    let is_live = session.is_playing();
    let face = if is_live { format!("{}  Pause", icons::PAUSE) } else { format!("{}  Play", icons::PLAY) };
    let play = Button::new(RichText::new(face).color(theme::WELL).strong())
        .fill(theme::ACCENT)
        .min_size(egui::vec2(76.0, 0.0));
    let action = Action::Play(Transport::PlayPause);
    let play = named(ui.add_enabled(cx.editor.is_enabled(action), play), &action.spec().name);
    if play.on_hover_text(tooltip(action)).clicked() {
        cx.act(action);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    cx.icon(ui, Action::Play(Transport::Restart), icons::ARROW_COUNTER_CLOCKWISE);
    cx.icon(ui, Action::Play(Transport::Stop), icons::STOP);
    cx.icon(ui, Action::Play(Transport::StepBack), icons::CARET_LINE_LEFT);
    cx.icon(ui, Action::Play(Transport::StepForward), icons::CARET_LINE_RIGHT);
    let spelled = |speed: f64| if speed < 1.0 { format!("1/{}×", 1.0 / speed) } else { format!("{speed}×") };
    if let Some(speed) =
        pick(ui, "Speed", &spelled(session.speed), 62.0, || SPEEDS.map(|speed| (speed, spelled(speed))))
    {
        cx.send(Command::Speed(speed));
    }
}

pub fn status(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    label_with_controls(ui, egui::Label::new(faint(editor.hint())), |ui| {
        let unsaved: Vec<_> = editor.documents().unsaved().map(|(file, _)| files::stem(file).to_string()).collect();
        if !unsaved.is_empty() {
            let count = RichText::new(format!("{} unsaved", unsaved.len())).small().color(theme::WARNING);
            cx.button(ui, Action::Save, count).on_hover_text(unsaved.join("\n"));
        } else if editor.project.is_starter() {
            ui.label(faint("Starter project")).on_hover_text("Saving asks for a folder to keep it in.");
        } else {
            ui.label(faint("Saved"));
        }
        if !editor.workbench.is_expanded && !editor.world.is_open {
            level_view(ui, cx);
        }
        if let Some(progress) = editor.project.job.progress() {
            if icon_button(ui, icons::X, "Cancel the work").clicked() {
                cx.send(Command::CancelJob);
            }
            ui.add(egui::ProgressBar::new(progress).desired_width(120.0).desired_height(8.0).fill(theme::ACCENT));
            ui.label(faint("Working…"));
        }
    });
}

/// The zoom, and the pixel under the pointer.
fn level_view(ui: &mut Ui, cx: &mut PanelContext) {
    let canvas = &cx.editor.canvas;
    let percent = 100.0 * canvas.view.zoom;
    let decimals = if percent < 10.0 { 2 } else { 0 };
    cx.button(ui, Action::Zoom(Zoom::ActualSize), faint(format!("{percent:.decimals$}%")));
    if let Some(pixel) = canvas.hovered_place().map(|place| place.floor()) {
        ui.label(faint(format!("{}, {}", pixel.x, pixel.y)));
    }
}

/// Over the lower edge of `centre`.
pub fn notices(ctx: &egui::Context, cx: &mut PanelContext, centre: egui::Rect) {
    let all = cx.editor.notices.all();
    if all.is_empty() {
        return;
    }
    // A dialog is in the middle, so they go above it.
    let (pivot, pos) = if cx.editor.project.is_asking() {
        (Align2::CENTER_TOP, egui::pos2(centre.center().x, 4.0))
    } else {
        (Align2::CENTER_BOTTOM, centre.center_bottom() - egui::vec2(0.0, 44.0))
    };
    let area = egui::Area::new("notices".into()).order(egui::Order::Foreground).pivot(pivot).fade_in(false);
    // Plain news lets the pointer through to the canvas.
    let area = area.interactable(all.iter().any(|notice| notice.is_error)).fixed_pos(pos);
    area.show(ctx, |ui| {
        ui.set_max_width((centre.width() - 60.0).clamp(120.0, 620.0));
        for notice in all {
            let edge = egui::Stroke::new(1.0, if notice.is_error { theme::BAD } else { theme::LINE });
            theme::panel(theme::BAR).stroke(edge).corner_radius(6.0).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    if notice.is_error && icon_button(ui, icons::X, "Dismiss").clicked() {
                        cx.send(Command::Dismiss(notice.text.clone()));
                    }
                    ui.add(egui::Label::new(&notice.text).wrap());
                });
            });
        }
    });
}
