//! A level's tile layers, from the front, and the settings of the one that is painted.

use eframe::egui::{self, RichText, Ui};
use egui_phosphor::regular as icons;

use crate::editor::{Action, Command, KitChange, LayerEdit, Switch};
use crate::model::field::Field;
use crate::model::tiles::TileLayer;
use crate::model::{FieldEdit, FieldPath, Role, Value};
use crate::ui::form::{Form, SpriteChoice};
use crate::ui::widgets::{faint, heading, icon_button, list_row, named, note, tighten};
use crate::ui::{PanelContext, theme};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.take_available_space();
    let layers = cx.editor.level().tiles();
    let chosen = cx.editor.tools.templates.tiles.layer;
    heading(ui, "Tile layers", |ui| {
        tighten(ui, 2.0, 4.0);
        let edits = [
            (icons::PLUS, "Add a layer", Some(LayerEdit::Add)),
            (icons::TRASH, "Remove the layer", chosen.map(LayerEdit::Remove)),
            (
                icons::ARROW_DOWN,
                "Move the layer back",
                chosen.and_then(|at| Some(LayerEdit::Move(at, at.checked_sub(1)?))),
            ),
            (
                icons::ARROW_UP,
                "Move the layer forward",
                chosen.filter(|at| at + 1 < layers.len()).map(|at| LayerEdit::Move(at, at + 1)),
            ),
        ];
        for (icon, name, edit) in edits {
            if ui.add_enabled_ui(edit.is_some(), |ui| icon_button(ui, icon, name)).inner.clicked() {
                cx.send_any(edit.map(Command::Layers));
            }
        }
        cx.icon(ui, Action::Switch(Switch::DimLayers), icons::CIRCLE_HALF);
    });
    egui::ScrollArea::vertical().id_salt("layers").auto_shrink(false).show(ui, |ui| {
        if chosen.is_none() {
            note(ui, "The first stroke makes a layer for this tileset.");
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (at, layer) in layers.iter().enumerate().rev() {
                ui.horizontal(|ui| layer_row(ui, cx, at, layer, chosen == Some(at)));
            }
        });
        if let Some((at, layer)) = chosen.and_then(|at| Some((at, layers.get(at)?))) {
            let edit = ui.push_id(at, |ui| settings(ui, cx, layer)).inner;
            cx.send_any(edit.map(|edit| Command::Layers(LayerEdit::Field(at, edit))));
        }
    });
}

fn layer_row(ui: &mut Ui, cx: &mut PanelContext, at: usize, layer: &TileLayer, is_chosen: bool) {
    tighten(ui, 1.0, 4.0);
    let switches = [
        ("hidden", layer.hidden, [icons::EYE, icons::EYE_SLASH], ["Hide", "Show"]),
        ("locked", layer.locked, [icons::LOCK_SIMPLE_OPEN, icons::LOCK_SIMPLE], ["Lock", "Unlock"]),
    ];
    for (field, is_on, icon, verb) in switches {
        if icon_button(ui, icon[usize::from(is_on)], &format!("{} {}", verb[usize::from(is_on)], layer.name)).clicked()
        {
            cx.send(Command::Layers(LayerEdit::Field(at, FieldEdit::set(FieldPath::to(field), Value::Flag(!is_on)))));
        }
    }
    let tags = [(layer.front, "front"), (!layer.plays(), "art only")]
        .into_iter()
        .filter_map(|(is_so, tag)| is_so.then_some(tag));
    let tags = faint(Vec::from_iter(tags).join(", "));
    let name = if layer.name.is_empty() { &layer.tileset } else { layer.name.as_str() };
    if named(list_row(ui, is_chosen, name, tags), &format!("Layer {name}")).clicked() {
        cx.send(Command::Kit(KitChange::Layer(at)));
    }
}

fn settings(ui: &mut Ui, cx: &mut PanelContext, layer: &TileLayer) -> Option<FieldEdit> {
    let sprites = SpriteChoice { documents: cx.editor.documents(), role: Role::Tile };
    let form = Form::of(layer);
    let is_usual = |field: &Field| matches!(field.name, "name" | "opacity");
    let is_inline = |field: &Field| matches!(field.name, "front" | "ghost" | "parallax");
    let is_rare =
        |field: &Field| !is_usual(field) && !is_inline(field) && !matches!(field.name, "hidden" | "locked" | "rows");
    let usual = form.show(ui, sprites, is_usual);
    let inline = ui.horizontal(|ui| form.show_inline(ui, "Layer", sprites, is_inline)).inner;
    let more = egui::CollapsingHeader::new(RichText::new("More").color(theme::FAINT)).show_unindented(ui, |ui| {
        let edit = form.show(ui, sprites, is_rare);
        edit.or(ui.horizontal(|ui| form.offers(ui, sprites, is_rare)).inner)
    });
    usual.or(inline).or(more.body_returned.flatten())
}
