//! What a sprite is, and what it does besides collide.

use eframe::egui::Ui;

use crate::editor::SpriteEdit;
use crate::model::field::{Data, Field};
use crate::model::{FieldEdit, FieldPath, Named, Role};
use crate::picture::sprite::Portrait;
use crate::ui::PanelContext;
use crate::ui::form::{Form, SpriteChoice};
use crate::ui::widgets::{heading, note, pick, row};

pub fn show(ui: &mut Ui, cx: &mut PanelContext, Portrait { sprite, role, .. }: Portrait) {
    heading(ui, "In the game", |_| {});
    // A sprite whose file names no role still has one.
    let roles = || Role::ALL.iter().map(|role| (role.to_value(), role.name().to_string()));
    let chosen = row(ui, "Role", |ui| pick(ui, "Role", role.name(), 120.0, roles));
    cx.edit_sprite(chosen.map(|role| SpriteEdit::Field(FieldEdit::set(FieldPath::to("role"), role))));
    if role == Role::Tile && !sprite.is_tileset() {
        note(ui, "With three columns, the outer two are a platform's ends. With two rows, the first is its top.");
    }
    let is_wanted = |field: &Field| {
        !matches!(field.name, "role" | "image")
            && (sprite.is_tileset() || !matches!(field.name, "margin" | "spacing"))
            && !super::abilities::is_ability(field)
            && field.role.is_none_or(|only| only == role)
    };
    let sprites = SpriteChoice { documents: cx.editor.documents(), role: Role::Shot };
    cx.edit_sprite(Form::of(sprite).show(ui, sprites, is_wanted).map(SpriteEdit::Field));
}
