//! What `check` would say of the project as it is in the editor.

use eframe::egui::{ScrollArea, TextWrapMode, Ui};
use egui_phosphor::regular as icons;

use crate::analysis::problems::Severity;
use crate::editor::Command;
use crate::files;
use crate::model::{Named, capitalised};
use crate::tasks::check::Finding;
use crate::ui::widgets::{faint, long_list, marked_row, note};
use crate::ui::{PanelContext, theme};

/// In a longer list, each is cut to one line.
const MOST_IN_FULL: usize = 30;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, findings: &[Finding]) {
    if findings.is_empty() {
        return note(ui, "No problems. Every level, sprite and replay is checked again after each edit.");
    }
    if findings.len() > MOST_IN_FULL {
        return long_list(ui, "problems", findings.len(), |ui, at| row(ui, cx, &findings[at]));
    }
    ScrollArea::vertical().id_salt("problems in full").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        for finding in findings {
            row(ui, cx, finding);
        }
    });
}

fn row(ui: &mut Ui, cx: &mut PanelContext, Finding { file, line, problem }: &Finding) {
    let mark = if problem.severity == Severity::Error {
        (icons::X_CIRCLE, theme::BAD)
    } else {
        (icons::WARNING, theme::WARNING)
    };
    let message = capitalised(&problem.message);
    let folder = file.parent().map(files::stem).unwrap_or_else(|| "".into());
    let place = format!("{folder}/{}{}", files::stem(file), line.map(|line| format!(":{line}")).unwrap_or_default());
    let row = marked_row(ui, false, mark, &message, faint(place));
    let has_attempt = problem.witness.as_ref().is_some_and(|witness| witness.run.is_some());
    let offer = if has_attempt { ". Click to watch an attempt that gets there." } else { "" };
    if row.on_hover_text(format!("{}: {message}{offer}", problem.code.name())).clicked() {
        cx.send(Command::ShowProblem(file.clone(), problem.clone().into()));
    }
}
