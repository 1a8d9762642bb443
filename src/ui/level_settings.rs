//! The level's own settings, which the inspector shows while nothing is selected.

use eframe::egui::{self, Button, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{choice, heading, named, note, number, props, row, text_field};
use super::{Desk, browser};
use crate::editor::Command;
use crate::geometry::Size;
use crate::model::{Camera, Color, Decimal, Settings, limits};
use crate::picture::palette;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(file) = &desk.editor.level_file else { return note(ui, "No level is open.") };
    heading(ui, "Level", |ui| {
        drop(named(
            ui.menu_button(icons::DOTS_THREE, |ui| browser::file_menu(ui, desk, file)).response,
            "The level's file",
        ))
    });
    let mut settings = desk.editor.level().settings().clone();
    let step = egui::ScrollArea::vertical()
        .id_salt(file)
        .auto_shrink(false)
        .show(ui, |ui| ui.push_id(file, |ui| fields(ui, &mut settings)).inner)
        .inner;
    if let Some(step) = step {
        desk.send(Command::Settings(step, settings.into()));
    }
}

/// Returns the name of the change, if one was made.
fn fields(ui: &mut Ui, settings: &mut Settings) -> Option<&'static str> {
    let changes = [
        (
            "Rename the level's title",
            row(ui, "Title", |ui| text_field(ui, "Title", &mut settings.name, ui.available_width()).changed()),
        ),
        ("Resize the level", row(ui, "Size", |ui| size_fields(ui, "Level", &mut settings.size))),
        ("Resize the view", row(ui, "View", |ui| size_fields(ui, "View", &mut settings.view))),
        ("Set the camera", row(ui, "Camera", |ui| camera_fields(ui, &mut settings.camera))),
        (
            "Set the edges",
            row(ui, "Edges", |ui| choice(ui, Some(settings.edges)).map(|edges| settings.edges = edges).is_some()),
        ),
        ("Set the sky", row(ui, "Sky", |ui| sky_field(ui, &mut settings.sky))),
        ("Set a prop", prop_fields(ui, settings)),
    ];
    changes.into_iter().find(|&(_, is_changed)| is_changed).map(|(step, _)| step)
}

pub fn size_fields(ui: &mut Ui, of: &str, size: &mut Size) -> bool {
    let [w, h] = [("width", "w", size.w), ("height", "h", size.h)]
        .map(|(name, prefix, value)| number(ui, &format!("{of} {name}"), prefix, Some(value), limits::LENGTH));
    *size = Size::new(w.unwrap_or(size.w), h.unwrap_or(size.h));
    w.or(h).is_some()
}

fn camera_fields(ui: &mut Ui, camera: &mut Camera) -> bool {
    let (before, follows) = (*camera, *camera == Camera::Follow);
    let mut option = |is_on, name, tip| {
        ui.add(Button::selectable(is_on, name).frame_when_inactive(true)).on_hover_text(tip).clicked() && !is_on
    };
    if option(follows, "Follow", "The view follows the player.") {
        *camera = Camera::Follow;
    }
    if option(!follows, "Scroll", "The view moves right, and takes the player along.") {
        *camera = Camera::Scroll(Decimal::new(2.0));
    }
    if let Camera::Scroll(speed) = camera {
        *speed = number(ui, "Scroll speed", "by", Some(speed.get()), 0.0..=limits::SPEED).map_or(*speed, Decimal::new);
    }
    *camera != before
}

fn sky_field(ui: &mut Ui, sky: &mut Option<Color>) -> bool {
    let Color { r, g, b, a } = sky.unwrap_or(palette::SKY);
    let mut rgb = [r, g, b];
    let is_changed = named(ui.color_edit_button_srgb(&mut rgb), "Sky colour").changed() && rgb != [r, g, b];
    note(ui, Color { r, g, b, a }.to_string());
    if is_changed {
        *sky = Some(Color { r: rgb[0], g: rgb[1], b: rgb[2], a });
    }
    is_changed
}

fn prop_fields(ui: &mut Ui, settings: &mut Settings) -> bool {
    let Some((name, value)) = props(ui, &settings.props) else { return false };
    settings.props.remove(&name);
    settings.props.extend(value.map(|value| (name, value)));
    true
}
