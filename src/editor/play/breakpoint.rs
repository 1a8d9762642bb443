//! Contacts to pause on.

use crate::game::{ContactSpan, Part};
use crate::geometry::Side;
use crate::model::{Layer, ThingId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Anything,
    Any(Layer),
    Only(ThingId),
}

/// Picks out contacts, for pausing or for the log. What is `None` matches all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Breakpoint {
    pub part: Option<Part>,
    pub target: Target,
    pub side: Option<Side>,
}

impl Breakpoint {
    pub fn matches(self, span: &ContactSpan) -> bool {
        let is_target = match self.target {
            Target::Anything => true,
            Target::Any(layer) => span.layer == layer,
            Target::Only(thing) => span.thing == thing,
        };
        is_target && self.part.is_none_or(|part| part == span.part) && self.side.is_none_or(|side| side == span.side)
    }
}
