//! Why did I die?

use eframe::egui::{Frame, Margin, Panel, ScrollArea, Ui};
use egui_phosphor::regular as icons;

use crate::analysis::explain::{Explanation, Remedy};
use crate::analysis::problems::describe;
use crate::editor::{Command, Focus};
use crate::game::Part;
use crate::geometry::Point;
use crate::model::{Named, possessive};
use crate::ui::widgets::{ROW_HEIGHT, named};
use crate::ui::{PanelContext, theme};

/// Under a list: room for a line of explanation, and one of changes.
const HEIGHT: f32 = 52.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let insight = &editor.insight;
    if let Some(explanation) = &insight.explanation {
        contact(ui, cx, explanation);
    }
    let swings = insight.findings.missed_swings.iter();
    if let Some(missed) = swings.min_by_key(|missed| missed.tick.abs_diff(editor.session.playhead()))
        && let Some(virus) = editor.level().thing(missed.virus)
    {
        at_tick(ui, cx, missed.tick, format!("the swing at {} was {}.", describe(virus), missed.why.describe()));
    }
    if let Some(missed) = &insight.missed_landing
        && let Some(platform) = editor.session.stage().thing(missed.platform)
    {
        at_tick(ui, cx, missed.tick, format!("the Feet were {} for {}.", missed.miss.describe(), describe(&platform)));
    }
}

/// Says what happened, after a link to its tick.
fn at_tick(ui: &mut Ui, cx: &mut PanelContext, tick: u32, text: String) {
    ui.horizontal_wrapped(|ui| {
        if ui.link(format!("Tick {tick}:")).clicked() {
            cx.send(Command::Seek(tick));
        }
        ui.label(text);
    });
}

/// For a tab whose rows lead to a death, so that its cause is read without leaving the tab.
pub fn under_a_list(ui: &mut Ui, cx: &mut PanelContext) {
    let insight = &cx.editor.insight;
    let has_answer = insight.explanation.is_some() || insight.missed_landing.is_some();
    if has_answer && ui.available_height() > HEIGHT + 2.0 * ROW_HEIGHT {
        let frame = Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO });
        Panel::bottom("why").frame(frame).resizable(false).exact_size(HEIGHT).show(ui, |ui| {
            ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| show(ui, cx));
        });
    }
}

fn contact(ui: &mut Ui, cx: &mut PanelContext, explanation: &Explanation) {
    let contact = &explanation.contact;
    let tick = explanation.tick;
    let Some(thing) = cx.editor.session.stage().thing(contact.thing) else { return };
    let own = if contact.part == Part::Shot { "a shot".into() } else { format!("the {} box", contact.part.name()) };
    let met = match (&explanation.met, thing.sprite().filter(|_| thing.rect().is_none())) {
        (Some(kind), Some(sprite)) => format!("{} {kind} box", possessive(sprite)),
        (None, Some(sprite)) => format!("{} frame", possessive(sprite)),
        (_, None) => describe(&thing),
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui
            .link(format!("Tick {tick}:"))
            .on_hover_text("Go to this tick, and see the two boxes with the path of the move.")
            .clicked()
        {
            cx.send(Command::Explain(Focus { tick, part: contact.part, thing: contact.thing }));
        }
        ui.label(format!("{own} met {met} on its {}{}.", contact.side, motion(contact.own.by - contact.other.by)));
        if let Some(left) = explanation.health_left {
            ui.label(format!("It cost 1 health, and left {left}."));
        }
        match explanation.art_touched {
            Some(false) if explanation.is_fatal || explanation.health_left.is_some() => {
                ui.colored_label(theme::WARNING, "A phantom hit: no opaque pixels touched.");
            }
            Some(touched) => {
                ui.weak(if touched { "The art touched too." } else { "The art did not touch." });
            }
            None => {}
        }
    });
    if let Some(miss) = explanation.missed_stomp {
        ui.colored_label(theme::WARNING, format!("No stomp: {}.", miss.describe()));
    }
    if contact.part == Part::Death {
        ui.horizontal_wrapped(|ui| remedies(ui, cx, &explanation.remedies));
    }
}

/// How the one box moved against the other: ", moving 2 px right and 3 px down".
fn motion(by: Point) -> String {
    let along = |pixels: i32, [less, more]: [&str; 2]| {
        (pixels != 0).then(|| format!("{} px {}", pixels.abs(), if pixels < 0 { less } else { more }))
    };
    let parts: Vec<_> = [along(by.x, ["left", "right"]), along(by.y, ["up", "down"])].into_iter().flatten().collect();
    if parts.is_empty() { String::new() } else { format!(", moving {}", parts.join(" and ")) }
}

fn remedies(ui: &mut Ui, cx: &mut PanelContext, all: &[Remedy]) {
    let mut offer = |ui: &mut Ui, remedy: &Remedy| {
        let button = ui.button(format!("{} {}", icons::WRENCH, remedy.describe()));
        if named(button, &remedy.describe()).on_hover_text("Apply this change. Undo takes it back.").clicked() {
            cx.send(Command::Remedy(remedy.clone()));
        }
    };
    let Some((smallest, others)) = all.split_first() else {
        ui.weak("No small change would have missed.");
        return;
    };
    ui.weak("It would miss with");
    offer(ui, smallest);
    if !others.is_empty() {
        let list = |ui: &mut Ui| {
            for remedy in others {
                offer(ui, remedy);
            }
        };
        named(ui.menu_button(format!("Or… {}", icons::CARET_DOWN), list).response, "Other changes");
    }
}
