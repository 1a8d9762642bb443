//! What a part's names and properties say of it.

use super::words::{self, Sense};
use crate::formats::{Labels, Property};
use crate::model::Meaning;

/// Properties that say what a part is by their value.
const KIND_PROPERTIES: [&str; 6] = ["type", "class", "kind", "role", "collision", "userdata"];

#[derive(Clone, Copy, Debug)]
pub struct Clue<'a> {
    pub name: &'a str,
    pub sense: Sense,
}

impl<'a> Clue<'a> {
    fn of(name: &'a str) -> Option<Self> {
        Some(Self { name, sense: Sense::of(name)? })
    }

    /// Whether it says no more than that a part collides.
    pub fn is_generic(self) -> bool {
        self.sense.meaning() == Meaning::Solid
    }

    /// Whether it is harmless in some games and deadly in others.
    pub fn may_kill(self) -> bool {
        matches!(self.sense, Sense::Water | Sense::OneWay)
    }

    /// Whether any other clue says more.
    pub fn is_weak(self) -> bool {
        self.sense >= Sense::Prop
    }
}

/// What a part says of itself. The most specific clue counts, but a player with `damage` is still a player.
pub fn own(labels: &Labels) -> Option<Clue<'_>> {
    let of_class = labels.class.as_deref().and_then(|class| {
        let is_platform = class.eq_ignore_ascii_case("platform");
        if is_platform { Some(Clue { name: class, sense: Sense::OneWay }) } else { Clue::of(class) }
    });
    let names = labels.name.as_deref().and_then(Clue::of).into_iter().chain(of_class);
    let named = most_specific(names.chain(labels.properties.iter().filter_map(of_kind)));
    let flags = || labels.properties.iter().filter_map(|property| Some((property, of_flag(property)?)));
    let collides = flags().any(|(_, clue)| clue.sense == Sense::Collision);
    let flagged = most_specific(flags().map(|(property, clue)| {
        if collides && words::is_platform(property.name()) { Clue { sense: Sense::OneWay, ..clue } } else { clue }
    }));
    match (named, flagged) {
        (Some(named), Some(flagged)) if named.is_generic() || named.is_weak() => most_specific([flagged, named]),
        (Some(named), Some(flagged)) if flagged.sense == Sense::Hazard && named.may_kill() => Some(flagged),
        _ => named.or(flagged),
    }
}

/// What its layer says of it, or else the nearest group round that.
pub fn shared(labels: &Labels) -> Option<Clue<'_>> {
    let marked = labels.layer_properties.iter().filter_map(|property| of_flag(property).or_else(|| of_kind(property)));
    let named = labels.layers.iter().find_map(|name| Clue::of(name));
    match (named, most_specific(marked)) {
        (Some(named), Some(marked)) if marked.is_generic() && named.sense.meaning().is_terrain() => {
            most_specific([marked, named])
        }
        (named, marked) => marked.or(named),
    }
}

/// What its art is called. That says what a thing is, and nothing of terrain: a picture of a wall may be a backdrop.
pub fn hinted(labels: &Labels) -> Option<Clue<'_>> {
    labels.hints.iter().find_map(|hint| Clue::of(hint)).filter(|clue| !clue.is_generic())
}

/// A property of any name whose whole value says how a part collides, such as `loader:damage`. It is the last resort.
pub fn valued(labels: &Labels) -> Option<Clue<'_>> {
    let plain = labels.properties.iter().filter(|property| words::is_one_word(property.value()));
    most_specific(plain.filter_map(|property| {
        let sense = if words::is_platform(property.value()) { Sense::OneWay } else { Sense::of(property.value())? };
        let says_how = matches!(sense, Sense::Hazard | Sense::OneWay | Sense::Collision);
        says_how.then_some(Clue { name: property.text(), sense })
    }))
}

/// The property that says outright that a part is not `meaning`.
pub fn denial(labels: &Labels, meaning: Meaning) -> Option<&Property> {
    let says = |property: &&Property| Sense::of(property.name()).is_some_and(|sense| sense.meaning() == meaning);
    let nearest = labels.properties.iter().chain(&labels.layer_properties).find(says)?;
    ["false", "no", "0"].contains(&nearest.value().to_lowercase().as_str()).then_some(nearest)
}

fn most_specific<'a>(clues: impl IntoIterator<Item = Clue<'a>>) -> Option<Clue<'a>> {
    clues.into_iter().min_by_key(|clue| clue.sense)
}

fn of_kind(property: &Property) -> Option<Clue<'_>> {
    let name = property.name().to_lowercase();
    let sense = match name.as_str() {
        "bodytype" => property.value().eq_ignore_ascii_case("static").then_some(Sense::Collision),
        name => Sense::of(property.value()).filter(|_| KIND_PROPERTIES.contains(&name)),
    };
    Some(Clue { name: property.text(), sense: sense? })
}

/// A property counts by its name if it is on. Only terrain is marked by a number, or by having the property at all.
/// A hazard may say how much it hurts, or which way, as in `spike:up`.
fn of_flag(property: &Property) -> Option<Clue<'_>> {
    let sense = Sense::of(property.name())?;
    let is_on = match property.value().to_lowercase().as_str() {
        "true" | "yes" => true,
        "1" | "" => sense.meaning().is_terrain(),
        "false" | "no" | "none" | "null" | "off" => false,
        _ if sense != Sense::Hazard => false,
        how => how.parse::<f64>().map_or(words::is_one_word(property.name()), |amount| amount > 0.0),
    };
    is_on.then_some(Clue { name: property.text(), sense })
}
