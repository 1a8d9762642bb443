//! How a sprite's boxes measure against its art, and its warnings.

use eframe::egui::{self, RichText, Sense, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{heading, row};
use super::{PanelContext, theme};
use crate::analysis::coverage;
use crate::analysis::problems::Spot;
use crate::editor::Command;
use crate::model::capitalised;
use crate::picture::sprite::Portrait;

pub fn phantom_color(share: f64) -> egui::Color32 {
    if share > coverage::MOST_PHANTOM { theme::WARNING } else { theme::TEXT }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let editor = cx.editor;
    let bench = &editor.workbench;
    let file = bench.sprite.as_ref().map(|name| editor.documents().sprite_file(name));
    if let Some(error) = file.and_then(|file| editor.documents().bad_art(&file)) {
        ui.add(egui::Label::new(RichText::new(capitalised(error.message())).small().color(theme::BAD)).wrap());
    }
    for problem in &bench.evidence.problems {
        let text = RichText::new(format!("{} {}.", icons::WARNING, capitalised(&problem.message)))
            .small()
            .color(theme::WARNING);
        let warning = ui.add(egui::Label::new(text).wrap().sense(Sense::click()));
        if warning.clicked()
            && let Spot::Box(at) = problem.spot
        {
            cx.send(Command::SelectBox(Some(at)));
        }
    }
    let Some(worst) = coverage::worst(&bench.evidence.frames) else { return };
    let here = bench.evidence.frames.iter().find(|frame| frame.frame == portrait.frame);
    // Only a tileset's hazards are measured.
    let Some(here) = here.or((!bench.is_on_tileset()).then_some(&worst)) else { return };
    let is_detailed = bench.is_expanded && !bench.is_on_tileset();
    if is_detailed {
        heading(ui, "Against the art", |_| {});
    }
    row(ui, "Phantom", |ui| {
        ui.label(RichText::new(format!("{:.0}%", 100.0 * here.phantom)).color(phantom_color(here.phantom)))
            .on_hover_text("The share of the Death boxes that is blank. A hit there touches no art.");
        let text = RichText::new(format!("worst {:.0}% in frame {}", 100.0 * worst.phantom, worst.frame));
        if (100.0 * worst.phantom).round() > (100.0 * here.phantom).round() {
            let link = ui.link(text.color(phantom_color(worst.phantom)));
            cx.send_any(link.clicked().then_some(Command::ShowFrame(worst.frame)));
        }
    });
    if is_detailed {
        row(ui, "Safe art", |ui| ui.label(format!("{:.0}% lies outside the Death boxes", 100.0 * here.safe)));
        if let Some([top, bottom, left, right]) = coverage::graze_margins(portrait.sprite, portrait.frame) {
            let margins =
                egui::Label::new(format!("left {left}, right {right}, top {top}, bottom {bottom}")).truncate();
            row(ui, "Graze", |ui| ui.add(margins).on_hover_text("The pixels from the Death box out to the Bonus box."));
        }
    }
}
