//! An attempt that another engine logged: what went wrong in it, and where Boxwright's own parts from it.

use eframe::egui::{self, Ui};
use egui_phosphor::regular as icons;

use super::{timeline, why};
use crate::analysis::trace::{Axes, Inquest};
use crate::editor::{Action, Command, Pick};
use crate::model::{Named, capitalised};
use crate::picture::palette;
use crate::ui::widgets::{check, choice, complaint, faint, form_menu, icon_button, marked_row, note, number, row};
use crate::ui::{PanelContext, theme};

/// Laid out from the right.
pub fn controls(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(open) = &cx.editor.trace else { return };
    if icon_button(ui, icons::X, "Close the trace").clicked() {
        cx.send(Command::CloseTrace);
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    cx.framed_button(ui, Action::MatchGame, "Match…");
    axes_menu(ui, cx);
    let title = if open.is_growing { format!("{}, live", open.title()) } else { open.title() };
    ui.add(egui::Label::new(faint(title)).truncate());
}

/// What the trace's numbers mean.
pub fn axes_menu(ui: &mut Ui, cx: &mut PanelContext) {
    let old = cx.editor.preferences.trace_axes;
    form_menu(ui, format!("Axes {}", icons::CARET_DOWN), "Axes", |ui| {
        ui.set_width(250.0);
        note(ui, "Which point of the player the trace's x and y give, and how many pixels one of their units is.");
        let origin = row(ui, "Origin", |ui| choice(ui, old.origin));
        let scale = row(ui, "Scale", |ui| number(ui, "Scale", "", Some(old.scale), 0.001..=10_000.0));
        let is_y_up = row(ui, "", |ui| check(ui, "The y axis points up", "The y axis points up", Some(old.is_y_up)));
        let new = Axes {
            origin: origin.unwrap_or(old.origin),
            scale: scale.unwrap_or(old.scale),
            is_y_up: is_y_up.unwrap_or(old.is_y_up),
        };
        cx.send_any((new != old).then_some(Command::TraceAxes(new)));
    });
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let Some(open) = &editor.trace else {
        note(ui, "A trace is an attempt that your own game logs. Drop one on this window, with its level open.");
        cx.framed_button(ui, Action::Pick(Pick::Trace), "Open a trace…");
        return;
    };
    match (open.trace(), open.inquest()) {
        (Some(Err(error)), _) => complaint(ui, error.to_string()),
        (Some(Ok(trace)), Some(inquest)) => {
            let is_on_timeline = open.is_on_timeline(&editor.session);
            if is_on_timeline {
                timeline::track(ui, cx);
            }
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                findings(ui, cx, inquest, is_on_timeline);
                if is_on_timeline {
                    why::show(ui, cx);
                }
                trace.notes.iter().for_each(|text| note(ui, capitalised(text) + "."));
            });
        }
        _ => note(ui, "Reading…"),
    }
}

fn findings(ui: &mut Ui, cx: &mut PanelContext, inquest: &Inquest, is_on_timeline: bool) {
    let playhead = Some(cx.editor.session.playhead()).filter(|_| is_on_timeline);
    let mut line = |icon, color, text: String, at_right: String, tick: Option<u32>| {
        let is_here = tick.is_some() && tick == playhead;
        if marked_row(ui, is_here, (icon, color), &text, faint(at_right)).on_hover_text(&text).clicked() {
            cx.send(Command::ShowTrace(tick.unwrap_or(0)));
        }
    };
    let color = if inquest.departs().is_some() { theme::color(palette::GUIDE) } else { theme::FAINT };
    line(icons::GIT_FORK, color, capitalised(&inquest.describe_parting()), String::new(), inquest.departs());
    for fault in &inquest.faults {
        let at_right = format!("{}, tick {}", fault.kind.name(), fault.tick);
        line(icons::X_CIRCLE, theme::BAD, capitalised(&fault.message), at_right, Some(fault.tick));
    }
    if inquest.faults.is_empty() {
        line(
            icons::CHECK_CIRCLE,
            theme::GOOD,
            "No fault against this level's terrain and boxes".into(),
            String::new(),
            None,
        );
    }
}
