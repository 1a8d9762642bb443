//! Play-testers' attempts over their level: where they spent their time, where they lost, and what they said.

use super::{Label, Place, Sketch, palette};
use crate::analysis::attempts::{Pin, SQUARE, Summary};
use crate::geometry::{Rect, Side};

/// A longer note is cut short here, and shown whole in the list.
const MOST_LETTERS: usize = 40;
const MOST_LABELS: usize = 40;

pub fn draw(sketch: &mut Sketch, summary: &Summary, shows_heat: bool) {
    let view = sketch.view;
    let visible = view.visible();
    // By the logarithm, since one tester who stands still would hide all the rest.
    let hottest = (summary.heat.values().copied().max().unwrap_or(0) as f32).ln_1p();
    for (square, &ticks) in summary.heat.iter().filter(|_| shows_heat) {
        let rect = Rect::new(square.x * SQUARE, square.y * SQUARE, SQUARE, SQUARE);
        let heat = (ticks as f32).ln_1p() / hottest;
        if rect.touches(visible) {
            sketch.fill(
                view.area_of(rect),
                if heat < 0.7 { palette::BONUS } else { palette::PATH }.faded(0.08 + 0.45 * heat),
            );
        }
    }
    for group in summary.losses.iter().filter(|group| group.place.touches(visible)).take(MOST_LABELS) {
        for attempt in &group.attempts {
            let frame = Rect { x: attempt.fate.at.x, y: attempt.fate.at.y.min(group.place.bottom()), ..group.place };
            let pos = view.pos(Place::centre_of(frame));
            sketch.cross(pos, 6.0, palette::INK);
            sketch.cross(pos, 5.0, if attempt.is_cured { palette::GOOD } else { palette::BAD });
        }
        let phantoms = group.count(|attempt| attempt.is_phantom);
        let phantoms = if phantoms > 0 { format!(", {phantoms} phantom") } else { String::new() };
        let (text, color) = match group.describe_cure() {
            Some(cure) => (cure, palette::GOOD),
            None => (format!("{} lost{phantoms}", group.attempts.len()), palette::BAD),
        };
        sketch.label(Label::beside(view.area_of(group.place), Side::Top, text, color));
    }
    for (pins, color, quote) in [(&summary.notes, palette::ACCENT, "\""), (&summary.gave_up, palette::WARNING, "")] {
        for Pin { place, text, .. } in pins.iter().filter(|pin| pin.place.touches(visible)).take(MOST_LABELS) {
            let mut short: String =
                text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(MOST_LETTERS).collect();
            short.extend(text.chars().nth(MOST_LETTERS).map(|_| '…'));
            let anchor = view.area_of(*place).middle_of(Side::Bottom);
            sketch.dot(anchor, 5.0, color);
            sketch.label(Label::new(anchor, Side::Bottom, format!("{quote}{short}{quote}"), color));
        }
    }
}
