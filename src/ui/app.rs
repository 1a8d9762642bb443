//! One frame of the editor's window: read the input, lay out the panels, apply their commands, paint.

use eframe::egui::{self, CentralPanel, Frame, Panel, Ui, ViewportCommand};

use super::context::PlacedPane;
use super::dialogs::Dialogs;
use super::keyboard::{self, GameKeys, KeyOwner};
use super::paint::Textures;
use super::{PanelContext, bars, browser, canvas, debugger, gamepad, inspector, sprite, theme, tiles};
use crate::editor::{Action, Command, Editor, Effect, Pane, Pointer, Tool, WindowLayout};
use crate::files;
use crate::tasks::gamepad::Gamepads;

const WORKBENCH_HEIGHT: f32 = 250.0;

pub struct App {
    editor: Editor,
    textures: Textures,
    dialogs: Dialogs,
    game_keys: GameKeys,
    key_owner: KeyOwner,
    gamepads: Gamepads,
    system_dialog: Option<rfd::AsyncFileDialog>,
    title: String,
    is_quitting: bool,
}

impl App {
    /// It needs nothing outside its window: it hears no gamepad, and has its own file dialog.
    pub fn new(ctx: &egui::Context, editor: Editor) -> Self {
        theme::install(ctx);
        Self {
            editor,
            textures: Textures::default(),
            dialogs: Dialogs::default(),
            game_keys: GameKeys::default(),
            key_owner: KeyOwner::default(),
            gamepads: Gamepads::default(),
            system_dialog: None,
            title: String::new(),
            is_quitting: false,
        }
    }

    /// With this computer's gamepads and file dialog.
    pub fn on_desktop(window: &eframe::CreationContext, editor: Editor) -> Self {
        Self {
            gamepads: gamepad::connect(&window.egui_ctx),
            system_dialog: Some(rfd::AsyncFileDialog::new().set_parent(window)),
            ..Self::new(&window.egui_ctx, editor)
        }
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    #[cfg(test)]
    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }

    #[cfg(test)]
    pub fn gamepads(&self) -> &Gamepads {
        &self.gamepads
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let mut commands = Vec::new();
        let mut panes = Vec::new();
        self.read_window(&ctx, &mut commands);
        keyboard::read(&ctx, &self.editor, self.key_owner, &mut self.game_keys, &mut commands);
        gamepad::read(&ctx, &self.gamepads, self.key_owner, &mut commands);
        let mut cx = PanelContext {
            editor: &self.editor,
            commands: &mut commands,
            textures: &mut self.textures,
            panes: &mut panes,
            system_dialog: self.system_dialog.as_ref(),
        };
        lay_out(ui, &mut cx);
        self.dialogs.show(&ctx, &mut cx);

        let is_typing = ctx.text_edit_focused();
        if !is_typing && ctx.input(|input| !input.pointer.any_down() && input.keys_down.is_empty()) {
            commands.push(Command::Settle);
        }
        // The panels were laid out before these commands, so they need one more frame to show them.
        let has_news = commands.iter().any(is_news);
        let before = self.fingerprint();
        for command in commands {
            self.editor.apply(command);
        }
        let now = ctx.input(|input| input.time);
        let due = self.editor.update(now);
        match due {
            _ if has_news || before != self.fingerprint() => ctx.request_repaint(),
            Some(due) => ctx.request_repaint_after_secs((due - now).max(0.0) as f32),
            None => {}
        }
        for placed in &panes {
            self.paint(placed);
        }
        self.textures.forget_unused();
        self.write_window(&ctx);

        let is_asking = self.editor.project.is_asking();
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
            editor.answers.solver.fresh().is_some(),
            editor.answers.advice.route.is_busy(),
            editor.answers.advice.remedies.is_busy(),
            editor.answers.advice.traps.is_busy(),
            editor.answers.report.is_busy(),
            editor.answers.at_risk.is_busy(),
            editor.duel.map.is_busy(),
            editor.session.mode(),
        );
        (
            editor.documents().generation,
            editor.session.generation,
            editor.documents().history.done(),
            editor.project.dialog.is_some(),
            editor.notices.all().len(),
            busy,
        )
    }

    fn paint(&mut self, placed: &PlacedPane) {
        let shapes = match placed.pane {
            Pane::Level => self.editor.canvas_picture().draw(),
            Pane::Sprite => self.editor.workbench.draw(&self.editor.preferences),
            Pane::World => self.editor.world_picture(),
            Pane::Lab => self.editor.lab.draw(self.editor.documents().sprites()),
        };
        self.textures.paint(&placed.painter, &shapes);
    }

    fn read_window(&self, ctx: &egui::Context, commands: &mut Vec<Command>) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(Command::Act(Action::Quit));
        }
        // A file that is dropped on a question would take the question away.
        if !self.editor.project.is_asking() {
            let dropped =
                ctx.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().into())));
            commands.extend(Command::for_dropped(dropped));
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
        let mark = if self.editor.documents().has_unsaved() { "• " } else { "" };
        let level =
            self.editor.documents().level_file().map(|file| format!("{} – ", files::stem(file))).unwrap_or_default();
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

fn lay_out(ui: &mut Ui, cx: &mut PanelContext) {
    let old = cx.editor.preferences.layout;
    let window = ui.available_size();
    let is_workbench = cx.editor.workbench.is_expanded;
    let is_world = cx.editor.world.is_open;
    Panel::top("menus").frame(theme::bar()).show(ui, |ui| bars::menus(ui, cx));
    Panel::bottom("status").frame(theme::bar()).show(ui, |ui| bars::status(ui, cx));

    let side = |panel: Panel, size: u16, least: f32| {
        panel.frame(theme::panel(theme::PANEL)).default_size(size.into()).size_range(least..=least.max(window.x / 3.0))
    };
    let left = side(Panel::left("browser"), old.left, 180.0).show(ui, |ui| browser::show(ui, cx));
    let right = side(Panel::right("inspector"), old.right, 300.0).frame(Frame::new().fill(theme::PANEL));
    let right = right.show(ui, |ui| right_panel(ui, cx, window.y));
    // The workbench's lower panel needs more room, and keeps a height of its own.
    let (name, height) = if is_workbench { ("workbench", WORKBENCH_HEIGHT) } else { ("lower", old.bottom.into()) };
    let lower = Panel::bottom(name).frame(theme::panel(theme::PANEL)).resizable(true).default_size(height);
    let is_sheet = is_workbench && cx.editor.workbench.is_on_tileset();
    let has_lower = !is_world && !is_sheet;
    let lower = has_lower.then(|| {
        lower.size_range(96.0..=(window.y / 2.0).max(96.0)).show(ui, |ui| {
            ui.take_available_space();
            if is_workbench { sprite::lower_panel(ui, cx) } else { debugger::show(ui, cx) }
        })
    });
    let centre = CentralPanel::no_frame().show(ui, |ui| match (is_workbench, is_world) {
        (true, _) => sprite::centre(ui, cx),
        (false, true) => canvas::world(ui, cx),
        (false, false) => canvas::show(ui, cx),
    });
    bars::notices(ui.ctx(), cx, centre.response.rect);

    let maximized = ui.input(|input| input.viewport().maximized.unwrap_or(false));
    let [width, height] = if maximized { [old.width, old.height] } else { [window.x as u16, window.y as u16] };
    let [left, right] = [left.response.rect, right.response.rect].map(|rect| rect.width().round() as u16);
    let bottom =
        lower.filter(|_| !is_workbench).map_or(old.bottom, |lower| lower.response.rect.height().round() as u16);
    let new = WindowLayout { width, height, maximized, left, right, bottom, ..old };
    // Sent first, so that a tab that was clicked in this frame is not put back.
    if new != old {
        cx.commands.insert(0, Command::Layout(new));
    }
}

/// The selection over the sprite, or what the tool in hand paints with.
fn right_panel(ui: &mut Ui, cx: &mut PanelContext, window_height: f32) {
    let is_workbench = cx.editor.workbench.is_expanded;
    let tool = (!is_workbench && !cx.editor.world.is_open).then_some(cx.editor.tools.tool);
    if is_workbench {
        canvas::corner(ui, cx);
    } else {
        let top = Panel::top("selection").frame(theme::panel(theme::PANEL)).resizable(true);
        top.default_size(206.0).size_range(80.0..=(window_height / 2.0).max(80.0)).show(ui, |ui| {
            if tool == Some(Tool::Tile) { tiles::layers::show(ui, cx) } else { inspector::show(ui, cx) }
        });
    }
    CentralPanel::no_frame().frame(theme::panel(theme::PANEL)).show(ui, |ui| match tool {
        Some(Tool::Tile) => tiles::palette::show(ui, cx),
        Some(Tool::Scenery) => tiles::palette::props(ui, cx),
        _ => sprite::side_panel(ui, cx),
    });
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
