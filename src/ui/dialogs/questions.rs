//! The dialogs that ask one thing.

use std::path::PathBuf;

use eframe::egui::{self, Ui};

use super::foot::{CANCEL, CLOSE, buttons};
use crate::editor::{Dialog, Naming, Reply};
use crate::files::{self, Starter};
use crate::model::Keep;
use crate::ui::PanelContext;
use crate::ui::widgets::{complaint, note, remember, text_field};

const MOST_LISTED: usize = 8;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, dialog: &Dialog) {
    let documents = cx.editor.documents();
    match dialog {
        Dialog::Unsaved => {
            ui.heading("Save your work first?");
            list(ui, cx, &documents.unsaved().map(|(file, _)| file.clone()).collect::<Vec<_>>());
            buttons(ui, cx, [("Save", Some(Reply::Yes)), CANCEL, ("Don't save", Some(Reply::Discard))]);
        }
        Dialog::Recover(files) => {
            ui.heading("Recover unsaved work?");
            ui.label("The editor did not close properly, and these had not been saved:");
            list(ui, cx, files);
            buttons(
                ui,
                cx,
                [("Recover", Some(Reply::Yes)), ("Not now", Some(Reply::Cancel)), ("Discard", Some(Reply::Discard))],
            );
        }
        Dialog::Conflict { conflict, is_saving } => {
            ui.heading(format!("{} changed on disk", files::stem(&conflict.file)));
            ui.label("You have unsaved changes to it too. If you take the one on disk, undo brings yours back.");
            if let Err(error) = &conflict.theirs {
                complaint(ui, format!("The one on disk cannot be read. {error}"));
            }
            let mine = if *is_saving { "Save mine over it" } else { "Keep mine" };
            let theirs = conflict.theirs.is_ok().then_some(Reply::Keep(Keep::Theirs));
            buttons(
                ui,
                cx,
                [
                    ("Decide later", Some(Reply::Cancel)),
                    (mine, Some(Reply::Keep(Keep::Mine))),
                    ("Take the one on disk", theirs),
                ],
            );
        }
        Dialog::SaveFailed(error) => {
            ui.heading("Could not save");
            complaint(ui, error.to_string());
            ui.label("Your work is still here, unsaved. Nothing on disk was damaged.");
            buttons(ui, cx, [("Save the project elsewhere…", Some(Reply::Browse)), CLOSE]);
        }
        Dialog::Delete { file, users } => {
            ui.heading(format!("Delete {}?", files::stem(file)));
            if !users.is_empty() {
                let is_level = documents.levels().contains(file);
                ui.label(if is_level {
                    "Its replays go with it, and exits to it will lead nowhere:"
                } else {
                    "It is in use. These will show a placeholder in its place:"
                });
                list(ui, cx, users);
            }
            note(ui, "The file goes at the next save. Undo brings it back.");
            buttons(ui, cx, [("Delete", Some(Reply::Yes)), CANCEL]);
        }
        Dialog::NewProject => {
            ui.heading("New project");
            ui.label("An empty one has one player, one tileset and one small level.");
            let starting = |starter| Some(Reply::Starter(starter));
            buttons(
                ui,
                cx,
                [("Empty", starting(Starter::Empty)), ("With the three games", starting(Starter::Games)), CANCEL],
            );
        }
        Dialog::Name(naming, suggestion) => name(ui, cx, naming, suggestion),
        _ => {}
    }
}

fn list(ui: &mut Ui, cx: &PanelContext, all: &[PathBuf]) {
    let root = &cx.editor.documents().layout.root;
    for file in all.iter().take(MOST_LISTED) {
        let in_project = file.strip_prefix(root).ok().or_else(|| file.strip_prefix(file.ancestors().nth(3)?).ok());
        ui.add(
            egui::Label::new(egui::RichText::new(in_project.unwrap_or(file).display().to_string()).monospace())
                .truncate(),
        );
    }
    if all.len() > MOST_LISTED {
        note(ui, format!("and {} more", all.len() - MOST_LISTED));
    }
}

fn name(ui: &mut Ui, cx: &mut PanelContext, naming: &Naming, suggestion: &str) {
    ui.heading(naming.title());
    remember(ui, "name", |ui, typed: &mut Option<String>| {
        let is_new = typed.is_none() || ui.is_sizing_pass();
        let text = typed.get_or_insert_with(|| suggestion.into());
        let field = text_field(ui, "Name", text, ui.available_width());
        if is_new || (text == suggestion && ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus()) {
            // Selected whole, so that typing replaces it.
            let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(
                egui::text::CCursor::default(),
                egui::text::CCursor::new(text.chars().count()),
            )));
            state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        let checked = cx.editor.project.check_name(naming, text);
        match &checked {
            Err(why) if text != suggestion => complaint(ui, why),
            _ if cx.editor.project.names_a_level(naming) => {
                note(ui, "Levels are played in the order of their names. A name like cave/1 is in a folder.")
            }
            _ => note(ui, "This is its file's name."),
        }
        buttons(ui, cx, [("OK", checked.ok().map(|()| Reply::Name(text.clone()))), CANCEL]);
    });
}
