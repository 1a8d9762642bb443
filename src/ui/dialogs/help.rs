//! The command palette and the keys page. Both are the command table, shown another way.

use eframe::egui::{self, Key, RichText, Ui};

use super::buttons;
use crate::editor::{Action, Command, Menu, POINTER_KEYS, Reply, TABLE};
use crate::model::Named;
use crate::ui::widgets::{heading, list_row, note, remember, text_field};
use crate::ui::{PanelContext, theme};

const MOST_SHOWN: usize = 12;

const GAMEPAD: [(&str, &str); 5] = [
    ("Move", "Left stick, d-pad"),
    ("Jump", "Bottom button"),
    ("Fire", "Left or top button"),
    ("Dash", "Right button or shoulder"),
    ("Play or pause", "Start"),
];

#[derive(Clone, Default)]
struct Query {
    text: String,
    chosen: usize,
}

/// It finds levels and sprites too.
pub fn palette(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let documents = cx.editor.documents();
    remember(ui, "palette", |ui, query: &mut Query| {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Default::default(), key)));
        let field = text_field(ui, "Type a command, a level or a sprite", &mut query.text, ui.available_width());
        field.request_focus();

        let actions = TABLE.iter().filter(|spec| editor.is_enabled(spec.action) && spec.action != Action::Palette);
        let actions = actions.map(|spec| {
            (
                spec.name.clone(),
                spec.keys.first().map(ToString::to_string).unwrap_or_default(),
                Command::Act(spec.action),
            )
        });
        let levels = documents
            .levels()
            .iter()
            .map(|file| (documents.layout.level_name(file).to_string(), "level".into(), Command::Open(file.clone())));
        let sprites = documents
            .sprites()
            .iter()
            .map(|(name, _)| (name.to_string(), "sprite".into(), Command::PickSprite(name.clone())));
        let typed = query.text.to_lowercase();
        let matches = |name: &str| typed.split_whitespace().all(|word| name.to_lowercase().contains(word));
        let mut found: Vec<(String, String, Command)> =
            actions.chain(levels).chain(sprites).filter(|(name, ..)| matches(name)).collect();
        found.sort_by_key(|(name, ..)| !name.to_lowercase().starts_with(typed.trim()));

        query.chosen = if field.changed() {
            0
        } else {
            (query.chosen + usize::from(down)).saturating_sub(usize::from(up)).min(found.len().saturating_sub(1))
        };
        if found.is_empty() {
            note(ui, "Nothing by that name can be done now.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        for (at, (name, keys, command)) in
            found.into_iter().enumerate().skip((query.chosen + 1).saturating_sub(MOST_SHOWN)).take(MOST_SHOWN)
        {
            if list_row(ui, at == query.chosen, name, RichText::new(keys).color(theme::FAINT)).clicked()
                || (enter && at == query.chosen)
            {
                cx.reply(Reply::Cancel);
                cx.send(command);
            }
        }
    });
}

pub fn keys(ui: &mut Ui, cx: &mut PanelContext) {
    ui.heading("Keys");
    let of_menu = |menu: Menu| {
        let bound = TABLE.iter().filter(|spec| {
            spec.menu == menu
                && !spec.keys.is_empty()
                && !matches!(spec.action, Action::Nudge(_) | Action::NudgeCell(_))
        });
        (menu.name(), bound.map(|spec| (spec.name.trim_end_matches('…'), spec.keys[0].to_string())).collect::<Vec<_>>())
    };
    let fixed = |title, rows: &[(&'static str, &str)]| {
        (title, rows.iter().map(|&(name, keys)| (name, keys.to_string())).collect::<Vec<_>>())
    };
    let columns = [
        vec![of_menu(Menu::Tools), ("Game", cx.editor.preferences.bindings.table()), of_menu(Menu::File)],
        vec![of_menu(Menu::Edit), fixed("Pointer and arrows", &POINTER_KEYS), of_menu(Menu::Help)],
        vec![of_menu(Menu::Play), of_menu(Menu::View), fixed("Gamepad", &GAMEPAD)],
    ];
    egui::ScrollArea::vertical().min_scrolled_height(480.0).max_height(ui.ctx().content_rect().height() - 130.0).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(24.0, 1.0);
            ui.spacing_mut().interact_size.y = 17.0;
            ui.columns_const(|places: &mut [Ui; 3]| {
                for (ui, (title, rows)) in (0..3).flat_map(|at| columns[at].iter().map(move |group| (at, group))) {
                    let ui = &mut places[ui];
                    heading(ui, title, |_| {});
                    for (name, keys) in rows {
                        egui::Sides::new().height(17.0).show(
                            ui,
                            |ui| ui.label(*name),
                            |ui| ui.colored_label(theme::ACCENT, keys),
                        );
                    }
                    ui.add_space(8.0);
                }
            });
        },
    );
    ui.horizontal(|ui| {
        if ui.button(&Action::Controls.spec().name).clicked() {
            cx.act(Action::Controls);
        }
        ui.vertical(|ui| buttons(ui, cx, [("Close", Some(Reply::Cancel))]));
    });
}
