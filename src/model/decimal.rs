//! Numbers with a fraction.

use crate::geometry::Subpixels;

/// A number as the designer wrote it. The game uses it rounded to the nearest 1/256.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    written: f64,
    rounded: Subpixels,
}

impl Decimal {
    pub(crate) fn new(written: f64) -> Self {
        // Adding zero turns -0.0 into 0.0.
        Self { written: written + 0.0, rounded: Subpixels::nearest(written) }
    }

    /// The number as written.
    pub fn get(self) -> f64 {
        self.written
    }

    pub(crate) fn fixed(self) -> Subpixels {
        self.rounded
    }
}
