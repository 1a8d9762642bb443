//! What a player can do besides run and jump. Each is added from a menu, and only then shows its settings.

use eframe::egui::Ui;
use egui_phosphor::regular as icons;

use crate::analysis::attack::Timing;
use crate::editor::SpriteEdit;
use crate::model::field::Field;
use crate::model::{BoxKind, Role, Sprite};
use crate::ui::PanelContext;
use crate::ui::form::{Form, SpriteChoice};
use crate::ui::widgets::{heading, named, note, row};

/// These only refine running and falling, and so belong with those.
pub fn is_refinement(field: &Field) -> bool {
    matches!(field.name, "brake" | "air_accel" | "fall_gravity")
}

/// A player's or a virus's own fields that are abilities.
pub fn is_ability(field: &Field) -> bool {
    matches!(field.name, "shot" | "health" | "mercy")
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
    let of_movement = |edit: crate::model::FieldEdit| SpriteEdit::Field(edit.within("movement"));
    heading(ui, "Abilities", |ui| {
        let menu = ui.menu_button(icons::PLUS, |ui| {
            cx.edit_sprite(moves.offers(ui, sprites, is_move).map(of_movement));
            if !sprite.has(&BoxKind::Attack)
                && named(ui.button("Attack"), "Add Attack").on_hover_text("An Attack box, on some frames.").clicked()
            {
                cx.edit_sprite(SpriteEdit::AddBox(BoxKind::Attack));
            }
            cx.edit_sprite(own.offers(ui, sprites, is_own).map(SpriteEdit::Field));
        });
        named(menu.response, "Add an ability").on_hover_text("Add an ability");
    });
    cx.edit_sprite(moves.show(ui, sprites, is_move).map(of_movement));
    if let Some(timing) = sprite.attack().and_then(|attack| Timing::of(sprite, attack)).filter(|_| is_player) {
        row(ui, "Attack", |ui| note(ui, timing.describe()));
    }
    cx.edit_sprite(own.show(ui, sprites, is_own).map(SpriteEdit::Field));
}
