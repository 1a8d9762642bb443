//! Fixed-point distances, so that a tick needs no floating point.

use std::ops::{Add, Mul, Neg, Sub};

/// A distance or a speed in 1/256 px.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subpixels(pub i32);

impl Subpixels {
    pub const ZERO: Self = Self(0);
    pub const PER_PIXEL: i32 = 256;

    pub fn nearest(pixels: f64) -> Self {
        Self((pixels * f64::from(Self::PER_PIXEL)).round() as i32)
    }

    pub fn pixels(self) -> f64 {
        f64::from(self.0) / f64::from(Self::PER_PIXEL)
    }

    /// The most whole pixels that this speed can cover in a tick.
    pub fn ceil(self) -> i32 {
        (self.0.abs() + Self::PER_PIXEL - 1) / Self::PER_PIXEL
    }

    /// Adds `speed` to this remainder and takes out the whole pixels, toward zero so that left and right behave alike.
    pub fn advance(&mut self, speed: Self) -> i32 {
        let total = self.0 + speed.0;
        self.0 = total % Self::PER_PIXEL;
        total / Self::PER_PIXEL
    }

    /// Moves toward `target` by at most `step`.
    pub fn toward(self, target: Self, step: Self) -> Self {
        target.clamp(self - step, self + step)
    }

    /// Multiplies by a share, where 256 is the whole.
    pub fn scaled(self, share: Self) -> Self {
        Self((i64::from(self.0) * i64::from(share.0) / i64::from(Self::PER_PIXEL)) as i32)
    }
}

impl Add for Subpixels {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Subpixels {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Subpixels {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times)
    }
}

impl Neg for Subpixels {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
