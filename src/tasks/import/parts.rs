//! The parts of a file with their meanings, as the designer is told of them.

use std::collections::BTreeMap;

use crate::formats::{Basis, Decision, Foreign, Meanings};
use crate::model::link::Casting;
use crate::model::{Meaning, Named};

/// Everything in a file that has one meaning for one reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub decision: Decision,
    pub count: usize,
}

/// Those in doubt come first.
pub fn groups(source: &Foreign, decisions: &[Decision]) -> Vec<Group> {
    let mut counts = vec![0; decisions.len()];
    for piece in source.maps.iter().flat_map(|map| &map.pieces) {
        counts[piece.labels] += 1;
        let shapes = piece.contours.iter().flat_map(|all| all.iter()).filter_map(|shape| shape.labels);
        for shape in shapes.filter(|&shape| decisions[shape].basis != Basis::Nothing) {
            counts[shape] += 1;
        }
    }
    for slice in source.sheets.iter().flat_map(|sheet| &sheet.slices) {
        counts[slice.labels] += 1;
    }
    let mut groups = Vec::<Group>::new();
    let mut known = BTreeMap::new();
    for (decision, count) in decisions.iter().zip(counts).filter(|&(_, count)| count > 0) {
        let at = *known.entry((&decision.title, decision.meaning)).or_insert_with(|| {
            groups.push(Group { decision: decision.clone(), count: 0 });
            groups.len() - 1
        });
        groups[at].count += count;
    }
    groups.sort_by_key(|group| group.decision.doubt.is_none());
    groups
}

/// `given` is what the designer has just chosen.
pub fn notes(parts: &[Group], source: &Foreign, given: &Casting, is_linked: bool) -> Vec<String> {
    let list = |is_listed: &dyn Fn(&Decision) -> bool| {
        let listed = parts.iter().filter(|part| is_listed(&part.decision));
        let titles: Vec<_> = listed.map(|part| format!("\"{}\" ({})", part.decision.title, part.count)).collect();
        (!titles.is_empty()).then(|| titles.join(", "))
    };
    let mut notes = Vec::new();
    for &meaning in Meaning::ALL {
        let lead = match meaning {
            Meaning::Scenery => "Left out of the game, but for any art".into(),
            Meaning::Custom => "Kept as custom boxes, which have no rule".into(),
            _ => format!("Guessed to be {}", meaning.name()),
        };
        let guessed = list(&|decision| decision.is_guess() && decision.meaning == meaning);
        notes.extend(guessed.map(|titles| format!("{lead}: {titles}")));
    }
    let is_lost = |meaning: Meaning| meaning.flattened() != meaning && meaning != Meaning::Hazard;
    let lost = list(&|decision| is_lost(decision.meaning)).filter(|_| !is_linked);
    notes.extend(lost.map(|titles| format!("These have their rules only in a linked import: {titles}")));
    for (name, &meaning) in given.roles.iter().filter(|(name, meaning)| !Meanings::reaches(source, name, **meaning)) {
        notes.push(format!("Nothing that can be {} is named \"{name}\" in this file", meaning.name()));
    }
    notes
}
