//! A part of the window that the editor draws: the pointer goes in as commands, and shapes come out.

use eframe::egui::{self, CursorIcon, Event, Id, PointerButton, Response, Sense, Ui, WidgetInfo, WidgetType};

use super::PanelContext;
use super::context::PlacedPane;
use super::paint::{to_area, to_pos};
use crate::editor::{Command, Cursor, Mode, Modifiers, Pane, Pointer};
use crate::picture::Pos;

#[derive(Clone, Copy, Default, PartialEq)]
enum Held {
    #[default]
    Nothing,
    Tool,
    Pan,
}

fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { shift: held.shift, command: held.command, alt: held.alt }
}

/// Fills `size` with a pane.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, pane: Pane, size: egui::Vec2) -> Response {
    let id = Id::new(("pane", pane));
    let (_, rect) = ui.allocate_space(size.max(egui::Vec2::splat(16.0)));
    // It is not reached by Tab: with no control in focus, the keys are already its own.
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    let name = format!("{pane:?} canvas");
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &name));
    cx.send(Command::Place(pane, to_area(rect), ui.pixels_per_point()));
    cx.panes.push(PlacedPane { pane, painter: ui.painter_at(rect) });

    let mut held = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    read_pointer(ui, cx, pane, &response, &mut held);
    ui.data_mut(|data| data.insert_temp(id, held));

    if let Some(pos) = response.hover_pos() {
        let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        if zoom != 1.0 {
            cx.send(Command::Zoom(pane, to_pos(pos), zoom.into()));
        } else if scroll != egui::Vec2::ZERO {
            cx.send(Command::Pan(pane, Pos::new(scroll.x, scroll.y)));
        }
    }
    if response.hovered() || held != Held::Nothing {
        let cursor = cx.editor.cursor(pane);
        ui.set_cursor_icon(if held == Held::Pan { CursorIcon::Grabbing } else { icon(cursor) });
    }
    response
}

/// Goes through the events in order, so that a quick click is never lost and lands where it was made.
fn read_pointer(ui: &Ui, cx: &mut PanelContext, pane: Pane, response: &Response, held: &mut Held) {
    let (events, latest, now_held) =
        ui.input(|input| (input.events.clone(), input.pointer.latest_pos(), modifiers(input.modifiers)));
    let is_over = (response.hovered() || response.is_pointer_button_down_on()) && !ui.ctx().any_popup_open();
    let space_pans = ui.input(|input| input.key_down(egui::Key::Space)) && cx.editor.session.mode() != Mode::Live;
    let mut send = |pointer| cx.send(Command::Pointer(pane, pointer));
    for event in events {
        let Event::PointerButton { pos, button, pressed, modifiers: keys } = event else { continue };
        let begins = pressed && is_over && response.rect.contains(pos);
        let at = to_pos(pos);
        let keys = modifiers(keys);
        match (button, *held) {
            (PointerButton::Primary, Held::Tool) if !pressed => {
                send(Pointer::Move(at, keys));
                send(Pointer::Release);
                *held = Held::Nothing;
            }
            (PointerButton::Primary | PointerButton::Middle, Held::Pan) if !pressed => *held = Held::Nothing,
            (PointerButton::Primary, Held::Nothing) if begins && space_pans => *held = Held::Pan,
            (PointerButton::Middle, Held::Nothing) if begins => *held = Held::Pan,
            (PointerButton::Primary, Held::Nothing) if begins => {
                ui.memory_mut(egui::Memory::stop_text_input);
                send(Pointer::Press(at, keys));
                *held = Held::Tool;
            }
            (PointerButton::Secondary, _) if begins => send(Pointer::Context(at)),
            _ => {}
        }
    }
    // A release can be missed, if the window loses the pointer.
    if *held != Held::Nothing && !ui.input(|input| input.pointer.any_down()) {
        send(Pointer::Release);
        *held = Held::Nothing;
    }
    send(
        latest
            .filter(|_| is_over || *held != Held::Nothing)
            .map_or(Pointer::Leave, |pos| Pointer::Move(to_pos(pos), now_held)),
    );
    let moved = ui.input(|input| input.pointer.delta());
    if *held == Held::Pan && moved != egui::Vec2::ZERO {
        cx.send(Command::Pan(pane, Pos::new(moved.x, moved.y)));
    }
}

fn icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Plain => CursorIcon::Default,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Move => CursorIcon::Move,
        Cursor::ResizeAcross => CursorIcon::ResizeHorizontal,
        Cursor::ResizeDown => CursorIcon::ResizeVertical,
        Cursor::ResizeFalling => CursorIcon::ResizeNwSe,
        Cursor::ResizeRising => CursorIcon::ResizeNeSw,
    }
}
