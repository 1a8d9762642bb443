//! Which meaning each part of a file has: as the designer says, or as its names suggest, or as the map itself shows.

mod by_name;
mod by_place;
mod doubts;
mod evidence;
mod survey;
mod words;

use std::collections::BTreeMap;
use std::str::FromStr;

pub use self::doubts::DOUBT;
use self::words::Sense;
use super::{Foreign, LabelKind, Labels, Notes};
use crate::model::link::Casting;
use crate::model::{Meaning, Named};

/// The meaning of everything that has one set of labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The name that settled it or, if none did, the most telling one. A meaning that is given to it overrules a guess.
    pub title: String,
    pub meaning: Meaning,
    pub basis: Basis,
    pub is_slice: bool,
    /// Why the designer should look at it.
    pub doubt: Option<&'static str>,
    sense: Option<Sense>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Given,
    /// Its own name, class or properties.
    Own,
    /// Its layer's, or its art's.
    Layer,
    /// Where it lies in the map.
    Place,
    Nothing,
}

impl Decision {
    fn new(labels: &Labels, title: &str, meaning: Meaning, basis: Basis) -> Self {
        Self {
            title: title.into(),
            meaning,
            basis,
            is_slice: labels.kind == LabelKind::Slice,
            doubt: None,
            sense: None,
        }
    }

    pub fn is_guess(&self) -> bool {
        self.basis != Basis::Given
    }
}

/// What the map shows holds for all the tiles of a layer, and for all its objects of one title.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Family {
    layers: Vec<String>,
    kind: LabelKind,
    title: String,
    has_own_clue: bool,
}

impl Family {
    fn of(labels: &Labels, by_name: &Decision) -> Self {
        let has_own_clue = by_name.basis == Basis::Own;
        let title = if has_own_clue || labels.kind == LabelKind::Object { &by_name.title } else { "" };
        Self { layers: labels.layers.clone(), kind: labels.kind, title: title.into(), has_own_clue }
    }
}

#[derive(Debug)]
pub struct Meanings {
    casting: Casting,
    shown: BTreeMap<Family, Meaning>,
    /// The tiles that are only sky, in a layer that is solid.
    sky: Vec<String>,
    /// One for each of the source's labels.
    pub decisions: Vec<Decision>,
}

impl Meanings {
    pub fn decide(source: &Foreign, casting: &Casting, notes: &mut Notes) -> Self {
        let by_place::Findings { shown, sky } = by_place::find(source, casting);
        let mut meanings = Self { casting: casting.clone(), shown, sky, decisions: Vec::new() };
        meanings.decisions = source.labels.iter().map(|labels| meanings.of(labels)).collect();
        doubts::raise(source, &mut meanings.decisions, notes);
        meanings
    }

    /// The labels need not be the source's: a tileset has tiles that no map uses.
    pub fn of(&self, labels: &Labels) -> Decision {
        let decision = by_name::decide(labels, &self.casting);
        if !decision.is_guess() {
            return decision;
        }
        let meaning = self.shown.get(&Family::of(labels, &decision)).copied();
        let decision =
            meaning.map_or(decision.clone(), |meaning| Decision { meaning, basis: Basis::Place, ..decision });
        match labels.numbers.first().filter(|number| decision.meaning == Meaning::Solid && self.sky.contains(number)) {
            Some(number) => Decision::new(labels, number, Meaning::Scenery, Basis::Place),
            None => decision,
        }
    }

    /// Whether a meaning that is given to `name` reaches anything in `source`.
    pub fn reaches(source: &Foreign, name: &str, meaning: Meaning) -> bool {
        let suits = |labels: &Labels| meaning.suits(labels.kind == LabelKind::Slice);
        source.labels.iter().any(|labels| suits(labels) && by_name::is_named(labels, name))
    }
}

/// Whether a layer of this name, if it is art, lies over the player.
pub fn is_front(layer: &str) -> bool {
    Sense::of(layer) == Some(Sense::Front)
}

/// `NAME=MEANING`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub name: String,
    pub meaning: Meaning,
}

impl FromStr for Mapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, word) =
            text.rsplit_once('=').filter(|(name, _)| !name.is_empty()).ok_or("write it as NAME=MEANING")?;
        let meaning = Meaning::named(&word.trim().replace(['-', '_'], ""));
        let meaning = meaning.ok_or_else(|| format!("`{word}` is none of {}", Meaning::choices()))?;
        Ok(Self { name: name.into(), meaning })
    }
}

impl Casting {
    /// It takes the place of any meaning that was given to the same name.
    pub fn give(&mut self, name: &str, meaning: Meaning) {
        let is_character = name.chars().count() == 1;
        self.roles.retain(|other, _| is_character || !other.eq_ignore_ascii_case(name));
        self.roles.insert(name.into(), meaning);
    }
}
