//! A sprite's animations.

use eframe::egui::{self, Ui, vec2};
use egui_phosphor::regular as icons;
use itertools::Itertools;

use crate::editor::{Command, SpriteEdit};
use crate::model::field::Data;
use crate::model::{Animation, FieldEdit, FieldPath, Named, Pose, limits};
use crate::picture::sprite::Portrait;
use crate::ui::widgets::{form_menu, heading, icon_button, named, note, number, remember, text_field, tighten};
use crate::ui::{PanelContext, theme};

pub fn show(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let all = &portrait.sprite.animations;
    heading(ui, "Animations", |ui| {
        form_menu(ui, icons::PLUS, "Add an animation", |ui| new_animations(ui, cx, portrait));
    });
    if all.is_empty() && cx.editor.workbench.is_on_tileset() {
        return note(ui, "None yet. Choose Animate, and drag across the frames of one.");
    }
    if all.is_empty() {
        return note(ui, "None yet, so it always shows frame 0. The game asks for idle, run, jump and fall.");
    }
    egui::ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        for (name, animation) in all {
            ui.push_id(name, |ui| {
                ui.horizontal(|ui| animation_row(ui, cx, name, animation, portrait.sprite.frame_count()))
            });
        }
    });
}

fn new_animations(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let is_new = |name: &str| !name.is_empty() && !portrait.sprite.animations.contains_key(name);
    let mut chosen = None;
    for name in Pose::ALL
        .iter()
        .filter(|&&pose| pose == Pose::Attack || portrait.sprite.can_show(pose))
        .map(|pose| pose.name())
        .filter(|name| is_new(name))
    {
        if ui.button(name).clicked() {
            chosen = Some(name.to_string());
        }
    }
    remember(ui, "name", |ui, name: &mut String| {
        let is_left = text_field(ui, "Another name", name, 140.0).lost_focus();
        if is_left && is_new(name.trim()) && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            chosen = Some(std::mem::take(name).trim().into());
        }
    });
    if let Some(name) = chosen {
        cx.edit_sprite(set_animation(name, Some(Animation::of(vec![portrait.frame]))));
        ui.close();
    }
}

fn animation_row(ui: &mut Ui, cx: &mut PanelContext, name: &str, animation: &Animation, count: u32) {
    tighten(ui, 3.0, 4.0);
    let is_playing = cx.editor.workbench.animation.as_deref() == Some(name);
    if icon_button(ui, if is_playing { icons::PAUSE } else { icons::PLAY }, &format!("Play {name}")).clicked() {
        cx.send(Command::PlayAnimation((!is_playing).then(|| name.into())));
    }
    let is_shown = cx.editor.workbench.sheet.as_deref() == Some(name);
    let title = ui.add_sized(vec2(68.0, 20.0), egui::Button::selectable(is_shown, name).truncate());
    if named(title, &format!("Show {name}")).on_hover_text("Show it in the dope sheet.").clicked() {
        cx.send(Command::ShowAnimation((!is_shown).then(|| name.into())));
    }
    let mut edited = animation.clone();
    // What is typed is kept as it is until the field is left, even while it is no list of frames.
    remember(ui, "frames", |ui, typed: &mut Option<String>| {
        let text = typed.get_or_insert_with(|| spell_frames(&animation.frames));
        ui.visuals_mut().override_text_color = parse_frames(text, count).is_none().then_some(theme::BAD);
        let field = text_field(ui, &format!("Frames of {name}"), text, ui.available_width() - 104.0)
            .on_hover_text("Frames in order, such as 0 1 2 or 4-7.");
        ui.visuals_mut().override_text_color = None;
        edited.frames =
            parse_frames(text, count).filter(|_| field.changed()).unwrap_or_else(|| animation.frames.clone());
        typed.take_if(|_| !field.has_focus());
    });
    edited.ticks = number(ui, &format!("Ticks of {name}"), "ticks", Some(animation.ticks), 1..=limits::TICKS)
        .unwrap_or(animation.ticks);
    let is_removed = icon_button(ui, icons::X, &format!("Remove {name}")).clicked();
    if is_removed {
        cx.edit_sprite(set_animation(name.into(), None));
    } else if edited != *animation {
        cx.edit_sprite(set_animation(name.into(), Some(edited)));
    }
}

pub fn set_animation(name: String, animation: Option<Animation>) -> SpriteEdit {
    SpriteEdit::Field(FieldEdit::entry(FieldPath::to("animations"), name, animation.to_value()))
}

/// As [`parse_frames`] reads them, with three or more in a row as a range.
fn spell_frames(frames: &[u32]) -> String {
    let spell = |row: &[u32]| match row {
        [first, _, .., last] => format!("{first}-{last}"),
        few => few.iter().join(" "),
    };
    frames.chunk_by(|frame, next| frame + 1 == *next).map(spell).join(" ")
}

fn parse_frames(text: &str, count: u32) -> Option<Vec<u32>> {
    let mut frames = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let [first, last] = [first, last].map(|end| end.parse::<u32>().ok().filter(|&frame| frame < count));
        match (first?, last?) {
            (first, last) if first <= last => frames.extend(first..=last),
            (first, last) => frames.extend((last..=first).rev()),
        }
    }
    (!frames.is_empty()).then_some(frames)
}
