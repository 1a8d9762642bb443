//! What a sprite is, and what it does besides collide.

use eframe::egui::Ui;

use crate::editor::SpriteEdit;
use crate::model::{Decimal, Named, Role, Weapon, limits};
use crate::picture::sprite::Portrait;
use crate::ui::Desk;
use crate::ui::level_settings::size_fields;
use crate::ui::widgets::{check, heading, note, number, pick, props, row};

pub fn show(ui: &mut Ui, desk: &mut Desk, Portrait { sprite, role, .. }: Portrait) {
    heading(ui, "In the game", |_| {});
    let roles = || Role::ALL.iter().map(|&role| (role, role.name().to_string()));
    desk.edit_sprite(row(ui, "Role", |ui| pick(ui, "Role", role.name(), 122.0, roles)).map(SpriteEdit::Role));
    match role {
        Role::Player => weapon(ui, desk, sprite.shot.as_ref()),
        Role::Virus => desk.edit_sprite(
            row(ui, "Armored", |ui| check(ui, "Shots cannot destroy it", Some(sprite.armored)))
                .map(SpriteEdit::Armored),
        ),
        Role::Pickup => row(ui, "Shield", |ui| {
            desk.edit_sprite(number(ui, "Shield", "", Some(sprite.shield), 0..=limits::TICKS).map(SpriteEdit::Shield));
            note(ui, format!("ticks, or {:.1} s", limits::seconds(sprite.shield)));
        }),
        Role::Tile => {
            note(ui, "With three columns, the outer two are a platform's ends. With two rows, the first is its top.")
        }
        _ => {}
    }
    let mut size = sprite.size;
    desk.edit_sprite(row(ui, "Frame", |ui| size_fields(ui, "Frame", &mut size)).then_some(SpriteEdit::FrameSize(size)));
    desk.edit_sprite(props(ui, &sprite.props).map(|(name, value)| SpriteEdit::Prop(name, value)));
}

fn weapon(ui: &mut Ui, desk: &mut Desk, weapon: Option<&Weapon>) {
    let editor = desk.editor;
    let others = editor.workspace.sprites().iter().map(|(name, _)| name).filter(|name| editor.role(name) != Role::Shot);
    let options = || {
        [(None, "none".into())]
            .into_iter()
            .chain(editor.sprites_for(Role::Shot).chain(others).map(|name| (Some(name.clone()), name.to_string())))
    };
    if let Some(sprite) =
        row(ui, "Shot", |ui| pick(ui, "Shot", weapon.map_or("none", |weapon| &weapon.sprite), 122.0, options))
    {
        let armed = sprite.map(|sprite| {
            weapon.cloned().map_or_else(|| Weapon::new(sprite.clone()), |old| Weapon { sprite: sprite.clone(), ..old })
        });
        desk.edit_sprite(SpriteEdit::Weapon(armed));
    }
    let Some(weapon) = weapon else { return };
    row(ui, "", |ui| {
        let speed = number(ui, "Shot speed", "speed", Some(weapon.speed.get()), limits::LEAST_SPEED..=limits::SPEED);
        let cooldown = number(ui, "Cooldown", "cooldown", Some(weapon.cooldown), 0..=limits::TICKS);
        let changed = Weapon {
            speed: speed.map_or(weapon.speed, Decimal::new),
            cooldown: cooldown.unwrap_or(weapon.cooldown),
            ..weapon.clone()
        };
        desk.edit_sprite((changed != *weapon).then_some(SpriteEdit::Weapon(Some(changed))));
    });
}
