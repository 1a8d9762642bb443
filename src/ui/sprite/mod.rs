//! The sprite's panels: beside the level, or filling the window as the workbench.

mod boxes;
mod details;
mod evidence;
mod film;
mod movement;

use eframe::egui::{self, Panel, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::widgets::{heading, icon_button, named, note};
use super::{Desk, browser, surface, theme};
use crate::editor::{Action, Command, SpriteEdit, Surface, Switch};
use crate::model::Role;
use crate::picture::sprite::Portrait;

impl Desk<'_> {
    fn edit_sprite(&mut self, edit: impl Into<Option<SpriteEdit>>) {
        self.commands.extend(edit.into().map(Command::Sprite));
    }
}

pub fn side_panel(ui: &mut Ui, desk: &mut Desk) {
    let (editor, is_expanded) = (desk.editor, desk.editor.workbench.is_expanded);
    let Some((portrait, name)) = editor.portrait().zip(editor.workbench.sprite.as_ref()) else {
        return note(ui, "The project has no sprite. Drop a PNG on the window to make one.");
    };
    if !is_expanded {
        heading(ui, &format!("Sprite: {name}"), |ui| {
            desk.icon(ui, Action::Switch(Switch::Workbench), icons::ARROWS_OUT);
            desk.icon(ui, Action::FitBoxes, icons::MAGIC_WAND);
            frame_stepper(ui, desk, portrait);
        });
        let height = (ui.available_height() * 0.4).min(ui.available_width() * 0.8);
        surface::show(ui, desk, Surface::Sprite, vec2(ui.available_width(), height.round()))
            .context_menu(|ui| boxes::context_menu(ui, desk));
    }
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        ui.push_id(name, |ui| {
            if editor.workbench.proposal.is_some() {
                return boxes::proposal(ui, desk, portrait);
            }
            boxes::show(ui, desk, portrait);
            evidence::show(ui, desk, portrait);
            if portrait.role == Role::Player {
                movement::show(ui, desk, portrait.sprite);
            }
            details::show(ui, desk, portrait);
        });
    });
}

/// Laid out from the right.
fn frame_stepper(ui: &mut Ui, desk: &mut Desk, portrait: Portrait) {
    let (frame, count) = (portrait.frame, portrait.sprite.frame_count());
    if count > 1 {
        if icon_button(ui, icons::CARET_RIGHT, "Next frame").clicked() {
            desk.send(Command::ShowFrame((frame + 1) % count));
        }
        ui.label(RichText::new(format!("frame {frame}")).small().color(theme::FAINT));
        if icon_button(ui, icons::CARET_LEFT, "Previous frame").clicked() {
            desk.send(Command::ShowFrame((frame + count - 1) % count));
        }
    }
}

pub fn centre(ui: &mut Ui, desk: &mut Desk) {
    Panel::top("sprite tools").frame(theme::bar().fill(theme::PANEL)).exact_size(32.0).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            desk.button(ui, Action::Switch(Switch::Workbench), format!("{}  Back to the level", icons::ARROW_LEFT));
            let Some(name) = &desk.editor.workbench.sprite else { return };
            let file = desk.editor.workspace.sprite_file(name);
            let short: String = name.chars().take(20).collect();
            named(
                ui.menu_button(format!("{short} {}", icons::CARET_DOWN), |ui| browser::file_menu(ui, desk, &file))
                    .response,
                "The sprite's file",
            );
            ui.separator();
            desk.button(ui, Action::FitBoxes, format!("{} Fit boxes", icons::MAGIC_WAND));
            desk.button(ui, Action::Switch(Switch::Phantoms), "Phantoms");
            desk.button(ui, Action::Switch(Switch::OnionSkin), "Onion skin");
            desk.button(ui, Action::Switch(Switch::Mirrored), "Mirrored");
            desk.icon(ui, Action::Lab, icons::FLASK);
        });
    });
    surface::show(ui, desk, Surface::Sprite, ui.available_size()).context_menu(|ui| boxes::context_menu(ui, desk));
}

pub fn lower_panel(ui: &mut Ui, desk: &mut Desk) {
    if let Some(portrait) = desk.editor.portrait() {
        ui.push_id(&desk.editor.workbench.sprite, |ui| film::show(ui, desk, portrait));
    }
}
