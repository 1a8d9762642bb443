//! One frame of the editor's window: read the input, lay out the panels, apply their commands, paint.

use eframe::egui::{self, CentralPanel, Frame, Panel, Ui, ViewportCommand};

use super::dialogs::Dialogs;
use super::keyboard::{self, GameKeys, KeyOwner};
use super::surface::Easel;
use super::{Desk, Textures, bars, browser, canvas, debugger, inspector, sprite, theme};
use crate::editor::{Action, Command, Dialog, Editor, Effect, Pointer, Surface, WindowLayout};
use crate::files;

pub struct App {
    editor: Editor,
    textures: Textures,
    dialogs: Dialogs,
    game_keys: GameKeys,
    key_owner: KeyOwner,
    title: String,
    is_quitting: bool,
}

impl App {
    pub fn new(ctx: &egui::Context, editor: Editor) -> Self {
        theme::install(ctx);
        let (textures, dialogs, game_keys, key_owner, title) = Default::default();
        Self { editor, textures, dialogs, game_keys, key_owner, title, is_quitting: false }
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let (ctx, mut commands, mut easels) = (ui.ctx().clone(), Vec::new(), Vec::new());
        self.read_window(&ctx, &mut commands);
        keyboard::read(&ctx, &self.editor, self.key_owner, &mut self.game_keys, &mut commands);
        let mut desk =
            Desk { editor: &self.editor, commands: &mut commands, textures: &mut self.textures, easels: &mut easels };
        lay_out(ui, &mut desk);
        self.dialogs.show(&ctx, &mut desk);

        let is_typing = ctx.text_edit_focused();
        if !is_typing && ctx.input(|input| !input.pointer.any_down() && input.keys_down.is_empty()) {
            commands.push(Command::Settle);
        }
        // The panels were laid out before these commands, so they need one more frame to show them.
        let (has_news, before) = (commands.iter().any(is_news), self.fingerprint());
        commands.into_iter().for_each(|command| self.editor.apply(command));
        let now = ctx.input(|input| input.time);
        let due = self.editor.update(now);
        match due {
            _ if has_news || before != self.fingerprint() => ctx.request_repaint(),
            Some(due) => ctx.request_repaint_after_secs((due - now).max(0.0) as f32),
            None => {}
        }
        easels.iter().for_each(|easel| self.paint(easel));
        self.textures.forget_unused();
        self.write_window(&ctx);

        let is_asking = self.editor.dialog.as_ref().is_some_and(Dialog::is_modal);
        self.key_owner = match ctx.memory(egui::Memory::focused) {
            _ if is_typing || is_asking || ctx.any_popup_open() => KeyOwner::Other,
            Some(_) => KeyOwner::Control,
            None => KeyOwner::Editor,
        };
    }

    /// Changes whenever something has happened that the panels show.
    fn fingerprint(&self) -> impl PartialEq + use<> {
        let editor = &self.editor;
        let busy = (
            editor.is_busy(),
            editor.background.answer().is_some(),
            editor.background.report.is_busy(),
            editor.session.mode(),
        );
        (
            editor.workspace.generation,
            editor.session.generation,
            editor.history.counts(),
            editor.dialog.is_some(),
            editor.notices.all().len(),
            busy,
        )
    }

    fn paint(&mut self, easel: &Easel) {
        let shapes = match easel.surface {
            Surface::Level => self.editor.draw_level(),
            Surface::Sprite => self.editor.draw_sprite(),
            Surface::Lab => self.editor.lab.draw(self.editor.workspace.sprites()),
        };
        self.textures.paint(&easel.painter, &shapes);
    }

    fn read_window(&self, ctx: &egui::Context, commands: &mut Vec<Command>) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(Command::Act(Action::Quit));
        }
        // A file that is dropped on a question would take the question away.
        if !self.editor.dialog.as_ref().is_some_and(Dialog::is_modal) {
            commands.extend(
                ctx.input(|input| input.raw.dropped_files.first().map(|file| Command::Open(file.path().into()))),
            );
        }
    }

    fn write_window(&mut self, ctx: &egui::Context) {
        for effect in self.editor.take_effects() {
            match effect {
                Effect::CopyText(text) => ctx.copy_text(text),
                Effect::AskForClipboard => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                Effect::Quit => {
                    self.is_quitting = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
        let mark = if self.editor.workspace.unsaved().next().is_some() { "• " } else { "" };
        let level =
            self.editor.level_file.as_deref().map(|file| format!("{} – ", files::stem(file))).unwrap_or_default();
        let title = format!("{mark}{level}Boxwright");
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// Whether a command is more than what is sent on every frame.
fn is_news(command: &Command) -> bool {
    !matches!(command, Command::Settle | Command::Place(..) | Command::Pointer(_, Pointer::Move(..) | Pointer::Leave))
}

fn lay_out(ui: &mut Ui, desk: &mut Desk) {
    let (old, window) = (desk.editor.preferences.layout, ui.available_size());
    let is_workbench = desk.editor.workbench.is_expanded;
    Panel::top("menus").frame(theme::bar()).show(ui, |ui| bars::menus(ui, desk));
    Panel::bottom("status").frame(theme::bar()).show(ui, |ui| bars::status(ui, desk));

    let side = |panel: Panel, size: u16, least: f32| {
        panel.frame(theme::panel(theme::PANEL)).default_size(size.into()).size_range(least..=least.max(window.x / 3.0))
    };
    let left = side(Panel::left("browser"), old.left, 180.0).show(ui, |ui| browser::show(ui, desk));
    let right =
        side(Panel::right("inspector"), old.right, 300.0).frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
            if is_workbench {
                canvas::corner(ui, desk);
            } else {
                let top = Panel::top("selection").frame(theme::panel(theme::PANEL)).resizable(true);
                top.default_size(206.0)
                    .size_range(80.0..=(window.y / 2.0).max(80.0))
                    .show(ui, |ui| inspector::show(ui, desk));
            }
            CentralPanel::no_frame().frame(theme::panel(theme::PANEL)).show(ui, |ui| sprite::side_panel(ui, desk));
        });
    let lower =
        Panel::bottom("lower").frame(theme::panel(theme::PANEL)).resizable(true).default_size(old.bottom.into());
    let lower = lower.size_range(96.0..=(window.y / 2.0).max(96.0)).show(ui, |ui| {
        ui.take_available_space();
        if is_workbench { sprite::lower_panel(ui, desk) } else { debugger::show(ui, desk) }
    });
    let centre = CentralPanel::no_frame()
        .show(ui, |ui| if is_workbench { sprite::centre(ui, desk) } else { canvas::show(ui, desk) });
    bars::notices(ui.ctx(), desk, centre.response.rect);

    let maximized = ui.input(|input| input.viewport().maximized.unwrap_or(false));
    let [width, height] = if maximized { [old.width, old.height] } else { [window.x as u16, window.y as u16] };
    let [left, right, bottom] = [left.response.rect.width(), right.response.rect.width(), lower.response.rect.height()]
        .map(|size| size.round() as u16);
    let new = WindowLayout { width, height, maximized, left, right, bottom, ..old };
    // Sent first, so that a tab that was clicked in this frame is not put back.
    if new != old {
        desk.commands.insert(0, Command::Layout(new));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
