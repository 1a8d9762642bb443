//! The pieces of a map, each with the meaning that it comes to.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::formats::{Basis, Contour, Decision, Map, Piece};
use crate::model::Meaning;

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub piece: &'a Piece,
    pub decision: &'a Decision,
    pub meaning: Meaning,
    /// Whether a tile layer has its art.
    pub is_laid: bool,
}

impl Part<'_> {
    pub fn is_shown(&self, map: &Map) -> bool {
        let layer = &map.layers[self.piece.layer];
        self.piece.art.is_some() && !self.is_laid && !layer.is_hidden && self.piece.opacity * layer.opacity > 0.0
    }
}

/// The meaning of one collision shape of a tile whose own is `meaning`.
pub fn of_shape(shape: &Contour, meaning: Meaning, decisions: &[Decision]) -> Meaning {
    match shape.labels.map(|labels| decisions[labels].meaning) {
        Some(Meaning::Hazard) if meaning == Meaning::Scenery || meaning.is_terrain() => Meaning::Hazard,
        Some(own) if (own.is_terrain() || own == Meaning::Ignore) && own != Meaning::Solid && meaning.is_terrain() => {
            own
        }
        _ => meaning,
    }
}

/// A piece, and after it each of its shapes that has another meaning, as a piece with no art. `None` if it has none such.
pub fn split(piece: &Piece, decisions: &[Decision]) -> Option<Vec<Piece>> {
    let meaning = decisions[piece.labels].meaning;
    let is_apart = |shape: &&Contour| of_shape(shape, meaning, decisions) != meaning;
    let shapes = piece.contours.as_ref().filter(|all| all.iter().any(|shape| is_apart(&shape)))?;
    let rest =
        Piece { contours: Some(shapes.iter().filter(|shape| !is_apart(shape)).cloned().collect()), ..piece.clone() };
    let apart = shapes.iter().filter(is_apart).map(|shape| Piece {
        labels: shape.labels.unwrap_or(piece.labels),
        contours: Some(Arc::new([shape.clone()])),
        art: None,
        tile: None,
        // A hazard is as large as its shape, and not as its cell.
        is_cell: piece.is_cell && of_shape(shape, meaning, decisions) != Meaning::Hazard,
        ..piece.clone()
    });
    Some([rest].into_iter().chain(apart).collect())
}

/// `splits` has what [`split`] gives for each of the map's pieces, and `laid` whether a tile layer has it.
pub fn parts<'a>(
    map: &'a Map,
    splits: &'a [Option<Vec<Piece>>],
    laid: &[bool],
    decisions: &'a [Decision],
    is_linked: bool,
) -> Vec<Part<'a>> {
    let named: BTreeSet<_> =
        map.pieces.iter().filter_map(|piece| piece.ties.as_ref()).flat_map(|ties| &ties.pieces).collect();
    let mut parts = Vec::new();
    for ((whole, split), &is_laid) in map.pieces.iter().zip(splits).zip(laid) {
        // A tileset gives its frames their terrain.
        if is_laid && !matches!(decisions[whole.labels].meaning, Meaning::Goal | Meaning::Checkpoint) {
            continue;
        }
        for piece in split.as_deref().unwrap_or(std::slice::from_ref(whole)) {
            let decision = &decisions[piece.labels];
            let is_named = piece.id.as_ref().is_some_and(|id| named.contains(id));
            let meaning = if is_route(piece, decision, is_named) { Meaning::Route } else { decision.meaning };
            parts.push(Part {
                piece,
                decision,
                meaning: if is_linked { meaning } else { meaning.flattened() },
                is_laid,
            });
        }
    }
    parts
}

/// A line is a route if something names it, or if it lies among creatures, or if nothing says what it is.
fn is_route(piece: &Piece, decision: &Decision, is_named: bool) -> bool {
    let is_line =
        piece.tile.is_none() && piece.contours.as_deref().is_some_and(|all| matches!(all, [line] if !line.is_closed));
    let is_among_movers =
        decision.basis == Basis::Layer && matches!(decision.meaning, Meaning::Virus | Meaning::Pickup);
    is_line && (is_named || is_among_movers || decision.basis == Basis::Nothing)
}
