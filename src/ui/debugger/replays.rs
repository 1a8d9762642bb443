//! The project's replays as tests.

use eframe::egui::{self, RichText, Ui};
use egui_phosphor::regular as icons;

use crate::editor::{Action, Command, Editor, Repair};
use crate::files;
use crate::model::capitalised;
use crate::tasks::check::RunResult;
use crate::ui::widgets::{long_list, marked_row, named, note};
use crate::ui::{PanelContext, theme};

fn all(editor: &Editor) -> &[RunResult] {
    editor.answers.report.value().map_or(&[], |report| &report.runs)
}

/// How many no longer hold.
pub fn broken(editor: &Editor) -> usize {
    all(editor).iter().filter(|replay| !replay.ending.holds()).count()
}

/// Laid out from the right.
pub fn controls(ui: &mut Ui, cx: &mut PanelContext) {
    cx.button(ui, Action::Sweep, format!("{} Sweep", icons::CHART_LINE));
    let editor = cx.editor;
    let broken = broken(editor);
    let count = all(editor).len();
    let (text, color) = match editor.documents().describe_tuning() {
        _ if count == 0 => return,
        _ if broken == 0 => (format!("{count} of {count} replays hold"), theme::GOOD),
        Some(change) => (format!("{} breaks {broken} of {count} replays", capitalised(&change)), theme::BAD),
        None => (format!("Broken: {broken} of {count} replays"), theme::BAD),
    };
    ui.add_space(6.0);
    ui.add(
        egui::Label::new(RichText::new(text).color(if editor.answers.report.is_busy() { theme::FAINT } else { color }))
            .truncate(),
    );
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let mut replays: Vec<_> = all(cx.editor).iter().collect();
    if replays.is_empty() {
        return note(
            ui,
            "Play a level and choose Save replay. Each replay is played again here after every edit, like a test.",
        );
    }
    replays.sort_by_key(|replay| replay.ending.holds());
    long_list(ui, "replays", replays.len(), |ui, at| {
        let RunResult { file, ending, .. } = replays[at];
        let name = files::stem(file);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            let repairs = [
                (Repair::RecordAgain, "Record again"),
                (Repair::SolveAgain, "Solve again"),
                (Repair::Accept, "Accept"),
            ];
            for (repair, title) in repairs.into_iter().filter(|_| !ending.holds()) {
                if named(ui.button(title), &format!("{title}: {name}")).clicked() {
                    cx.send(Command::Repair(file.clone(), repair));
                }
            }
            let (icon, color) =
                if ending.holds() { (icons::CHECK_CIRCLE, theme::GOOD) } else { (icons::X_CIRCLE, theme::BAD) };
            let result = RichText::new(ending.describe()).color(color);
            let row = ui.vertical(|ui| marked_row(ui, false, (icon, color), &name, result)).inner;
            let tip = ending.complaint().map_or("Click to watch it.".into(), |why| {
                format!("{}. Click for the first tick that differs.", capitalised(&why))
            });
            let row = named(row, &format!("Replay {name}")).on_hover_text(tip);
            if row.clicked() {
                cx.send(if ending.holds() {
                    Command::Open(file.clone())
                } else {
                    Command::ShowDifference(file.clone())
                });
            }
            row.context_menu(|ui| {
                if ui.button("Delete…").clicked() {
                    cx.send(Command::AskToDelete(file.clone()));
                }
            });
        });
    });
}
