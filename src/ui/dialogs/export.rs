//! Exporting the whole project for an engine.

use eframe::egui::{self, Ui};

use super::foot::{CANCEL, buttons};
use crate::editor::{ExportChoices, Reply};
use crate::files::shown;
use crate::tasks::export::Target;
use crate::ui::PanelContext;
use crate::ui::widgets::{check, note, options, row};

const TARGETS: [(Target, &str); 4] =
    [(Target::Godot, "Godot"), (Target::Tiled, "Tiled"), (Target::Json, "JSON"), (Target::Js, "JavaScript")];

pub fn show(ui: &mut Ui, cx: &mut PanelContext, old: &ExportChoices) {
    ui.heading("Export the project");
    let target = row(ui, "For", |ui| options(ui, Some(old.target), TARGETS)).unwrap_or(old.target);
    note(ui, describe(old.target));
    row(ui, "Into", |ui| {
        if ui.button("Choose…").clicked() {
            cx.reply(Reply::Browse);
        }
        ui.add(egui::Label::new(shown(&old.folder)).truncate());
    });
    let on_save = check(ui, "Export again on every save", "Export again on every save", Some(old.on_save));
    note(ui, "It replaces only files that are still as it wrote them.");
    let new = ExportChoices { target, on_save: on_save.unwrap_or(old.on_save), folder: old.folder.clone() };
    if new != *old {
        cx.reply(Reply::Export(new));
    }
    buttons(ui, cx, [("Export", Some(Reply::Yes)), CANCEL]);
}

fn describe(target: Target) -> &'static str {
    match target {
        Target::Godot => "A Godot 4 project that runs, with a controller that has your numbers.",
        Target::Tiled => "Maps and shared tilesets that Phaser, pytmx and other loaders read as they are.",
        Target::Json => "Every level, sprite and image, with cells as arrays and merged collision.",
        Target::Js => "Boxwright's exact rules as a module, so that every proof holds for your game.",
        Target::Web => "One page for play-testers.",
    }
}
