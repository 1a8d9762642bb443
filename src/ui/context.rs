//! What every panel is given, and the controls that need the editor or its textures.

use eframe::egui::{self, Button, Response, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType};
use egui_phosphor::regular as icons;

use super::paint::Textures;
use super::theme;
use super::widgets::{fitted_view, named, tooltip};
use crate::editor::{Action, Command, Editor, Pane, Reply, SpriteEdit, TilesetEdit};
use crate::geometry::Rect;
use crate::model::{Flip, Role, Sprite};
use crate::picture::Sketch;
use crate::picture::sprite::Portrait;

/// A pane that is painted once this frame's commands have been applied, so that it shows them at once.
pub struct PlacedPane {
    pub pane: Pane,
    pub painter: egui::Painter,
}

/// The editor to read, and somewhere to put commands.
pub struct PanelContext<'a> {
    pub editor: &'a Editor,
    pub commands: &'a mut Vec<Command>,
    pub textures: &'a mut Textures,
    pub panes: &'a mut Vec<PlacedPane>,
    /// What the system's file dialogs are made from, so that they belong to this window.
    pub system_dialog: Option<&'a rfd::AsyncFileDialog>,
}

impl PanelContext<'_> {
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn send_any(&mut self, command: Option<Command>) {
        self.commands.extend(command);
    }

    pub fn act(&mut self, action: Action) {
        self.send(Command::Act(action));
    }

    pub fn reply(&mut self, reply: Reply) {
        self.send(Command::Reply(reply));
    }

    pub fn edit_sprite(&mut self, edit: impl Into<Option<SpriteEdit>>) {
        self.send_any(edit.into().map(Command::Sprite));
    }

    pub fn edit_tileset(&mut self, edit: impl Into<Option<TilesetEdit>>) {
        self.send_any(edit.into().map(Command::Tileset));
    }

    /// A button for a command of the table. A switch shows whether it is on.
    pub fn button(&mut self, ui: &mut Ui, action: Action, face: impl Into<egui::WidgetText>) -> Response {
        let is_on = self.editor.is_on(action) == Some(true);
        self.add_button(ui, action, Button::selectable(is_on, face.into()))
    }

    /// The same where it stands among text, and must be seen to be a button.
    pub fn framed_button(&mut self, ui: &mut Ui, action: Action, face: &str) -> Response {
        self.add_button(ui, action, Button::new(face))
    }

    fn add_button(&mut self, ui: &mut Ui, action: Action, button: Button) -> Response {
        let is_on = self.editor.is_on(action);
        let is_enabled = self.editor.is_enabled(action);
        let response = ui.add_enabled(is_enabled, button);
        response.widget_info(|| match is_on {
            Some(is_on) => WidgetInfo::selected(WidgetType::Button, is_enabled, is_on, &action.spec().name),
            None => WidgetInfo::labeled(WidgetType::Button, is_enabled, &action.spec().name),
        });
        if response.clicked() {
            self.act(action);
        }
        response.on_hover_text(tooltip(action)).on_disabled_hover_text(tooltip(action))
    }

    pub fn icon(&mut self, ui: &mut Ui, action: Action, icon: &str) -> Response {
        self.button(ui, action, RichText::new(icon).size(15.0))
    }

    pub fn menu_item(&mut self, ui: &mut Ui, action: Action) {
        let spec = action.spec();
        let ink = if self.editor.is_on(action) == Some(true) { theme::ACCENT } else { egui::Color32::TRANSPARENT };
        let tick = RichText::new(icons::CHECK).color(ink);
        let keys = spec.keys.first().map(ToString::to_string).unwrap_or_default();
        let response =
            ui.add_enabled(self.editor.is_enabled(action), Button::new((tick, spec.name.as_str())).shortcut_text(keys));
        if named(response, &spec.name).clicked() {
            self.act(action);
            ui.close();
        }
    }

    /// Paints into `rect` with the shapes of the canvas, seen through a view that `fits` a rectangle.
    pub fn sketch(&mut self, ui: &Ui, rect: egui::Rect, fits: Rect, draw: impl FnOnce(&mut Sketch)) {
        if ui.is_rect_visible(rect) {
            let mut sketch = Sketch::new(fitted_view(ui, rect, fits));
            draw(&mut sketch);
            self.textures.paint(&ui.painter_at(rect), &sketch.finish());
        }
    }

    /// A frame with its ground and its boxes.
    pub fn sketch_with_boxes(&mut self, ui: &Ui, rect: egui::Rect, fits: Rect, portrait: Portrait) {
        self.sketch(ui, rect, fits, |sketch| {
            portrait.draw_ground(sketch);
            portrait.draw_art(sketch, 1.0);
            portrait.draw_boxes(sketch, &portrait.sprite.boxes);
        });
    }

    /// The part `shown` of one frame of a sprite, as a button.
    pub fn picture_button(
        &mut self,
        ui: &mut Ui,
        name: &str,
        (sprite, frame): (&Sprite, u32),
        shown: Rect,
        size: Vec2,
        is_on: bool,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, name));
        let is_lit = response.hovered() || response.has_focus();
        let fill = if is_on { theme::SELECTED } else { theme::RAISED };
        let edge = if is_on || is_lit { theme::ACCENT.gamma_multiply(if is_on { 1.0 } else { 0.5 }) } else { fill };
        ui.painter().rect(rect, 4.0, fill, egui::Stroke::new(1.0, edge), egui::StrokeKind::Inside);
        let portrait = Portrait { sprite, role: Role::Scenery, frame, flip: Flip::None };
        self.sketch(ui, rect.shrink(3.0), shown, |sketch| portrait.draw_art(sketch, 1.0));
        response
    }
}
