//! What play-testers' attempts say of the open level.

use eframe::egui::{self, Color32, RichText, Ui};
use egui_phosphor::regular as icons;

use crate::analysis::attempts::{Judged, Losses, Pin};
use crate::editor::Command;
use crate::files::Error;
use crate::model::{Outcome, capitalised, counted};
use crate::picture::trail::describe_past;
use crate::tasks::playtests::LevelAttempts;
use crate::ui::widgets::{faint, icon_button, long_list, marked_row, note};
use crate::ui::{PanelContext, theme};

enum Row<'a> {
    Trouble(&'a Error),
    Losses(&'a Losses),
    Note(&'a Pin),
    GaveUp(&'a Pin),
    OtherLevel(&'a LevelAttempts),
    Attempt(&'a Judged),
}

/// Laid out from the right.
pub fn controls(ui: &mut Ui, cx: &mut PanelContext) {
    let playtests = &cx.editor.answers.playtests;
    if !playtests.is_empty() && icon_button(ui, icons::X, "Forget the attempts").clicked() {
        cx.send(Command::ForgetAttempts);
    }
    if let Some(summary) = playtests.summary(cx.editor.documents()) {
        let outdated = Some(summary.outdated()).filter(|&count| count > 0);
        let outdated = outdated.map(|count| format!("; {count} on an older version")).unwrap_or_default();
        ui.add(egui::Label::new(faint(summary.describe() + &outdated)).truncate());
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let playtests = &editor.answers.playtests;
    let summary = playtests.summary(editor.documents());
    let mut rows: Vec<_> = playtests.sorted.errors.iter().map(Row::Trouble).collect();
    if let Some(summary) = summary {
        rows.extend(summary.losses.iter().map(Row::Losses));
        rows.extend(summary.notes.iter().map(Row::Note).chain(summary.gave_up.iter().map(Row::GaveUp)));
    }
    let others = playtests.sorted.levels.iter().filter(|level| Some(&*level.file) != editor.documents().level_file());
    rows.extend(others.map(Row::OtherLevel));
    rows.extend(summary.iter().flat_map(|summary| &summary.attempts).map(Row::Attempt));
    if rows.is_empty() {
        return note(
            ui,
            "Drop the files that play-testers send back on this window. File > Share makes the page that they play.",
        );
    }
    long_list(ui, "testers", rows.len(), |ui, at| {
        let command = show_row(ui, cx, &rows[at]);
        cx.send_any(command);
    });
}

/// Returns what a click on it asks for.
fn show_row(ui: &mut Ui, cx: &PanelContext, row: &Row) -> Option<Command> {
    let watch = |attempt: &Judged, tick| Command::WatchAttempt(attempt.tried.clone(), tick);
    let mut line = |icon, color: Color32, text: &str, at_right: RichText, tip: &str| {
        marked_row(ui, false, (icon, color), text, at_right).on_hover_text(tip).clicked()
    };
    match *row {
        Row::Trouble(error) => {
            line(icons::X_CIRCLE, theme::BAD, &error.to_string(), RichText::default(), &error.to_string());
            None
        }
        Row::Losses(group) => {
            let phantoms = Some(group.count(|attempt| attempt.is_phantom)).filter(|&count| count > 0);
            let phantoms = phantoms.map(|count| format!(", {count} with the art apart (phantom)")).unwrap_or_default();
            let text = format!("{} lost to {}{phantoms}", group.attempts.len(), group.cause());
            let cure = RichText::new(capitalised(&group.describe_cure().unwrap_or_default())).color(theme::GOOD);
            let is_watched = |attempt: &Judged| {
                cx.editor.session.title.as_ref().is_some_and(|title| {
                    title
                        .strip_prefix(&attempt.tried.title())
                        .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
                })
            };
            let next = group.attempts.iter().position(is_watched).map_or(0, |at| (at + 1) % group.attempts.len());
            let attempt = &group.attempts[next];
            line(icons::SKULL, theme::BAD, &text, cure, "Click to watch them, one after another.")
                .then(|| watch(attempt, attempt.fate.tick))
        }
        Row::Note(Pin { attempt, tick, text, .. }) => {
            line(icons::CHAT_TEXT, theme::ACCENT, text, faint(attempt.tried.title()), text)
                .then(|| watch(attempt, *tick))
        }
        Row::GaveUp(Pin { attempt, tick, place, .. }) => {
            let text = format!("Gave up at {}, {}", place.x, place.y);
            let tip = "This tester never won. Click to watch the last attempt.";
            line(icons::FLAG, theme::WARNING, &text, faint(attempt.tried.title()), tip).then(|| watch(attempt, *tick))
        }
        Row::OtherLevel(LevelAttempts { file, attempts }) => {
            let wins = attempts.iter().filter(|tried| tried.replay.expect == Some(Outcome::Won)).count();
            let text = format!("In {}", cx.editor.documents().layout.level_name(file));
            let counts = faint(format!("{}, {wins} won", counted(attempts.len(), "attempt")));
            line(icons::ARROW_RIGHT, theme::FAINT, &text, counts, "Click to open that level.")
                .then(|| Command::Open(file.clone()))
        }
        Row::Attempt(attempt) => {
            let older = if attempt.is_outdated { ", on an older version" } else { "" };
            let color = if attempt.fate.outcome == Outcome::Won { theme::GOOD } else { theme::FAINT };
            let ending = faint(describe_past(attempt.fate) + older);
            line(icons::PLAY, color, &attempt.tried.title(), ending, "Click to watch it.").then(|| watch(attempt, 0))
        }
    }
}
