//! A hazard never becomes safe ground without a warning.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::by_name::HINT;
use super::words::Sense;
use super::{Basis, Decision, evidence};
use crate::formats::{Art, Foreign, LabelKind, Labels, Notes};
use crate::geometry::{Axis, Side};
use crate::model::{Meaning, Named};

/// How each warning ends.
pub const DOUBT: &str = "If one kills, give it the meaning hazard";
const NAMED: &str = "is named like a hazard";
const DRAWN: &str = "looks like spikes";

/// Each part in doubt gets a title of its own, by which it can be given another meaning.
pub fn raise(source: &Foreign, decisions: &mut [Decision], notes: &mut Notes) {
    let pieces = source.maps.iter().flat_map(|map| &map.pieces).unique_by(|piece| piece.labels);
    let hazards = decisions.iter().filter(|decision| decision.meaning == Meaning::Hazard);
    let hazards: BTreeSet<_> = hazards.map(|decision| decision.title.to_lowercase()).collect();
    let mut warnings = Vec::new();
    for piece in pieces {
        let labels = &source.labels[piece.labels];
        let decision = &mut decisions[piece.labels];
        let is_about_itself = decision.basis == Basis::Given && labels.numbers.contains(&decision.title);
        if matches!(decision.meaning, Meaning::Hazard | Meaning::Virus) || is_about_itself {
            continue;
        }
        let (title, doubt) = match (hazardous_name(labels, decision), labels.numbers.first()) {
            // This is only the picture of a hazard that has come in as one.
            (Some(name), _) if labels.kind == LabelKind::Decoration && hazards.contains(&name.to_lowercase()) => {
                continue;
            }
            (Some(name), _) => (name, NAMED),
            (None, Some(number)) if decision.meaning.is_ground() && piece.art.as_ref().is_some_and(is_spiky) => {
                (number.clone(), DRAWN)
            }
            _ => continue,
        };
        let meaning = decision.meaning.name();
        warnings.push(format!("\"{title}\" {doubt}, but such parts are {meaning} and harmless. {DOUBT}"));
        decision.title = title;
        decision.doubt = Some(doubt);
    }
    // A game that tells its lava by number leaves no trace of that in its map.
    let is_blanket = |(labels, decision): &(&Labels, &Decision)| {
        labels.kind == LabelKind::Tile
            && decision.meaning == Meaning::Solid
            && decision.doubt.is_none()
            && matches!(decision.basis, Basis::Layer | Basis::Place)
    };
    if hazards.is_empty() {
        let layers =
            source.labels.iter().zip(&*decisions).filter(is_blanket).map(|(_, decision)| &decision.title).duplicates();
        warnings.extend(
            layers.map(|title| format!("No tile of \"{title}\" is marked as deadly, so each is safe ground. {DOUBT}")),
        );
    }
    for warning in warnings.into_iter().unique() {
        notes.add(warning);
    }
}

/// A name of its own that the designer has given a meaning, or a `false`, is no cause for doubt.
fn hazardous_name(labels: &Labels, decision: &Decision) -> Option<String> {
    let is_overlooked = decision.meaning.is_ground() || decision.basis == Basis::Nothing;
    if !is_overlooked || evidence::denial(labels, Meaning::Hazard).is_some() {
        return None;
    }
    let is_hazard = |clue: &evidence::Clue| clue.sense == Sense::Hazard;
    let named = evidence::own(labels).filter(is_hazard).or(evidence::shared(labels).filter(is_hazard));
    let named = named.map(|clue| clue.name.into());
    let hinted = || Some(format!("{HINT}{}", evidence::hinted(labels).filter(is_hazard)?.name));
    named.or_else(hinted).filter(|name| decision.is_guess() || *name != decision.title)
}

/// Whether one side of it rises to a sharp point, or to several with deep gaps between them.
fn is_spiky(art: &Art) -> bool {
    let rect = art.source;
    let has_points = |side: Side| {
        let along = side.axis().other();
        let depth = rect.size().on(side.axis());
        let is_clear = |step: i32, inward: i32| {
            let across = if side.outward() < 0 { inward } else { depth - 1 - inward };
            let pixel = rect.corner() + along.offset(step) + side.axis().offset(across);
            art.image.get_pixel_checked(pixel.x as u32, pixel.y as u32).is_none_or(|color| color[3] < 128)
        };
        let height = |step| depth - (0..depth).take_while(|&inward| is_clear(step, inward)).count() as i32;
        let heights: Vec<_> = (0..rect.size().on(along)).map(height).collect();
        let ends = heights.first().max(heights.last()).copied().unwrap_or(0);
        let is_one_spike = count_points(&heights, depth / 2) == 1 && heights[heights.len() / 2] > ends + depth / 2;
        is_one_spike || count_points(&heights, (depth / 5).max(3)) >= 2
    };
    Axis::BOTH.iter().all(|&axis| (4..=512).contains(&rect.size().on(axis))) && Side::ALL.into_iter().any(has_points)
}

/// The peaks that rise and fall by at least `least`, and are narrow at the top.
fn count_points(heights: &[i32], least: i32) -> usize {
    let top = heights.iter().copied().max().unwrap_or(0);
    let peaks = heights.split(|&height| height <= top - least);
    let is_sharp = |peak: &&[i32]| 2 * peak.iter().filter(|&&height| height >= top - 1).count() <= peak.len() + 2;
    peaks.filter(|peak| peak.iter().any(|&height| height >= top - least / 2)).filter(is_sharp).count()
}
