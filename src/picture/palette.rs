//! The colours of overlays. Those of boxes are Okabe and Ito's, which colour-blind people can tell apart.

use crate::model::{BoxKind, Color};

pub const FEET: Color = Color::hex(0x56_B4_E9);
pub const DEATH: Color = Color::hex(0xD5_5E_00);
pub const BONUS: Color = Color::hex(0xF0_E4_42);
pub const HEAD: Color = Color::hex(0xCC_79_A7);
pub const SIDES: Color = Color::hex(0xFF_FF_FF);
pub const PLATFORM: Color = Color::hex(0x00_72_B2);
pub const CUSTOM: Color = Color::hex(0x00_9E_73);
pub const PATH: Color = Color::hex(0xE6_9F_00);

/// Outlines, and the ground of labels.
pub const INK: Color = Color::hex(0x0B_0A_16);
/// Behind a level that names no sky.
pub const SKY: Color = Color::hex(0x1A_1B_33);
/// Round a level.
pub const VOID: Color = Color::hex(0x0E_0D_1C);
pub const TEXT: Color = Color::hex(0xE6_EB_F8);
pub const FAINT: Color = Color::hex(0x93_9F_C6);
/// What is selected or in hand.
pub const ACCENT: Color = Color::hex(0x3F_E0_D0);
pub const GOOD: Color = Color::hex(0x7B_E0_4A);
pub const BAD: Color = Color::hex(0xFF_6B_6B);
pub const WARNING: Color = Color::hex(0xFF_C8_4A);
/// Guides, measures and phantom pixels.
pub const GUIDE: Color = Color::hex(0xFF_6A_C1);

pub fn of(kind: &BoxKind) -> Color {
    match kind {
        BoxKind::Feet => FEET,
        BoxKind::Head => HEAD,
        BoxKind::Left | BoxKind::Right => SIDES,
        BoxKind::Death => DEATH,
        BoxKind::Bonus => BONUS,
        BoxKind::Custom(_) => CUSTOM,
    }
}
