//! Why did I die?

use eframe::egui::{Button, RichText, Ui};
use egui_phosphor::regular as icons;

use crate::analysis::explain::Explanation;
use crate::analysis::problems::describe;
use crate::editor::{Command, Focus};
use crate::game::Part;
use crate::model::Named;
use crate::ui::widgets::named;
use crate::ui::{Desk, theme};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (editor, insight) = (desk.editor, &desk.editor.insight);
    if let Some(explanation) = &insight.explanation {
        contact(ui, desk, explanation);
    }
    if let Some((missed, platform)) =
        insight.missed_landing.as_ref().and_then(|missed| Some((missed, editor.level().thing(missed.platform)?)))
    {
        ui.horizontal_wrapped(|ui| {
            if ui.link(format!("Tick {}:", missed.tick)).clicked() {
                desk.send(Command::Seek(missed.tick));
            }
            ui.label(format!("the Feet were {} for {}.", missed.miss.describe(), describe(platform)));
        });
    }
}

fn contact(ui: &mut Ui, desk: &mut Desk, explanation: &Explanation) {
    let (contact, tick) = (&explanation.contact, explanation.tick);
    let Some(thing) = desk.editor.level().thing(contact.thing) else { return };
    let own = if contact.part == Part::Shot { "a shot".into() } else { format!("the {} box", contact.part.name()) };
    let met = match &explanation.met {
        Some(kind) => format!("the {kind} box of "),
        None if thing.rect().is_none() => "the frame of ".into(),
        None => String::new(),
    };
    let by = contact.own.by - contact.other.by;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui
            .link(format!("Tick {tick}:"))
            .on_hover_text("Go to this tick, and see the two boxes with their sweep.")
            .clicked()
        {
            desk.send(Command::Explain(Focus { tick, part: contact.part, thing: contact.thing }));
        }
        ui.label(format!(
            "{own} met {met}{} on its {}, closing by {}, {} px.",
            describe(thing),
            contact.side,
            by.x,
            by.y
        ));
        match explanation.art_touched {
            Some(false) if explanation.is_fatal => {
                drop(ui.colored_label(theme::WARNING, "A phantom hit: no opaque pixels touched."))
            }
            Some(touched) => drop(ui.weak(if touched { "The art touched too." } else { "The art did not touch." })),
            None => {}
        }
    });
    ui.horizontal_wrapped(|ui| {
        if contact.part == Part::Death {
            ui.weak(if explanation.remedies.is_empty() {
                "No small change would have missed."
            } else {
                "It would have missed with:"
            });
        }
        for remedy in &explanation.remedies {
            let button = Button::new(RichText::new(format!("{} {}", icons::WRENCH, remedy.describe())));
            if named(ui.add(button), &remedy.describe())
                .on_hover_text("Apply this change. Undo takes it back.")
                .clicked()
            {
                desk.send(Command::Remedy(remedy.clone()));
            }
        }
    });
}
