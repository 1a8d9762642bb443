//! Match my game: the movement that gives a trace, with the two attempts plotted over each other.

use eframe::egui::{self, RichText, Ui};
use egui_phosphor::regular as icons;
use egui_plot::{Line, Plot};

use super::foot::{CANCEL, buttons};
use super::plots::marks_at;
use crate::analysis::trace::matching::{Comparison, DRILL, Match, Setting};
use crate::editor::{OpenTrace, Reply};
use crate::geometry::Place;
use crate::model::{Movement, Named, capitalised};
use crate::picture::palette;
use crate::ui::debugger::axes_menu;
use crate::ui::widgets::{complaint, marked, note, set_name};
use crate::ui::{PanelContext, theme};

/// A worst miss of more pixels than this is shown as a warning.
const CLOSE: f64 = 4.0;
const SETTINGS_WIDTH: f32 = 210.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    ui.heading("Match my game");
    let Some(open) = &editor.trace else {
        ui.label(
            "Log half a minute of your own game as a trace, and this finds the movement that gives the same motion.",
        );
        note(ui, DRILL);
        note(
            ui,
            "A trace is CSV or JSON Lines, with tick or t, x, y and buttons. The manual has a line of code for each engine.",
        );
        return buttons(ui, cx, [("Choose a trace…", Some(Reply::Browse)), CANCEL]);
    };
    ui.horizontal(|ui| {
        ui.label(format!("{} against {}", editor.workbench.sprite.as_deref().unwrap_or_default(), open.title()));
        axes_menu(ui, cx);
    });
    let found = result(ui, open);
    if let Some((found, portrait)) = found.zip(editor.workbench.portrait()) {
        report(ui, found, &portrait.sprite.movement);
    }
    buttons(
        ui,
        cx,
        [("Use this movement", found.map(|_| Reply::Yes)), CANCEL, ("Another trace…", Some(Reply::Browse))],
    );
}

/// Says why, if there is none.
fn result<'a>(ui: &mut Ui, open: &'a OpenTrace) -> Option<&'a Match> {
    match (open.trace(), open.matched.value()) {
        (Some(Err(error)), _) | (_, Some(Err(error))) => complaint(ui, error.to_string()),
        (_, Some(Ok(found))) => return Some(found),
        _ if open.matched.has_failed() => complaint(ui, "The match failed."),
        _ => note(ui, "Matching…"),
    }
    None
}

fn report(ui: &mut Ui, found: &Match, old: &Movement) {
    let color = if found.worst <= CLOSE { theme::GOOD } else { theme::WARNING };
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("The worst miss is {:.1} px.", found.worst)).color(color).size(15.0));
        ui.add_space(12.0);
        ui.label(marked(ui, icons::MINUS, theme::ACCENT, "Your game"));
        ui.label(marked(ui, icons::MINUS, theme::color(palette::GUIDE), "Boxwright, with the matched movement"));
    });
    ui.horizontal_top(|ui| {
        let width = ui.available_width() - SETTINGS_WIDTH;
        ui.vertical(|ui| {
            plot(ui, found, "Across, in px", width, |place| place.x);
            let ground = found.parts.iter().flatten().map(|row| row.theirs.y).fold(f64::MIN, f64::max);
            plot(ui, found, "Up, in px", width, |place| ground - place.y);
        });
        ui.add_space(14.0);
        ui.vertical(|ui| settings(ui, found, old));
    });
    egui::ScrollArea::vertical().max_height(90.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for alike in found.unshown.chunk_by(|one, next| one.advice() == next.advice()) {
            let names: Vec<_> = alike.iter().map(|setting| setting.name()).collect();
            note(ui, format!("The trace did not show {}: {}.", names.join(", "), alike[0].advice()));
        }
        found.notes.iter().for_each(|text| note(ui, capitalised(text) + "."));
    });
}

fn settings(ui: &mut Ui, found: &Match, old: &Movement) {
    egui::Grid::new("settings").min_row_height(16.0).spacing([10.0, 2.0]).show(ui, |ui| {
        for title in ["", "Now", "Matched"] {
            ui.weak(title);
        }
        ui.end_row();
        for setting in Setting::ALL.iter().filter(|setting| !found.unshown.contains(setting)) {
            let [was, is] = [old, &found.movement].map(|movement| setting.get(movement));
            if was.or(is).is_some() {
                let [was_text, is_text] = [was, is].map(|value| value.map_or("none".into(), |value| value.to_string()));
                ui.label(setting.name());
                ui.weak(was_text);
                ui.colored_label(if was == is { theme::FAINT } else { theme::TEXT }, is_text);
                ui.end_row();
            }
        }
    });
}

fn plot(ui: &mut Ui, found: &Match, title: &str, width: f32, measure: impl Fn(Place) -> f64) {
    note(ui, title);
    let plot = Plot::new(title)
        .width(width)
        .height(130.0)
        .y_axis_min_width(40.0)
        .show_grid(false)
        .link_axis("match", [true, false]);
    let points = |part: &[Comparison], of: fn(&Comparison) -> Place| {
        Vec::from_iter(part.iter().map(|row| [row.seconds, measure(of(row))]))
    };
    let values = || found.parts.iter().flatten().map(|row| measure(row.theirs).round());
    let ends = [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)];
    let plot = plot
        .y_grid_spacer(marks_at(ends.into()))
        .y_axis_formatter(|mark, _| mark.value.to_string())
        .set_margin_fraction(egui::vec2(0.03, 0.1));
    let shown = plot.x_axis_formatter(|mark, _| format!("{} s", mark.value)).show(ui, |plot| {
        for part in &found.parts {
            plot.line(
                Line::new("Your game", points(part, |row| row.theirs))
                    .color(theme::ACCENT.gamma_multiply(0.55))
                    .width(5.0),
            );
            let ours = Line::new("Boxwright", points(part, |row| row.ours));
            plot.line(ours.color(theme::color(palette::GUIDE)).width(1.5));
        }
    });
    set_name(&shown.response, title);
}
