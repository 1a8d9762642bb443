//! What the tile tool can paint with, and the frames that can be placed as props.

use std::collections::BTreeSet;

use eframe::egui::{self, Ui, vec2};
use egui_phosphor::regular as icons;

use super::sheet::{self, SheetStroke};
use crate::analysis::tiles::layouts;
use crate::analysis::tiles::shapes::Tile;
use crate::editor::{Action, Command, KitChange, Material, Pick, Switch};
use crate::model::field::Data;
use crate::model::tiles::{Block, Cell};
use crate::model::{FieldEdit, FieldPath, Name, Role, Sprite, Thing};
use crate::picture::Sketch;
use crate::picture::sprite::Portrait;
use crate::ui::paint::to_pos;
use crate::ui::widgets::{heading, named, note, pick};
use crate::ui::{PanelContext, theme};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let kit = &cx.editor.tools.templates.tiles;
    let Some(name) = &kit.tileset else {
        heading(ui, "Tileset", |_| {});
        note(ui, "The project has none. Drop a PNG of one on the window.");
        cx.framed_button(ui, Action::Pick(Pick::Picture), "Choose a PNG…");
        return;
    };
    let tileset = cx.editor.documents().sprites().or_placeholder(name);
    heading(ui, &format!("Tileset: {name}"), |ui| {
        cx.button(ui, Action::Switch(Switch::Workbench), format!("{} Shapes", icons::ARROWS_OUT));
    });
    if tileset.shapes.0.is_empty() {
        note(ui, "Its frames are art alone until they are given shapes.");
    }
    terrains(ui, cx, tileset, &kit.material);
    let held: BTreeSet<_> = if let Material::Stamp(stamp) = &kit.material {
        stamp.iter().filter_map(|(_, cell)| cell.frame()).collect()
    } else {
        BTreeSet::new()
    };
    if let Some(stroke) = pick_frames(ui, cx, name, "Palette", |frame| held.contains(&frame)) {
        let stamp = Block::from_fn(stroke.block, |at| cell_for(tileset, layouts::frame_at(tileset, at)));
        if stamp.iter().next().is_some() {
            cx.send(Command::Kit(KitChange::Take(Material::stamp(stamp))));
        }
    }
}

/// A frame with neither art nor a shape is a gap in the sheet, and would only paint cells that cannot be seen.
fn cell_for(tileset: &Sprite, frame: u32) -> Cell {
    let is_animated = || tileset.animations.values().any(|animation| animation.frame(0) == frame);
    let is_gap = Tile(tileset, frame).is_blank() && tileset.shapes.of_frame(frame).next().is_none() && !is_animated();
    if is_gap { Cell::default() } else { Cell::of(frame) }
}

fn terrains(ui: &mut Ui, cx: &mut PanelContext, tileset: &Sprite, material: &Material) {
    ui.horizontal_wrapped(|ui| {
        for name in tileset.terrain_names() {
            let terrain = Material::Terrain(name.into());
            let button =
                egui::Button::selectable(*material == terrain, format!("      {name}")).frame_when_inactive(true);
            let response = named(ui.add(button.min_size(vec2(0.0, 24.0))), &format!("Terrain {name}"));
            // The frame that joins least shows the most of its look.
            let painted = tileset.terrains.iter().filter(|tile| tile.name == name && tile.weight.get() > 0.0);
            let frame = painted.min_by_key(|tile| tile.joins.0.count_ones()).map_or(0, |tile| tile.frame);
            let swatch = egui::Rect::from_center_size(response.rect.left_center() + vec2(13.0, 0.0), vec2(16.0, 16.0));
            draw_frame(ui, cx, tileset, frame, swatch);
            if response.on_hover_text("A terrain: its cells join up by themselves.").clicked() {
                cx.send(Command::Kit(KitChange::Take(terrain)));
            }
        }
    });
}

fn draw_frame(ui: &Ui, cx: &mut PanelContext, sprite: &Sprite, frame: u32, rect: egui::Rect) {
    let portrait = Portrait { sprite, role: Role::Tile, frame, flip: Default::default() };
    cx.sketch(ui, rect, sprite.frame(), |sketch| portrait.draw_art(sketch, 1.0));
}

/// Shows the sheet of the sprite `name` with its held frames lit, and returns a stroke that has ended on it. One that
/// leaves it carries its frame, and drops it on the canvas as a prop.
fn pick_frames(
    ui: &mut Ui,
    cx: &mut PanelContext,
    name: &Name,
    title: &str,
    is_held: impl Fn(u32) -> bool,
) -> Option<SheetStroke> {
    let sprite = cx.editor.documents().sprites().or_placeholder(name);
    let mark = |sketch: &mut Sketch, frame, corner| {
        if is_held(frame) {
            sheet::light(sketch, sprite, corner);
        }
    };
    let stroke = ui.push_id(name, |ui| sheet::show(ui, cx, sprite, title, mark)).inner?;
    let view = cx.editor.canvas.view;
    if !view.area.contains(to_pos(stroke.pointer)) {
        return stroke.is_done.then_some(stroke);
    }
    let size = vec2(sprite.size.w as f32, sprite.size.h as f32) * view.zoom as f32;
    let rect = egui::Rect::from_center_size(stroke.pointer, size);
    egui::Area::new("carried".into()).order(egui::Order::Tooltip).interactable(false).fixed_pos(rect.min).show(
        ui.ctx(),
        |ui| {
            draw_frame(ui, cx, sprite, stroke.frame, rect);
            ui.painter().rect_stroke(rect, 0.0, (1.0, theme::ACCENT), egui::StrokeKind::Outside);
            ui.allocate_space(size);
        },
    );
    cx.send_any(stroke.is_done.then(|| Command::PlaceProp(name.clone(), stroke.frame, to_pos(stroke.pointer))));
    None
}

/// For the scenery tool: the frames of the sheet that it places, which may be any sprite's.
pub fn props(ui: &mut Ui, cx: &mut PanelContext) {
    let documents = cx.editor.documents();
    let template = cx.editor.tools.template();
    let name = template.and_then(Thing::sprite);
    let set = |field, value| Command::Template(FieldEdit::set(FieldPath::to(field), value));
    heading(ui, "Sheet", |ui| {
        cx.icon(ui, Action::Switch(Switch::Workbench), icons::ARROWS_OUT);
        let sheets = || documents.sprites_suiting(Role::Scenery).map(|name| (name.clone(), name.to_string()));
        if let Some(chosen) = pick(ui, "Sheet", name.map_or("none", |name| name), 150.0, sheets) {
            let is_tileset = documents.sprites().or_placeholder(&chosen).is_tileset();
            cx.send(set("sprite", chosen.to_value()));
            cx.send(set("frame", is_tileset.then_some(0_u32).to_value()));
        }
    });
    let Some(name) = name else {
        return note(ui, "Choose any sprite or tileset here, to place its frames as scenery.");
    };
    let sprite = documents.sprites().or_placeholder(name);
    note(ui, "Drag a frame into the level, or click it to place many.");
    let held = template.and_then(Thing::fixed_frame);
    if let Some(stroke) = pick_frames(ui, cx, name, "Frames", |frame| held == Some(frame)) {
        let frame = Some(stroke.frame).filter(|&frame| held != Some(frame) && sprite.frame_count() > 1);
        cx.send(set("frame", frame.to_value()));
    }
}
