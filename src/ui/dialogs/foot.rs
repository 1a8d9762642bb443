//! The row of buttons that ends a dialog.

use eframe::egui::{self, Button, Ui};

use crate::editor::Reply;
use crate::ui::widgets::from_the_right;
use crate::ui::{PanelContext, theme};

pub const CANCEL: (&str, Option<Reply>) = ("Cancel", Some(Reply::Cancel));
pub const CLOSE: (&str, Option<Reply>) = ("Close", Some(Reply::Cancel));
const BUTTON_PADDING: egui::Vec2 = egui::vec2(12.0, 4.0);

/// The buttons at the foot of a dialog, from the right. The first is the one offered, and is off if it has no reply.
pub fn buttons<const N: usize>(ui: &mut Ui, cx: &mut PanelContext, buttons: [(&str, Option<Reply>); N]) {
    ui.add_space(6.0);
    ui.horizontal(|ui| buttons_from_the_right(ui, cx, buttons));
}

fn buttons_from_the_right<const N: usize>(ui: &mut Ui, cx: &mut PanelContext, buttons: [(&str, Option<Reply>); N]) {
    from_the_right(ui, |ui| {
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
pub fn close_or(ui: &mut Ui, cx: &mut PanelContext, title: &str) -> bool {
    ui.add_space(6.0);
    let foot = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = BUTTON_PADDING;
        let is_clicked = ui.button(title).clicked();
        buttons_from_the_right(ui, cx, [CLOSE]);
        is_clicked
    });
    foot.inner
}
