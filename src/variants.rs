//! Lists the values of an enum without making `strum` a part of the public API.
//!
//! A public enum derives `VariantArray` with `#[strum(crate = "crate::variants")]`, and so gets this trait instead.

pub trait VariantArray: Sized + 'static {
    const VARIANTS: &'static [Self];
}

impl<T: strum::VariantArray> VariantArray for T {
    const VARIANTS: &'static [Self] = <T as strum::VariantArray>::VARIANTS;
}
