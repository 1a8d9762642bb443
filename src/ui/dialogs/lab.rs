//! The collision lab's words and numbers.

use eframe::egui::{self, RichText, Ui, vec2};

use super::foot::{CLOSE, buttons};
use crate::editor::{Command, Lab, Pane, Which};
use crate::geometry::{Side, centre_test};
use crate::model::Named;
use crate::ui::widgets::{complaint, note, pick};
use crate::ui::{PanelContext, pane, theme};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.heading("Collision lab");
    note(
        ui,
        "Drag either rectangle, or its edges. Drag the dashed one, or across empty space, to draw the move that brought the mover there.",
    );
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            pane::show(ui, cx, Pane::Lab, vec2(488.0, 372.0));
            ui.horizontal(|ui| {
                for &which in Which::ALL {
                    sprite_field(ui, cx, which);
                }
            });
        });
        ui.add_space(8.0);
        ui.vertical(|ui| tests(ui, &cx.editor.lab));
    });
    buttons(ui, cx, [CLOSE]);
}

fn sprite_field(ui: &mut Ui, cx: &mut PanelContext, which: Which) {
    let name = which.name();
    let editor = cx.editor;
    let small = editor.documents().sprites().iter().filter(|(_, sprite)| sprite.size.w.max(sprite.size.h) <= 256);
    let options = || {
        [(None, "a rectangle".into())].into_iter().chain(small.map(|(name, _)| (Some(name.clone()), name.to_string())))
    };
    ui.weak(name);
    if let Some(sprite) =
        pick(ui, name, editor.lab.get(which).sprite.as_deref().unwrap_or("a rectangle"), 130.0, options)
    {
        cx.send(Command::LabSprite(which, sprite));
    }
}

fn tests(ui: &mut Ui, lab: &Lab) {
    let [mover, obstacle] = [lab.mover.rect, lab.obstacle.rect];
    let numbers = centre_test(mover, obstacle);
    let centre = mover.side_of(obstacle);
    let swept = lab.swept_side();
    let dx = numbers.dx.abs();
    let dy = numbers.dy.abs();
    let w = numbers.w;
    let h = numbers.h;
    let yes_or_no = |yes: bool| if yes { ("yes", theme::GOOD) } else { ("no", theme::FAINT) };
    let side = |side: Option<Side>| {
        side.map_or(("none", theme::FAINT), |side| (side.name(), theme::color(Lab::side_color(side))))
    };
    let at_most = |a, b| format!("{a} {} {b}", if a <= b { "≤" } else { ">" });
    let under = |a, b| format!("{a} {} {b}", if a < b { "<" } else { "≥" });
    ui.spacing_mut().item_spacing.y = 3.0;

    note(
        ui,
        "dx and dy are twice the distance between the centres, so that an odd size loses no half pixel. W and H are the two widths, and the two heights, added up.",
    );
    ui.monospace(format!("dx {}  dy {}  W {w}  H {h}", numbers.dx, numbers.dy));
    test(
        ui,
        "1. Touching",
        yes_or_no(mover.touches(obstacle)),
        "|dx| at most W, and |dy| at most H.",
        &format!("{}, {}", at_most(dx, w), at_most(dy, h)),
    );
    test(
        ui,
        "2. Overlapping",
        yes_or_no(mover.overlaps(obstacle)),
        "The same, but an edge on an edge is not enough.",
        &format!("{}, {}", under(dx, w), under(dy, h)),
    );
    let p = numbers.p();
    let q = numbers.q();
    let wedges = "Which of the four wedges holds the mover's centre? With p = W·dy and q = H·dx, it compares p with q and with -q.";
    test(ui, "3. Centre test", side(centre), wedges, &format!("{}, {}", at_most(p, q), at_most(p, -q)));
    test(ui, "The continuous test", side(swept), "Which side did the move come in by? This is what the game uses.", "");
    if swept != centre {
        let why = if centre.is_none() {
            "The mover went clean through, and only the continuous test saw it."
        } else {
            "They differ: the centre test knows where the mover ended up, but not how it came."
        };
        complaint(ui, why);
    }
}

fn test(ui: &mut Ui, title: &str, (answer, color): (&str, egui::Color32), rule: &str, working: &str) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{title}:")).size(14.0));
        ui.label(RichText::new(answer).size(14.0).color(color));
    });
    note(ui, rule);
    if !working.is_empty() {
        ui.monospace(working);
    }
}
