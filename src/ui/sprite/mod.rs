//! The sprite's panels: beside the level, or filling the window as the workbench.

mod abilities;
mod animations;
mod boxes;
mod details;
mod dope_sheet;
mod duel;
mod movement;

use eframe::egui::{self, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::tiles::tileset;
use super::widgets::{faint, heading, icon_button, named, note, tabs, toolbar};
use super::{PanelContext, browser, evidence, pane};
use crate::editor::{Action, Command, Pane, Switch};
use crate::model::Role;
use crate::picture::sprite::Portrait;

pub fn side_panel(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let is_expanded = editor.workbench.is_expanded;
    let Some((portrait, name)) = editor.workbench.portrait().zip(editor.workbench.sprite.as_ref()) else {
        return note(ui, "The project has no sprite. Drop a PNG on the window to make one.");
    };
    if !is_expanded {
        heading(ui, &format!("Sprite: {name}"), |ui| {
            cx.icon(ui, Action::Switch(Switch::Workbench), icons::ARROWS_OUT);
            cx.icon(ui, Action::FitBoxes, icons::MAGIC_WAND);
            frame_stepper(ui, cx, portrait);
        });
        let height = (ui.available_height() * 0.4).min(ui.available_width() * 0.8);
        pane::show(ui, cx, Pane::Sprite, vec2(ui.available_width(), height.round()))
            .context_menu(|ui| boxes::context_menu(ui, cx));
    }
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        ui.push_id(name, |ui| {
            if editor.workbench.is_on_tileset() {
                if is_expanded {
                    tileset::terrains(ui, cx, portrait.sprite);
                    animations::show(ui, cx, portrait);
                } else if portrait.sprite.is_tileset() {
                    tileset::summary(ui, cx, portrait);
                }
                return details::show(ui, cx, portrait);
            }
            if editor.workbench.proposal.is_some() {
                return boxes::proposal(ui, cx, portrait);
            }
            let is_unused = editor.documents().level_file().is_some() && editor.level().player() != name;
            if portrait.role == Role::Player && is_unused && ui.button("Play this level as it").clicked() {
                cx.send(Command::PlayAs(name.clone()));
            }
            boxes::show(ui, cx, portrait);
            evidence::show(ui, cx, portrait);
            if portrait.role == Role::Player {
                movement::show(ui, cx, portrait.sprite);
            }
            if matches!(portrait.role, Role::Player | Role::Virus) {
                abilities::show(ui, cx, portrait.sprite, portrait.role);
            }
            details::show(ui, cx, portrait);
        });
    });
}

/// Laid out from the right.
fn frame_stepper(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let frame = portrait.frame;
    let count = portrait.sprite.frame_count();
    if count > 1 {
        if icon_button(ui, icons::CARET_RIGHT, "Next frame").clicked() {
            cx.send(Command::ShowFrame((frame + 1) % count));
        }
        ui.label(faint(format!("frame {frame}")));
        if icon_button(ui, icons::CARET_LEFT, "Previous frame").clicked() {
            cx.send(Command::ShowFrame((frame + count - 1) % count));
        }
    }
}

pub fn centre(ui: &mut Ui, cx: &mut PanelContext) {
    let on_tileset = cx.editor.workbench.portrait().filter(|_| cx.editor.workbench.is_on_tileset());
    toolbar(ui, "sprite tools", |ui| {
        cx.button(ui, Action::Switch(Switch::Workbench), format!("{}  Back to the level", icons::ARROW_LEFT));
        let Some(name) = &cx.editor.workbench.sprite else { return };
        let file = cx.editor.documents().sprite_file(name);
        let short: String = name.chars().take(20).collect();
        named(
            ui.menu_button(format!("{short} {}", icons::CARET_DOWN), |ui| browser::file_menu(ui, cx, &file)).response,
            "The sprite's file",
        );
        ui.separator();
        let fitted = if on_tileset.is_some() { "shapes" } else { "boxes" };
        cx.button(ui, Action::FitBoxes, format!("{} Fit {fitted}", icons::MAGIC_WAND));
        cx.button(ui, Action::Switch(Switch::Phantoms), "Phantoms");
        if on_tileset.is_some() {
            return;
        }
        cx.button(ui, Action::Switch(Switch::OnionSkin), "Onion skin");
        cx.button(ui, Action::Switch(Switch::Mirrored), "Mirrored");
        cx.icon(ui, Action::Lab, icons::FLASK);
    });
    if let Some(portrait) = on_tileset {
        return tileset::centre(ui, cx, portrait);
    }
    pane::show(ui, cx, Pane::Sprite, ui.available_size()).context_menu(|ui| boxes::context_menu(ui, cx));
}

pub fn lower_panel(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(portrait) = cx.editor.workbench.portrait() else { return };
    let is_duel = cx.editor.duel.is_open;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let clicked = tabs(ui, is_duel, [(false, RichText::new("Dope sheet")), (true, RichText::new("Duel"))]);
        if clicked.is_some_and(|wants_duel| wants_duel != is_duel) {
            cx.act(Action::Duel);
        }
        ui.add_space(10.0);
        ui.spacing_mut().item_spacing.x = 6.0;
        if is_duel { duel::controls(ui, cx) } else { dope_sheet::controls(ui, cx, portrait) }
    });
    ui.add_space(2.0);
    ui.push_id(&cx.editor.workbench.sprite, |ui| {
        if is_duel { duel::show(ui, cx) } else { dope_sheet::show(ui, cx, portrait) }
    });
}
