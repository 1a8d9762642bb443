//! Whatever dialog the editor has open.

mod controls;
mod export;
mod file_picker;
mod generate;
mod help;
mod import;
mod import_preview;
mod lab;
mod matching;
mod new_sprite;
mod questions;
mod sweep;

use eframe::egui::{self, Align, Button, Layout, Ui};

use self::file_picker::FilePicker;
use super::{PanelContext, theme};
use crate::editor::{Command, Dialog, Reply};

#[derive(Default)]
pub struct Dialogs {
    picker: FilePicker,
    /// Counts the times that a dialog has closed, so that the next starts with nothing typed.
    closed: u64,
}

impl PanelContext<'_> {
    fn reply(&mut self, reply: Reply) {
        self.send(Command::Reply(reply));
    }
}

impl Dialogs {
    pub fn show(&mut self, ctx: &egui::Context, cx: &mut PanelContext) {
        let Some(dialog) = &cx.editor.project.dialog else {
            self.closed += 1;
            self.picker = FilePicker::default();
            return;
        };
        let width = match dialog {
            Dialog::Pick(purpose) => return self.picker.show(ctx, cx, *purpose),
            Dialog::Sweep => return sweep::show(ctx, cx),
            Dialog::Keys => 1080.0,
            Dialog::Import(_) | Dialog::Lab => 860.0,
            Dialog::Match if cx.editor.trace.is_some() => 860.0,
            Dialog::NewSprite(_) => 620.0,
            Dialog::Export(_) => 480.0,
            _ => 420.0,
        };
        let id = egui::Id::new(("dialog", std::mem::discriminant(dialog)));
        let mut modal = egui::Modal::new(id)
            .backdrop_color(egui::Color32::from_black_alpha(130))
            .frame(egui::Frame::window(&ctx.global_style()));
        if matches!(dialog, Dialog::Palette) {
            modal = modal.area(egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
        }
        let response = modal.show(ctx, |ui| {
            ui.set_width(f32::min(width, ctx.content_rect().width() - 50.0));
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.push_id(self.closed, |ui| match dialog {
                Dialog::NewSprite(draft) => new_sprite::show(ui, cx, draft),
                Dialog::Import(draft) => import::show(ui, cx, draft),
                Dialog::Generate => generate::show(ui, cx),
                Dialog::Export(choices) => export::show(ui, cx, choices),
                Dialog::Match => matching::show(ui, cx),
                Dialog::Palette => help::palette(ui, cx),
                Dialog::Keys => help::keys(ui, cx),
                Dialog::Controls => controls::show(ui, cx),
                Dialog::Lab => lab::show(ui, cx),
                question => questions::show(ui, cx, question),
            });
        });
        // A stray click beside a question must not answer it.
        let is_light = matches!(dialog, Dialog::Palette | Dialog::Keys);
        let is_escaped = !response.any_popup_open && ctx.input(|input| input.key_pressed(egui::Key::Escape));
        if is_escaped || (is_light && response.backdrop_response.clicked()) {
            cx.reply(Reply::Cancel);
        }
    }
}

/// The buttons at the foot of a dialog, from the right. The first is the one offered, and is off if it has no reply.
fn buttons<const N: usize>(ui: &mut Ui, cx: &mut PanelContext, buttons: [(&str, Option<Reply>); N]) {
    ui.add_space(6.0);
    ui.horizontal(|ui| buttons_from_the_right(ui, cx, buttons));
}

fn buttons_from_the_right<const N: usize>(ui: &mut Ui, cx: &mut PanelContext, buttons: [(&str, Option<Reply>); N]) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = BUTTON_PADDING;
        for (count, (title, reply)) in buttons.into_iter().enumerate() {
            let button = Button::new(title).fill(if count == 0 { theme::SELECTED } else { theme::RAISED });
            let response = ui.add_enabled(reply.is_some(), button);
            // Enter takes the offered one, unless it has been used to press or leave some control.
            let is_entered = count == 0
                && ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if let Some(reply) = reply
                && (response.clicked() || is_entered)
            {
                cx.reply(reply);
            }
        }
    });
}

/// A foot with Close at its right, and at its left a button that leaves the dialog open or leads on. Says whether that
/// was clicked.
fn close_or(ui: &mut Ui, cx: &mut PanelContext, title: &str) -> bool {
    ui.add_space(6.0);
    let foot = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = BUTTON_PADDING;
        let is_clicked = ui.button(title).clicked();
        buttons_from_the_right(ui, cx, [("Close", Some(Reply::Cancel))]);
        is_clicked
    });
    foot.inner
}

const BUTTON_PADDING: egui::Vec2 = egui::vec2(12.0, 4.0);
const CANCEL: (&str, Option<Reply>) = ("Cancel", Some(Reply::Cancel));

fn complaint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(egui::RichText::new(text).color(theme::BAD)).wrap());
}
