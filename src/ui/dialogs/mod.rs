//! Whatever dialog the editor has open.

mod controls;
mod export;
mod file_picker;
mod foot;
mod generate;
mod help;
mod import;
mod import_preview;
mod lab;
mod matching;
mod new_sprite;
mod plots;
mod questions;
mod sweep;

use eframe::egui;

use self::file_picker::FilePicker;
use super::PanelContext;
use crate::editor::{Dialog, Reply};

#[derive(Default)]
pub struct Dialogs {
    picker: FilePicker,
    /// Rises on every frame with no dialog, so that the next starts with nothing typed.
    closed: u64,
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
