//! The files that the project follows, and what has changed both there and here.

use std::path::Path;

use eframe::egui::{self, Label, Ui};
use egui_phosphor::regular as icons;

use crate::editor::{Command, Editor, LinkEdit};
use crate::files::{self, has_extension};
use crate::model::{Keep, Link, counted};
use crate::tasks::links::Conflict;
use crate::ui::widgets::{faint, label_with_controls, marked, named, note};
use crate::ui::{PanelContext, theme};

/// Of one link. Settling these shows the next.
const MOST_CONFLICTS: usize = 100;

pub fn troubles(editor: &Editor) -> usize {
    let is_broken = |file| editor.project.follower.state(file).is_some_and(|state| state.error.is_some());
    editor.documents().links().map(|(file, link)| link.conflicts.len() + usize::from(is_broken(file))).sum()
}

pub fn controls(ui: &mut Ui, cx: &mut PanelContext) {
    if ui
        .button("Sync now")
        .on_hover_text("A source is followed whenever it is saved. This does it again after an undo.")
        .clicked()
    {
        cx.send(Command::Link(LinkEdit::SyncNow));
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let documents = cx.editor.documents();
    if documents.links().next().is_none() {
        return note(ui, "Nothing is linked. Drop a Tiled, LDtk or Aseprite file on the window to follow it.");
    }
    egui::ScrollArea::vertical().id_salt("links").auto_shrink(false).show(ui, |ui| {
        for (file, link) in documents.links() {
            ui.push_id(file, |ui| {
                source(ui, cx, file, link);
                for conflict in link.conflicts_in(&documents.layout).into_iter().take(MOST_CONFLICTS) {
                    clash(ui, cx, file, conflict);
                }
            });
        }
        note(ui, "Save a file in its own program, and the change comes here as one step. Your own edits stay.");
    });
}

fn source(ui: &mut Ui, cx: &mut PanelContext, file: &Path, link: &Link) {
    let name = link.source.file_name().unwrap_or_default().to_string_lossy();
    let state = cx.editor.project.follower.state(file);
    let text = match state.and_then(|state| state.error.as_ref()) {
        Some(error) => marked(ui, icons::LINK_BREAK, theme::BAD, &error.to_string()),
        None => marked(ui, icons::LINK, theme::GOOD, &cx.editor.documents().layout.inside(&link.source)),
    };
    label_with_controls(ui, Label::new(text), |ui| {
        if named(ui.button("Unlink"), &format!("Unlink {name}"))
            .on_hover_text("Keep what it made, and stop following it.")
            .clicked()
        {
            cx.send(Command::Link(LinkEdit::Unlink(file.into())));
        }
        if !has_extension(&link.source, "png")
            && named(ui.button("Meanings…"), &format!("Meanings of {name}")).clicked()
        {
            cx.send(Command::Link(LinkEdit::ChooseMeanings(file.into())));
        }
        if let Some(notes) = state.map(|state| &state.notes).filter(|notes| !notes.is_empty()) {
            let count = faint(counted(notes.len(), "note"));
            ui.label(count).on_hover_text(notes[..notes.len().min(20)].join("\n"));
        }
    });
}

fn clash(ui: &mut Ui, cx: &mut PanelContext, link: &Path, Conflict { file, clash }: Conflict) {
    let text = marked(ui, icons::GIT_MERGE, theme::WARNING, &format!("{}: {}", files::stem(&file), clash.message));
    let row = label_with_controls(ui, Label::new(text).sense(egui::Sense::click()), |ui| {
        for (keep, face) in [(Keep::Theirs, "Take the source's"), (Keep::Mine, "Keep mine")] {
            if ui.button(face).clicked() {
                cx.send(Command::Link(LinkEdit::Settle(link.into(), clash.clone(), keep)));
            }
        }
    });
    if row.clicked() {
        cx.send(Command::Open(file));
    }
}
