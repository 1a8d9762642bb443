//! Roles from the names that real maps use.

use super::Meaning;
use super::neutral::{LabelKind, Labels};
use crate::model::BoxKind;

/// The first row that has one of a name's words wins, so that "bg_walls" is no wall and "enemy spawn" no start.
const WORDS: [(&str, Meaning); 10] = [
    ("bg background back foreground fg parallax sky cloud deco decor decoration", Meaning::Scenery),
    ("ladder water shadow shading", Meaning::Scenery),
    ("virus viruses enemy enemies mob monster spike lava saw acid trap", Meaning::Virus),
    ("hazard death deadly kill damage danger donttouch", Meaning::Virus),
    ("oneway solidtop semisolid jumpthrough jumpthru ledge", Meaning::OneWay),
    ("solid collision collider collides collidable", Meaning::Solid),
    ("platform ground floor wall terrain dirt stone brick", Meaning::Solid),
    ("exit goal finish", Meaning::Goal),
    ("coin item pickup gem diamond collectible collectable chest present treasure", Meaning::Pickup),
    ("hero player spawn start playerstart", Meaning::Start),
];

/// A "hitbox" is often the attack, so it is left as a custom box.
const SLICE_WORDS: [(&str, BoxKind); 6] = [
    ("hurt hurtbox death deathbox", BoxKind::Death),
    ("feet foot", BoxKind::Feet),
    ("head", BoxKind::Head),
    ("left", BoxKind::Left),
    ("right", BoxKind::Right),
    ("bonus graze", BoxKind::Bonus),
];

const CHARACTERS: [(&str, Meaning); 6] = [
    ("#X█", Meaning::Solid),
    ("=-_", Meaning::OneWay),
    ("^!*", Meaning::Virus),
    ("oO$", Meaning::Pickup),
    ("P@S", Meaning::Start),
    ("GE", Meaning::Goal),
];

/// The first of the labels that suggests a role, and that role.
pub fn guess(labels: &Labels) -> Option<(&str, Meaning)> {
    let suggests = |place: usize, name: &str| match labels.kind {
        LabelKind::Decoration => None,
        LabelKind::Character => CHARACTERS.into_iter().find(|(set, _)| set.contains(name)).map(|(_, meaning)| meaning),
        LabelKind::Slice => look_up(SLICE_WORDS, name).map(Meaning::Box),
        _ if place < labels.numbers.len() => None,
        _ if labels.properties.iter().chain(&labels.layer_properties).any(|p| p.text() == name) => of_property(name),
        LabelKind::Shape => None,
        _ if labels.class.as_deref() == Some(name) && name.eq_ignore_ascii_case("platform") => Some(Meaning::OneWay),
        _ => look_up(WORDS, name),
    };
    labels.in_order().enumerate().find_map(|(place, name)| Some((name, suggests(place, name)?)))
}

fn of_property(property: &str) -> Option<Meaning> {
    match property.to_lowercase().split_once(':')? {
        ("bodytype", "static") => Some(Meaning::Solid),
        ("type" | "class" | "kind" | "role" | "collision", value) if value != "true" => look_up(WORDS, value),
        (name, "true") => look_up(WORDS, name),
        _ => None,
    }
}

fn look_up<T>(table: impl IntoIterator<Item = (&'static str, T)>, name: &str) -> Option<T> {
    let words = words(name);
    let has = |known: &str| words.iter().any(|word| word == known || word.strip_suffix('s') == Some(known));
    table.into_iter().find(|(known, _)| known.split(' ').any(has)).map(|(_, meaning)| meaning)
}

/// The words of a name in lower case, split at `camelCase` too, and each pair of neighbours run together.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars().filter(|c| !matches!(c, '\'' | '’')) {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        after_lower = c.is_lowercase();
    }
    let single: Vec<_> = spaced.split_whitespace().collect();
    single.windows(2).map(<[&str]>::concat).chain(single.iter().map(ToString::to_string)).collect()
}
