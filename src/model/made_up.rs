//! What an import had to invent for a level. A verdict that rests on it says so, until the designer confirms it.

use strum::{IntoStaticStr, VariantArray};

use super::{Named, Settings};

/// It is one of the level's props, so that the level may stay in format 1.
pub const MADE_UP_PROP: &str = "boxwright:made-up";

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum MadeUp {
    Floor,
    Start,
    Goal,
    Player,
}

impl Settings {
    pub(crate) fn made_up(&self) -> Vec<MadeUp> {
        self.props.get(MADE_UP_PROP).into_iter().flat_map(|list| list.split(", ")).filter_map(MadeUp::named).collect()
    }

    pub(crate) fn set_made_up(&mut self, is_made_up: impl Fn(MadeUp) -> bool) {
        let list =
            MadeUp::ALL.iter().filter(|&&part| is_made_up(part)).map(|part| part.name()).collect::<Vec<_>>().join(", ");
        if list.is_empty() {
            self.props.remove(MADE_UP_PROP);
        } else {
            self.props.insert(MADE_UP_PROP.into(), list);
        }
    }

    /// "a made-up floor, goal and player".
    pub(crate) fn describe_made_up(&self) -> Option<String> {
        let names: Vec<_> = self.made_up().into_iter().map(Named::name).collect();
        match names.split_last()? {
            (only, []) => Some(format!("a made-up {only}")),
            (last, rest) => Some(format!("a made-up {} and {last}", rest.join(", "))),
        }
    }
}
