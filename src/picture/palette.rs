//! The colours of overlays. Those of boxes are Okabe and Ito's, which colour-blind people can tell apart.

use crate::model::{BoxKind, Color};

pub const FEET: Color = Color::hex(0x56B4E9);
pub const DEATH: Color = Color::hex(0xD55E00);
pub const BONUS: Color = Color::hex(0xF0E442);
pub const HEAD: Color = Color::hex(0xCC79A7);
pub const SIDES: Color = Color::hex(0xFFFFFF);
pub const PLATFORM: Color = Color::hex(0x0072B2);
pub const CUSTOM: Color = Color::hex(0x009E73);
pub const ATTACK: Color = Color::hex(0xE69F00);
pub const PATH: Color = Color::hex(0xE69F00);

/// Outlines, and the ground of labels.
pub const INK: Color = Color::hex(0x0B0A16);
/// Behind a level that names no sky.
pub const SKY: Color = Color::hex(0x1A1B33);
/// Round a level.
pub const VOID: Color = Color::hex(0x0E0D1C);
pub const TEXT: Color = Color::hex(0xE6EBF8);
pub const FAINT: Color = Color::hex(0x939FC6);
/// What is selected, or about to be placed.
pub const ACCENT: Color = Color::hex(0x3FE0D0);
pub const GOOD: Color = Color::hex(0x7BE04A);
pub const BAD: Color = Color::hex(0xFF6B6B);
pub const WARNING: Color = Color::hex(0xFFC84A);
/// Guides, measures and phantom pixels.
pub const GUIDE: Color = Color::hex(0xFF6AC1);

pub fn of(kind: &BoxKind) -> Color {
    match kind {
        BoxKind::Feet => FEET,
        BoxKind::Head => HEAD,
        BoxKind::Left | BoxKind::Right => SIDES,
        BoxKind::Death => DEATH,
        BoxKind::Bonus => BONUS,
        BoxKind::Attack => ATTACK,
        BoxKind::Custom(_) => CUSTOM,
    }
}
