//! A sprite's boxes: to add, pick, type and fit.

use eframe::egui::{Button, Checkbox, RichText, Ui};
use egui_phosphor::regular as icons;
use itertools::Itertools;

use crate::analysis::coverage;
use crate::editor::{Action, Command, SpriteEdit, Switch, describe_job};
use crate::geometry::Rect;
use crate::model::{BoxKind, Hitbox};
use crate::picture::palette;
use crate::picture::sprite::Portrait;
use crate::ui::widgets::{add_menu, icon_button, named, note, point_field, row, size_field, text_field, tighten};
use crate::ui::{PanelContext, theme};

/// With more boxes than this, only those of the frame that is shown are listed.
const MOST_LISTED: usize = 10;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let boxes = &portrait.sprite.boxes;
    let selected = cx.editor.workbench.selected;
    ui.horizontal_wrapped(|ui| {
        tighten(ui, 2.0, 3.0);
        let listed = boxes
            .iter()
            .enumerate()
            .filter(|&(at, hitbox)| boxes.len() <= MOST_LISTED || hitbox.is_in(portrait.frame) || selected == Some(at));
        for (at, hitbox) in listed.take(4 * MOST_LISTED) {
            let name: String = portrait.sprite.box_name(at).chars().take(16).collect();
            let ink = theme::color(palette::of(&hitbox.kind))
                .lerp_to_gamma(theme::TEXT, if selected == Some(at) { 0.7 } else { 0.2 });
            let chip =
                Button::selectable(selected == Some(at), RichText::new(name).color(ink)).frame_when_inactive(true);
            let response = named(ui.add(chip), &format!("{} box", portrait.sprite.box_name(at)))
                .on_hover_text(describe_job(&hitbox.kind, portrait.role));
            if response.clicked() {
                cx.send(Command::SelectBox(Some(at)));
            }
        }
        add_menu(ui, "Add a box", |ui| new_boxes(ui, cx, portrait));
    });
    match selected.and_then(|at| boxes.get(at)) {
        Some(hitbox) => ui.push_id(selected, |ui| fields(ui, cx, portrait, hitbox)).inner,
        None if boxes.is_empty() => note(ui, "It has no boxes. Add one with the plus, or let the wand fit some."),
        None => note(ui, "Drag a box to tune it. The game answers at once."),
    }
}

fn new_boxes(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    for kind in BoxKind::BUILT_IN.into_iter().chain([BoxKind::Custom("Custom".into())]) {
        let can_add = !(kind.is_terrain() && portrait.sprite.has(&kind));
        if ui
            .add_enabled(can_add, Button::new(format!("Add {kind}")))
            .on_hover_text(describe_job(&kind, portrait.role))
            .clicked()
        {
            cx.edit_sprite(SpriteEdit::AddBox(kind));
        }
    }
    ui.separator();
    ui.menu_button("Copy from", |ui| {
        let editor = cx.editor;
        let others = editor
            .documents()
            .sprites()
            .iter()
            .filter(|(name, other)| Some(*name) != editor.workbench.sprite.as_ref() && !other.boxes.is_empty());
        for (name, other) in others.take(30) {
            ui.menu_button(&**name, |ui| {
                let kinds: std::collections::BTreeSet<_> =
                    other.boxes.iter().map(|hitbox| Some(hitbox.kind.clone())).chain([None]).collect();
                for kind in kinds {
                    if ui.button(kind.as_ref().map_or("All its boxes", BoxKind::name)).clicked() {
                        cx.edit_sprite(SpriteEdit::CopyBoxes(name.clone(), kind));
                    }
                }
            });
        }
    });
}

fn fields(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait, hitbox: &Hitbox) {
    let rect = hitbox.rect;
    ui.horizontal(|ui| {
        cx.edit_sprite(
            point_field(ui, "Box", rect.corner()).map(|corner| SpriteEdit::Rect(Rect::at(corner, rect.size()))),
        );
        cx.edit_sprite(size_field(ui, "Box", rect.size()).map(|size| SpriteEdit::Rect(Rect::at(rect.corner(), size))));
    });
    ui.horizontal(|ui| {
        tighten(ui, 1.0, 5.0);
        for (icon, name, edit) in [
            (icons::ARROWS_IN_SIMPLE, "Shrink by a pixel all round", SpriteEdit::Grow(-1)),
            (icons::ARROWS_OUT_SIMPLE, "Grow by a pixel all round", SpriteEdit::Grow(1)),
            (icons::TRASH, "Remove the box", SpriteEdit::RemoveBox),
        ] {
            cx.edit_sprite(icon_button(ui, icon, name).clicked().then_some(edit));
        }
        ui.add_space(6.0);
        if matches!(hitbox.kind, BoxKind::Left | BoxKind::Right) {
            cx.button(ui, Action::Switch(Switch::SymmetricSides), "Keep symmetric");
        } else if !hitbox.kind.is_terrain() && portrait.sprite.frame_count() > 1 {
            let all_tip = "Gives this box to every frame.";
            let this_tip = "Makes an exception: this frame gets a copy to change, and the others keep the box.";
            let choices = [
                ("All frames", hitbox.frames.is_empty(), SpriteEdit::AllFrames, all_tip),
                ("This frame", hitbox.frames == [portrait.frame], SpriteEdit::ThisFrame, this_tip),
            ];
            for (name, is_on, edit, tip) in choices {
                let button = ui.add(Button::selectable(is_on, name).frame_when_inactive(true)).on_hover_text(tip);
                cx.edit_sprite(button.clicked().then_some(edit));
            }
        }
    });
    if let BoxKind::Custom(name) = &hitbox.kind {
        let mut name = name.to_string();
        let is_changed =
            row(ui, "Name", |ui| text_field(ui, "The box's name", &mut name, ui.available_width()).changed());
        cx.edit_sprite(is_changed.then_some(SpriteEdit::RenameBox(name)));
    }
    note(ui, describe_job(&hitbox.kind, portrait.role));
}

pub fn context_menu(ui: &mut Ui, cx: &mut PanelContext) {
    for action in [Action::Duplicate, Action::Delete, Action::FitBoxes] {
        cx.menu_item(ui, action);
    }
    if let Some(portrait) = cx.editor.workbench.portrait() {
        ui.separator();
        new_boxes(ui, cx, portrait);
    }
}

/// The fitted boxes, before they are accepted.
pub fn proposal(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let bench = &cx.editor.workbench;
    let options = bench.fit_options;
    ui.label("These boxes are fitted to the opaque pixels.");
    if let Some(worst) = coverage::worst(&bench.evidence.frames) {
        note(
            ui,
            format!("They replace the dashed ones, whose Death area is up to {:.0}% blank.", 100.0 * worst.phantom),
        );
    }
    match cx.editor.answers.at_risk.fresh() {
        None => note(ui, "Playing the replays with them…"),
        Some(files) if files.is_empty() => note(ui, "They break no replay."),
        Some(files) => {
            let names = files.iter().map(|file| crate::files::stem(file)).join(", ");
            ui.colored_label(theme::WARNING, format!("They would break these replays: {names}."));
        }
    }
    let mut edited = options;
    ui.checkbox(&mut edited.per_frame, "A Death box for each frame");
    let has_ring = portrait.sprite.is_ring();
    let mut ring = options.ring || has_ring;
    if ui.add_enabled(!has_ring, Checkbox::new(&mut ring, "Head and sides too")).changed() {
        edited.ring = ring;
    }
    if edited != options {
        cx.send(Command::ProposeBoxes(edited));
    }
    ui.horizontal(|ui| {
        if ui.add(Button::new("Accept").fill(theme::SELECTED)).clicked() {
            cx.edit_sprite(SpriteEdit::FitBoxes);
        }
        if ui.button("Keep the old ones").clicked() {
            cx.send(Command::DropProposal);
        }
    });
}
