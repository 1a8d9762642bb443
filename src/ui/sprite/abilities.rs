//! What a player can do besides run and jump. Each is added from a menu, and only then shows its settings.

use eframe::egui::Ui;

use super::animations::set_animation;
use crate::analysis::attack::Timing;
use crate::editor::SpriteEdit;
use crate::model::field::Field;
use crate::model::{Animation, BoxKind, FieldEdit, Named, Pose, Role, Sprite};
use crate::ui::form::{Form, SpriteChoice};
use crate::ui::widgets::{add_menu, heading, named, note, row};
use crate::ui::{PanelContext, theme};

/// These only refine running and falling, and so belong with those.
pub fn is_refinement(field: &Field) -> bool {
    matches!(field.name, "brake" | "air_accel" | "fall_gravity")
}

/// A player's or a virus's own fields that are abilities.
pub fn is_ability(field: &Field) -> bool {
    matches!(field.name, "shot" | "health" | "mercy")
}

pub fn of_movement(edit: FieldEdit) -> SpriteEdit {
    SpriteEdit::Field(edit.within("movement"))
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext, sprite: &Sprite, role: Role) {
    let sprites = SpriteChoice { documents: cx.editor.documents(), role: Role::Shot };
    let is_player = role == Role::Player;
    let moves = Form::of(&sprite.movement);
    let own = Form::of(sprite);
    let is_move = |field: &Field| is_player && field.offer.is_some() && !is_refinement(field);
    let is_own = |field: &Field| {
        is_ability(field) && field.role.is_none_or(|only| only == role) && (field.name != "mercy" || sprite.health > 1)
    };
    heading(ui, "Abilities", |ui| {
        add_menu(ui, "Add an ability", |ui| {
            cx.edit_sprite(moves.offers(ui, sprites, is_move).map(of_movement));
            if !sprite.has(&BoxKind::Attack)
                && named(ui.button("Attack"), "Add Attack").on_hover_text("An Attack box, on some frames.").clicked()
            {
                cx.edit_sprite(SpriteEdit::AddBox(BoxKind::Attack));
            }
            cx.edit_sprite(own.offers(ui, sprites, is_own).map(SpriteEdit::Field));
        });
    });
    cx.edit_sprite(moves.show(ui, sprites, is_move).map(of_movement));
    if let Some(timing) = sprite.attack().and_then(|attack| Timing::of(sprite, attack)).filter(|_| is_player) {
        row(ui, "Attack", |ui| note(ui, timing.describe()));
    } else if is_player && sprite.has(&BoxKind::Attack) && sprite.attack().is_none() {
        unswung_attack(ui, cx, sprite);
    }
    cx.edit_sprite(own.show(ui, sprites, is_own).map(SpriteEdit::Field));
}

/// A file may bring an Attack box, and no animation of the name that the game asks for.
fn unswung_attack(ui: &mut Ui, cx: &mut PanelContext, sprite: &Sprite) {
    ui.colored_label(theme::WARNING, "Fire does not swing its Attack box, since it has no animation named attack.");
    if ui.button("Make one of that box's frames").clicked() {
        let strikes =
            |frame: &u32| sprite.boxes.iter().any(|hitbox| hitbox.kind == BoxKind::Attack && hitbox.is_in(*frame));
        let frames = (0..sprite.frame_count()).filter(strikes).collect();
        cx.edit_sprite(set_animation(Pose::Attack.name().into(), Some(Animation::of(frames))));
    }
}
