//! The solver's word on the level, and beside it the changes that would make the level beatable.

use eframe::egui::{Button, Color32, RichText, TextStyle, Ui};
use egui_phosphor::regular as icons;

use super::widgets::named;
use super::{PanelContext, theme};
use crate::analysis::solver::{FRAME_PERFECT, GENEROUS, Remedy, Route, Verdict};
use crate::analysis::trace::matching::matched_within;
use crate::editor::{Action, Command};
use crate::model::{capitalised, limits};

/// What a pill takes besides its text.
const PILL_MARGIN: f32 = 44.0;

fn pill(text: impl Into<RichText>, color: Color32) -> Button<'static> {
    Button::new(text.into().color(color)).fill(color.gamma_multiply(0.12)).corner_radius(10.0)
}

/// From right to left.
pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    if cx.editor.documents().level_file().is_some() {
        verdict(ui, cx);
        made_up(ui, cx);
        remedies(ui, cx);
    }
}

/// A click plays the solver's attempt, or shows where it got stuck.
fn verdict(ui: &mut Ui, cx: &mut PanelContext) {
    let answers = &cx.editor.answers;
    let answer = answers.solver.fresh();
    let route = answers.advice.route.fresh();
    let has_failed = answers.solver.has_failed();
    let (icon, text, color) = match answer.map(|answer| &answer.verdict) {
        Some(_) if !cx.editor.session.stage().has_end() => (icons::FLAG_CHECKERED, "No goal yet", theme::WARNING),
        Some(Verdict::Beatable(_)) if route.is_some_and(|route| route.slack() <= FRAME_PERFECT) => {
            (icons::SEAL_WARNING, "Beatable, but only frame-perfect", theme::WARNING)
        }
        Some(Verdict::Beatable(_)) => (icons::SEAL_CHECK, "Beatable", theme::GOOD),
        Some(Verdict::Impossible) => (icons::PROHIBIT, "Impossible", theme::BAD),
        Some(Verdict::Undecided) => (icons::QUESTION, "Undecided", theme::WARNING),
        None if has_failed => (icons::WARNING, "The solver failed", theme::BAD),
        None => (icons::HOURGLASS_MEDIUM, "Solving…", theme::FAINT),
    };
    let run = route.map(|route| &route.inputs).or(answer.and_then(|answer| answer.verdict.inputs()));
    let time = run.filter(|_| color == theme::GOOD).map(|run| format!(" in {:.1} s", limits::seconds(run.ticks())));
    let text = format!("{text}{}", time.unwrap_or_default());
    let why = match (answer, route) {
        (Some(_), Some(route)) => format!("{}. Click to see.", describe(route)),
        (Some(answer), None) => format!("{}. Click to see.", capitalised(&answer.reason)),
        (None, _) if has_failed => "It tries again after the next edit.".into(),
        (None, _) => "The solver is looking for a way to win.".into(),
    };
    let matched = matched_within(&cx.editor.session.stage().player);
    let why = why
        + &matched.map(|worst| format!(" The movement matches your game to within {worst:.1} px.")).unwrap_or_default();
    if named(ui.add(pill(format!("{icon}  {text}"), color)), &text).on_hover_text(why).clicked() {
        cx.act(Action::WatchSolution);
    }
}

fn describe(route: &Route) -> String {
    let hardest = route.presses.iter().filter(|press| press.window < GENEROUS).min_by_key(|press| press.window);
    let how = hardest.map_or(format!("Every press has {GENEROUS} ticks or more to come in"), |press| {
        format!("Its tightest {}, at {}, {}, has a {}-tick window", press.noun(), press.at.x, press.at.y, press.window)
    });
    format!("The most forgiving attempt found wins in {:.1} s. {how}", limits::seconds(route.inputs.ticks()))
}

fn made_up(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(made_up) = cx.editor.level().settings().describe_made_up() else { return };
    let button = pill(RichText::new(format!("With {made_up}")).small(), theme::WARNING).truncate();
    let help = format!("The import had to give this level {made_up}. Click to confirm that they are right.");
    if named(ui.add(button), "Confirm what was made up").on_hover_text(help).clicked() {
        cx.send(Command::ConfirmMadeUp);
    }
}

/// Side by side where there is room, and else in a menu.
fn remedies(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(all) = cx.editor.answers.advice.remedies.fresh().filter(|all| !all.is_empty()) else { return };
    let font = TextStyle::Small.resolve(ui.style());
    let width = |remedy: &Remedy| ui.painter().layout_no_wrap(remedy.label.clone(), font.clone(), theme::TEXT).size().x;
    if all.iter().map(|remedy| width(remedy) + PILL_MARGIN).sum::<f32>() < ui.available_width() {
        all.iter().rev().for_each(|remedy| offer(ui, cx, remedy));
    } else {
        let face = RichText::new(format!("{} Fix", icons::WRENCH)).color(theme::ACCENT);
        named(ui.menu_button(face, |ui| all.iter().for_each(|remedy| offer(ui, cx, remedy))).response, "Fix");
    }
}

fn offer(ui: &mut Ui, cx: &mut PanelContext, remedy: &Remedy) {
    let label = capitalised(&remedy.label);
    let button = pill(RichText::new(format!("{} {label}", icons::WRENCH)).small(), theme::ACCENT);
    if named(ui.add(button), &label).on_hover_text("With this change the solver wins. Click to make it.").clicked() {
        cx.send(Command::MakeBeatable(remedy.clone().into()));
    }
}
