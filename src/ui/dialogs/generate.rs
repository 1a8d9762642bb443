//! New level from seed.

use eframe::egui::{Button, Ui};

use super::foot::{CANCEL, buttons};
use crate::analysis::generator::{DIFFICULTIES, LENGTHS, Recipe, Style};
use crate::editor::Reply;
use crate::model::Role;
use crate::ui::PanelContext;
use crate::ui::widgets::{choice, named, note, number, pick, remember, row};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let sprites = editor.documents().sprites();
    ui.heading("New level from seed");
    note(ui, "Platforms, gaps, viruses and pickups sized to the player's real jump, and proved beatable.");
    remember(ui, "recipe", |ui, recipe: &mut Option<Recipe>| {
        let recipe = recipe.get_or_insert_with(|| {
            let own = Some(editor.level().player().clone()).filter(|name| sprites.get(name).is_some());
            let (style, player) = crate::tasks::generate::choose(None, own, sprites);
            Recipe { seed: editor.documents().levels().len() as u64, player, style, length: 3000, difficulty: 3 }
        });
        let seed = row(ui, "Seed", |ui| number(ui, "Seed", "", Some(recipe.seed), 0..=u32::MAX.into()));
        let players = || editor.documents().sprites_for(Role::Player).map(|name| (name.clone(), name.to_string()));
        if let Some(player) = row(ui, "Player", |ui| pick(ui, "Player", &recipe.player, 150.0, players)) {
            recipe.style = Style::suiting(sprites.or_placeholder(&player));
            recipe.player = player;
        }
        recipe.style = row(ui, "Style", |ui| choice(ui, recipe.style)).unwrap_or(recipe.style);
        recipe.length =
            row(ui, "Length", |ui| number(ui, "Length", "", Some(recipe.length), LENGTHS)).unwrap_or(recipe.length);
        recipe.seed = seed.unwrap_or(recipe.seed);
        row(ui, "Difficulty", |ui| {
            for grade in DIFFICULTIES {
                let button =
                    Button::selectable(grade == recipe.difficulty, grade.to_string()).frame_when_inactive(true);
                if named(ui.add(button), &format!("Difficulty {grade}")).clicked() {
                    recipe.difficulty = grade;
                }
            }
        });
        buttons(ui, cx, [("Generate", Some(Reply::Recipe(recipe.clone()))), CANCEL]);
    });
}
