//! Which role each part of a file has: as the user says, or else as its names suggest.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use super::guess::guess;
use super::neutral::{Foreign, LabelKind, Labels};
use crate::model::{BoxKind, Version};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Solid,
    OneWay,
    Virus,
    Pickup,
    Start,
    Goal,
    /// Its art is kept, and it has no rule.
    Scenery,
    Ignore,
    /// For a slice.
    Box(BoxKind),
    /// A slice that becomes a box with no rule.
    Custom,
}

impl Meaning {
    pub const OF_PIECES: [Self; 8] =
        [Self::Solid, Self::OneWay, Self::Virus, Self::Pickup, Self::Start, Self::Goal, Self::Scenery, Self::Ignore];

    pub fn of_slices() -> impl Iterator<Item = Self> {
        // An import writes format 1.
        BoxKind::BUILT_IN
            .into_iter()
            .filter(|kind| kind.since() == Version::FIRST)
            .map(Self::Box)
            .chain([Self::Custom, Self::Ignore])
    }

    fn suits(&self, kind: LabelKind) -> bool {
        *self == Self::Ignore || matches!(self, Self::Box(_) | Self::Custom) == (kind == LabelKind::Slice)
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(kind) => f.pad(&kind.name().to_lowercase()),
            other => f.pad(&format!("{other:?}").to_lowercase()),
        }
    }
}

/// `NAME=ROLE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub name: String,
    pub meaning: Meaning,
}

impl FromStr for Mapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, word) = text.rsplit_once('=').filter(|(name, _)| !name.is_empty()).ok_or("write it as NAME=ROLE")?;
        let wanted = word.trim().replace(['-', '_'], "").to_ascii_lowercase();
        let mut all = Meaning::OF_PIECES.into_iter().chain(Meaning::of_slices());
        let Some(meaning) = all.find(|meaning| meaning.to_string() == wanted) else {
            return Err(format!(
                "`{word}` is not solid, oneway, virus, pickup, start, goal, scenery, ignore or a box kind"
            ));
        };
        Ok(Self { name: name.into(), meaning })
    }
}

/// The role of everything that has one set of labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The name that settled it or, if none did, the most telling one.
    pub title: String,
    pub meaning: Meaning,
    pub is_guess: bool,
    pub is_slice: bool,
    /// Whether no name said anything.
    is_default: bool,
}

/// A decision for each of the source's labels. `changes` then replace single decisions, by title.
pub fn decide(source: &Foreign, mappings: &[Mapping], changes: &BTreeMap<String, Meaning>) -> Vec<Decision> {
    let mut decisions: Vec<_> = source.labels.iter().map(|labels| decide_by_name(labels, mappings)).collect();
    trust_properties(source, &mut decisions);
    let has_ground = decisions.iter().any(|one| matches!(one.meaning, Meaning::Solid | Meaning::OneWay));
    if !has_ground && may_guess(&Meaning::Solid, mappings) {
        find_ground(source, &mut decisions);
    }
    for decision in &mut decisions {
        if let Some(meaning) = changes.get(&decision.title) {
            decision.meaning = meaning.clone();
            decision.is_guess = false;
        }
    }
    decisions
}

/// Giving a role by name ends all guessing of it.
fn may_guess(meaning: &Meaning, mappings: &[Mapping]) -> bool {
    matches!(meaning, Meaning::Scenery | Meaning::Ignore) || mappings.iter().all(|given| given.meaning != *meaning)
}

fn decide_by_name(labels: &Labels, mappings: &[Mapping]) -> Decision {
    let is_slice = labels.kind == LabelKind::Slice;
    let guessed =
        |title: &str, meaning| Decision { title: title.into(), meaning, is_guess: true, is_slice, is_default: false };
    for name in labels.in_order() {
        if let Some(given) = mappings.iter().rfind(|given| given.names(name, labels.kind)) {
            return Decision { is_guess: false, ..guessed(name, given.meaning.clone()) };
        }
    }
    if let Some((name, meaning)) = guess(labels).filter(|(_, meaning)| may_guess(meaning, mappings)) {
        return guessed(name, meaning);
    }
    let title = labels.class.as_ref().or(labels.name.as_ref()).or(labels.layers.first());
    let meaning = if is_slice { Meaning::Custom } else { Meaning::Scenery };
    Decision { is_default: true, ..guessed(title.map_or("(unnamed)", String::as_str), meaning) }
}

impl Mapping {
    /// A text map's characters differ by case; other names do not.
    pub fn names(&self, name: &str, kind: LabelKind) -> bool {
        let same = self.name == name || (kind != LabelKind::Character && self.name.eq_ignore_ascii_case(name));
        same && self.meaning.suits(kind)
    }
}

/// Where a property marks what is solid, an object that only shares a layer called "ground" with those is not.
fn trust_properties(source: &Foreign, decisions: &mut [Decision]) {
    let is_guessed_solid = |decision: &Decision| decision.is_guess && decision.meaning == Meaning::Solid;
    let mut layers = BTreeSet::new();
    for (labels, decision) in source.labels.iter().zip(&*decisions) {
        if is_guessed_solid(decision) && labels.properties.iter().any(|p| p.text() == decision.title) {
            layers.extend(&labels.layers);
        }
    }
    for decision in decisions.iter_mut().filter(|one| is_guessed_solid(one) && layers.contains(&one.title)) {
        decision.meaning = Meaning::Scenery;
    }
}

/// With no name to go by, the ground is the tiles that have shapes, or else the tile layer in front.
fn find_ground(source: &Foreign, decisions: &mut [Decision]) {
    let open =
        |kind| source.labels.iter().zip(&*decisions).filter(move |(labels, one)| one.is_default && labels.kind == kind);
    let has_shapes = open(LabelKind::ShapedTile).next().is_some();
    let front = open(LabelKind::Tile).next_back().map(|(labels, _)| &labels.layers);
    for (labels, decision) in source.labels.iter().zip(decisions).filter(|(_, decision)| decision.is_default) {
        let is_in_front = labels.kind == LabelKind::Tile && Some(&labels.layers) == front;
        if labels.kind == LabelKind::ShapedTile || (!has_shapes && is_in_front) {
            decision.meaning = Meaning::Solid;
        }
    }
}
