//! From a picture to a sprite with fitted boxes.

use eframe::egui::{Button, Ui, vec2};

use super::{CANCEL, buttons, complaint};
use crate::editor::{Naming, Reply, SpriteDraft};
use crate::geometry::{Point, Rect};
use crate::model::{Flip, Named, Role};
use crate::picture::palette;
use crate::picture::sprite::Portrait;
use crate::ui::level_settings::size_fields;
use crate::ui::widgets::{check, note, row, text_field};
use crate::ui::{Desk, theme};

/// A finer grid than this is not drawn.
const MOST_CELLS: i64 = 4096;

pub fn show(ui: &mut Ui, desk: &mut Desk, draft: &SpriteDraft) {
    ui.heading("New sprite");
    previews(ui, desk, draft);
    let mut choices = draft.choices.clone();
    row(ui, "Name", |ui| text_field(ui, "Name", &mut choices.name, 200.0));
    row(ui, "Frame", |ui| {
        size_fields(ui, "Frame", &mut choices.frame);
        draft.sprite.iter().for_each(|sprite| {
            note(ui, format!("Frames: {}. The size is a guess from the sheet.", sprite.frame_count()))
        });
    });
    row(ui, "Role", |ui| {
        let clicked = Role::ALL
            .iter()
            .filter(|&&role| {
                ui.add(Button::selectable(role == choices.role, role.name()).frame_when_inactive(true)).clicked()
            })
            .last();
        choices.role = clicked.copied().unwrap_or(choices.role);
    });
    if choices.role == Role::Player {
        row(ui, "", |ui| {
            choices.ring = check(ui, "Meets walls and ceilings", Some(choices.ring)).unwrap_or(choices.ring);
            choices.play_as = check(ui, "Play this level as it", Some(choices.play_as)).unwrap_or(choices.play_as);
        });
    }
    let trouble =
        desk.editor.check_name(&Naming::NewSprite, &choices.name).err().or(draft.sprite.as_ref().err().cloned());
    trouble.iter().for_each(|why| complaint(ui, why));
    if choices != draft.choices {
        desk.reply(Reply::Sprite(choices));
    }
    buttons(ui, desk, [("Make the sprite", trouble.is_none().then_some(Reply::Yes)), CANCEL]);
}

/// The sheet as it would be cut, and its first frame with the boxes that it would get.
fn previews(ui: &mut Ui, desk: &mut Desk, draft: &SpriteDraft) {
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), 200.0));
    let (left, right) = whole.split_left_right_at_x(whole.right() - 200.0);
    ui.painter().rect_filled(whole, 4.0, theme::WELL);
    let (sheet, frame) = (Rect::at(Point::ZERO, draft.sheet.size()), draft.choices.frame);
    desk.sketch(ui, left.shrink(8.0), sheet, |sketch| {
        sketch.fill(sketch.view.area_of(sheet), palette::SKY);
        sketch.image(&draft.sheet, sheet, Flip::None, sketch.view.area_of(sheet), 1.0);
        let grid = Rect::new(0, 0, sheet.w / frame.w, sheet.h / frame.h);
        for cell in grid.pixels().take_while(|_| grid.area() <= MOST_CELLS) {
            sketch.outline(
                sketch.view.area_of(Rect::at(Point::new(cell.x * frame.w, cell.y * frame.h), frame)),
                1.0,
                palette::ACCENT.faded(0.5),
            );
        }
    });
    if let Ok(sprite) = &draft.sprite {
        let portrait = Portrait { sprite, role: draft.choices.role, frame: 0, flip: Flip::None };
        desk.sketch(ui, right.shrink(8.0), sprite.extent().grown(1), |sketch| {
            portrait.draw_ground(sketch);
            portrait.draw_art(sketch, 1.0);
            portrait.draw_boxes(sketch, &sprite.boxes);
        });
    }
}
