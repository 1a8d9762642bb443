//! The versions of the file format. Nothing else knows their numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u32);

impl Version {
    pub const FIRST: Self = Self(1);
    pub const SECOND: Self = Self(2);
    /// The reader takes every version up to this one, and any field in any of them.
    pub const NEWEST: Self = Self::SECOND;

    pub fn number(self) -> f64 {
        self.0.into()
    }

    /// Says why a file with this number cannot be read.
    pub fn check(number: f64) -> Result<(), String> {
        let newest = Self::NEWEST.number();
        if number > newest {
            return Err(format!("version {number} is from a newer Boxwright; this one reads up to version {newest}"));
        }
        if number < Self::FIRST.number() || number.fract() != 0.0 {
            return Err(format!("there is no version {number}; the first is 1"));
        }
        Ok(())
    }
}
