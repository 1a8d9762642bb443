//! The left panel: the project's levels and sprites.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{self, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::widgets::{ROW_HEIGHT, heading, list_row, long_list_showing, note, remember, tabs};
use super::{PanelContext, lists, theme};
use crate::analysis::coverage;
use crate::editor::{Action, Browser, Command, Naming, Pick, Switch, WindowLayout};
use crate::geometry::Rect;
use crate::model::{Name, Pose, Role, Sprite, Thing};

const TILE: egui::Vec2 = vec2(56.0, 50.0);
const GROUPS: [(Role, &str); 6] = [
    (Role::Player, "Players"),
    (Role::Virus, "Viruses"),
    (Role::Pickup, "Pickups"),
    (Role::Tile, "Tiles"),
    (Role::Scenery, "Scenery"),
    (Role::Shot, "Shots"),
];

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.take_available_space();
    let layout = cx.editor.preferences.layout;
    let all = [(Browser::Project, "Project"), (Browser::Things, "Things"), (Browser::History, "History")];
    let clicked = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        tabs(ui, layout.browser, all.map(|(tab, name)| (tab, RichText::new(name))))
    });
    if let Some(browser) = clicked.inner {
        cx.send(Command::Layout(WindowLayout { browser, ..layout }));
    }
    ui.add_space(4.0);
    match layout.browser {
        Browser::Project => {
            levels(ui, cx);
            sprites(ui, cx);
        }
        Browser::Things => lists::things(ui, cx),
        Browser::History => lists::history(ui, cx),
    }
}

fn levels(ui: &mut Ui, cx: &mut PanelContext) {
    heading(ui, "Levels", |ui| {
        cx.icon(ui, Action::NewLevel, icons::PLUS);
        cx.icon(ui, Action::Switch(Switch::World), icons::MAP_TRIFOLD);
    });
    let documents = cx.editor.documents();
    let files = documents.levels();
    if files.is_empty() {
        return note(ui, "None yet. Make one with the plus, or import a map.");
    }
    let height = (files.len() as f32 * (ROW_HEIGHT + 1.0)).min(ui.available_height() * 0.36);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_max_height(height);
        let open = files.iter().position(|file| documents.level_file() == Some(file));
        long_list_showing(ui, "levels", files.len(), open, |ui, at| {
            let file = &files[at];
            let broken = documents.broken.get(&files[at]);
            let mark = match broken {
                Some(_) => RichText::new(icons::WARNING).color(theme::BAD),
                None => RichText::new(if documents.is_unsaved(file) { "•" } else { "" }).color(theme::WARNING),
            };
            let mut response =
                list_row(ui, documents.level_file() == Some(file), &*documents.layout.level_name(file), mark);
            if let Some(error) = broken {
                response = response.on_hover_text(error.to_string());
            }
            if response.clicked() {
                cx.send(Command::Open(file.clone()));
            }
            response.context_menu(|ui| file_menu(ui, cx, file));
        });
    });
}

pub fn file_menu(ui: &mut Ui, cx: &mut PanelContext, file: &Path) {
    let commands = [
        ("Duplicate…", Command::AskName(Naming::Duplicate(file.into()))),
        ("Rename…", Command::AskName(Naming::Rename(file.into()))),
        ("Delete…", Command::AskToDelete(file.into())),
    ];
    for (name, command) in commands {
        if ui.button(name).clicked() {
            cx.send(command);
        }
    }
}

fn sprites(ui: &mut Ui, cx: &mut PanelContext) {
    ui.add_space(4.0);
    heading(ui, "Sprites", |ui| {
        cx.icon(ui, Action::Pick(Pick::Picture), icons::PLUS);
    });
    let editor = cx.editor;
    egui::ScrollArea::vertical().id_salt("sprites").auto_shrink(false).show(ui, |ui| {
        if editor.documents().sprites().iter().next().is_none() {
            note(ui, "None yet. Drop a PNG on the window to make one.");
        }
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let chosen = editor.tools.template().and_then(Thing::sprite).or(editor.workbench.sprite.as_ref());
        let last_chosen = remember(ui, "chosen", |_, last: &mut Option<Name>| std::mem::replace(last, chosen.cloned()));
        for (role, title) in
            GROUPS.into_iter().filter(|&(role, _)| editor.documents().sprites_for(role).next().is_some())
        {
            note(ui, title);
            ui.horizontal_wrapped(|ui| {
                for name in editor.documents().sprites_for(role) {
                    let is_on = chosen == Some(name);
                    let button = sprite_button(ui, cx, name, is_on);
                    if is_on && last_chosen.as_ref() != chosen {
                        ui.scroll_to_rect_animation(button, None, ScrollAnimation::none());
                    }
                }
            });
        }
        for error in editor.documents().broken_sprites() {
            let name = format!("{} {}", icons::WARNING, crate::files::stem(error.file()));
            ui.add(egui::Label::new(RichText::new(name).color(theme::BAD)).truncate()).on_hover_text(error.to_string());
        }
    });
}

fn sprite_button(ui: &mut Ui, cx: &mut PanelContext, name: &Name, is_on: bool) -> egui::Rect {
    let editor = cx.editor;
    let sprite = editor.documents().sprites().or_placeholder(name);
    // A tileset is known by its whole sheet.
    let whole = sprite
        .sheet
        .as_ref()
        .filter(|_| sprite.is_tileset())
        .map(|sheet| Sprite { sheet: Some(sheet.clone()), ..Sprite::new(sheet.size()) });
    let shown = whole.as_ref().unwrap_or(sprite);
    let frame = shown.frame_in(Pose::Idle, 0);
    let part =
        if editor.documents().role(name) == Role::Player { figure(ui, name, sprite, frame) } else { shown.frame() };
    let response = cx.picture_button(ui, name, (shown, frame), part, TILE, is_on);
    let rect = response.rect;
    if !ui.is_rect_visible(rect) {
        return rect;
    }
    let file = editor.documents().sprite_file(name);
    let painter = ui.painter_at(rect);
    if sprite.sheet.as_ref().is_none_or(|sheet| sheet.average().a == 0) {
        painter.text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            name.rsplit('-').find(|word| word.len() > 2).unwrap_or(name),
            egui::FontId::proportional(11.0),
            theme::TEXT,
        );
    }
    if editor.documents().is_unsaved(&file) {
        painter.circle_filled(rect.right_top() + vec2(-6.0, 6.0), 2.5, theme::WARNING);
    }
    if response.clicked() {
        cx.send(Command::PickSprite(name.clone()));
    }
    response.on_hover_text(&**name).context_menu(|ui| {
        if ui.button("Play this level as it").clicked() {
            cx.send(Command::PlayAs(name.clone()));
        }
        file_menu(ui, cx, &file);
    });
    rect
}

/// The part of a frame that has art, since a player's has room for its sword. It is measured once for each sprite.
fn figure(ui: &mut Ui, name: &Name, sprite: &Arc<Sprite>, frame: u32) -> Rect {
    remember(ui, name, |_, known: &mut Option<(Arc<Sprite>, Rect)>| {
        known.take_if(|(of, _)| !Arc::ptr_eq(of, sprite));
        known.get_or_insert_with(|| (sprite.clone(), coverage::art_bounds(sprite, frame).unwrap_or(sprite.frame()))).1
    })
}
