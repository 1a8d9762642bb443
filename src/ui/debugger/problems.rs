//! What `check` would say of the project as it is in the editor.

use eframe::egui::{RichText, Ui};
use egui_phosphor::regular as icons;

use crate::analysis::problems::Severity;
use crate::editor::Command;
use crate::files;
use crate::model::{Named, capitalised};
use crate::tasks::check::Finding;
use crate::ui::widgets::{list_row, long_list, marked, named, note};
use crate::ui::{PanelContext, theme};

pub fn show(ui: &mut Ui, cx: &mut PanelContext, findings: &[Finding]) {
    if findings.is_empty() {
        return note(ui, "No problems. Every level, sprite and replay is checked again after each edit.");
    }
    long_list(ui, "problems", findings.len(), |ui, at| {
        let Finding { file, line, problem } = &findings[at];
        let (icon, color) = if problem.severity == Severity::Error {
            (icons::X_CIRCLE, theme::BAD)
        } else {
            (icons::WARNING, theme::WARNING)
        };
        let message = capitalised(&problem.message);
        let text = marked(ui, icon, color, &message);
        let folder = file.parent().map(files::stem).unwrap_or_else(|| "".into());
        let place =
            format!("{folder}/{}{}", files::stem(file), line.map(|line| format!(":{line}")).unwrap_or_default());
        let row = list_row(ui, false, text, RichText::new(place).small().color(theme::FAINT));
        let has_run = problem.witness.as_ref().is_some_and(|witness| witness.run.is_some());
        let offer = if has_run { ". Click to watch an attempt that gets there." } else { "" };
        if named(row, &message).on_hover_text(format!("{}: {message}{offer}", problem.code.name())).clicked() {
            cx.send(Command::ShowProblem(file.clone(), problem.clone().into()));
        }
    });
}
