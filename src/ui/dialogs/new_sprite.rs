//! From a picture to a sprite with fitted boxes.

use eframe::egui::{Ui, vec2};

use super::foot::{CANCEL, buttons};
use crate::editor::{Naming, Reply, SpriteChoices, SpriteDraft};
use crate::geometry::{Point, Rect, Size};
use crate::model::{Flip, Role, Sprite, capitalised};
use crate::picture::palette;
use crate::picture::sprite::Portrait;
use crate::ui::widgets::{choice, complaint, note, number, options, row, size_field, text_field};
use crate::ui::{PanelContext, theme};

/// A finer grid than this is not drawn.
const MOST_FRAMES: u32 = 4096;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, draft: &SpriteDraft) {
    ui.heading(if draft.sprite.as_ref().is_ok_and(Sprite::is_tileset) { "New tileset" } else { "New sprite" });
    previews(ui, cx, draft);
    let mut choices = draft.choices.clone();
    row(ui, "Name", |ui| text_field(ui, "Name", &mut choices.name, 200.0));
    row(ui, "Frame", |ui| {
        choices.frame = size_field(ui, "Frame", choices.frame).unwrap_or(choices.frame);
        if let Ok(sprite) = &draft.sprite {
            note(ui, format!("Frames: {}. The size is a guess from the sheet.", sprite.frame_count()));
        }
    });
    if choices.role == Role::Tile {
        let usual = [(8, "8"), (16, "16"), (24, "24"), (32, "32"), (48, "48"), (64, "64")]
            .map(|(side, text)| (Size::new(side, side), text));
        choices.frame = row(ui, "", |ui| options(ui, Some(choices.frame), usual)).unwrap_or(choices.frame);
        row(ui, "Gaps", |ui| {
            for (name, gap) in [("margin", &mut choices.margin), ("spacing", &mut choices.spacing)] {
                *gap = number(ui, &capitalised(name), name, Some(*gap), 0..=256).unwrap_or(*gap);
            }
        });
    }
    choices.role = row(ui, "Role", |ui| choice(ui, choices.role)).unwrap_or(choices.role);
    if choices.role == Role::Player {
        row(ui, "", |ui| {
            ui.checkbox(&mut choices.ring, "Meets walls and ceilings");
            ui.checkbox(&mut choices.play_as, "Play this level as it");
        });
    }
    let name = draft.file.file_name().unwrap_or_default().to_string_lossy();
    row(ui, "", |ui| ui.checkbox(&mut choices.link, format!("Take new art whenever {name} is saved")));
    let bad_name = cx.editor.project.check_name(&Naming::NewSprite(choices.role), &choices.name).err();
    let trouble = bad_name.as_ref().or(draft.sprite.as_ref().err());
    if let Some(why) = trouble {
        complaint(ui, why);
    }
    if choices != draft.choices {
        cx.reply(Reply::Sprite(choices));
    }
    buttons(ui, cx, [("Make the sprite", trouble.is_none().then_some(Reply::Yes)), CANCEL]);
}

/// The sheet as it would be cut, and its first frame with the boxes that it would get.
fn previews(ui: &mut Ui, cx: &mut PanelContext, draft: &SpriteDraft) {
    let (_, whole) =
        ui.allocate_space(vec2(ui.available_width(), if draft.choices.role == Role::Tile { 320.0 } else { 200.0 }));
    let (left, right) = whole.split_left_right_at_x(whole.right() - 200.0);
    ui.painter().rect_filled(whole, 4.0, theme::WELL);
    let sheet = Rect::at(Point::ZERO, draft.art.image.size());

    cx.sketch(ui, left.shrink(8.0), sheet, |sketch| {
        sketch.fill(sketch.view.area_of(sheet), palette::SKY);
        sketch.image(&draft.art.image, sheet, Flip::None, sketch.view.area_of(sheet), 1.0);
        let SpriteChoices { frame, margin, spacing, role, .. } = draft.choices;
        let [margin, spacing] = if role == Role::Tile { [margin, spacing] } else { [0, 0] };
        let cut = Sprite { sheet: Some(draft.art.image.clone()), margin, spacing, ..Sprite::new(frame) };
        let outlined = if cut.frame_count() <= MOST_FRAMES { cut.frame_count() } else { 0 };
        for source in (0..outlined).filter_map(|frame| cut.source(frame)) {
            sketch.outline(sketch.view.area_of(source), 1.0, palette::ACCENT.faded(0.35));
        }
    });
    if let Ok(sprite) = &draft.sprite {
        let portrait = Portrait { sprite, role: draft.choices.role, frame: 0, flip: Flip::None };
        cx.sketch_with_boxes(ui, right.shrink(8.0), sprite.extent().grown(1), portrait);
    }
}
