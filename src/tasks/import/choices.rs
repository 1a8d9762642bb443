//! What the designer chooses for an import.

use crate::model::Name;
use crate::model::link::Casting;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// These add to the meanings that the project's links already have.
    pub casting: Casting,
    pub player: Option<Name>,
    pub overwrite: bool,
    pub link: bool,
}
