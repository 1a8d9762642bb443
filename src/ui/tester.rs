//! The play-tester's window.

use eframe::egui::{self, Color32, Event, Key, Ui, ViewportCommand};

use super::keyboard::GameKeys;
use super::paint::{Textures, to_area};
use super::theme;
use crate::editor::Tester;
use crate::tasks::gamepad::{Gamepads, PadEvent};

pub struct TesterApp {
    tester: Tester,
    textures: Textures,
    keys: GameKeys,
    pub(super) gamepads: Gamepads,
    /// When the last frame was, if the game was moving then.
    last_frame: Option<f64>,
    title: String,
}

impl TesterApp {
    pub fn new(ctx: &egui::Context, tester: Tester, gamepads: Gamepads) -> Self {
        theme::install(ctx);
        Self {
            tester,
            textures: Textures::default(),
            keys: GameKeys::default(),
            gamepads,
            last_frame: None,
            title: String::new(),
        }
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let game = &mut self.tester.game;
        let wanted = (!game.is_paused).then(|| game.input.bindings.clone());
        self.keys.take(ui.ctx(), wanted.as_ref(), |key, is_down| game.input.set(key, is_down));
        for event in self.gamepads.poll(ui.input(|input| input.focused)) {
            match event {
                PadEvent::Held(buttons) => game.input.set_pad(buttons),
                PadEvent::Start => game.is_paused ^= true,
            }
        }
        let now = ui.input(|input| input.time);
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event {
                match key {
                    Key::R => game.restart(),
                    Key::F5 if modifiers.shift => game.restart(),
                    Key::Escape | Key::P | Key::F5 => game.is_paused ^= true,
                    Key::B => game.shows_overlays ^= true,
                    Key::Q if modifiers.command => ui.send_viewport_cmd(ViewportCommand::Close),
                    _ => {}
                }
            }
        }
        let seconds = self.last_frame.map_or(0.0, |last| now - last);
        self.tester.advance(seconds);
        let game = &mut self.tester.game;
        self.last_frame = game.is_moving().then_some(now);
        if game.is_moving() {
            ui.request_repaint();
        }

        let window = ui.max_rect();
        ui.painter().rect_filled(window, 0.0, Color32::BLACK);
        self.textures.paint(ui.painter(), &game.draw(to_area(window), ui.pixels_per_point(), seconds));
        self.textures.forget_unused();
        if self.title != game.title() {
            self.title = game.title();
            ui.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }
}

impl eframe::App for TesterApp {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.tester.keep_attempt();
    }
}
