//! The command palette and the keys page. Both are the command table, shown another way.

use eframe::egui::{self, Key, RichText, Ui};

use super::foot::close_or;
use crate::editor::{Action, Command, Editor, Menu, POINTER_KEYS, Reply, Spec, TABLE};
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

/// A line of the palette.
struct Entry {
    name: String,
    /// A command's keys, or what sort of file it is.
    at_right: String,
    command: Command,
}

/// Every command that can be done now, and then the levels and the sprites.
fn entries(editor: &Editor) -> impl Iterator<Item = Entry> {
    let documents = editor.documents();
    let actions = TABLE.iter().filter(|spec| editor.is_enabled(spec.action) && spec.action != Action::Palette);
    let actions = actions.map(|spec| Entry {
        name: spec.name.clone(),
        at_right: spec.keys.first().map(ToString::to_string).unwrap_or_default(),
        command: Command::Act(spec.action),
    });
    let levels = documents.levels().iter().map(|file| Entry {
        name: documents.layout.level_name(file).to_string(),
        at_right: "level".into(),
        command: Command::Open(file.clone()),
    });
    let sprites = documents.sprites().iter().map(|(name, _)| Entry {
        name: name.to_string(),
        at_right: "sprite".into(),
        command: Command::PickSprite(name.clone()),
    });
    actions.chain(levels).chain(sprites)
}

pub fn palette(ui: &mut Ui, cx: &mut PanelContext) {
    remember(ui, "palette", |ui, query: &mut Query| {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Default::default(), key)));
        let field = text_field(ui, "Type a command, a level or a sprite", &mut query.text, ui.available_width());
        field.request_focus();

        let typed = query.text.to_lowercase();
        let matches = |name: &str| typed.split_whitespace().all(|word| name.to_lowercase().contains(word));
        let mut found: Vec<_> = entries(cx.editor).filter(|entry| matches(&entry.name)).collect();
        found.sort_by_key(|entry| !entry.name.to_lowercase().starts_with(typed.trim()));

        query.chosen = if field.changed() {
            0
        } else {
            (query.chosen + usize::from(down)).saturating_sub(usize::from(up)).min(found.len().saturating_sub(1))
        };
        if found.is_empty() {
            note(ui, "Nothing by that name can be done now.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let first = (query.chosen + 1).saturating_sub(MOST_SHOWN);
        for (at, Entry { name, at_right, command }) in found.into_iter().enumerate().skip(first).take(MOST_SHOWN) {
            let is_chosen = at == query.chosen;
            let row = list_row(ui, is_chosen, name, RichText::new(at_right).color(theme::FAINT));
            if row.clicked() || (enter && is_chosen) {
                cx.reply(Reply::Cancel);
                cx.send(command);
            }
        }
    });
}

/// A part of the keys page: what to do, and what to press.
struct Group {
    title: &'static str,
    rows: Vec<(&'static str, String)>,
}

impl Group {
    fn of_commands(title: &'static str, is_wanted: impl Fn(&Spec) -> bool) -> Self {
        let row = |spec: &'static Spec| Some((spec.name.trim_end_matches('…'), spec.keys.first()?.to_string()));
        Self { title, rows: TABLE.iter().filter(|spec| is_wanted(spec)).filter_map(row).collect() }
    }

    fn of_menu(menu: Menu) -> Self {
        Self::of_commands(menu.name(), |spec| spec.menu == menu && !matches!(spec.submenu, Some("Nudge" | "Tiles")))
    }

    fn fixed(title: &'static str, rows: &[(&'static str, &str)]) -> Self {
        Self { title, rows: rows.iter().map(|&(name, keys)| (name, keys.into())).collect() }
    }

    fn show(&self, ui: &mut Ui) {
        heading(ui, self.title, |_| {});
        for (name, keys) in &self.rows {
            let sides = egui::Sides::new().height(17.0).spacing(6.0).shrink_left().truncate();
            sides.show(ui, |ui| ui.label(*name), |ui| ui.colored_label(theme::ACCENT, keys));
        }
        ui.add_space(8.0);
    }
}

pub fn keys(ui: &mut Ui, cx: &mut PanelContext) {
    ui.heading("Keys");
    let game = Group { title: "Game", rows: cx.editor.preferences.bindings.table() };
    let tiles = Group::of_commands("Tiles", |spec| spec.submenu == Some("Tiles"));
    let columns = [
        vec![game, Group::fixed("Gamepad", &GAMEPAD), Group::of_menu(Menu::File)],
        vec![Group::of_menu(Menu::Play), Group::of_menu(Menu::View), Group::of_menu(Menu::Help)],
        vec![Group::of_menu(Menu::Tools), tiles],
        vec![Group::of_menu(Menu::Edit), Group::fixed("Pointer and arrows", &POINTER_KEYS)],
    ];
    let room = ui.ctx().content_rect().height() - 130.0;
    egui::ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(24.0, 1.0);
        ui.spacing_mut().interact_size.y = 17.0;
        ui.columns(columns.len(), |places| {
            for (ui, groups) in places.iter_mut().zip(&columns) {
                groups.iter().for_each(|group| group.show(ui));
            }
        });
    });
    if close_or(ui, cx, &Action::Controls.spec().name) {
        cx.act(Action::Controls);
    }
}
