//! The contact log, and the breakpoints that are made from its filter.

use eframe::egui::{self, RichText, Ui};
use egui_phosphor::regular as icons;

use super::why;
use crate::editor::{Breakpoint, Command, Editor, Focus, Target};
use crate::game::Part;
use crate::geometry::Side;
use crate::model::{Layer, Named};
use crate::picture::{describe_contact, palette};
use crate::ui::widgets::{faint, list_row, long_list, named, note, pick, remember};
use crate::ui::{PanelContext, theme};

fn part_name(part: Option<Part>) -> String {
    part.map_or("Any box", Part::name).into()
}

fn side_name(side: Option<Side>) -> String {
    side.map_or("any side", Side::name).into()
}

fn target_name(editor: &Editor, target: Target) -> String {
    match target {
        Target::Anything => "anything".into(),
        Target::Any(layer) => format!("any {}", layer.name()),
        Target::Only(id) => {
            editor.level().thing(id).map_or("a thing that is gone".into(), crate::analysis::problems::describe)
        }
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    remember(ui, "filter", |ui, filter: &mut Breakpoint| {
        ui.horizontal_wrapped(|ui| {
            filter_fields(ui, cx.editor, filter);
            breakpoints(ui, cx, *filter);
        });
        ui.columns_const(|[left, right]| {
            log(left, cx, *filter);
            egui::ScrollArea::vertical().id_salt("why").auto_shrink(false).show(right, |ui| {
                match cx.editor.insight.explanation {
                    Some(_) => why::show(ui, cx),
                    None => note(ui, "Click a contact to go to its tick, and see which box met which."),
                }
            });
        });
    });
}

fn filter_fields(ui: &mut Ui, editor: &Editor, filter: &mut Breakpoint) {
    let parts = || [None].into_iter().chain(Part::ALL.iter().copied().map(Some)).map(|part| (part, part_name(part)));
    filter.part = pick(ui, "Which box", &part_name(filter.part), 84.0, parts).unwrap_or(filter.part);
    ui.weak("on");
    let sorts = [Layer::Platform, Layer::Virus, Layer::Pickup, Layer::Zone].map(Target::Any);
    let targets = || {
        [Target::Anything]
            .into_iter()
            .chain(sorts)
            .chain(editor.selection.things.single().map(Target::Only))
            .map(|target| (target, target_name(editor, target)))
    };
    filter.target =
        pick(ui, "Which thing", &target_name(editor, filter.target), 130.0, targets).unwrap_or(filter.target);
    let sides = || [None].into_iter().chain(Side::ALL.map(Some)).map(|side| (side, side_name(side)));
    filter.side = pick(ui, "Which side", &side_name(filter.side), 84.0, sides).unwrap_or(filter.side);
}

fn breakpoints(ui: &mut Ui, cx: &mut PanelContext, filter: Breakpoint) {
    let editor = cx.editor;
    let old = &editor.session.breakpoints;
    let mut all = old.clone();
    let add = ui.add_enabled(!all.contains(&filter), egui::Button::new(format!("{} Pause on these", icons::HAND_PALM)));
    if named(add, "Pause on these")
        .on_hover_text("Adds a breakpoint. To pause on one thing alone, select it first.")
        .clicked()
    {
        all.push(filter);
    }
    for breakpoint in old {
        let Breakpoint { part, target, side } = *breakpoint;
        let text = format!("{} on {}, {}", part_name(part), target_name(editor, target), side_name(side));
        let chip = egui::Button::new(RichText::new(format!("{text} {}", icons::X)).small().color(theme::WARNING));
        if named(ui.add(chip), &format!("Remove the breakpoint {text}")).clicked() {
            all.retain(|other| other != breakpoint);
        }
    }
    if all != *old {
        cx.send(Command::Breakpoints(all));
    }
}

/// The newest first. A contact that lasts is one row.
fn log(ui: &mut Ui, cx: &mut PanelContext, filter: Breakpoint) {
    let session = &cx.editor.session;
    let spans: Vec<_> = session.run().spans().iter().rev().filter(|span| filter.matches(span)).collect();
    if spans.is_empty() {
        return note(
            ui,
            if session.run().spans().is_empty() {
                "Play with F5, and each contact is listed here."
            } else {
                "No contact of this attempt matches."
            },
        );
    }
    long_list(ui, "contacts", spans.len(), |ui, at| {
        let span = spans[at];
        let ticks =
            if span.first == span.last { span.first.to_string() } else { format!("{}–{}", span.first, span.last) };
        let color = theme::color(palette::of(&span.part.kind())).lerp_to_gamma(theme::TEXT, 0.25);
        let text = RichText::new(describe_contact(session.stage(), span.key())).color(color);
        if list_row(ui, (span.first..=span.last).contains(&session.playhead()), text, faint(ticks)).clicked() {
            cx.send(Command::Explain(Focus { tick: span.first, part: span.part, thing: span.thing }));
        }
    });
}
