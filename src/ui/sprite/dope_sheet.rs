//! A row for each box and a column for each frame. A box's frames are dragged out like a clip.

use eframe::egui::{self, Align2, FontId, Panel, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::animations;
use crate::analysis::attack::Timing;
use crate::editor::{Command, Editor, SpriteEdit};
use crate::model::{Animation, Hitbox, Sprite};
use crate::picture::palette;
use crate::picture::sprite::Portrait;
use crate::ui::evidence::phantom_color;
use crate::ui::widgets::{faint, pick, remember};
use crate::ui::{PanelContext, theme};

const NAMES_WIDTH: f32 = 68.0;
const COLUMN_WIDTHS: std::ops::RangeInclusive<f32> = 30.0..=96.0;
const PICTURE_HEIGHT: f32 = 44.0;
const CAPTION_HEIGHT: f32 = 15.0;
const ROW_HEIGHT: f32 = 17.0;
const ALL_FRAMES: &str = "all frames";

fn shown<'a>(editor: &'a Editor, sprite: &'a Sprite) -> Option<(&'a String, &'a Animation)> {
    sprite.animations.get_key_value(editor.workbench.sheet.as_ref()?)
}

pub fn controls(ui: &mut Ui, cx: &mut PanelContext, Portrait { sprite, .. }: Portrait) {
    let shown = shown(cx.editor, sprite);
    let names = || {
        [(None, ALL_FRAMES.into())]
            .into_iter()
            .chain(sprite.animations.keys().map(|name| (Some(name.clone()), name.clone())))
    };
    let chosen = pick(ui, "Animation", shown.map_or(ALL_FRAMES, |(name, _)| name), 96.0, names);
    cx.send_any(chosen.map(Command::ShowAnimation));
    let timed = shown.map(|(_, animation)| animation).or(sprite.attack());
    let text = match timed.and_then(|animation| Timing::of(sprite, animation)) {
        Some(timing) => RichText::new(timing.describe()).color(theme::color(palette::ATTACK)),
        None => faint("Drag along a row to give a box frames, or to take them away."),
    };
    ui.add(egui::Label::new(text).truncate());
}

/// Where the columns are, and the frame of each.
struct Columns<'a> {
    left: f32,
    width: f32,
    count: usize,
    animation: Option<&'a Animation>,
}

impl Columns<'_> {
    fn frame(&self, column: usize) -> u32 {
        self.animation.map_or(column as u32, |animation| animation.frames[column])
    }

    fn at(&self, x: f32) -> usize {
        (((x - self.left) / self.width).max(0.0) as usize).min(self.count - 1)
    }

    fn cell(&self, column: usize, row: Rect) -> Rect {
        Rect::from_min_size(pos2(self.left + column as f32 * self.width, row.top()), vec2(self.width, row.height()))
    }

    fn in_sight(&self, ui: &Ui) -> std::ops::RangeInclusive<usize> {
        self.at(ui.clip_rect().left())..=self.at(ui.clip_rect().right())
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait) {
    let frame = egui::Frame::new().inner_margin(egui::Margin { left: 8, ..Default::default() });
    let panel = Panel::right("animations")
        .frame(frame)
        .resizable(false)
        .exact_size((ui.available_width() * 0.36).clamp(200.0, 340.0));
    panel.show(ui, |ui| animations::show(ui, cx, portrait));

    let sprite = portrait.sprite;
    let animation = shown(cx.editor, sprite).map(|(_, animation)| animation);
    let count = animation.map_or(sprite.frame_count() as usize, |animation| animation.frames.len());
    let width = ((ui.available_width() - NAMES_WIDTH - 8.0) / count as f32)
        .floor()
        .clamp(*COLUMN_WIDTHS.start(), *COLUMN_WIDTHS.end());
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let columns = Columns { left: ui.cursor().left() + NAMES_WIDTH, width, count, animation };
        let length = NAMES_WIDTH + width * count as f32;
        let (_, head) = ui.allocate_space(vec2(length, PICTURE_HEIGHT + CAPTION_HEIGHT));
        for column in columns.in_sight(ui) {
            picture(ui, cx, portrait, &columns, column, head);
        }
        // Terrain boxes come last, since every frame has them.
        let mut order: Vec<_> = (0..sprite.boxes.len()).collect();
        order.sort_by_key(|&at| sprite.boxes[at].kind.is_terrain());
        for at in order {
            let (_, row) = ui.allocate_space(vec2(length, ROW_HEIGHT));
            if ui.is_rect_visible(row) {
                ui.push_id(at, |ui| track(ui, cx, portrait, &columns, at, row));
            }
        }
    });
}

fn picture(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait, columns: &Columns, column: usize, head: Rect) {
    let frame = columns.frame(column);
    let cell = columns.cell(column, head).shrink2(vec2(1.0, 0.0));
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(cell).id_salt(("frame", column)));
    let size = vec2(cell.width(), PICTURE_HEIGHT);
    let sprite = portrait.sprite;
    let name = format!("Frame {frame}");
    if cx.picture_button(&mut inside, &name, (sprite, frame), sprite.frame(), size, frame == portrait.frame).clicked() {
        cx.send(Command::ShowFrame(frame));
    }
    let measured = cx.editor.workbench.evidence.frames.iter().find(|measured| measured.frame == frame);
    let phantom = measured.map(|measured| measured.phantom);
    let (text, color) = match phantom {
        Some(share) if columns.width > 70.0 => (format!("{frame}: {:.0}% blank", 100.0 * share), phantom_color(share)),
        _ => (frame.to_string(), phantom.map_or(theme::FAINT, phantom_color)),
    };
    ui.painter().text(cell.center_bottom(), Align2::CENTER_BOTTOM, text, FontId::proportional(11.0), color);
}

/// A drag along a row.
#[derive(Clone)]
struct ClipDrag {
    from: usize,
    before: Hitbox,
    /// A click on the clip of a box that was not selected only selects it.
    only_selects: bool,
}

impl ClipDrag {
    /// From outside a clip it draws one. From a clip's end it pulls that end, and else it rubs frames out.
    fn frames(&self, to: usize, columns: &Columns, frame_count: u32) -> Vec<u32> {
        let has = |column: usize| column < columns.count && self.before.is_in(columns.frame(column));
        // An undo or a reload may have shortened the animation since the press.
        let from = self.from.min(columns.count - 1);
        let next = if to < from { from - 1 } else { from + 1 };
        let behind = if to < from { Some(from + 1) } else { from.checked_sub(1) };
        let (crossed, is_given) = match (has(from), has(next)) {
            (false, _) => (from.min(to)..=from.max(to), true),
            (true, false) if to != from => (from.min(to)..=from.max(to), true),
            // An end that is pushed in stops under the pointer.
            (true, true) if to != from && !behind.is_some_and(has) => {
                (from.min(to + 1)..=from.max(to.max(1) - 1), false)
            }
            (true, _) => (from.min(to)..=from.max(to), false),
        };
        let crossed: Vec<_> = crossed.map(|column| columns.frame(column)).collect();
        (0..frame_count)
            .filter(|frame| if crossed.contains(frame) { is_given } else { self.before.is_in(*frame) })
            .collect()
    }
}

fn track(ui: &mut Ui, cx: &mut PanelContext, portrait: Portrait, columns: &Columns, at: usize, row: Rect) {
    let sprite = portrait.sprite;
    let hitbox = &sprite.boxes[at];
    let name = sprite.box_name(at);
    let is_selected = cx.editor.workbench.selected == Some(at);
    let response = ui.interact(row, ui.id(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("Frames of the {name} box")));

    let color = theme::color(palette::of(&hitbox.kind));
    let painter = ui.painter();
    painter.rect_filled(row, 3.0, if is_selected { theme::SELECTED } else { theme::WELL });
    let names = ui.painter_at(row.with_max_x(columns.left - 2.0));
    names.text(
        row.left_center() + vec2(5.0, 0.0),
        Align2::LEFT_CENTER,
        &name,
        FontId::proportional(12.0),
        color.lerp_to_gamma(theme::TEXT, 0.3),
    );
    let in_sight: Vec<_> = columns.in_sight(ui).collect();
    let has = |column: &usize| hitbox.is_in(columns.frame(*column));
    for clip in in_sight.chunk_by(|a, b| has(a) == has(b)).filter(|clip| has(&clip[0])) {
        let whole = columns.cell(clip[0], row).union(columns.cell(clip[clip.len() - 1], row));
        painter.rect_filled(
            whole.shrink2(vec2(1.5, 2.5)),
            4.0,
            color.gamma_multiply(if hitbox.kind.is_terrain() { 0.25 } else { 0.85 }),
        );
    }
    for &column in &in_sight {
        let cell = columns.cell(column, row);
        painter.vline(cell.left(), row.y_range(), (1.0, theme::PANEL.gamma_multiply(0.6)));
        if columns.frame(column) == portrait.frame {
            painter.rect_filled(cell, 0.0, theme::TEXT.gamma_multiply(0.1));
        }
    }

    remember(ui, "drag", |ui, drag: &mut Option<ClipDrag>| {
        let Some(pointer) = response.interact_pointer_pos() else {
            *drag = None;
            return;
        };
        if !is_selected {
            cx.send(Command::SelectBox(Some(at)));
        }
        let pressed = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        if pressed.x < columns.left || hitbox.kind.is_terrain() {
            return;
        }
        let to = columns.at(pointer.x);
        let drag = drag.get_or_insert_with(|| {
            let from = columns.at(pressed.x);
            ClipDrag { from, before: hitbox.clone(), only_selects: !is_selected && has(&from) }
        });
        cx.send(Command::ShowFrame(columns.frame(to)));

        if response.dragged() || (response.clicked() && !drag.only_selects) {
            let frames = drag.frames(to, columns, sprite.frame_count());
            // A box needs a frame; with none listed it would be in all.
            cx.edit_sprite((!frames.is_empty()).then_some(SpriteEdit::Frames(frames)));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::BoxKind;

    #[test]
    fn a_drag_from_a_column_that_has_since_gone_counts_from_the_last() {
        let animation = Animation::of(vec![4, 5]);
        let columns = Columns { left: 0.0, width: 30.0, count: 2, animation: Some(&animation) };
        let before = Hitbox::new(BoxKind::Death, crate::geometry::Rect::new(0, 0, 8, 8));
        let drag = ClipDrag { from: 3, before, only_selects: false };
        assert_eq!(drag.frames(0, &columns, 6), [0, 1, 2, 3, 4]);
    }
}
