//! The searchable list of the level's things, and the list of undo steps.

use std::sync::Arc;

use eframe::egui::{self, RichText, Ui};
use egui_phosphor::regular as icons;

use super::canvas::layer_icon;
use super::widgets::{faint, label_with_controls, list_row, long_list, named, note, remember, text_field, tighten};
use super::{PanelContext, theme};
use crate::analysis::problems::describe;
use crate::editor::{Action, Command, Editor};
use crate::model::{Layer, Named, Thing, ThingId, capitalised};

#[derive(Clone, Default)]
struct ThingSearch {
    query: String,
    done: Option<Searched>,
    found: Arc<Vec<ThingId>>,
}

/// What was searched for, and in which state of the documents.
#[derive(Clone, PartialEq)]
struct Searched {
    query: String,
    generation: u64,
}

fn title(thing: &Thing) -> String {
    match (thing.platform_kind(), thing.sprite()) {
        _ if thing.noun() != thing.layer().name() => thing.noun().into(),
        (Some(kind), _) => kind.name().into(),
        (_, Some(sprite)) if thing.layer().is_list() => sprite.to_string(),
        _ => thing.layer().name().into(),
    }
}

/// Every word must be somewhere in the thing: its sort, kind, sprite, place, props or comments.
fn matches(thing: &Thing, words: &[String]) -> bool {
    let comments = thing.comments();
    let props = thing.props().iter().flat_map(|(name, value)| [name, value]);
    let own = [
        Some(thing.layer().name()),
        Some(thing.noun()),
        thing.zone_kind().map(|kind| kind.name()),
        thing.key().or(thing.traits().lock.as_deref()),
        thing.platform_kind().map(Named::name),
        thing.sprite().map(|name| &**name),
        thing.path().map(|_| "moves path"),
    ];
    let texts =
        own.into_iter().flatten().chain(props.chain(&comments.above).chain(&comments.beside).map(String::as_str));
    let holds = |text: &str, word: &str| match text.is_ascii() {
        true => text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes())),
        false => text.to_lowercase().contains(word),
    };
    words.iter().all(|word| {
        word.parse().is_ok_and(|at: i32| at == thing.at.x || at == thing.at.y)
            || texts.clone().any(|text| holds(text, word))
    })
}

impl ThingSearch {
    fn update(&mut self, editor: &Editor) {
        let wanted = Some(Searched { query: self.query.clone(), generation: editor.documents().generation });
        // A drag changes the level on every frame, and rarely the list.
        if self.done != wanted && !editor.tools.is_dragging() {
            let words: Vec<_> =
                self.query.split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
            let found = editor.level().things().filter(|(_, thing)| matches(thing, &words));
            self.found = Arc::new(found.map(|(id, _)| id).collect());
            self.done = wanted;
        }
    }
}

pub fn things(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    for layer in
        Layer::BACK_TO_FRONT.into_iter().rev().filter(|&layer| layer != Layer::Zone || editor.level().count(layer) > 0)
    {
        layer_row(ui, cx, layer);
    }
    ui.add_space(4.0);
    remember(ui, "search", |ui, search: &mut ThingSearch| {
        text_field(ui, "Search the level", &mut search.query, ui.available_width());
        search.update(editor);
        if search.found.is_empty() {
            note(ui, "Nothing matches. Try a kind, a sprite, a prop or a coordinate.");
        }
        long_list(ui, "things", search.found.len(), |ui, at| {
            let Some((id, thing)) = search.found.get(at).and_then(|&id| Some((id, editor.level().thing(id)?))) else {
                return;
            };
            let place = faint(format!("{}, {}", thing.at.x, thing.at.y));
            let response = list_row(
                ui,
                editor.selection.things.contains(id),
                format!("{} {}", layer_icon(thing.layer()), title(thing)),
                place,
            );
            if named(response, &describe(thing)).clicked() {
                let toggles = ui.input(|input| input.modifiers.shift || input.modifiers.command);
                cx.send(if toggles { Command::ToggleSelected(id) } else { Command::Select(id) });
            }
        });
    });
}

fn layer_row(ui: &mut Ui, cx: &mut PanelContext, layer: Layer) {
    let preferences = &cx.editor.preferences;
    let count = cx.editor.level().count(layer);
    let name =
        if layer.is_list() { format!("{} ({count})", capitalised(layer.field())) } else { capitalised(layer.name()) };
    let lock = if preferences.locked.has(layer) { icons::LOCK_SIMPLE } else { icons::LOCK_SIMPLE_OPEN };
    let eye = if preferences.hidden.has(layer) { icons::EYE_SLASH } else { icons::EYE };
    label_with_controls(ui, egui::Label::new(format!("{} {name}", layer_icon(layer))), |ui| {
        tighten(ui, 0.0, 4.0);
        cx.icon(ui, Action::Lock(layer), lock);
        cx.icon(ui, Action::Hide(layer), eye);
    });
}

/// The newest step is at the top. A click goes back, or on, to just after that step.
pub fn history(ui: &mut Ui, cx: &mut PanelContext) {
    let history = &cx.editor.documents().history;
    let done = history.done();
    if history.len() == 0 {
        return note(ui, "Each edit is listed here. Click one to go back to it.");
    }
    long_list(ui, "history", history.len() + 1, |ui, at| {
        let count = history.len() - at;
        let name = count.checked_sub(1).and_then(|number| history.name(number)).unwrap_or("As opened");
        let text = RichText::new(name).color(if count > done { theme::FAINT.gamma_multiply(0.7) } else { theme::TEXT });
        if list_row(ui, count == done, text, RichText::default()).clicked() {
            cx.send(Command::GoToStep(count));
        }
    });
}
