//! What another tool's file holds, with a meaning for each part, beside a preview.

use eframe::egui::{self, RichText, Ui, vec2};

use super::foot::{CANCEL, buttons};
use super::import_preview::{self, meanings};
use crate::editor::{ImportDraft, Planned, Reply};
use crate::files::{self, has_extension};
use crate::formats::ReadOptions;
use crate::model::{Flip, Named, Role};
use crate::picture::sprite::Portrait;
use crate::tasks::import::{Choices, Group, Plan};
use crate::ui::widgets::{complaint, heading, long_list, note, number, pick, remember, row};
use crate::ui::{PanelContext, theme};

const HEIGHT: f32 = 300.0;
const STAND_IN: &str = "a stand-in, to scale";

pub fn show(ui: &mut Ui, cx: &mut PanelContext, draft: &ImportDraft) {
    ui.heading(format!("Import {}", draft.file.file_name().unwrap_or_default().to_string_lossy()));
    let mut choices = draft.choices.clone();
    let mut options = draft.options;
    let is_ready = match draft.plan.value() {
        None if draft.plan.has_failed() => {
            complaint(ui, "Reading it failed.");
            false
        }
        None => {
            ui.label("Reading…");
            false
        }
        Some(Err(error)) => {
            complaint(ui, error.to_string());
            false
        }
        Some(Ok(planned @ Planned { plan, clashes, .. })) => {
            ui.horizontal_top(|ui| {
                if !plan.parts.is_empty() {
                    ui.allocate_ui_with_layout(vec2(300.0, HEIGHT), egui::Layout::top_down(egui::Align::Min), |ui| {
                        parts(ui, plan, &mut choices)
                    });
                }
                ui.vertical(|ui| preview(ui, cx, planned, &mut choices));
            });
            heading(ui, "Guessed, changed or left out", |_| {});
            egui::ScrollArea::vertical()
                .id_salt("notes")
                .min_scrolled_height(96.0)
                .max_height(96.0)
                .auto_shrink([false, plan.parts.is_empty()])
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for line in plan.notes.lines().into_iter().take(200) {
                        note(ui, line.chars().take(600).collect::<String>());
                    }
                });
            ui.horizontal(|ui| settings(ui, cx, draft, plan, &mut choices, &mut options));
            let help = "Keeps tiles, slopes, ladders and rooms as they are, and merges what you change there and here.";
            ui.checkbox(&mut choices.link, "Link: follow the file whenever it is saved").on_hover_text(help);
            if let Some(first) = clashes.first() {
                let text = format!("Replace {} and any other of the same name", files::stem(first));
                ui.horizontal(|ui| {
                    ui.checkbox(&mut choices.overwrite, text);
                    if !choices.overwrite {
                        ui.colored_label(
                            theme::WARNING,
                            "The name is taken. Tick this, or give the file another name.",
                        );
                    }
                });
            }
            !draft.plan.is_busy() && (clashes.is_empty() || draft.choices.overwrite)
        }
    };
    if choices != draft.choices || options != draft.options {
        cx.reply(Reply::Import(choices, options));
    }
    buttons(ui, cx, [("Import", is_ready.then_some(Reply::Yes)), CANCEL]);
}

fn parts(ui: &mut Ui, plan: &Plan, choices: &mut Choices) {
    ui.set_min_size(vec2(300.0, HEIGHT));
    heading(ui, "What the file holds", |_| {});
    long_list(ui, "parts", plan.parts.len(), |ui, at| {
        let Group { decision, count } = &plan.parts[at];
        let title = if decision.title.is_empty() { "(unnamed)" } else { &decision.title };
        ui.horizontal(|ui| {
            let options = || meanings(decision.is_slice).map(|meaning| (meaning, meaning.name().into()));
            if let Some(meaning) = pick(ui, &format!("Meaning of {title}"), decision.meaning.name(), 90.0, options) {
                choices.casting.give(&decision.title, meaning);
            }
            let text = match decision.doubt {
                Some(doubt) => RichText::new(format!("{title} ({count}) {doubt}")).color(theme::WARNING),
                None => RichText::new(format!("{title} ({count})")),
            };
            ui.add(egui::Label::new(text).truncate());
        });
    });
}

fn preview(ui: &mut Ui, cx: &mut PanelContext, planned: &Planned, choices: &mut Choices) {
    let plan = &planned.plan;
    let names: Vec<_> = if plan.levels.is_empty() {
        plan.made.iter().map(|new| new.name.clone()).collect()
    } else {
        plan.levels.iter().map(|new| files::stem(&new.file)).collect()
    };
    let at = remember(ui, "shown", |ui, at: &mut usize| {
        *at = (*at).min(names.len().saturating_sub(1));
        if let [only] = &names[..] {
            heading(ui, &format!("Preview of {only}"), |_| {});
            return 0;
        }
        heading(ui, &format!("Preview, {} of {}", *at + 1, names.len()), |ui| {
            let options = || names.iter().enumerate().map(|(at, name)| (at, name.to_string()));
            *at = names.get(*at).and_then(|shown| pick(ui, "Preview of", shown, 220.0, options)).unwrap_or(*at);
        });
        *at
    });
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT - 48.0));
    ui.painter().rect_filled(rect, 0.0, theme::WELL);
    if at < plan.levels.len() {
        ui.push_id((&plan.source, at), |ui| import_preview::show(ui, cx, rect, planned, at, choices));
    } else if let Some(sprite) = names.get(at).and_then(|name| plan.sprites.get(name)) {
        let portrait = Portrait { sprite, role: Role::Virus, frame: 0, flip: Flip::None };
        cx.sketch_with_boxes(ui, rect.shrink(8.0), sprite.extent(), portrait);
    }
}

fn settings(
    ui: &mut Ui,
    cx: &PanelContext,
    draft: &ImportDraft,
    plan: &Plan,
    choices: &mut Choices,
    options: &mut ReadOptions,
) {
    if !plan.levels.is_empty() {
        let own = cx.editor.documents().sprites_for(Role::Player).map(|name| (Some(name.clone()), name.to_string()));
        let players = || [(None, STAND_IN.into())].into_iter().chain(own);
        let chosen = row(ui, "Player", |ui| {
            pick(ui, "Player", plan.choices.player.as_deref().unwrap_or(STAND_IN), 170.0, players)
        });
        if let Some(player) = chosen {
            choices.player = player;
        }
    }
    if has_extension(&draft.file, "txt") || has_extension(&draft.file, "csv") {
        options.cell = number(ui, "Cell size", "cell", Some(options.cell), 1..=1024).unwrap_or(options.cell);
    }
    if plan.levels.is_empty() && (options.keyed_slices || !plan.parts.is_empty()) {
        ui.checkbox(&mut options.keyed_slices, "A slice is only on the frames where it has a key");
    }
}
