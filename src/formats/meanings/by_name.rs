//! A meaning from names alone: as the designer has given it, or else by the most specific clue.

use super::evidence::{self, Clue};
use super::words::{self, Sense};
use super::{Basis, Decision};
use crate::formats::{LabelKind, Labels};
use crate::model::Meaning;
use crate::model::link::Casting;

/// How a hint is named in a meaning, so that a tileset and a layer of one name are told apart.
pub const HINT: &str = "art:";

pub fn decide(labels: &Labels, casting: &Casting) -> Decision {
    let guess = guess(labels);
    let hints: Vec<_> = labels.hints.iter().map(|hint| format!("{HINT}{hint}")).collect();
    if let Some(given) = given(labels, labels.own().chain(hints.iter().map(String::as_str)), casting) {
        return given;
    }
    // The exit on a layer that is said to be solid is still the exit.
    let says_more = |given: &Decision| {
        matches!(given.meaning, Meaning::Solid | Meaning::OneWay)
            && guess.basis == Basis::Own
            && !matches!(guess.meaning, Meaning::Solid | Meaning::Scenery)
            && may_guess(guess.meaning, casting)
    };
    if let Some(given) = given(labels, labels.shared(), casting).filter(|given| !says_more(given)) {
        return given;
    }
    if may_guess(guess.meaning, casting) { guess } else { unknown(labels) }
}

pub fn may_guess(meaning: Meaning, casting: &Casting) -> bool {
    let is_barred = [meaning, meaning.flattened()].iter().any(|meaning| {
        casting.unguessed.contains(meaning) && !matches!(meaning, Meaning::Scenery | Meaning::Custom | Meaning::Ignore)
    });
    !is_barred
}

/// Whether a meaning that is given to `wanted` is given to a part with these labels.
pub fn is_named(labels: &Labels, wanted: &str) -> bool {
    let is_hint = |name: &str| labels.hints.iter().any(|hint| hint.eq_ignore_ascii_case(name));
    labels.in_order().any(|name| is_same(labels, name, wanted)) || wanted.strip_prefix(HINT).is_some_and(is_hint)
}

/// A text map's characters differ by case; other names do not.
fn is_same(labels: &Labels, name: &str, wanted: &str) -> bool {
    name == wanted || (labels.kind != LabelKind::Character && name.eq_ignore_ascii_case(wanted))
}

fn given<'a>(labels: &Labels, mut names: impl Iterator<Item = &'a str>, casting: &Casting) -> Option<Decision> {
    names.find_map(|name| {
        let mut meanings = casting.roles.get_key_value(name).into_iter().chain(&casting.roles);
        let is_slice = labels.kind == LabelKind::Slice;
        let (_, &meaning) =
            meanings.find(|(wanted, meaning)| is_same(labels, name, wanted) && meaning.suits(is_slice))?;
        Some(Decision::new(labels, name, meaning, Basis::Given))
    })
}

fn guess(labels: &Labels) -> Decision {
    let by_word = |meaning_of: fn(&str) -> Option<Meaning>| {
        let of_properties =
            labels.properties.iter().filter(|property| property.value() == "true").map(|one| one.text());
        let mut names =
            of_properties.chain(labels.name.iter().chain(&labels.class).chain(&labels.layers).map(|name| &**name));
        names.find_map(|name| Some(Decision::new(labels, name, meaning_of(name)?, Basis::Own)))
    };
    let guess = match labels.kind {
        LabelKind::Decoration => None,
        LabelKind::Character => labels
            .name
            .as_ref()
            .and_then(|name| Some(Decision::new(labels, name, words::of_character(name)?, Basis::Own))),
        LabelKind::Slice => by_word(words::of_slice),
        LabelKind::Object | LabelKind::Tile | LabelKind::ShapedTile | LabelKind::Shape => of_piece(labels),
    };
    let Some(guess) = guess else { return unknown(labels) };
    match evidence::denial(labels, guess.meaning) {
        Some(property) => Decision::new(labels, property.text(), Meaning::Scenery, Basis::Own),
        None => guess,
    }
}

fn of_piece(labels: &Labels) -> Option<Decision> {
    let decision = |clue: Clue, basis| Decision {
        sense: Some(clue.sense),
        ..Decision::new(labels, clue.name, clue.sense.meaning(), basis)
    };
    let shared = evidence::shared(labels).filter(|clue| clue.sense != Sense::Front);
    let own = evidence::own(labels).filter(|&own| shared.is_none_or(|shared| !yields(labels, own, shared)));
    let hinted = || {
        let clue = evidence::hinted(labels).filter(|_| labels.kind == LabelKind::Object)?;
        Some(Decision { title: format!("{HINT}{}", clue.name), ..decision(clue, Basis::Layer) })
    };
    let valued = || Some(decision(evidence::valued(labels).filter(|_| labels.kind == LabelKind::Object)?, Basis::Own));
    let named = own.map(|own| decision(own, Basis::Own)).or(shared.map(|shared| decision(shared, Basis::Layer)));
    named.or_else(hinted).or_else(valued)
}

/// Whether a part's layer says more of it than its own clue does.
fn yields(labels: &Labels, own: Clue, shared: Clue) -> bool {
    let is_art = shared.sense.meaning() == Meaning::Scenery;
    match own.sense {
        // Games paint their backgrounds with the tiles that collide elsewhere.
        _ if own.is_generic() && is_art => labels.kind != LabelKind::Object,
        _ if own.is_generic() => shared.sense.meaning().is_terrain() && !shared.is_generic(),
        _ if own.may_kill() => shared.sense == Sense::Hazard,
        Sense::Spawn => matches!(shared.sense, Sense::Creature | Sense::Pickup | Sense::Checkpoint),
        _ => own.is_weak() && matches!(shared.sense.meaning(), Meaning::Solid | Meaning::OneWay | Meaning::Hazard),
    }
}

/// No name says anything, so it goes by the most telling one.
pub fn unknown(labels: &Labels) -> Decision {
    let title = labels.class.as_ref().or(labels.name.as_ref()).or(labels.layers.first());
    let meaning = if labels.kind == LabelKind::Slice { Meaning::Custom } else { Meaning::Scenery };
    Decision::new(labels, title.map_or("", String::as_str), meaning, Basis::Nothing)
}
