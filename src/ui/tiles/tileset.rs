//! A tileset in the workbench: its sheet to paint shapes and terrains over, and one frame to tune.

use eframe::egui::{self, CentralPanel, Panel, Ui, vec2};
use egui_phosphor::regular as icons;

use super::sheet::{self, SheetStroke};
use crate::analysis::tiles::shapes::Mark;
use crate::editor::{Action, Command, Pane, SheetBrush, SpriteEdit, Switch, TilesetEdit};
use crate::geometry::{Point, Rect, Size};
use crate::model::field::Field;
use crate::model::field::quantity::WEIGHT;
use crate::model::tiles::Neighbour;
use crate::model::{Named, Role, Sprite, capitalised};
use crate::picture::sprite::Portrait;
use crate::picture::{Sketch, palette, tiles};
use crate::ui::form::{Form, SpriteChoice};
use crate::ui::widgets::{add_menu, heading, icon_button, note, options, quantity, row, text_field, tighten};
use crate::ui::{PanelContext, evidence, pane, theme};

const FRAME_PANEL: f32 = 290.0;

/// The middle of the window, under its toolbar.
pub fn centre(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    Panel::top("brushes")
        .frame(theme::bar().fill(theme::PANEL))
        .show(ui, |ui| ui.horizontal_wrapped(|ui| brushes(ui, cx)));
    let frame = Panel::right("frame").frame(theme::panel(theme::PANEL)).resizable(false);
    frame.exact_size(FRAME_PANEL.min(ui.available_width() / 2.0)).show(ui, |ui| frame_panel(ui, cx, portrait));
    CentralPanel::no_frame().frame(theme::panel(theme::WELL)).show(ui, |ui| {
        let bench = &cx.editor.workbench;
        let mark = |sketch: &mut Sketch, frame, corner| {
            let tileset = portrait.sprite;
            if matches!(bench.brush, SheetBrush::Terrain | SheetBrush::Joins) && bench.fitted_shapes.is_none() {
                draw_joins(sketch, tileset, frame, corner, bench.terrain.as_deref());
            } else {
                for (_, shape) in bench.fitted_shapes.as_ref().unwrap_or(&tileset.shapes).of_frame(frame) {
                    tiles::fill_shape(sketch, &shape.thing, corner);
                }
            }
            if frame == portrait.frame {
                sketch.outline(sketch.view.area_of(tileset.frame() + corner), 2.0, palette::ACCENT);
            }
        };
        let stroke = ui.push_id(&bench.sprite, |ui| sheet::show(ui, cx, portrait.sprite, "Sheet", mark)).inner;
        if let Some(stroke) = stroke.filter(|stroke| stroke.is_done) {
            cx.send(Command::ShowFrame(stroke.frame));
            cx.edit_tileset(edit_for(bench.brush, stroke, portrait.sprite.size));
        }
    });
}

fn brushes(ui: &mut Ui, cx: &mut PanelContext) {
    tighten(ui, 3.0, 7.0);
    let present = Some(cx.editor.workbench.brush);
    let looks = options(ui, present, [(SheetBrush::Look, "Look")]);
    ui.separator();
    let marks = options(ui, present, Mark::ALL.iter().map(|&mark| (SheetBrush::Mark(mark), mark.name())));
    ui.separator();
    let others = options(
        ui,
        present,
        [(SheetBrush::Terrain, "Terrain"), (SheetBrush::Joins, "Joins by hand"), (SheetBrush::Animate, "Animate")],
    );
    cx.send_any(looks.or(marks).or(others).map(Command::SheetBrush));
}

/// One of the nine parts of a frame, by its offset from the middle one.
fn ninth(size: Size, offset: Point) -> Rect {
    let edge = |side: i32, count: i32| (side * count + 1) / 3;
    Rect::from_edges(
        edge(size.w, offset.x + 1),
        edge(size.h, offset.y + 1),
        edge(size.w, offset.x + 2),
        edge(size.h, offset.y + 2),
    )
}

fn edit_for(brush: SheetBrush, stroke: SheetStroke, size: Size) -> Option<TilesetEdit> {
    let is_pressed = |neighbour: &Neighbour| ninth(size, neighbour.offset()).contains(stroke.pixel);
    Some(match brush {
        SheetBrush::Look => return None,
        SheetBrush::Mark(mark) => TilesetEdit::Mark(mark, stroke.block),
        SheetBrush::Terrain => TilesetEdit::Terrain(stroke.block),
        SheetBrush::Joins => TilesetEdit::Join(stroke.frame, Neighbour::ALL.iter().copied().find(is_pressed)),
        SheetBrush::Animate => TilesetEdit::Animate(stroke.block),
    })
}

fn draw_joins(sketch: &mut Sketch, tileset: &Sprite, frame: u32, corner: Point, chosen: Option<&str>) {
    let Some(tile) = tileset.terrains.iter().find(|tile| tile.frame == frame) else { return };
    let color = if Some(tile.name.as_str()) == chosen { palette::GUIDE.faded(0.55) } else { palette::TEXT.faded(0.25) };
    for offset in tile.joins.iter().map(Neighbour::offset).chain([Point::ZERO]) {
        sketch.fill(sketch.view.area_of(ninth(tileset.size, offset) + corner), color);
    }
}

fn frame_panel(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let bench = &cx.editor.workbench;
    let tileset = portrait.sprite;
    if let Some(fitted) = &bench.fitted_shapes {
        let gains = |frame: &u32| fitted.of_frame(*frame).count() > tileset.shapes.of_frame(*frame).count();
        ui.label(format!(
            "{} more frames would get the shapes shown.",
            (0..tileset.frame_count()).filter(gains).count()
        ));
        note(ui, "They are guessed from the art. Frames that have a shape keep it.");
        ui.horizontal(|ui| {
            if ui.add(egui::Button::new("Accept").fill(theme::SELECTED)).clicked() {
                cx.edit_tileset(TilesetEdit::AcceptShapes);
            }
            if ui.button("Leave them").clicked() {
                cx.send(Command::DropProposal);
            }
        });
        return;
    }
    heading(ui, &format!("Frame {}", portrait.frame), |_| {});
    pane::show(ui, cx, Pane::Sprite, vec2(ui.available_width(), (ui.available_height() * 0.4).round()));
    egui::ScrollArea::vertical().id_salt("frame").auto_shrink(false).show(ui, |ui| {
        shapes(ui, cx, portrait);
        evidence::show(ui, cx, portrait);
        if let Some(tile) = tileset.terrains.iter().find(|tile| tile.frame == portrait.frame) {
            let weight = row(ui, "Weight", |ui| {
                let weight = quantity(ui, "Weight", "", Some(tile.weight.get()), WEIGHT);
                note(
                    ui,
                    if tile.weight.get() > 0.0 {
                        format!("in {}", tile.name)
                    } else {
                        format!("{} only joins up to it", tile.name)
                    },
                );
                weight
            });
            cx.edit_tileset(weight.map(|weight| TilesetEdit::Weight(portrait.frame, weight)));
        }
    });
}

fn shapes(ui: &mut Ui, cx: &mut PanelContext, Portrait { sprite: tileset, frame, .. }: Portrait) {
    let selected = cx.editor.workbench.selected;
    let names: Vec<_> =
        tileset.shapes.of_frame(frame).map(|(at, shape)| (at, capitalised(shape.thing.noun()))).collect();
    if names.is_empty() {
        return note(ui, "It is art alone. Paint a shape over it, or let Fit propose them all.");
    }
    let clicked =
        ui.horizontal_wrapped(|ui| options(ui, selected, names.iter().map(|(at, name)| (*at, name.as_str())))).inner;
    cx.send_any(clicked.map(|at| Command::SelectBox(Some(at))));
    let Some(shape) = selected.and_then(|at| tileset.shapes.0.get(at)) else { return };
    let sprites = SpriteChoice { documents: cx.editor.documents(), role: Role::Tile };
    let form = Form::of(shape);
    let is_place = |field: &Field| matches!(field.name, "x" | "y" | "w" | "h");
    let is_other = |field: &Field| !is_place(field) && !matches!(field.name, "frames" | "props" | "to" | "at");
    let place = ui.horizontal(|ui| form.show_inline(ui, "Shape", sprites, is_place)).inner;
    let other = form.show(ui, sprites, is_other);
    cx.edit_tileset(place.or(other).map(TilesetEdit::Field));
    ui.horizontal(|ui| {
        if form.has_offers(is_other) {
            let edit = add_menu(ui, "Add a trait", |ui| form.offers(ui, sprites, is_other));
            cx.edit_tileset(edit.flatten().map(TilesetEdit::Field));
        }
        if icon_button(ui, icons::TRASH, "Take the shape from this frame").clicked() {
            cx.edit_sprite(SpriteEdit::RemoveBox);
        }
        match shape.frames.len() {
            0 => note(ui, "All frames share this shape."),
            1 => {}
            count => note(ui, format!("{count} frames share this shape.")),
        }
    });
}

pub fn terrains(ui: &mut Ui, cx: &mut PanelContext, tileset: &Sprite) {
    let chosen = cx.editor.workbench.terrain.as_deref();
    heading(ui, "Terrains", |ui| {
        if icon_button(ui, icons::PLUS, "Begin a terrain by hand").clicked() {
            cx.send(Command::ChooseTerrain(None));
            cx.send(Command::SheetBrush(SheetBrush::Joins));
        }
    });
    let names = tileset.terrain_names();
    if names.is_empty() {
        return note(ui, "None yet. Choose Terrain, and drag over a block of frames that fit together.");
    }
    let clicked = ui.horizontal_wrapped(|ui| options(ui, chosen, names.iter().map(|&name| (name, name)))).inner;
    cx.send_any(clicked.map(|name| Command::ChooseTerrain(Some(name.into()))));
    let Some(name) = chosen else { return };
    row(ui, "Name", |ui| {
        let mut typed = name.to_string();
        text_field(ui, "Terrain's name", &mut typed, 150.0);
        cx.edit_tileset((typed != name).then_some(TilesetEdit::Rename(typed)));
        if icon_button(ui, icons::TRASH, "Remove the terrain").clicked() {
            cx.edit_tileset(TilesetEdit::RemoveTerrain);
        }
    });
}

/// Beside the level, where there is no room for the sheet.
pub fn summary(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    shapes(ui, cx, portrait);
    evidence::show(ui, cx, portrait);
    cx.framed_button(ui, Action::Switch(Switch::Workbench), "Open the whole sheet");
}
