//! Boxwright's own properties in an exported map, and the designer's.

use crate::model::{Props, Thing};

/// On the map, its level with no things or cells. On an object, its thing, if that has more to it than Tiled shows.
pub const EXTRAS: &str = "boxwright";
/// On a tile or a tileset: the name of the sprite that it shows, and that sprite.
pub const NAME: &str = "boxwright:name";
pub const SPRITE: &str = "boxwright:sprite";
/// On a tile: the file of its sprite's whole sheet.
pub const SHEET: &str = "boxwright:sheet";
/// On a tile layer: its place in the level that the map carries.
pub const INDEX: &str = "boxwright:layer";

/// Tiled keeps a file's path right when the map is saved elsewhere.
pub fn property_type(name: &str) -> &'static str {
    if name == SHEET { "file" } else { "string" }
}

fn fits_xml(c: char) -> bool {
    matches!(c, '\n' | '\t') || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'))
}

/// With a mark in place of each character that XML cannot hold.
pub fn legible(text: &str) -> String {
    text.replace(|c| !fits_xml(c), "\u{fffd}")
}

/// Whether a designer's value survives as a Tiled property. Those that do not travel in the RON.
fn is_plain(name: &str, value: &str) -> bool {
    !name.is_empty()
        && !name.starts_with(EXTRAS)
        && name.chars().chain(value.chars()).all(fits_xml)
        && (value.is_empty() || !value.trim().is_empty())
}

fn only(props: &Props, wanted: impl Fn(&str, &str) -> bool) -> Props {
    props
        .iter()
        .filter(|(name, value)| wanted(name, value))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

pub fn plain_props(props: &Props) -> Props {
    only(props, is_plain)
}

pub fn carried_props(props: &Props) -> Props {
    only(props, |name, value| !is_plain(name, value))
}

/// Of the properties that were read, the designer's.
pub fn own_props(props: &Props) -> Props {
    only(props, |name, _| !name.starts_with(EXTRAS))
}

/// Adds the designer's properties among those that were read.
pub fn add_own_props(thing: &mut Thing, props: &Props) {
    thing.set_props(thing.props().clone().into_iter().chain(own_props(props)).collect());
}

pub fn without_plain_props(thing: &Thing) -> Thing {
    let mut thing = thing.clone();
    thing.set_props(carried_props(thing.props()));
    thing
}
