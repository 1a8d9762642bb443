//! Varies one value over a range, and plots what that does to the project's replays.

use eframe::egui::{self, Color32, Ui};
use egui_plot::{GridMark, Line, Plot, Points, Span, VLine};

use super::plots::marks_at;
use crate::analysis::vary::{BoxField, Knob, Variation};
use crate::editor::{Command, Editor, Reply};
use crate::model::field::Quantity;
use crate::model::{BoxKind, Name, Named, Role, Sprite, capitalised};
use crate::picture::palette;
use crate::tasks::sweep::{SweepResult, SweepRow};
use crate::ui::widgets::{complaint, note, pick, quantity, remember, set_name};
use crate::ui::{PanelContext, theme};

pub fn show(ctx: &egui::Context, cx: &mut PanelContext) {
    let mut is_open = true;
    let window = egui::Window::new("Sweep a value").open(&mut is_open).collapsible(false).resizable(false);
    window.pivot(egui::Align2::CENTER_CENTER).default_pos(ctx.content_rect().center()).show(ctx, |ui| {
        ui.set_width(540.0);
        remember(ui, "variation", |ui, variation: &mut Option<Variation>| {
            let is_gone = |variation: &mut Variation| cx.editor.documents().sprites().get(&variation.sprite).is_none();
            let before = variation.clone();
            variation.take_if(is_gone);
            let now = variation.get_or_insert_with(|| first_try(cx.editor, cx.editor.level().player().clone(), None));
            let is_asked = form(ui, cx.editor, now);
            // Another value is swept at once; another range waits until it is all typed.
            if is_asked || before.is_none_or(|before| (&before.sprite, &before.knob) != (&now.sprite, &now.knob)) {
                cx.send(Command::Sweep(now.clone()));
            }
        });
        let pending = &cx.editor.answers.sweep;
        match (pending.progress(), pending.value()) {
            (Some(progress), _) => {
                ui.add(egui::ProgressBar::new(progress).desired_height(8.0).fill(theme::ACCENT));
            }
            (_, Some(Ok(sweep))) => plots(ui, sweep),
            (_, Some(Err(error))) => complaint(ui, error.to_string()),
            (_, None) => {
                note(ui, "Every replay of the project is played at each value. The sprite itself is not changed.")
            }
        }
    });
    if !is_open {
        cx.reply(Reply::Cancel);
    }
}

fn knobs(sprite: &Sprite, role: Role) -> Vec<Knob> {
    let mut kinds: Vec<_> = BoxKind::BUILT_IN.into_iter().filter(|kind| sprite.has(kind)).collect();
    kinds.sort_by_key(|kind| *kind != BoxKind::Death);
    let boxes =
        kinds.into_iter().flat_map(|kind| BoxField::ALL.iter().map(move |&field| Knob::Box(kind.clone(), field)));
    boxes.chain(Knob::of_movement().filter(|knob| role == Role::Player && knob.get(sprite).is_some())).collect()
}

/// A range round the present value.
fn first_try(editor: &Editor, name: Name, knob: Option<Knob>) -> Variation {
    let sprite = editor.documents().sprites().or_placeholder(&name);
    let knob = knob
        .or_else(|| knobs(sprite, editor.documents().role(&name)).into_iter().next())
        .unwrap_or(Knob::Box(BoxKind::Death, BoxField::Grow));
    let present = knob.get(sprite).unwrap_or(0.0);
    let range = knob.quantity().range();
    let step = if knob.quantity().is_whole { 1.0 } else { (present * 2.5).round().max(1.0) / 100.0 };
    let [from, to] = [-4.0, 8.0]
        .map(|steps| ((present + steps * step).clamp(*range.start(), *range.end()) * 1000.0).round() / 1000.0);
    Variation { sprite: name, knob, from, to, step: Some(step) }
}

fn describe(knob: &Knob) -> String {
    match knob {
        Knob::Box(kind, BoxField::Grow) => format!("{kind} box, all round"),
        Knob::Box(kind, field) => format!("{kind} box, {}", field.name()),
        Knob::Movement(path, _) => capitalised(&path.to_string().replace(['_', '.'], " ")),
    }
}

/// Says whether a sweep was asked for.
fn form(ui: &mut Ui, editor: &Editor, variation: &mut Variation) -> bool {
    let sprites = editor.documents().sprites();
    ui.horizontal(|ui| {
        let names = || {
            sprites
                .iter()
                .filter(|(_, sprite)| !sprite.boxes.is_empty())
                .map(|(name, _)| (name.clone(), name.to_string()))
        };
        if let Some(name) = pick(ui, "Sprite to vary", &variation.sprite, 90.0, names) {
            *variation = first_try(editor, name, None);
        }
        let options = || {
            knobs(sprites.or_placeholder(&variation.sprite), editor.documents().role(&variation.sprite))
                .into_iter()
                .map(|knob| (knob.clone(), describe(&knob)))
        };
        if let Some(knob) = pick(ui, "Value to vary", &describe(&variation.knob), 150.0, options) {
            *variation = first_try(editor, variation.sprite.clone(), Some(knob));
        }
        let range = variation.knob.quantity();
        let steps = Quantity { least: if range.is_whole { 1.0 } else { 0.001 }, most: 1000.0, ..range };
        let mut field = |name, value: f64, range| quantity(ui, name, name, Some(value), range).unwrap_or(value);
        variation.from = field("from", variation.from, range);
        variation.to = field("to", variation.to, range);
        variation.step = Some(field("step", variation.step.unwrap_or(1.0), steps));
        ui.add(egui::Button::new("Sweep").fill(theme::SELECTED)).clicked()
    })
    .inner
}

fn plots(ui: &mut Ui, sweep: &SweepResult) {
    ui.add_space(4.0);
    ui.colored_label(if sweep.safe_range().is_some() { theme::GOOD } else { theme::BAD }, sweep.summary());
    plot(ui, sweep, &format!("Replays won, of {}", sweep.files.len()), theme::GOOD, |row| row.won() as f64);
    plot(ui, sweep, "Grazes", theme::color(palette::BONUS), |row| row.grazes() as f64);
    note(
        ui,
        format!(
            "Across: {}. The green band is where every replay holds, and the line is the value now.",
            describe(&sweep.variation.knob)
        ),
    );
}

fn plot(ui: &mut Ui, sweep: &SweepResult, title: &str, color: Color32, measure: impl Fn(&SweepRow) -> f64) {
    note(ui, title);
    let points: Vec<_> = sweep.rows.iter().map(|row| [row.value, measure(row)]).collect();
    let top = points.iter().map(|&[_, y]| y).fold(1.0, f64::max);
    let values: Vec<_> = points.iter().step_by(points.len().div_ceil(13).max(1)).map(|&[x, _]| x).collect();
    let number = |mark: GridMark, _: &_| mark.value.to_string();
    let plot = Plot::new(title)
        .x_grid_spacer(marks_at(values))
        .y_grid_spacer(marks_at(vec![0.0, top]))
        .x_axis_formatter(number)
        .y_axis_formatter(number)
        .show_grid(false)
        .set_margin_fraction(egui::vec2(0.04, 0.12))
        .height(110.0)
        .include_y(0.0)
        .y_axis_min_width(36.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let shown = plot.show(ui, |plot| {
        if let Some(range) = sweep.safe_range() {
            plot.span(Span::new("", range).fill(theme::GOOD.gamma_multiply(0.1)).border_color(Color32::TRANSPARENT));
        }
        plot.vline(VLine::new("", sweep.present).color(theme::FAINT));
        plot.line(Line::new(title, points.clone()).color(color));
        plot.points(Points::new(title, points).radius(2.5).color(color));
    });
    set_name(&shown.response, title);
}
