//! Colours.

use std::fmt;

/// An sRGB colour. Its channels are not multiplied by its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    pub(crate) const WHITE: Self = Self::hex(0xFFFFFF);

    pub(crate) fn tinted(self, tint: Self) -> Self {
        let times = |own: u8, other: u8| (u16::from(own) * u16::from(other) / 255) as u8;
        Self { r: times(self.r, tint.r), g: times(self.g, tint.g), b: times(self.b, tint.b), a: times(self.a, tint.a) }
    }

    /// The opaque colour `0xRRGGBB`.
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: u8::MAX }
    }

    /// Reads `#RRGGBB`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let valid = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| valid).map(Self::hex)
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity) as u8, ..self }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)
    }
}
